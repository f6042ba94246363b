import subprocess
import sys

from sqlfluff.core import FluffConfig, Linter

from support.service import ROOT


def test_sqlfluff_finds_nothing():
    done = subprocess.run(
        [sys.executable, "-m", "sqlfluff", "lint", "-p", "2"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_sqlfluff_can_read_every_file():
    """It passes over, without a word, a file whose Jinja it cannot render."""
    linter = Linter(config=FluffConfig.from_path(str(ROOT)))
    files = [*ROOT.glob("models/**/*.sql"), *ROOT.glob("tests/*.sql")]
    assert len(files) > 100
    assert [path.name for path in files if not linter.render_file(str(path), linter.config).templated_variants] == []

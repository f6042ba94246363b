"""sqlfluff on the models' sources. `make lint` holds the project to it; these show that it sees a slip."""

import json
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def sqlfluff(folder, *arguments):
    return subprocess.run([sys.executable, "-m", "sqlfluff", *arguments], cwd=folder, capture_output=True, text=True)


@pytest.fixture
def copy(project, tmp_path):
    shutil.copytree(project / "models", tmp_path / "models")
    for name in (".sqlfluff", ".sqlfluffignore"):
        shutil.copy(project / name, tmp_path)
    return tmp_path


def test_every_model_is_read(copy):
    models = list(copy.glob("models/**/*.sql"))
    for model in models:
        model.write_text(model.read_text() + "\n\n")
    said = json.loads(sqlfluff(copy, "lint", "models", "--rules", "LT12", "--format", "json").stdout)
    assert {copy / file["filepath"] for file in said if file["violations"]} == set(models)


def test_fix_mends_layout_and_nothing_else(copy):
    model = copy / "models/metrics/quality/themes.sql"
    before = model.read_text()
    model.write_text(before.replace("    group by procedure_id", "  GROUP BY  procedure_id "))
    refused = sqlfluff(copy, "lint", model)
    assert refused.returncode == 1
    assert [rule for rule in ("CP01", "LT01", "LT02") if rule not in refused.stdout] == []
    sqlfluff(copy, "fix", model)
    assert model.read_text() == before

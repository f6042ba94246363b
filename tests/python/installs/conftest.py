import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.service import ROOT


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from the sdist, so it shows that both are whole."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture
def folder():
    """Outside the checkout, and open to every user, unlike tmp_path."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name)

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tallymark.storage.postgres import PrivateServer


@pytest.fixture(scope="session")
def stopped_data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stopped")
    with PrivateServer(folder):
        pass
    return folder


@pytest.fixture
def copied_data_dir(stopped_data_dir, tmp_path):
    """Saves an initdb. Under root the copy belongs to root, as a restored one would."""
    folder = shutil.copytree(stopped_data_dir, tmp_path / "data")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def public_dir():
    """A folder that every user can enter, unlike tmp_path."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def attach():
    processes = []

    def start(*arguments):
        command = [sys.executable, Path(__file__).with_name("attached.py"), *arguments]
        pipe = subprocess.PIPE
        processes.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True))
        return processes[-1]

    yield start
    for process in processes:
        process.stdin.close()
        process.wait(60)
        process.stdout.close()

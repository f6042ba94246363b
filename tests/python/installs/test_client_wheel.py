"""The light wheel, installed by the lines in its docs."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support.service import ADMIN_TOKEN, ROOT
from tallymark import __version__

pytestmark = pytest.mark.slow

DOCS = (ROOT / "docs/client.md").read_text()
FROM_PATH, FROM_GIT = re.findall(r"^    pip (install .*)", DOCS, re.MULTILINE)
IMPORT_ALL = """
import importlib, pkgutil, tallymark
for module in pkgutil.walk_packages(tallymark.__path__, "tallymark."):
    if module.name != "tallymark.__main__":
        importlib.import_module(module.name)
"""


def pip(environment, line):
    command = f"{sys.executable} -m pip --python {environment}/bin/python {line}"
    return subprocess.check_output(command, shell=True, cwd=ROOT, text=True, env=os.environ | {"PWD": str(ROOT)})


def run(environment, program, *arguments, **variables):
    command = [environment / "bin" / program, *arguments]
    return subprocess.run(command, cwd=environment, env=variables, capture_output=True, text=True)


@pytest.fixture(scope="module")
def light(tmp_path_factory):
    environment = tmp_path_factory.mktemp("light")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    pip(environment, FROM_PATH + " --no-compile")
    return environment


def test_it_needs_nothing_of_the_service(light):
    names = {each["name"].lower() for each in json.loads(pip(light, "list --format json"))}
    megabytes = sum(path.stat().st_size for path in (light / "lib").rglob("*") if path.is_file()) / 1e6
    print(f"{len(names)} packages, {megabytes:.0f} MB")
    assert "tallymark-client" in names
    assert not [name for name in names if re.search("dbt|psycopg|pgserver|fastapi|starlette|uvicorn", name)]
    assert run(light, "python", "-c", IMPORT_ALL).stderr == ""


def test_the_docs_example_and_the_gate_work_against_a_service(light, service):
    settings = {"TALLYMARK_URL": service.url, "TALLYMARK_TOKEN": ADMIN_TOKEN, "TALLYMARK_WORKSPACE": "light"}
    [example] = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
    assert run(light, "python", "-c", example, **settings).stdout == "0.25\n"
    gate = ["gate", "--url", service.url, "--workspace", "light", "--start", "2026-03-01", "--end", "2026-03-31"]
    overspent = run(light, "tallymark", *gate, "--max-spend", "0.1", **settings)
    assert (overspent.returncode, overspent.stderr) == (1, "")


def test_its_command_says_what_it_is(light):
    assert run(light, "tallymark", "serve").returncode == 2
    on_files = run(light, "tallymark", "gate", "before.xml", "after.xml")
    assert (on_files.returncode, "install tallymark in place of" in on_files.stderr) == (2, True)
    assert run(light, "tallymark", "--version").stdout == f"tallymark {__version__}\n"
    assert "tallymark-client" in run(light, "tallymark", "--help").stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_it_installs_from_git(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    pip(tmp_path, FROM_GIT + " --no-deps")
    assert run(tmp_path, "python", "-c", "import tallymark.errors").returncode == 0


def test_installing_it_over_the_full_package_changes_no_file(light, wheel):
    [site] = light.glob("lib/*/site-packages")
    full = zipfile.ZipFile(wheel)
    for path in (site / "tallymark").rglob("*.py"):
        assert path.read_bytes() == full.read(path.relative_to(site).as_posix())
    [scripts] = (name for name in full.namelist() if Path(name).name == "entry_points.txt")
    assert [path.read_bytes() for path in site.glob("tallymark_client-*/entry_points.txt")] == [full.read(scripts)]

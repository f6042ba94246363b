"""Running sqlfluff on the models as PostgreSQL gets them, with every macro expanded."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tallymark.building.dbt import run_dbt
from tallymark.building.project import BUNDLED, settings_of
from tallymark.errors import UnavailableError

# With each ephemeral model written into all that read it, there would be ten times as much to lint.
_COMPILE = ["compile", "--quiet", "--select", "resource_type:model", "--no-inject-ephemeral-ctes"]
# The comments around parameters and thresholds. sqlfluff misreads a keyword that touches one.
_MARK = re.compile(r"/\*[:=?]\w*\*/")


def lint(url: str, project: Path, folder: Path) -> int:
    """Returns the exit status. The compiled models are left in `folder`, since the findings give their lines."""
    if not find_spec("sqlfluff"):
        raise UnavailableError("linting needs sqlfluff: install tallymark[lint]")
    with tempfile.TemporaryDirectory(prefix="tallymark-lint-") as target:
        if status := run_dbt(url, project, [*_COMPILE, "--target-path", target], Path(target)):
            return status
        nodes = json.loads(Path(target, "manifest.json").read_bytes())["nodes"].values()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    name = settings_of(project).name
    for node in nodes:
        if node["resource_type"] == "model" and node["package_name"] == name:
            (folder / f"{node['name']}.sql").write_text(_MARK.sub(" ", node["compiled_code"]), "utf-8")
    rules = project / ".sqlfluff" if (project / ".sqlfluff").is_file() else BUNDLED / ".sqlfluff"
    command = [sys.executable, "-m", "sqlfluff", "lint", "--ignore-local-config", "--config", str(rules), str(folder)]
    return subprocess.run(command, check=False).returncode

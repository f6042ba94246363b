"""What the wheel holds, and what it says it needs."""

import ast
import sys
import zipfile
from importlib.metadata import PathDistribution, packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from support.service import ROOT

pytestmark = pytest.mark.slow


def files(folder, *patterns):
    found = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix() for path in found if "__pycache__" not in path.parts}


def test_it_holds_the_package_and_the_dbt_project_and_nothing_else(wheel):
    project = files(ROOT, "dbt_project.yml", "profiles.yml.example", ".sqlfluff*", "tests/*.sql", "tests/answers/*")
    project |= files(ROOT, "models/**/*", "macros/**/*", "seeds/**/*")
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == files(ROOT / "serve", "tallymark/**/*") | {f"tallymark/project/{name}" for name in project}


def imported(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_imported_package_is_declared(wheel):
    archive, providers = zipfile.ZipFile(wheel), packages_distributions()
    [info] = (path for path in zipfile.Path(archive).iterdir() if path.name.endswith(".dist-info"))
    required = [Requirement(line) for line in PathDistribution(info).requires]
    chosen = [each for each in required if not each.marker or each.marker.evaluate({"extra": ""})]
    declared = {canonicalize_name(each.name) for each in chosen}
    declared |= {canonicalize_name(f"{each.name}-{part}") for each in chosen for part in each.extras}
    undeclared = set()
    for name in (name for name in archive.namelist() if name.endswith(".py")):
        for module in set(imported(archive.read(name))) - sys.stdlib_module_names - {"tallymark"}:
            if declared.isdisjoint(map(canonicalize_name, providers[module])):
                undeclared.add((name, module))
    assert not undeclared

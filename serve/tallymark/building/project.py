"""Finding, fingerprinting and copying the dbt project."""

import hashlib
import re
import shutil
from importlib.metadata import version
from pathlib import Path

from tallymark.errors import ConflictError, InvalidError

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the project inside the package; a checkout has it at its root.
BUNDLED = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]

_FILES = ("dbt_project.yml", "packages.yml", "profiles.yml.example", ".sqlfluff", ".sqlfluffignore")
_FOLDERS = ("models", "macros", "seeds", "tests", "dbt_packages")
_SUFFIXES = (".sql", ".yml", ".yaml", ".csv", ".md", ".sqlfluff")


def find_project(project_dir: Path | None) -> Path:
    """The given folder; else the current one, if it holds a Tallymark project; else the bundled project."""
    if project_dir:
        if not (project_dir / "dbt_project.yml").is_file():
            raise InvalidError(f"{project_dir} has no dbt_project.yml: write a project with `tallymark init DIR`")
        return project_dir.resolve()
    here = Path("dbt_project.yml")
    if here.is_file() and re.search(rb"^name: *['\"]?tallymark['\"]?\s*$", here.read_bytes(), re.MULTILINE):
        return Path.cwd()
    return BUNDLED


def project_files(project: Path) -> list[Path]:
    """Relative paths of everything that dbt reads."""
    nested = (path for folder in _FOLDERS for path in (project / folder).rglob("*") if path.name.endswith(_SUFFIXES))
    paths = (path.relative_to(project) for path in (*(project / name for name in _FILES), *nested) if path.is_file())
    return sorted(path for path in paths if path.parts[:2] != ("tests", "python"))


def fingerprint(project: Path) -> str:
    digest = hashlib.sha256(version("tallymark").encode())
    for path in project_files(project):
        digest.update(b"\0%s\0%s" % (path.as_posix().encode(), (project / path).read_bytes()))
    return digest.hexdigest()


def copy_project(project: Path, destination: Path) -> None:
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise ConflictError(f"{destination} is not an empty folder")
    for path in project_files(project):
        (destination / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(project / path, destination / path)

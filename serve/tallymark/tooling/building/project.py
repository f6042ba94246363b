"""Finding, fingerprinting and copying the dbt project: Tallymark's own, a copy of it, or a team's that installs it."""

import hashlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec
from packaging.version import InvalidVersion, Version

from tallymark import __version__
from tallymark.errors import ConflictError, InvalidError
from tallymark.settings import BUNDLED as BUNDLED

OURS = "tallymark"
VERSION_FILE = ".tallymark-version"

_SETTINGS = "dbt_project.yml"
_PACKAGE_LISTS = ("packages.yml", "dependencies.yml", "package-lock.yml")
_FILES = (_SETTINGS, *_PACKAGE_LISTS, ".dbtignore", "profiles.yml.example", ".sqlfluff", ".sqlfluffignore")
_SUFFIXES = (".sql", ".yml", ".yaml", ".csv", ".md", ".json", ".sqlfluff")


class ProjectSettings(msgspec.Struct, rename="kebab"):
    """Part of dbt_project.yml, with dbt's defaults."""

    name: str
    version: str | float | None = None
    profile: str | None = None
    packages_install_path: str = "dbt_packages"
    model_paths: tuple[str, ...] = ("models",)
    macro_paths: tuple[str, ...] = ("macros",)
    seed_paths: tuple[str, ...] = ("seeds",)
    test_paths: tuple[str, ...] = ("tests",)
    snapshot_paths: tuple[str, ...] = ("snapshots",)
    analysis_paths: tuple[str, ...] = ("analyses",)
    function_paths: tuple[str, ...] = ("functions",)
    docs_paths: tuple[str, ...] = ()

    def folders(self) -> list[str]:
        return [path for field in self.__struct_fields__ if field.endswith("_paths") for path in getattr(self, field)]


def settings_of(project: Path) -> ProjectSettings:
    try:
        return msgspec.yaml.decode((project / _SETTINGS).read_bytes(), type=ProjectSettings)
    except msgspec.MsgspecError as error:
        raise InvalidError(f"{project / _SETTINGS} cannot be read: {' '.join(str(error).split())}") from None


def locate_project(project_dir: Path | None) -> Path:
    """The given folder; else the one that dbt would use here, if it is or installs Tallymark; else the bundled one."""
    if project_dir:
        if not (project_dir / _SETTINGS).is_file():
            raise InvalidError(f"{project_dir} has no {_SETTINGS}: write a project with `tallymark init DIR`")
        return project_dir.resolve()
    here = next((each for each in (Path.cwd(), *Path.cwd().parents) if (each / _SETTINGS).is_file()), BUNDLED)
    # One that only lists the package is found too, so that the bundled definitions never go live in place of its own.
    if any(_names_us(here / name) for name in _PACKAGE_LISTS):
        return here
    # Another team's project above this folder is not even parsed.
    return here if (here == Path.cwd() or _names_us(here / _SETTINGS)) and definitions_in(here) else BUNDLED


def _names_us(path: Path) -> bool:
    return path.is_file() and any(OURS.encode() in line.partition(b"#")[0] for line in path.read_bytes().splitlines())


def find_project(project_dir: Path | None) -> Path:
    """The same, if this version can build it."""
    project = locate_project(project_dir)
    if (definitions := definitions_in(project)) is None:
        raise InvalidError(
            f"{project} is not named {OURS} and has no such package: add it to packages.yml, and run `dbt deps`"
        )
    written = version_of(definitions)
    if written.release[:2] != Version(__version__).release[:2]:
        step = f"run `tallymark upgrade {project}`" if definitions == project else "raise its revision in packages.yml"
        raise other_version(definitions, written, f"{step}, as CHANGELOG.md says under {__version__}")
    return project


def other_version(project: Path, written: Version, step: str = "") -> ConflictError:
    if written > Version(__version__):
        step = "install that version"
    return ConflictError(f"{project} is from Tallymark {written}, and this is {__version__}: {step}")


def version_of(project: Path) -> Version:
    """The version of Tallymark that the definitions come from."""
    if (project / VERSION_FILE).is_file():
        text = (project / VERSION_FILE).read_text(errors="replace").strip()
    else:
        text = str(settings_of(project).version or __version__)
    try:
        return Version(text)
    except InvalidVersion:
        raise InvalidError(f"{project} gives its version of Tallymark as {text[:40]!r}, which is none") from None


def definitions_in(project: Path) -> Path | None:
    """The folder of Tallymark's own models: the project's, or its installed package's."""
    settings = settings_of(project)
    if settings.name == OURS:
        return project
    installed = project / settings.packages_install_path / OURS
    return installed if (installed / _SETTINGS).is_file() else None


def project_files(project: Path) -> list[Path]:
    """Relative paths of everything that dbt reads, its installed packages included."""
    return sorted({path.relative_to(project) for path in _read_by_dbt(project, with_packages=True) if path.is_file()})


def _read_by_dbt(project: Path, *, with_packages: bool) -> Iterator[Path]:
    settings = settings_of(project)
    for folder in (*settings.folders(), settings.packages_install_path):
        if Path(folder).is_absolute() or ".." in Path(folder).parts or "{{" in folder:
            raise InvalidError(f"{project / _SETTINGS}: {folder} must be a plain path inside the project")
    yield from (project / name for name in _FILES)
    for folder in settings.folders():
        found = (path for path in (project / folder).rglob("*") if path.name.endswith(_SUFFIXES))
        yield from (path for path in found if not path.is_relative_to(project / "tests/python"))
    # A package from a path is a link to a whole checkout, so only its own project's folders are read.
    for package in (project / settings.packages_install_path).glob("*") if with_packages else ():
        if (package / _SETTINGS).is_file():
            yield from _read_by_dbt(package, with_packages=False)


def fingerprint(project: Path) -> str:
    digest = hashlib.sha256(__version__.encode())
    for path in project_files(project):
        digest.update(b"\0%s\0%s" % (path.as_posix().encode(), (project / path).read_bytes()))
    return digest.hexdigest()


def is_known_to_pass(project: Path) -> bool:
    """Whether it is, to the byte, the project that passed its tests when this version was released."""
    return fingerprint(project) == Path(__file__).with_name("tested-fingerprint").read_text().strip()


def copy_project(project: Path, destination: Path) -> None:
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise ConflictError(f"{destination} is not an empty folder")
    for path in project_files(project):
        (destination / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(project / path, destination / path)

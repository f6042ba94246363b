"""A team's own copy of the dbt project: writing it, and merging a newer version into it."""

import lzma
import subprocess
import tarfile
import tempfile
from pathlib import Path

from packaging.version import Version

from tallymark import __version__
from tallymark.errors import InvalidError, UnavailableError
from tallymark.storage.store.keys import grouped
from tallymark.tooling.building.project import (
    BUNDLED,
    VERSION_FILE,
    copy_project,
    other_version,
    project_files,
    version_of,
)

# The files as they were written, before any edit: the base of the next merge.
BASE_FILE = ".tallymark-base.tar.xz"
# dbt reads no file with this ending.
_SET_ASIDE = ".edited"

Files = dict[Path, bytes]


def write_copy(folder: Path) -> None:
    copy_project(BUNDLED, folder)
    (folder / ".gitignore").write_text("target/\nlogs/\ndbt_packages/\nprofiles.yml\n.user.yml\n")
    _record_base(folder)


def upgrade_copy(folder: Path) -> dict[Path, str]:
    """Returns the conflicts. Nothing is written until every file is merged."""
    base, new = _base_of(folder), _read(BUNDLED, project_files(BUNDLED))
    own = _read(folder, [*project_files(folder), *base, *new])
    merged, conflicts = merge(base, own, new)
    for path, text in merged.items():
        if own.get(path) != text:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text)
    for path in own.keys() - merged.keys():
        (folder / path).unlink()
        for parent in path.parents[:-1]:
            if not any((folder / parent).iterdir()):
                (folder / parent).rmdir()
    _record_base(folder)
    return conflicts


def merge(base: Files, own: Files, new: Files) -> tuple[Files, dict[Path, str]]:
    """`own` and `new` are both changes to `base`. It also gives, for each file that needs a person's decision, why."""
    moves = _moves(base, new)
    moved = {old: path for old, path in moves.items() if path not in own}
    base, own = ({moved.get(path, path): text for path, text in files.items()} for files in (base, own))
    gone_folders = {path.parent for path in (*base, *moves)} - {parent for path in new for parent in path.parents}
    files, conflicts = {}, {}
    for path in sorted(base | own | new):
        before, yours, ours = base.get(path), own.get(path), new.get(path)
        if yours in (before, ours):
            text = ours
        elif ours == before:
            text = yours
            if path.parent in gone_folders:
                conflicts[path] = "it is your own, but its folder is no longer used: move it"
        elif yours is None:
            text, conflicts[path] = ours, "you had deleted it, and this version changes it: delete it again if you wish"
        elif ours is None:
            text, aside = None, path.with_name(path.name + _SET_ASIDE)
            files[aside], conflicts[aside] = yours, "this version has no such file: make your edit in its successor"
        else:
            text, is_clean = _merge_lines(before or b"", yours, ours)
            if not is_clean:
                conflicts[path] = "both changed the same lines: choose between those marked with <<<<<<<"
        if text is not None:
            files[path] = text
    return files, conflicts


def _moves(base: Files, new: Files) -> dict[Path, Path]:
    """A file has moved if it is the only one of its name to go, and to arrive, under its top folder."""
    alike = grouped([*base.keys() - new.keys(), *new.keys() - base.keys()], lambda path: (path.parts[0], path.name))
    return {paths[0]: paths[1] for paths in alike.values() if [path in base for path in paths] == [True, False]}


def _merge_lines(before: bytes, yours: bytes, ours: bytes) -> tuple[bytes, bool]:
    sides = {"yours": yours, "before": before, f"tallymark-{__version__}": ours}
    with tempfile.TemporaryDirectory(prefix="tallymark-merge-") as folder:
        for name, text in sides.items():
            Path(folder, name).write_bytes(text)
        try:
            command = ["git", "merge-file", "--stdout", "--diff3", *sides]
            done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        except FileNotFoundError:
            raise UnavailableError("merging your edits needs git. Nothing was changed") from None
    # The status is the number of conflicts, up to 127.
    if not 0 <= done.returncode <= 127:
        raise UnavailableError(f"git could not merge: {done.stderr.decode().strip()}. Nothing was changed")
    return done.stdout, done.returncode == 0


def _read(folder: Path, paths: list[Path]) -> Files:
    """A checkout on Windows changes line endings, which is no edit."""
    return {path: (folder / path).read_bytes().replace(b"\r\n", b"\n") for path in paths if (folder / path).is_file()}


def _base_of(folder: Path) -> Files:
    if (written := version_of(folder)) > Version(__version__):
        raise other_version(folder, written)
    if not (archive := folder / BASE_FILE).is_file():
        raise InvalidError(
            f"{folder} has no {BASE_FILE}, which `tallymark init` writes. A package is upgraded in packages.yml,"
            " and a copy from 0.1.0 by Tallymark 0.2.0 first"
        )
    try:
        with tarfile.open(archive) as files:
            return {Path(each.name): read.read() for each in files if (read := files.extractfile(each))}
    except (tarfile.TarError, lzma.LZMAError, EOFError):
        raise InvalidError(f"{archive} is damaged: restore it from version control") from None


def _record_base(folder: Path) -> None:
    with tarfile.open(folder / BASE_FILE, "w:xz") as files:
        for path in project_files(BUNDLED):
            # With no owner or time, the same version always gives the same bytes.
            entry = tarfile.TarInfo(path.as_posix())
            entry.size = (BUNDLED / path).stat().st_size
            with (BUNDLED / path).open("rb") as content:
                files.addfile(entry, content)
    (folder / VERSION_FILE).write_text(f"{__version__}\n")

"""Finds PostgreSQL's programs: an installed build first, then the wheel's."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tallymark.errors import UnavailableError
from tallymark.storage.postgres import wheel
from tallymark.storage.postgres.account import Account

SUPPORTED_MAJORS = range(15, 19)
DEBIAN_BUILDS = Path("/usr/lib/postgresql")


def find_server(account: Account, bin_dir: Path | None, cluster: Path, major: int | None) -> Path:
    """The folder of a server that the account can run; `major` is the cluster's version, if it has one yet."""
    supported = f"{SUPPORTED_MAJORS[0]} to {SUPPORTED_MAJORS[-1]}"
    made_by = f"{cluster} was made by PostgreSQL {major}"
    if major is not None and major not in SUPPORTED_MAJORS:
        raise UnavailableError(f"{made_by}, but Tallymark runs on {supported}")

    if bin_dir is not None:
        folder, found = _runnable_server(bin_dir.resolve(), account)
        if found is None:
            raise UnavailableError(f"{bin_dir} has no postgres and initdb that the user with id {account.uid} can run")
        if found not in SUPPORTED_MAJORS:
            raise UnavailableError(f"{bin_dir} has PostgreSQL {found}, but Tallymark runs on {supported}")
        if major not in (None, found):
            raise UnavailableError(f"{made_by}, but {bin_dir} has PostgreSQL {found}")
        return folder

    for candidate in _bin_dirs():
        folder, found = _runnable_server(candidate, account)
        if found in SUPPORTED_MAJORS and major in (None, found):
            return folder
    problem = f"{made_by}, which is not installed" if major else f"found no PostgreSQL {supported}"
    raise UnavailableError(f"{problem}: install it, or set TALLYMARK_POSTGRES_BIN to its bin folder")


def _bin_dirs() -> Iterator[Path]:
    for entry in os.get_exec_path():
        if entry and (program := shutil.which("postgres", path=entry)):
            yield Path(program).resolve().parent
    if pg_config := shutil.which("pg_config"):
        answer = subprocess.run([pg_config, "--bindir"], capture_output=True, text=True, check=False)
        if answer.returncode == 0:
            yield Path(answer.stdout.strip())
    yield from sorted(DEBIAN_BUILDS.glob("*/bin"), reverse=True)
    yield from wheel.bin_dirs()


def _runnable_server(folder: Path, account: Account) -> tuple[Path, int | None]:
    """Where the account can run this build from, and its major version (None if it cannot)."""
    if not shutil.which("initdb", path=folder):
        return folder, None
    major = _major_of(folder / "postgres", account)
    if major is None and account.is_borrowed and folder in wheel.bin_dirs():
        folder = wheel.public_copy(folder)
        major = _major_of(folder / "postgres", account)
    return folder, major


def _major_of(program: Path, account: Account) -> int | None:
    try:
        version = re.search(r"\(PostgreSQL\) (\d+)", account.run([program, "--version"]).stdout)
    except OSError:
        return None
    return int(version[1]) if version else None

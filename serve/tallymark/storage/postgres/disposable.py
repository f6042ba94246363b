"""A database for one command. It starts as a copy of one that was prepared before, and is deleted afterwards."""

import fcntl
import os
import platform
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import platformdirs
from backports.zstd import ZstdError, zipfile

from tallymark.errors import UnavailableError
from tallymark.storage.postgres.locks import exclusively, in_use, opened, try_exclusive
from tallymark.storage.postgres.programs import Account, find_server
from tallymark.storage.postgres.server import PrivateServer

_PREFIX = "tallymark-run-"
_COPIES_KEPT = 5


@contextmanager
def disposable_database(key: str, prepare: Callable[[str], None], bin_dir: Path | None) -> Iterator[str]:
    """Its URL. What `prepare` makes of an empty database is kept in the user's cache folder, under `key`."""
    with _scratch_folder() as folder:
        cluster = folder / "postgres"
        account = Account.for_cluster(cluster)
        bin_dir = find_server(account, bin_dir, cluster, None)
        version = account.run([bin_dir / "postgres", "--version"])
        name = sha256(f"{key} {version} {platform.machine()}".encode()).hexdigest()[:32]
        archive = platformdirs.user_cache_path("tallymark") / f"{name}.zip"
        if not _unpack(archive, cluster):
            # With no cache to write to, every run prepares its own.
            archive = archive if _is_writable(archive.parent) else folder / archive.name
            with exclusively(archive.with_name("lock")):
                # Another process may have prepared it while this one waited.
                if not _unpack(archive, cluster):
                    with PrivateServer(folder, bin_dir, is_durable=False) as server:
                        prepare(server.url)
                    _pack(cluster, archive)
        with PrivateServer(folder, bin_dir, is_durable=False) as server:
            yield server.url


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return os.access(folder, os.W_OK) and folder.is_dir() and folder.stat().st_uid == os.geteuid()


def _unpack(archive: Path, cluster: Path) -> bool:
    """False if the archive is missing or damaged."""
    try:
        with zipfile.ZipFile(archive) as files:
            files.extractall(cluster)
    except (OSError, EOFError, RuntimeError, ValueError, ZstdError, zipfile.BadZipFile):
        shutil.rmtree(cluster, ignore_errors=True)
        return False
    with suppress(OSError):
        os.utime(archive)
    return True


def _pack(cluster: Path, archive: Path) -> None:
    """Call with the folder's lock. The archives that were used longest ago make room."""
    draft = archive.with_name("draft")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_ZSTANDARD) as files:
        for path in cluster.rglob("*"):
            files.write(path, path.relative_to(cluster))
    draft.rename(archive)
    for old in sorted(archive.parent.glob("*.zip"), key=os.path.getmtime)[:-_COPIES_KEPT]:
        old.unlink()


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """It is locked while it is in use, so that a later run can clear away what a killed one left."""
    for other in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError, UnavailableError), opened(other, os.O_DIRECTORY | os.O_NOFOLLOW) as lock:
            # An empty one may be about to be locked.
            if os.fstat(lock).st_uid == os.geteuid() and any(other.iterdir()) and try_exclusive(lock):
                _remove(other)
    folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
    with opened(folder) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            yield folder
        finally:
            _remove(folder)


def _remove(folder: Path) -> None:
    if in_use(folder / "postgres"):
        # The last to leave a server stops it.
        with PrivateServer(folder, is_durable=False):
            pass
    shutil.rmtree(folder)

"""One server for each data folder, shared by the Tallymark processes that use it."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from psycopg.conninfo import make_conninfo

from tallymark.errors import UnavailableError
from tallymark.storage.postgres import cluster, log, password
from tallymark.storage.postgres.account import Account
from tallymark.storage.postgres.binaries import find_server
from tallymark.storage.postgres.locks import READ_OR_CREATE, exclusively, opened, try_exclusive
from tallymark.storage.postgres.postmaster import Postmaster, in_use
from tallymark.storage.postgres.settings import NOT_DURABLE, machine_settings
from tallymark.storage.postgres.sockets import PORT, SocketFolder


class PrivateServer:
    """Entering starts the server or attaches to it; the last process to leave stops it.

    Each attached process holds a shared lock on postgres.users, a file that names the socket's folder.
    They take turns at starting and stopping through postgres.lock.
    """

    url: str
    """A libpq connection string, set on entering. It does not change while any process is attached."""

    def __init__(self, data_dir: Path, bin_dir: Path | None = None, *, is_durable: bool = True) -> None:
        """Unless it `is_durable`, it does not wait for the disk, and a crash of the machine ruins it."""
        self._is_durable = is_durable
        self._data_dir = data_dir.absolute()
        self._bin_dir = bin_dir
        self._cluster = self._data_dir / "postgres"
        self._log_file = self._data_dir / "postgres.log"
        self._attachment = ExitStack()
        self._postmaster: Postmaster | None = None

    def __enter__(self) -> Self:
        with self._turn(), ExitStack() as attachment:
            users = attachment.enter_context(opened(self._data_dir / "postgres.users", READ_OR_CREATE))
            attachment.callback(fcntl.flock, users, fcntl.LOCK_UN)  # Closing is not enough once we have forked.
            alone = try_exclusive(users)
            fcntl.flock(users, fcntl.LOCK_SH)
            sockets = self._socket_folder(users, keep=not alone or in_use(self._cluster))
            secret = password.read_or_make(self._data_dir)
            postmaster = Postmaster(self._cluster, sockets, self._log_file, secret)
            attachment.callback(self._leave, users, postmaster)
            if not alone and postmaster.settle() and not sockets.socket.exists():
                raise UnavailableError(f"another Tallymark runs {self._cluster}, but {sockets.socket} is not there")
            log.trim(self._log_file)
            self._revive(postmaster)
            self.url = make_conninfo(
                host=str(sockets.path), port=PORT, user=cluster.USER, dbname=cluster.DATABASE, password=secret
            )
            self._postmaster = postmaster
            self._attachment = attachment.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._turn():
            self._postmaster = None
            self._attachment.close()

    def ensure_running(self) -> None:
        """Restarts a server that died. Cheap while it lives, and does nothing after leaving."""
        if self._postmaster is None:
            return
        with self._turn():
            if self._postmaster is not None:  # Another thread may have left in the meantime.
                log.trim(self._log_file)
                self._revive(self._postmaster)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            if self._postmaster is None:
                self._data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with exclusively(self._data_dir / "postgres.lock"):
                yield
        except OSError as error:
            raise UnavailableError(f"cannot run PostgreSQL in {self._data_dir}: {error}") from error

    def _socket_folder(self, users: int, keep: bool) -> SocketFolder:
        recorded = SocketFolder.named(os.pread(users, 100, 0).decode(errors="replace"))
        if recorded and keep:
            return recorded
        # A new name, because a copied data folder still names the socket of its original.
        sockets = SocketFolder.unused()
        os.pwrite(users, sockets.name.encode(), 0)
        os.ftruncate(users, len(sockets.name))
        return sockets

    def _revive(self, postmaster: Postmaster) -> None:
        if postmaster.settle() and postmaster.sockets.socket.exists():
            return
        postmaster.stop()
        account = Account.for_cluster(self._cluster)
        major = cluster.major_of(self._cluster)
        if major is None and self._postmaster is not None:
            raise UnavailableError(f"{self._cluster} was removed while Tallymark was running")
        bin_dir = find_server(account, self._bin_dir, self._cluster, major)
        if major is None:
            cluster.create(self._cluster, bin_dir, account, is_durable=self._is_durable)
        cluster.adopt(self._cluster, account)
        postmaster.start(bin_dir, account, machine_settings() | ({} if self._is_durable else NOT_DURABLE))

    @staticmethod
    def _leave(users: int, postmaster: Postmaster) -> None:
        if try_exclusive(users):
            postmaster.stop()
            postmaster.sockets.remove()

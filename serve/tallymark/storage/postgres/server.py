"""One server for each data folder, shared by the Tallymark processes that use it.

Each of those holds a shared lock on postgres.users, a file that names the socket's folder. They take turns at starting
and stopping through postgres.lock. The server inherits a lock on the cluster's folder, and so does each process that it
forks. A free lock proves that all are gone, which no process id can: ids are reused, and zombies keep theirs.
"""

import fcntl
import os
import re
import secrets
import shutil
import signal
import stat
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

import psutil
from psycopg.conninfo import make_conninfo

from tallymark.errors import UnavailableError
from tallymark.storage.postgres import cluster
from tallymark.storage.postgres.locks import READ_OR_CREATE, exclusively, in_use, opened, try_exclusive
from tallymark.storage.postgres.programs import Account, find_server
from tallymark.storage.postgres.settings import NOT_DURABLE, PORT, machine_settings

MAX_LOG_BYTES = 1024**2
_POLL_SECONDS, _CLEAN_STOP_SECONDS, _KILL_SECONDS = 0.01, 60, 10
# Lines of postmaster.pid.
_PID, _STARTED_AT, _STATUS = 0, 2, 7
_SOCKET = f".s.PGSQL.{PORT}"


class PrivateServer:
    """Entering starts the server or attaches to it, and sets `url`. The last process to leave stops it."""

    def __init__(self, data_dir: Path, bin_dir: Path | None = None, *, is_durable: bool = True) -> None:
        """Unless it `is_durable`, it does not wait for the disk, and a crash of the machine ruins it."""
        self._data_dir, self._bin_dir, self._is_durable = data_dir.absolute(), bin_dir, is_durable
        self._cluster, self._log_file = self._data_dir / "postgres", self._data_dir / "postgres.log"
        self._attachment: ExitStack | None = None

    def __enter__(self) -> Self:
        with self._turn(), ExitStack() as attachment:
            users = attachment.enter_context(opened(self._data_dir / "postgres.users", READ_OR_CREATE))
            attachment.callback(fcntl.flock, users, fcntl.LOCK_UN)  # Closing is not enough once we have forked.
            alone = try_exclusive(users)
            fcntl.flock(users, fcntl.LOCK_SH)
            self._name = os.pread(users, 100, 0).decode(errors="replace")
            if not re.fullmatch(r"tallymark-[0-9a-f]{16}", self._name) or (alone and not in_use(self._cluster)):
                # A new name, because a copied data folder still names the socket of its original.
                self._name = f"tallymark-{secrets.token_hex(8)}"
                os.ftruncate(users, os.pwrite(users, self._name.encode(), 0))
            # Not in the data folder or TMPDIR, whose paths can be too long, or closed to the server's user.
            self._sockets = Path("/tmp", self._name)
            self._password = _password_in(self._data_dir)
            attachment.callback(self._leave, users)
            if not alone and self._settle() and not (socket := self._sockets / _SOCKET).exists():
                raise UnavailableError(f"another Tallymark runs {self._cluster}, but {socket} is not there")
            self._revive()
            self.url = make_conninfo(
                host=str(self._sockets), port=PORT, user=cluster.USER, dbname=cluster.DATABASE, password=self._password
            )
            self._attachment = attachment.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._turn(), self._attachment or ExitStack():
            self._attachment = None

    def ensure_running(self) -> None:
        """Restarts a server that died. Cheap while it lives, and does nothing after leaving."""
        if self._attachment:
            with self._turn():
                if self._attachment:  # Another thread may have left in the meantime.
                    self._revive()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            if not self._attachment:
                self._data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            with exclusively(self._data_dir / "postgres.lock"):
                yield
        except OSError as error:
            raise UnavailableError(f"cannot run PostgreSQL in {self._data_dir}: {error}") from error
        except subprocess.CalledProcessError as error:
            raise UnavailableError(f"PostgreSQL could not set up {self._cluster}: {_cause(error.stderr)}") from None

    def _leave(self, users: int) -> None:
        if try_exclusive(users):
            self._stop()
            shutil.rmtree(self._sockets, ignore_errors=True)

    def _revive(self) -> None:
        _trim(self._log_file)
        if self._settle() and (self._sockets / _SOCKET).exists():
            return
        self._stop()
        account, major = Account.for_cluster(self._cluster), cluster.major_of(self._cluster)
        if major is None and self._attachment:
            raise UnavailableError(f"{self._cluster} was removed while Tallymark was running")
        bin_dir = find_server(account, self._bin_dir, self._cluster, major)
        if major is None:
            cluster.create(self._cluster, bin_dir, account, is_durable=self._is_durable)
        cluster.adopt(self._cluster, account)
        self._start(bin_dir, account)

    def _settle(self) -> bool:
        """Waits out a start or a stop that is under way, and says whether a server is left running."""
        while self._is_ours(self._recorded(_PID)):
            if self._recorded(_STATUS) == "ready":
                return True
            time.sleep(_POLL_SECONDS)
        return False

    def _start(self, bin_dir: Path, account: Account) -> None:
        """Returns once the server takes connections, however long its crash recovery needs."""
        # The cluster's name shows in the title of each of its processes.
        settings = machine_settings() | {"unix_socket_directories": str(self._sockets), "cluster_name": self._name}
        settings |= {} if self._is_durable else NOT_DURABLE
        with opened(self._cluster) as folder, opened(self._log_file, READ_OR_CREATE | os.O_APPEND) as output:
            if not try_exclusive(folder) or self._is_started_by_hand():
                raise UnavailableError(f"{self._cluster} is in use by a PostgreSQL that Tallymark did not start")
            (self._cluster / "postmaster.pid").unlink(missing_ok=True)
            cluster.require_password(self._cluster, folder, bin_dir, account, self._password)
            _prepare_sockets(self._sockets, account)
            log_start = os.fstat(output).st_size
            command = [str(bin_dir / "postgres"), "-D", account.path_to(self._cluster, folder)]
            command += [f"--{name}={value}" for name, value in settings.items()]
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            # In a session of its own, out of reach of the terminal's Ctrl-C.
            process = account.spawn(command, **streams, pass_fds=[folder], start_new_session=True)
        threading.Thread(target=process.wait, name="postgres-reaper", daemon=True).start()
        while self._recorded(_STATUS) != "ready":
            if process.returncode is not None:
                cause = _cause(self._log_file.read_bytes()[log_start:].decode(errors="replace"))
                raise UnavailableError(f"PostgreSQL did not start: {cause} (see {self._log_file})")
            time.sleep(_POLL_SECONDS)

    def _stop(self) -> None:
        """Ends the server, and the backends that a killed one left behind."""
        self._signal(postmaster := self._recorded(_PID), signal.SIGINT)  # Rolls back, and writes a checkpoint.
        deadline = time.monotonic() + _CLEAN_STOP_SECONDS
        while self._is_ours(postmaster) and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        deadline = time.monotonic() + _KILL_SECONDS
        while in_use(self._cluster):
            if time.monotonic() > deadline:
                raise UnavailableError(f"{self._cluster} is in use by a PostgreSQL that this process cannot reach")
            for pid in psutil.pids():
                self._signal(pid, signal.SIGKILL)
            time.sleep(_POLL_SECONDS)

    def _signal(self, pid: int | str, number: int) -> None:
        if self._is_ours(pid):
            with suppress(ProcessLookupError):
                os.kill(int(pid), number)

    def _recorded(self, line: int) -> str:
        with suppress(FileNotFoundError, IndexError):
            return (self._cluster / "postmaster.pid").read_text(errors="replace").split("\n")[line].strip()
        return ""

    def _is_ours(self, pid: int | str) -> bool:
        title = _title_of(pid)
        return f"cluster_name={self._name}" in title or f"postgres: {self._name}:" in title

    def _is_started_by_hand(self) -> bool:
        """A server from pg_ctl holds no lock. Its start time tells it from another that reuses the id."""
        if (title := _title_of(pid := self._recorded(_PID))) and "cluster_name=tallymark-" not in title:
            with suppress(ValueError, psutil.Error):
                return abs(psutil.Process(int(pid)).create_time() - int(self._recorded(_STARTED_AT))) < 5
        return False


def _title_of(pid: int | str) -> str:
    """Empty unless it is a living process of PostgreSQL's."""
    with suppress(ValueError, psutil.Error):
        if (process := psutil.Process(int(pid))).name() == "postgres":
            return " ".join(process.cmdline())
    return ""


def _password_in(data_dir: Path) -> str:
    """Under root the server runs as an account that other programs may use too, so it asks for a password."""
    with opened(data_dir / "postgres.password", READ_OR_CREATE) as file:
        if not os.fstat(file).st_size:
            os.write(file, secrets.token_hex(32).encode())
            os.fsync(file)
            if os.geteuid() == 0:
                os.fchown(file, data_dir.stat().st_uid, -1)
        return os.pread(file, 64, 0).decode(errors="replace").strip()


def _prepare_sockets(folder: Path, account: Account) -> None:
    """Makes the folder if it is missing, and clears what a dead server left in it."""
    with suppress(FileExistsError):
        folder.mkdir(mode=0o700)
        account.take(folder)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != account.uid or found.st_mode & 0o077:
        raise UnavailableError(f"{folder} is no longer a private folder: restart Tallymark to get a new one")
    for stale in folder.glob(f"{_SOCKET}*"):
        stale.unlink()


def _trim(log: Path) -> None:
    """Keeps the newest lines of an overgrown log. In place, because the server has it open to append."""
    if not log.exists() or (size := log.stat().st_size) <= MAX_LOG_BYTES:
        return
    with opened(log, READ_OR_CREATE) as descriptor:
        newest = os.pread(descriptor, MAX_LOG_BYTES, size - MAX_LOG_BYTES // 2).partition(b"\n")[2]
        os.pwrite(descriptor, newest, 0)
        os.ftruncate(descriptor, len(newest))


def _cause(output: str) -> str:
    if failure := re.search(r"(?:FATAL|PANIC|error): +(.+)", output):
        return failure[1]
    return output.strip().rpartition("\n")[2] or "it gave no reason"

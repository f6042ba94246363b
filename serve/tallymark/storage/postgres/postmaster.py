"""Starts, finds and stops the server's processes. Callers take turns.

The server inherits a lock on the cluster's folder, and so does each process that it forks. A free lock proves that
all of them are gone, which no process id can: ids are reused, and zombies keep theirs.
"""

import os
import signal
import subprocess
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from tallymark.errors import UnavailableError
from tallymark.storage.postgres import log, password
from tallymark.storage.postgres.account import Account
from tallymark.storage.postgres.cluster import run_statement
from tallymark.storage.postgres.locks import READ_OR_CREATE, opened, try_exclusive
from tallymark.storage.postgres.sockets import PORT, SocketFolder

POLL_SECONDS = 0.01
CLEAN_STOP_SECONDS = 60
KILL_SECONDS = 10

# Lines of postmaster.pid.
PID, STARTED_AT, STATUS = 0, 2, 7


def in_use(cluster: Path) -> bool:
    if not cluster.exists():
        return False
    with opened(cluster) as descriptor:
        return not try_exclusive(descriptor)


class Postmaster:
    def __init__(self, cluster: Path, sockets: SocketFolder, log_file: Path, secret: str) -> None:
        self.cluster = cluster
        self.sockets = sockets
        self._log_file = log_file
        self._secret = secret
        self._pid_file = cluster / "postmaster.pid"

    def settle(self) -> bool:
        """Waits out a start or a stop that is under way, and says whether a server is left running."""
        while self._process() is not None:
            if self._recorded(STATUS) == "ready":
                return True
            time.sleep(POLL_SECONDS)
        return False

    def start(self, bin_dir: Path, account: Account, settings: dict[str, str]) -> None:
        """Returns once the server takes connections, however long its crash recovery needs."""
        settings = settings | {
            "unix_socket_directories": str(self.sockets.path),
            "port": str(PORT),
            "cluster_name": self.sockets.name,  # Shows in the title of each of its processes.
        }
        options = [f"--{name}={value}" for name, value in settings.items()]
        with opened(self.cluster) as folder, opened(self._log_file, READ_OR_CREATE | os.O_APPEND) as output:
            if not try_exclusive(folder) or self._started_by_hand():
                raise UnavailableError(f"{self.cluster} is in use by a PostgreSQL that Tallymark did not start")
            self._pid_file.unlink(missing_ok=True)
            password.require(self.cluster, self._secret, partial(run_statement, self.cluster, folder, bin_dir, account))
            self.sockets.prepare(account)
            log_start = os.fstat(output).st_size
            process = account.spawn(
                [bin_dir / "postgres", "-D", account.path_to(self.cluster, folder), *options],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[folder],
                start_new_session=True,  # Out of reach of the terminal's Ctrl-C.
            )
        threading.Thread(target=process.wait, name="postgres-reaper", daemon=True).start()
        while self._recorded(STATUS) != "ready":
            if process.returncode is not None:
                cause = log.cause(self._log_file.read_bytes()[log_start:].decode(errors="replace"))
                raise UnavailableError(f"PostgreSQL did not start: {cause} (see {self._log_file})")
            time.sleep(POLL_SECONDS)

    def stop(self) -> None:
        """Ends the server, and the backends that a killed one left behind."""
        if process := self._process():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)  # A fast shutdown: rolls back and writes a checkpoint.
            deadline = time.monotonic() + CLEAN_STOP_SECONDS
            while self._is_ours(process.pid) and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
        deadline = time.monotonic() + KILL_SECONDS
        while in_use(self.cluster):
            if time.monotonic() > deadline:
                raise UnavailableError(f"{self.cluster} is in use by a PostgreSQL that this process cannot reach")
            for pid in filter(self._is_ours, psutil.pids()):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            time.sleep(POLL_SECONDS)

    def _recorded(self, line: int) -> str:
        try:
            return self._pid_file.read_text(errors="replace").split("\n")[line].strip()
        except (FileNotFoundError, IndexError):
            return ""

    def _process(self) -> psutil.Process | None:
        with suppress(ValueError, psutil.Error):
            process = psutil.Process(int(self._recorded(PID)))
            if self._is_ours(process.pid):
                return process
        return None

    def _is_ours(self, pid: int) -> bool:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.name() == "postgres":
                title = " ".join(process.cmdline())
                return f"cluster_name={self.sockets.name}" in title or f"postgres: {self.sockets.name}:" in title
        return False

    def _started_by_hand(self) -> bool:
        """A server from pg_ctl holds no lock. Its start time tells it from another that reuses the id."""
        with suppress(ValueError, psutil.Error):
            process = psutil.Process(int(self._recorded(PID)))
            return (
                process.name() == "postgres"
                and bool(process.cmdline())  # A dying process has none.
                and abs(process.create_time() - int(self._recorded(STARTED_AT))) < 5
                and not any("cluster_name=tallymark-" in word for word in process.cmdline())
            )
        return False

"""The service's background jobs. Each has a thread and a connection, outlives its errors, and shows in `/healthz`."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from typing import Literal

import psycopg

from tallymark.errors import TallymarkError
from tallymark.storage.store.connect import Connection, connect, first_line

log = logging.getLogger("tallymark")

Trouble = Literal["failing", "stalled"]

_STOP_SECONDS = 3


@dataclass
class Job:
    name: str
    # One round. It returns true if more is left, and is then called again at once.
    work: Callable[[Connection], bool | None]
    # The pause after any other round, one that raised included.
    seconds: float
    # A round that has lasted this long is reported as stalled.
    longest_seconds: float = 300
    # Runs before each round, and before connecting.
    prepare: Callable[[], None] = lambda: None
    connection: Connection | None = None
    _round_began: float = inf
    _failure: str | None = None

    @property
    def trouble(self) -> Trouble | None:
        if time.monotonic() - self._round_began > self.longest_seconds:
            return "stalled"
        return None if self._failure is None else "failing"

    def run(self, url: str, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self._round_began, kept = time.monotonic(), self.connection
            try:
                self.prepare()
                self.connection = self.connection or connect(url)
                is_due_again, self._failure = self.work(self.connection), None
            except Exception as error:
                # A restart of the database ends a kept connection, which says nothing about the job.
                if not (is_due_again := kept is not None and kept.broken) and not stopping.is_set():
                    self._report(error)
                # A new connection holds no lock, setting or transaction of the round that failed.
                self._disconnect()
            self._round_began = inf
            stopping.wait(0 if is_due_again else self.seconds)
        self._disconnect()

    def _report(self, error: Exception) -> None:
        """Once for each cause in a row, and with a trace only for a fault of the code."""
        cause = str(error) if isinstance(error, TallymarkError) else first_line(error)
        if cause != self._failure:
            is_expected = isinstance(error, TallymarkError | psycopg.Error)
            log.warning("the job %s will be tried again: %s", self.name, cause, exc_info=not is_expected)
        self._failure = cause

    def _disconnect(self) -> None:
        connection, self.connection = self.connection, None
        if connection:
            connection.close()


@contextmanager
def running(url: str, jobs: Sequence[Job]) -> Iterator[Sequence[Job]]:
    """Leaving cancels their statements. A round that does not end at that ends with the process."""
    stopping = threading.Event()
    threads = [threading.Thread(target=job.run, args=(url, stopping), name=job.name, daemon=True) for job in jobs]
    for thread in threads:
        thread.start()
    try:
        yield jobs
    finally:
        stopping.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for job, thread in zip(jobs, threads, strict=True):
            thread.join(0.02)
            while thread.is_alive() and time.monotonic() < deadline:
                with suppress(psycopg.Error):
                    if connection := job.connection:
                        connection.cancel_safe(timeout=1)
                thread.join(0.1)

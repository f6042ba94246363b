"""The service's background jobs. Each has a thread and a connection, outlives its errors, and shows in `/healthz`."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

import psycopg

from tallymark.errors import TallymarkError
from tallymark.storage.store.connect import Connection, connect, first_line

log = logging.getLogger("tallymark")

Trouble = Literal["failing", "stalled"]

_STOP_SECONDS = 3


@dataclass(frozen=True)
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


class Runner(threading.Thread):
    def __init__(self, url: str, job: Job) -> None:
        super().__init__(name=job.name, daemon=True)
        self._url, self._job = url, job
        self.stopping = threading.Event()
        self._connection: Connection | None = None
        self._round_began: float | None = None
        self._failure: str | None = None

    @property
    def trouble(self) -> Trouble | None:
        if (began := self._round_began) is not None and time.monotonic() - began > self._job.longest_seconds:
            return "stalled"
        return None if self._failure is None else "failing"

    def run(self) -> None:
        while not self.stopping.is_set():
            if not self._round():
                self.stopping.wait(self._job.seconds)
        self._disconnect()

    def wait_for_end(self, deadline: float) -> None:
        self.join(0.02)
        while self.is_alive() and time.monotonic() < deadline:
            if connection := self._connection:
                with suppress(psycopg.Error):
                    connection.cancel_safe(timeout=1)
            self.join(0.1)

    def _round(self) -> bool:
        self._round_began, kept = time.monotonic(), self._connection
        try:
            self._job.prepare()
            self._connection = self._connection or connect(self._url)
            has_more = bool(self._job.work(self._connection))
            self._failure = None
            return has_more
        except Exception as error:
            # A restart of the database ends a kept connection, which says nothing about the job.
            was_cut_off = kept is not None and kept.broken
            if not was_cut_off:
                self._report(error)
            # A new connection holds no lock, setting or transaction of the round that failed.
            self._disconnect()
            return was_cut_off
        finally:
            self._round_began = None

    def _report(self, error: Exception) -> None:
        """Once for each cause in a row, and with a trace only for a fault of the code."""
        cause = str(error) if isinstance(error, TallymarkError) else first_line(error)
        if cause != self._failure and not self.stopping.is_set():
            is_expected = isinstance(error, TallymarkError | psycopg.Error)
            log.warning("the job %s will be tried again: %s", self.name, cause, exc_info=not is_expected)
        self._failure = cause

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()


@contextmanager
def running(url: str, jobs: Sequence[Job]) -> Iterator[list[Runner]]:
    """Leaving cancels their statements. A round that does not end at that ends with the process."""
    runners = [Runner(url, job) for job in jobs]
    for runner in runners:
        runner.start()
    try:
        yield runners
    finally:
        for runner in runners:
            runner.stopping.set()
        deadline = time.monotonic() + _STOP_SECONDS
        for runner in runners:
            runner.wait_for_end(deadline)

"""The background thread that moves calls from the spool to the service."""

import os
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from tallymark.client import Client
from tallymark.errors import UnavailableError
from tallymark.recorder.faults import describe, log, logged
from tallymark.recorder.records import Record
from tallymark.recorder.service import send_calls
from tallymark.recorder.spool import BATCH_SIZE, Spool

_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 60.0
_CALLS_IN_MEMORY = 100_000

_senders: "weakref.WeakSet[Sender]" = weakref.WeakSet()


class Sender:
    def __init__(self, connect: Callable[..., Client], spool: Spool) -> None:
        self.connect = connect
        self._spool = spool
        self._stopped = False
        self.reset()
        _senders.add(self)

    def reset(self) -> None:
        """Begin with no thread and nothing in memory, as a forked child must."""
        # Retries are this class's own, between rounds.
        self._client = self.connect(timeout=15, attempts=1)
        self.trouble = "the service is slow"
        self._started = Lock()
        self._flushes: SimpleQueue[Future[bool]] = SimpleQueue()
        self._unspooled: deque[Record] = deque()
        self._warned: set[str] = set()

    @property
    def started(self) -> bool:
        return self._started.locked()

    def start(self) -> None:
        if self._started.acquire(blocking=False):
            Thread(target=self._run, name="tallymark-recorder", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._flushes.put(Future())

    def store(self, records: list[Record]) -> None:
        """Write to disk before returning, so that even a killed process loses no finished call."""
        # Behind calls that wait in memory, to keep the order.
        if self._unspooled or not self._spooled(records):
            if len(self._unspooled) < _CALLS_IN_MEMORY:
                self._unspooled.extend(records)
            else:
                self._warn(f"Calls are being dropped: {_CALLS_IN_MEMORY:,} already wait in memory")
        self.start()

    def flush(self, timeout: float) -> bool:
        self.start()
        sent: Future[bool] = Future()
        self._flushes.put(sent)
        wait([sent], timeout)
        return sent.done() and sent.result()

    def _spooled(self, records: list[Record]) -> bool:
        try:
            self._spool.add(records)
        except OSError as error:
            self._warn(f"Calls wait in memory, as {self._spool.folder} cannot be written: {error.strerror or error}")
            return False
        return True

    def _run(self) -> None:
        pause = _PAUSE_SECONDS
        while True:
            flushes = []
            with suppress(Empty):
                flushes.append(self._flushes.get(timeout=pause))
                while True:
                    flushes.append(self._flushes.get_nowait())
            if self._stopped:
                return
            sent = self._send_all()
            for flush in flushes:
                flush.set_result(sent)
            pause = _PAUSE_SECONDS if sent else min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _send_all(self) -> bool:
        try:
            try:
                self._send_spooled()
            except OSError:  # A broken disk must not hold back the calls in memory.
                self._send_unspooled()
                raise
            if not self._send_unspooled():
                self._warned.clear()
        except Exception as error:
            self.trouble = describe(error)
            self._warn(f"Calls are kept for later: {self.trouble}")
            while self._unspooled and self._spooled([self._unspooled[0]]):
                self._unspooled.popleft()
            return False
        return True

    def _send_spooled(self) -> None:
        spool = self._spool
        try:
            spool.prepare()
        except OSError:  # Then nothing was written there, and `store` has said so.
            return
        if not spool.files():
            return
        with spool.lock():
            try:
                for paths, records in spool.batches(spool.files()):
                    send_calls(self._client, records, self._set_aside)
                    spool.remove(paths)
            except UnavailableError:
                with suppress(OSError):
                    spool.pack()
                raise

    def _send_unspooled(self) -> int:
        records = list(self._unspooled.copy())
        for first in range(0, len(records), BATCH_SIZE):
            batch = records[first : first + BATCH_SIZE]
            send_calls(self._client, batch, self._set_aside)
            for _ in batch:
                self._unspooled.popleft()
        return len(records)

    def _set_aside(self, record: Record, reason: str) -> None:
        log.warning("Tallymark: A call was refused and is set aside in %s: %s", self._spool.rejected, reason)
        with logged("The refused call could not be kept"):
            self._spool.set_aside(record)

    def _warn(self, message: str) -> None:
        """Once for as long as the trouble lasts."""
        if message not in self._warned:
            self._warned.add(message)
            log.warning("Tallymark: %s", message)


def _reset_all() -> None:
    for sender in _senders:
        sender.reset()


if os.name == "posix":
    os.register_at_fork(after_in_child=_reset_all)

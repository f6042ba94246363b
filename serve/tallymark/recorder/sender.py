"""The background thread that moves calls from the spool to the service."""

import json
import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from tallymark.client import Client, RefusedError
from tallymark.errors import UnavailableError
from tallymark.recorder.hooks import describe, log, logged
from tallymark.recorder.records import Record
from tallymark.recorder.spool import BATCH_SIZE, Spool

_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1.0, 60.0


class Sender:
    def __init__(self, connect: Callable[..., Client], spool: Spool) -> None:
        self.connect, self._spool, self._stopped = connect, spool, False
        self._reset()
        if os.name == "posix":
            os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        """Begin with no thread and nothing in memory, as a forked child must."""
        # Retries are this class's own, between rounds.
        self._client = self.connect(timeout=15, attempts=1)
        self.trouble = "the service is slow"
        self.started = Lock()
        self._flushes: SimpleQueue[Future[bool]] = SimpleQueue()
        self._unspooled: deque[Record] = deque()
        self._warned: set[str] = set()

    def start(self) -> None:
        if self.started.acquire(blocking=False):
            Thread(target=self._run, name="tallymark-recorder", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self._flushes.put(Future())

    def report(self, flushed: bool) -> None:
        if self._unspooled:
            log.error("Tallymark: %d calls are lost, as they could be neither sent nor spooled", len(self._unspooled))
        elif not flushed:
            self._warn(f"Calls are kept for later: {self.trouble}")

    def store(self, records: list[Record]) -> None:
        """Write to disk before returning, so that even a killed process loses no finished call."""
        # Behind calls that wait in memory, to keep the order.
        if self._unspooled or not self._spooled(records):
            self._unspooled.extend(records)
        self.start()

    def flush(self, timeout: float) -> bool:
        if self._stopped:
            return self._send_all()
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
            flushes: list[Future[bool]] = []
            with suppress(Empty):
                while True:
                    flushes.append(self._flushes.get(timeout=0 if flushes else pause))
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
            if not self._unspooled:
                self._warned.clear()
            self._send_unspooled()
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
                for _, records in spool.taking(spool.files()):
                    send_calls(self._client, records, self._set_aside)
            except UnavailableError:
                with suppress(OSError):
                    spool.pack()
                raise

    def _send_unspooled(self) -> None:
        waiting = iter(self._unspooled.copy())
        while batch := list(islice(waiting, BATCH_SIZE)):
            send_calls(self._client, batch, self._set_aside)
            for _ in batch:
                self._unspooled.popleft()

    def _set_aside(self, record: Record, reason: str) -> None:
        log.warning("Tallymark: A call was refused and is set aside in %s: %s", self._spool.rejected, reason)
        with logged("The refused call could not be kept"):
            self._spool.set_aside(record)

    def _warn(self, message: str) -> None:
        """Once for as long as the trouble lasts."""
        if message not in self._warned:
            self._warned.add(message)
            log.warning("Tallymark: %s", message)


def send_calls(client: Client, records: list[Record], on_refused: Callable[[Record, str], None]) -> None:
    """Return once each record is stored or refused. Raise UnavailableError if they should be sent again later."""
    known = ({field: value for field, value in record.items() if value is not None} for record in records)
    try:
        client.send("model-calls", (json.dumps(record).encode() for record in known))
        return
    except RefusedError as refusal:
        if refusal.status == 422 and refusal.position and refusal.position <= len(records):
            on_refused(records[refusal.position - 1], str(refusal))
            records = records[: refusal.position - 1] + records[refusal.position :]
        elif refusal.status != 413 or len(records) == 1:
            raise UnavailableError(str(refusal)) from None
    # In halves, or a batch full of bad records would be sent whole once for each of them.
    middle = len(records) // 2
    send_calls(client, records[:middle], on_refused)
    send_calls(client, records[middle:], on_refused)

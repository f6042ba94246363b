"""A workspace's writes: one at a time, in the order of their arrival, and within the limits of size and time."""

import asyncio
import gzip
import time
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from math import inf
from tempfile import SpooledTemporaryFile
from typing import IO, TypeVar

import anyio
import psycopg
from fastapi import Request
from starlette.requests import ClientDisconnect

from tallymark.errors import InvalidError, StalledError, TooLargeError, UnavailableError
from tallymark.service.api.pools import Pools
from tallymark.service.api.turns import Turns
from tallymark.storage.records import MAX_BATCH_BYTES
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.standing import keep_order
from tallymark.storage.store.writer import Writer, writing

T = TypeVar("T")
Work = Callable[[Writer, bytes], T]

WRITERS = 4
PAUSE_SECONDS = 30
UPLOAD_SECONDS = 600
# A larger body waits for its turn on disk.
_IN_MEMORY_BYTES = 2**17
# Parsed, a body takes over ten times its size. So only one of those past this size is worked on at a time.
_LARGE_BYTES = 4 * 2**20
# What one workspace may have waiting. A request counts as at least `_LARGE_BYTES`, which bounds their number too.
_WAITING_BYTES = 2 * 2**30
_WRITE_SECONDS = 120
# A write that meets a lock gives its connection back, and is tried again. A frozen service frees its locks.
_WRITE_TIMEOUTS = (
    f"set lock_timeout = '500ms'; set statement_timeout = '{_WRITE_SECONDS}s';"
    f" set idle_in_transaction_session_timeout = '{_WRITE_SECONDS}s'"
)


class Intake:
    def __init__(self, pools: Pools, longest_wait_seconds: float) -> None:
        self._pools, self._pool = pools, pools.thread_pool(WRITERS, _WRITE_TIMEOUTS)
        self._writers, self._longest_wait = anyio.CapacityLimiter(WRITERS), longest_wait_seconds
        self._workspaces = Turns(shared=0, spare=inf, longest_wait_seconds=longest_wait_seconds)
        self._large = Turns(shared=0, spare=1, longest_wait_seconds=longest_wait_seconds)
        self._waiting_bytes: Counter[str] = Counter()

    async def store(self, request: Request, workspace: str, work: Work[T], *, has_body: bool = True) -> T:
        """Gives `work` the request's body, in a transaction that holds the workspace."""
        encoding = request.headers.get("content-encoding", "identity").lower()
        if encoding not in ("identity", "gzip"):
            raise InvalidError("Content-Encoding: only gzip is read")
        _check_size(size := max(int(request.headers.get("content-length", 0)), _LARGE_BYTES))
        if self._waiting_bytes[workspace] + size > _WAITING_BYTES:
            raise UnavailableError("the workspace is busy: too many of its writes are waiting")
        self._waiting_bytes[workspace] += size
        try:
            with SpooledTemporaryFile(_IN_MEMORY_BYTES) as body, SpooledTemporaryFile(_LARGE_BYTES) as inflated:
                if has_body:
                    await _receive(request, body)
                arrived_at = time.monotonic()
                async with self._workspaces.turn(workspace):
                    if is_zipped := encoding == "gzip":
                        await anyio.to_thread.run_sync(_inflate, body, inflated)
                    return await self._run(request, workspace, work, inflated if is_zipped else body, arrived_at)
        except OSError as error:
            raise UnavailableError(f"the service cannot keep the body: {error.strerror}") from None
        finally:
            self._waiting_bytes -= Counter({workspace: size})

    async def _run(self, request: Request, workspace: str, work: Work[T], body: IO[bytes], arrived_at: float) -> T:
        def transaction(connection: Connection) -> T:
            with writing(connection, workspace) as writer:
                # A client that gave up may have sent something newer by now.
                if anyio.from_thread.run(request.is_disconnected):
                    raise ClientDisconnect
                body.seek(0)
                result = work(writer, body.read())
                keep_order(writer, time.monotonic() - arrived_at)
                return result

        write = partial(self._pools.write, self._pool, transaction, _WRITE_SECONDS, arrived_at)
        is_large = body.tell() > _LARGE_BYTES
        while not await request.is_disconnected():
            with suppress(psycopg.errors.LockNotAvailable):
                async with self._large.turn(workspace) if is_large else nullcontext():
                    # In a thread, so that a large batch holds up no other request.
                    return await anyio.to_thread.run_sync(write, limiter=self._writers)
            if time.monotonic() - arrived_at > self._longest_wait:
                raise UnavailableError(f"the workspace is busy: this request waited {self._longest_wait:g} s")
        raise ClientDisconnect


async def _receive(request: Request, file: IO[bytes]) -> None:
    try:
        async with asyncio.timeout(UPLOAD_SECONDS), asyncio.timeout(PAUSE_SECONDS) as pause:
            async for chunk in request.stream():
                _check_size(file.tell() + len(chunk))
                file.write(chunk)
                pause.reschedule(asyncio.get_running_loop().time() + PAUSE_SECONDS)
    except TimeoutError:
        raise StalledError(f"the body paused for {PAUSE_SECONDS} s, or took over {UPLOAD_SECONDS} s in all") from None


def _inflate(compressed: IO[bytes], file: IO[bytes]) -> None:
    compressed.seek(0)
    try:
        with gzip.GzipFile(fileobj=compressed, mode="rb") as inflated:
            while chunk := inflated.read(2**20):
                _check_size(file.tell() + len(chunk))
                file.write(chunk)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InvalidError(f"the body is not valid gzip ({error})") from None


def _check_size(size: int) -> None:
    if size > MAX_BATCH_BYTES:
        raise TooLargeError(f"a request's body is at most {MAX_BATCH_BYTES // 2**20} MiB, compressed or not")

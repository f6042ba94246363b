"""A workspace's writes: one at a time, in the order of their arrival, and in bounded memory."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from math import inf
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

import anyio
import psycopg
from fastapi import Request
from starlette.requests import ClientDisconnect

from tallymark.errors import UnavailableError
from tallymark.service.api.bodies import declared_size, inflate, is_gzipped, receive_body
from tallymark.service.api.turns import Turns
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.ordering import keep_order
from tallymark.storage.store.writer import Writer, writing

T = TypeVar("T")
Write = Callable[[Callable[[Connection], Any], float], Awaitable[Any]]

_IN_MEMORY_BYTES = 2**17
# Parsed, a body takes over ten times its size. So only one of those past this size is worked on at a time.
_LARGE_BYTES = 4 * 2**20
# What one workspace may have waiting. A request counts as at least `_LARGE_BYTES`, which bounds their number too.
_WAITING_BYTES = 2 * 2**30


class Intake:
    def __init__(self, write: Write, longest_wait_seconds: float) -> None:
        self._write, self._longest_wait = write, longest_wait_seconds
        self._workspaces = Turns(shared=0, spare=inf, longest_wait_seconds=longest_wait_seconds)
        self._large = Turns(shared=0, spare=1, longest_wait_seconds=longest_wait_seconds)
        self._waiting_bytes: Counter[str] = Counter()

    async def store(self, request: Request, workspace: str, work: Callable[[Writer, bytes], T]) -> T:
        """Gives `work` the request's body, in a transaction that holds the workspace."""
        gzipped = is_gzipped(request)
        with self._admitted(workspace, max(declared_size(request), _LARGE_BYTES)), ExitStack() as files:
            body = files.enter_context(SpooledTemporaryFile(_IN_MEMORY_BYTES))
            await receive_body(request, body)
            arrived_at = time.monotonic()
            async with self._workspaces.turn(workspace):
                if gzipped:
                    compressed, body = body, files.enter_context(SpooledTemporaryFile(_LARGE_BYTES))
                    await anyio.to_thread.run_sync(inflate, compressed, body)
                return await self._store(request, workspace, work, body, arrived_at)

    @contextmanager
    def _admitted(self, workspace: str, size: int) -> Iterator[None]:
        if self._waiting_bytes[workspace] + size > _WAITING_BYTES:
            raise UnavailableError("the workspace is busy: too many of its writes are waiting")
        self._waiting_bytes[workspace] += size
        try:
            yield
        except OSError as error:
            raise UnavailableError(f"the service cannot keep the body: {error.strerror}") from None
        finally:
            self._waiting_bytes -= Counter({workspace: size})

    async def _store(
        self, request: Request, workspace: str, work: Callable[[Writer, bytes], T], body: IO[bytes], arrived_at: float
    ) -> T:
        def transaction(connection: Connection) -> T:
            with writing(connection, workspace) as writer:
                # A client that gave up may have sent something newer by now.
                if anyio.from_thread.run(request.is_disconnected):
                    raise ClientDisconnect
                body.seek(0)
                result = work(writer, body.read())
                keep_order(writer, time.monotonic() - arrived_at)
                return result

        is_large = body.tell() > _LARGE_BYTES
        while not await request.is_disconnected():
            with suppress(psycopg.errors.LockNotAvailable):
                async with self._large.turn(workspace) if is_large else nullcontext():
                    result: T = await self._write(transaction, arrived_at)
                    return result
            if time.monotonic() - arrived_at > self._longest_wait:
                raise UnavailableError(f"the workspace is busy: this request waited {self._longest_wait:g} s")
        raise ClientDisconnect

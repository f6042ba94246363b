"""Connection pools to one database server, and the watch that ends waits on a server that has frozen."""

import asyncio
import os
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from math import inf
from typing import Any, TypeVar

import psycopg
from psycopg_pool import AsyncConnectionPool, ConnectionPool, PoolTimeout

from tallymark.errors import UnavailableError
from tallymark.storage.store.connect import AsyncConnection, Connection, connection_options, session_settings

T = TypeVar("T")

# A server that leaves an empty `select` unanswered for this long is taken to be frozen.
SILENT_SECONDS = 10
# Requests queue outside the pools, so a wait this long inside one means that the database is away.
_POOL: dict[str, Any] = {"min_size": 1, "timeout": 3, "reconnect_timeout": 1, "open": False}
_READ_RETRIES = 4
_RECOVERY_CONFLICT = (psycopg.errors.SerializationFailure, psycopg.errors.DeadlockDetected)


class Pools:
    def __init__(self, url: str) -> None:
        self._options = _POOL | {"kwargs": connection_options(url)}
        self._async_pools: list[AsyncConnectionPool[Any]] = []
        self._thread_pools: list[ConnectionPool[Any]] = []
        # Every open connection, with the time by which its present use must end.
        self._deadlines: dict[Connection | AsyncConnection, float] = {}
        self._away_at = -inf
        # One each for `/healthz` and for the watch, which would miss a freeze if it had to wait for a connection.
        self.reserved, self._probing = self.async_pool(1), self.async_pool(1)

    def async_pool(self, size: int, settings: str = "") -> AsyncConnectionPool[Any]:
        """Its connections are not checked before use, which would cost each read a round trip."""

        async def configure(connection: AsyncConnection) -> None:
            self._deadlines[connection] = inf
            await connection.execute(f"{session_settings(connection.info.server_version)}; {settings}")

        self._async_pools.append(AsyncConnectionPool(max_size=size, configure=configure, **self._options))
        return self._async_pools[-1]

    def thread_pool(self, size: int, settings: str) -> ConnectionPool[Any]:
        def configure(connection: Connection) -> None:
            self._deadlines[connection] = inf
            connection.execute(f"{session_settings(connection.info.server_version)}; {settings}")

        def check(connection: Connection) -> None:
            try:
                pool.check_connection(connection)
            except psycopg.OperationalError:
                # After a restart they are all dead, and the pool would pause for longer after each one that it tried.
                pool.check()
                raise

        pool: ConnectionPool[Any] = ConnectionPool(max_size=size, configure=configure, check=check, **self._options)
        self._thread_pools.append(pool)
        return pool

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for pool in self._async_pools:
                await stack.enter_async_context(pool)
            for thread_pool in self._thread_pools:
                stack.enter_context(thread_pool)
            stack.callback(asyncio.create_task(self._watch()).cancel)
            yield

    async def read(
        self,
        pool: AsyncConnectionPool[Any],
        work: Callable[[Any], Awaitable[T]],
        seconds: float,
        queued_at: float = 0,
        is_preferred: Callable[[Any], bool] = lambda _: True,
    ) -> T:
        """Runs again if a restart had ended its connection, or a standby cancelled it to go on with its replay."""
        retries, queued_at, unseen = _READ_RETRIES, queued_at or time.monotonic(), pool.get_stats()["pool_available"]
        while True:
            with self._unless_away_since(queued_at):
                async with pool.connection() as connection:
                    # The pool hands its idle connections out in turn.
                    if (unseen := unseen - 1) >= 0 and not is_preferred(connection):
                        continue
                    try:
                        with self._watched(connection, seconds):
                            return await work(connection)
                    except psycopg.OperationalError as error:
                        if not (retries and (connection.broken or isinstance(error, _RECOVERY_CONFLICT))):
                            raise
            retries -= 1
            await pool.check()

    def write(self, pool: ConnectionPool[Any], work: Callable[[Connection], T], seconds: float, queued_at: float) -> T:
        with self._unless_away_since(queued_at), pool.connection() as connection, self._watched(connection, seconds):
            return work(connection)

    @contextmanager
    def _unless_away_since(self, queued_at: float) -> Iterator[None]:
        """Once a request finds the database away, those queued behind it are refused too, and do not each wait."""
        if queued_at < self._away_at:
            raise PoolTimeout("it was away while this request waited")
        try:
            yield
        except PoolTimeout:
            self._away_at = time.monotonic()
            raise

    @contextmanager
    def _watched(self, connection: Connection | AsyncConnection, statement_seconds: float) -> Iterator[None]:
        """The watch cuts the connection if it outlasts the statement timeout, which a frozen backend never raises."""
        deadline = self._deadlines[connection] = time.monotonic() + statement_seconds + SILENT_SECONDS
        try:
            yield
        except psycopg.OperationalError:
            if connection.broken and time.monotonic() > deadline:
                raise UnavailableError("the database did not answer in time") from None
            raise
        finally:
            self._deadlines[connection] = inf

    async def _watch(self) -> None:
        while True:
            # Counted in ticks, so that a pause of this process is not taken for the server's silence.
            probe, ticks = asyncio.create_task(self._probe()), 0
            while not probe.done():
                await asyncio.sleep(1)
                ticks += 1
                now = time.monotonic()
                if ticks > SILENT_SECONDS:
                    self._away_at = now
                for connection, deadline in self._deadlines.copy().items():
                    if connection.closed:
                        del self._deadlines[connection]
                    elif ticks > SILENT_SECONDS or now > deadline:
                        _cut(connection)

    async def _probe(self) -> None:
        with suppress(psycopg.Error):
            async with self._probing.connection() as connection:
                await connection.execute("select", prepare=False)


def _cut(connection: Connection | AsyncConnection) -> None:
    """Whoever waits on it, in any thread, gets an error at once. Closing it would not wake them."""
    with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(connection.fileno())) as duplicate:
        duplicate.shutdown(socket.SHUT_RDWR)

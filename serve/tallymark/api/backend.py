"""The connection pools, and the ways a handler uses them."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Any, TypeVar

import anyio
import psycopg
from psycopg_pool import AsyncConnectionPool, ConnectionPool, PoolTimeout

from tallymark.answering.reading import Reader
from tallymark.settings import Settings
from tallymark.store.connect import AsyncConnection, Connection, connection_options

T = TypeVar("T")

WRITERS = 4
STANDBY_RETRIES = 2
# Requests queue outside the pools, so a wait this long inside one means that the database is away.
_POOL: dict[str, Any] = {"min_size": 1, "timeout": 3, "reconnect_timeout": 1, "open": False}
_RECOVERY_CONFLICT = (psycopg.errors.SerializationFailure, psycopg.errors.DeadlockDetected)


class _Outage:
    """Once a request finds the database away, those queued behind it are refused too, and do not each wait in turn."""

    def __init__(self) -> None:
        self._seen_at = float("-inf")

    @contextmanager
    def shared(self, queued_at: float) -> Iterator[None]:
        if queued_at < self._seen_at:
            raise PoolTimeout("it was away while this request waited")
        try:
            yield
        except PoolTimeout:
            self._seen_at = time.monotonic()
            raise


class Backend:
    def __init__(self, url: str, settings: Settings) -> None:
        read_url = settings.read_database_url.get_secret_value() if settings.read_database_url else url
        self._reader = Reader(timeout_seconds=settings.statement_timeout_seconds)
        self._read_retries = STANDBY_RETRIES if settings.read_database_url else 0
        self._reading = asyncio.Semaphore(settings.pool_size)
        self._writing = anyio.CapacityLimiter(WRITERS)
        self._read_outage, self._write_outage = _Outage(), _Outage()
        self._reads = _async_pool(read_url, settings.pool_size)
        # Always the primary, so that a revoked token stops at once; and never queued behind slow answers.
        self._lookups = _async_pool(url, 2)
        self._writes = _pool(url, WRITERS)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as pools:
            pools.enter_context(self._writes)
            await pools.enter_async_context(self._reads)
            await pools.enter_async_context(self._lookups)
            yield

    async def answer(self, endpoint: str, values: Mapping[str, Any]) -> bytes:
        queued_at = time.monotonic()
        async with self._reading:
            with self._read_outage.shared(queued_at):
                return await self._read(endpoint, values, self._read_retries)

    async def _read(self, endpoint: str, values: Mapping[str, Any], retries: int) -> bytes:
        async with self._reads.connection() as connection:
            try:
                return await self._reader.answer(connection, endpoint, values)
            except psycopg.OperationalError as error:
                # A standby cancels a query that is in the way of its replay, or ends its connection.
                if not (retries and (isinstance(error, _RECOVERY_CONFLICT) or connection.broken)):
                    raise
        return await self._read(endpoint, values, retries - 1)

    async def look_up(self, statement: str, *arguments: Any) -> Any:
        async with self._lookups.connection() as connection:
            return await (await connection.execute(statement, arguments)).fetchone()

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Runs in a thread, since validating and formatting a batch would hold up every other request."""
        queued_at = time.monotonic()

        def run() -> T:
            with self._write_outage.shared(queued_at), self._writes.connection() as connection:
                return work(connection)

        return await anyio.to_thread.run_sync(run, limiter=self._writing)


def _pool(url: str, size: int) -> ConnectionPool[Any]:
    def check(connection: Connection) -> None:
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            # After a restart they are all dead, and the pool would pause for longer after each one that it tried.
            pool.check()
            raise

    pool: ConnectionPool[Any] = ConnectionPool(kwargs=connection_options(url), max_size=size, check=check, **_POOL)
    return pool


def _async_pool(url: str, size: int) -> AsyncConnectionPool[Any]:
    async def check(connection: AsyncConnection) -> None:
        try:
            await pool.check_connection(connection)
        except psycopg.OperationalError:
            await pool.check()
            raise

    pool: AsyncConnectionPool[Any] = AsyncConnectionPool(
        kwargs=connection_options(url), max_size=size, check=check, **_POOL
    )
    return pool

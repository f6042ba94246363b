"""The connection pools, and the ways a handler uses them."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar

import anyio
from psycopg_pool import AsyncConnectionPool, ConnectionPool

from tallymark.builds.reading import Reader
from tallymark.settings import Settings
from tallymark.store.connect import Connection, connection_options

T = TypeVar("T")

WRITERS = 4
# Requests queue outside the pools, so a wait this long inside one means that the database is away.
_POOL: dict[str, Any] = {"min_size": 1, "timeout": 3, "reconnect_timeout": 1, "open": False}


class Backend:
    def __init__(self, url: str, settings: Settings) -> None:
        read_url = settings.read_database_url.get_secret_value() if settings.read_database_url else url
        self._reader = Reader(timeout_seconds=settings.statement_timeout_seconds)
        self._reading = asyncio.Semaphore(settings.pool_size)
        self._writing = anyio.CapacityLimiter(WRITERS)
        self._reads = _async_pool(read_url, settings.pool_size)
        # Always the primary, so that a revoked token stops at once; and never queued behind slow answers.
        self._lookups = _async_pool(url, 2)
        self._writes = ConnectionPool(
            kwargs=connection_options(url), max_size=WRITERS, check=ConnectionPool.check_connection, **_POOL
        )

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as pools:
            pools.enter_context(self._writes)
            await pools.enter_async_context(self._reads)
            await pools.enter_async_context(self._lookups)
            yield

    async def answer(self, endpoint: str, values: Mapping[str, Any]) -> bytes:
        async with self._reading, self._reads.connection() as connection:
            return await self._reader.answer(connection, endpoint, values)

    async def look_up(self, statement: str, *arguments: Any) -> Any:
        async with self._lookups.connection() as connection:
            return await (await connection.execute(statement, arguments)).fetchone()

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Runs in a thread, since validating and formatting a batch would hold up every other request."""

        def run() -> T:
            with self._writes.connection() as connection:
                return work(connection)

        return await anyio.to_thread.run_sync(run, limiter=self._writing)


def _async_pool(url: str, size: int) -> AsyncConnectionPool[Any]:
    return AsyncConnectionPool(
        kwargs=connection_options(url), max_size=size, check=AsyncConnectionPool.check_connection, **_POOL
    )

"""The ways a handler uses the database."""

import time
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from typing import Any

from tallymark.service.answering.reading import Reader
from tallymark.service.api.intake import Intake
from tallymark.service.api.pools import Pools
from tallymark.service.api.turns import Turns
from tallymark.settings import Settings
from tallymark.storage.live import Build
from tallymark.storage.store.connect import AsyncConnection

SPARE_READERS = 4
# For a health check or a token.
_QUICK_SECONDS = 5


class Backend:
    def __init__(self, url: str, settings: Settings) -> None:
        self._read_seconds = seconds = settings.statement_timeout_seconds
        standby = settings.read_database_url
        self._primary = Pools(url)
        self._replica = Pools(standby.get_secret_value()) if standby else self._primary
        self._reader, self._health_reader = Reader(timeout_seconds=seconds), Reader(timeout_seconds=_QUICK_SECONDS)
        self._reading = Turns(shared=settings.pool_size, spare=SPARE_READERS, longest_wait_seconds=seconds)
        self._reads = self._replica.async_pool(settings.pool_size + SPARE_READERS)
        # Always the primary, so that a revoked token stops at once; and never queued behind slow answers.
        self._lookups = self._primary.async_pool(2, f"set statement_timeout = '{_QUICK_SECONDS}s'")
        self.intake = Intake(self._primary, seconds)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        async with self._primary.opened(), nullcontext() if self._replica is self._primary else self._replica.opened():
            yield

    async def answer(self, endpoint: str, values: Mapping[str, Any]) -> bytes:
        queued_at = time.monotonic()
        async with self._reading.turn(values.get("workspace") or ""):
            work = partial(self._reader.answer, endpoint=endpoint, values=values)
            has_plan = partial(self._reader.has_plan, endpoint=endpoint, values=values)
            return await self._replica.read(self._reads, work, self._read_seconds, queued_at, has_plan)

    async def build(self, *, may_be_stale: bool = False) -> Build:
        if may_be_stale and self._reader.last_build:
            return self._reader.last_build
        return await self._replica.read(self._reads, self._reader.build, self._read_seconds)

    async def check_health(self) -> None:
        work = partial(self._health_reader.answer, endpoint="health", values={})
        await self._replica.read(self._replica.reserved, work, _QUICK_SECONDS)

    async def look_up(self, statement: str, *arguments: Any) -> Any:
        async def first_row(connection: AsyncConnection) -> Any:
            return await (await connection.execute(statement, arguments)).fetchone()

        return await self._primary.read(self._lookups, first_row, _QUICK_SECONDS)

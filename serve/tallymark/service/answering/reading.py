"""Running an endpoint's query. Each response is one statement, so it reads one snapshot of one build."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from math import ceil
from pathlib import Path
from typing import Any
from weakref import WeakSet

import psycopg
from psycopg.rows import tuple_row

from tallymark.errors import InvalidError, NotFoundError, UnavailableError
from tallymark.service.api.answering import bound
from tallymark.storage.live import LIVE_BUILD, LIVE_SCHEMA, NO_BUILD, Build
from tallymark.storage.store.connect import AsyncConnection, routing, set_planner

_REFUSALS = {404: NotFoundError, 422: InvalidError}
# What a query meets when its build has been cleared away.
_BUILD_GONE = (psycopg.errors.UndefinedTable, psycopg.errors.InvalidSchemaName, psycopg.errors.UndefinedFunction)
# Each takes up to about 20 MB of the server's memory.
_PLANS_KEPT = 10


class Reader:
    def __init__(self, *, timeout_seconds: float = 120, borrowed: bool = False, pinned: Build | None = None) -> None:
        """A `borrowed` connection is left without a trace. `pinned` reads that build, not the live one."""
        self._borrowed, self._pinned, self.last_build = borrowed, pinned, pinned
        self._settings = {"statement_timeout": ceil(timeout_seconds * 1000), "plan_cache_mode": "force_generic_plan"}
        self._set_up: WeakSet[AsyncConnection] = WeakSet()

    async def answer(self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]) -> bytes:
        """The response's JSON."""
        row = None
        with suppress(*_BUILD_GONE):
            row = await self._from_known_build(connection, endpoint, values)
        try:
            row = row or await self._from_live_build(connection, endpoint, values)
        except _BUILD_GONE:
            row = await self._from_live_build(connection, endpoint, values)
        status, body, *_ = row
        if status != b"200":
            raise _REFUSALS[int(status)](json.loads(body)["detail"])
        return body

    async def build(self, connection: AsyncConnection) -> Build:
        if self._pinned:
            return self._pinned
        async with psycopg.AsyncRawCursor(connection, row_factory=tuple_row) as cursor:
            await cursor.execute(LIVE_SCHEMA, prepare=False)
            if self.last_build is None or await cursor.fetchone() != (self.last_build.schema,):
                await cursor.execute(LIVE_BUILD, prepare=False)
                if (row := await cursor.fetchone()) is None:
                    raise UnavailableError(NO_BUILD)
                self.last_build = Build.from_row(*row)
            return self.last_build

    async def _from_known_build(
        self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]
    ) -> list[bytes] | None:
        """In one round trip, with a kept plan. None unless the build that was live last time still is."""
        build = self.last_build
        if self._borrowed or self._pinned or build is None or build.is_distributed or endpoint not in build.models:
            return None
        if connection not in self._set_up:
            settings = set_planner("session", default_transaction_read_only="on", **self._settings)
            await connection.execute(settings, prepare=False)
            connection.prepared_max = _PLANS_KEPT
            self._set_up.add(connection)
        statement, arguments = build.models[endpoint].bind(values)
        row = await _first_row(connection, _with_live_schema(statement), arguments, keep_plan=True)
        return row if row[2] == build.schema.encode() else None

    async def _from_live_build(
        self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]
    ) -> list[bytes]:
        async with connection.transaction(force_rollback=self._borrowed):
            build = await self.build(connection)
            statement, arguments = build.endpoint(endpoint).bind(values)
            settings = f"set transaction read only; {set_planner('local', **self._settings)}"
            await connection.execute(settings, prepare=False)
            if build.is_distributed:
                await connection.execute(routing(values.get("workspace")), prepare=False)
            keep_plan = not (build.is_distributed or self._borrowed)
            return await _first_row(connection, statement.encode(), arguments, keep_plan=keep_plan)


async def compute_insights(
    conn: AsyncConnection, payload_dir: Path | str | None = None, days: int = 7, workspace: str = "default"
) -> dict[str, Any]:
    """What `insights/costs` answers for the last `days` days. `payload_dir` is reserved.

    The connection's settings, and any transaction that it has open, are left as they were.
    """
    async with conn.transaction(force_rollback=True):
        model = (await (reader := Reader(borrowed=True)).build(conn)).endpoint("cost_insights")
    body = await reader.answer(conn, "cost_insights", bound(model, {"days": [str(days)]}) | {"workspace": workspace})
    return {name: rows for name, rows in json.loads(body).items() if name != "filters"}


@lru_cache(maxsize=256)
def _with_live_schema(statement: str) -> bytes:
    return f"select answer.*, ({LIVE_SCHEMA}) from ({statement}\n) as answer".encode()


async def _first_row(
    connection: AsyncConnection, statement: bytes, arguments: list[Any], *, keep_plan: bool
) -> list[bytes]:
    """As the bytes that PostgreSQL wrote, so that no number passes through a float."""
    async with psycopg.AsyncRawCursor(connection) as cursor:
        await cursor.execute(statement, arguments, prepare=keep_plan)
        result = cursor.pgresult
        assert result is not None
        return [result.get_value(0, column) or b"null" for column in range(result.nfields)]

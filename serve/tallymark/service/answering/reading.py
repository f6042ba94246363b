"""Running an endpoint's query. Each response is one statement, so it reads one snapshot of one build."""

import json
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import psycopg
from psycopg.rows import tuple_row

from tallymark.errors import UnavailableError
from tallymark.service.api.answering import bound
from tallymark.storage.live import LIVE_BUILD, LIVE_SCHEMA, NO_BUILD, REFUSALS, Build
from tallymark.storage.store.connect import AsyncConnection, routing, set_for_reading

# What a query meets when its build has been cleared away.
_BUILD_GONE = (psycopg.errors.UndefinedTable, psycopg.errors.InvalidSchemaName, psycopg.errors.UndefinedFunction)
# A kept plan takes about 100 bytes of the server's memory for each character of its statement.
_CHARACTERS_KEPT = 750_000


class Reader:
    def __init__(self, *, timeout_seconds: float = 120, borrowed: bool = False) -> None:
        """A `borrowed` connection is left without a trace."""
        self._borrowed, self._seconds = borrowed, timeout_seconds
        self.last_build: Build | None = None
        self._kept: WeakKeyDictionary[AsyncConnection, set[str]] = WeakKeyDictionary()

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
            raise REFUSALS[int(status)](json.loads(body)["detail"])
        return body

    def has_plan(self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]) -> bool:
        model = self.last_build.models.get(endpoint) if self.last_build else None
        return model is not None and model.bind(values)[0] in self._kept.get(connection, ())

    async def build(self, connection: AsyncConnection) -> Build:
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
        if self._borrowed or build is None or build.is_distributed or endpoint not in build.models:
            return None
        if connection not in self._kept:
            await connection.execute(set_for_reading("session", self._seconds), prepare=False)
        statement, arguments = build.models[endpoint].bind(values)
        kept = self._kept.setdefault(connection, set())
        if statement not in kept and sum(map(len, [statement, *kept])) > _CHARACTERS_KEPT:
            # psycopg forgets its prepared statements at this, and has no call for it.
            await connection.execute("begin; rollback", prepare=False)
            kept.clear()
        kept.add(statement)
        row = await _first_row(connection, _with_live_schema(statement), arguments, keep_plan=True)
        return row if row[2] == build.schema.encode() else None

    async def _from_live_build(
        self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]
    ) -> list[bytes]:
        async with connection.transaction(force_rollback=self._borrowed):
            build = await self.build(connection)
            statement, arguments = build.endpoint(endpoint).bind(values)
            await connection.execute(set_for_reading("local", self._seconds), prepare=False)
            if build.is_distributed:
                await connection.execute(routing(values.get("workspace")), prepare=False)
            return await _first_row(connection, statement.encode(), arguments, keep_plan=False)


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

"""Running an endpoint's query. Each response is one statement, so it reads one snapshot of one build."""

import json
from collections.abc import Mapping
from math import ceil
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from tallymark.answering.live import LIVE_BUILD, LIVE_SCHEMA, NO_BUILD, Build
from tallymark.answering.planner import SET_LOCAL, routing
from tallymark.errors import InvalidError, NotFoundError, UnavailableError
from tallymark.store.connect import AsyncConnection

_REFUSALS = {404: NotFoundError, 422: InvalidError}
# What a query meets when its build is cleared away between the look at the live build and its own start.
_BUILD_GONE = (psycopg.errors.UndefinedTable, psycopg.errors.InvalidSchemaName, psycopg.errors.UndefinedFunction)


class Reader:
    def __init__(self, *, timeout_seconds: float = 120, borrowed: bool = False, pinned: Build | None = None) -> None:
        """A `borrowed` connection is left without a trace. `pinned` reads that build, not the live one."""
        self._borrowed, self._pinned, self._build = borrowed, pinned, pinned
        timeout = ceil(timeout_seconds * 1000)
        self._settings = f"set transaction read only; {SET_LOCAL}; set local statement_timeout = {timeout}"

    async def answer(self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]) -> bytes:
        """The response's JSON."""
        try:
            status, body = await self._run(connection, endpoint, values)
        except _BUILD_GONE:
            status, body = await self._run(connection, endpoint, values)
        if status != 200:
            raise _REFUSALS[status](json.loads(body)["detail"])
        return body

    async def build(self, connection: AsyncConnection) -> Build:
        if self._pinned:
            return self._pinned
        async with psycopg.AsyncRawCursor(connection, row_factory=tuple_row) as cursor:
            await cursor.execute(LIVE_SCHEMA, prepare=not self._borrowed)
            if self._build is None or await cursor.fetchone() != (self._build.schema,):
                await cursor.execute(LIVE_BUILD)
                if (row := await cursor.fetchone()) is None:
                    raise UnavailableError(NO_BUILD)
                self._build = Build.from_row(*row)
            return self._build

    async def _run(self, connection: AsyncConnection, endpoint: str, values: Mapping[str, Any]) -> tuple[int, bytes]:
        async with (
            connection.transaction(force_rollback=self._borrowed),
            psycopg.AsyncRawCursor(connection, row_factory=tuple_row) as cursor,
        ):
            build = await self.build(connection)
            if endpoint not in build.models:
                raise NotFoundError(f"the dbt project has no endpoint {endpoint.removeprefix('queries/')!r}")
            # Planning takes longer than most answers, so plans are kept. Citus needs the workspace to plan at all.
            keep_plan = not (build.is_distributed or self._borrowed)
            plan_mode = "force_generic_plan" if keep_plan else "force_custom_plan"
            await cursor.execute(f"{self._settings}; set local plan_cache_mode = {plan_mode}", prepare=False)
            if build.is_distributed:
                await cursor.execute(routing(values.get("workspace")), prepare=False)
            await cursor.execute(*build.models[endpoint].bind(values), prepare=keep_plan)
            row = cursor.pgresult
            assert row is not None
            # Taken as the bytes that PostgreSQL wrote, so that no number passes through a float.
            return int(row.get_value(0, 0) or 0), row.get_value(0, 1) or b"null"

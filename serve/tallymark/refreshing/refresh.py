"""Bringing the daily rollups up to date, by running the rollup models' own SQL on the days that changed."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import psycopg
from psycopg import sql

from tallymark.answering.live import Build
from tallymark.answering.planner import SET_LOCAL
from tallymark.store import citus
from tallymark.store.connect import Connection
from tallymark.store.keys import key_of

DAYS_PER_TRANSACTION = 14
_LARGE_TABLES = ("sessions", "checks", "findings", "model_calls")


class StaleDay(NamedTuple):
    rollup: str
    day: date
    stamp: str


def refresh(connection: Connection, build: Build, workspace: str | None = None) -> int:
    """Refresh one workspace, or all. Returns how many days were counted again."""
    every = connection.execute("select workspace from tallymark_raw.workspaces order by workspace")
    names = [workspace] if workspace else [name for (name,) in every]
    return sum(refresh_days(connection, build, name, stale_days(connection, build, name)) for name in names)


def stale_days(connection: Connection, build: Build, workspace: str) -> set[StaleDay]:
    query = build.queries["stale_days"]
    with connection.transaction(), psycopg.RawCursor(connection) as cursor:
        cursor.execute(SET_LOCAL)
        return {
            StaleDay(*row)
            for row in cursor.execute(query.sql, query.arguments({"workspace": workspace}), prepare=False)
        }


def refresh_days(connection: Connection, build: Build, workspace: str, stale: Iterable[StaleDay]) -> int:
    """Newest days first, since those are the ones most asked for. No reader or writer waits on this."""
    rollups_of: dict[date, list[str]] = defaultdict(list)
    for rollup, day, _ in stale:
        rollups_of[day].append(rollup)
    days = sorted(rollups_of, reverse=True)
    is_large = len(days) > DAYS_PER_TRANSACTION
    if is_large:
        # After a large load the statistics are out of date, and autovacuum may not have come round yet.
        connection.execute(f"analyze (skip_locked) {', '.join(f'tallymark_raw.{name}' for name in _LARGE_TABLES)}")
    for first in range(0, len(days), DAYS_PER_TRANSACTION):
        chunk = days[first : first + DAYS_PER_TRANSACTION]
        for rollup in sorted({rollup for day in chunk for rollup in rollups_of[day]}):
            _store(connection, build, rollup, workspace, [day for day in chunk if rollup in rollups_of[day]])
    if is_large:
        for rollup in {rollup for rollups in rollups_of.values() for rollup in rollups}:
            connection.execute(sql.SQL("analyze (skip_locked) {}").format(sql.Identifier(build.schema, rollup)))
    return len(days)


def _store(connection: Connection, build: Build, rollup: str, workspace: str, days: list[date]) -> None:
    table = sql.Identifier(build.schema, rollup).as_string()
    with connection.transaction(), psycopg.RawCursor(connection) as cursor:
        # A commit lost in a crash only leaves its days stale.
        cursor.execute(
            f"set transaction isolation level read committed; {SET_LOCAL}; set local synchronous_commit = off"
        )
        if not (on_citus := citus.is_installed(connection)):
            # Planned for a workspace that the statistics have not seen, each day would scan all of its rows.
            cursor.execute("set local plan_cache_mode = force_generic_plan")
        # Two refreshes of one day must not both insert it.
        cursor.execute("select pg_advisory_xact_lock($1::bigint)", [key_of(table, workspace)])
        cursor.execute(f"delete from {table} where workspace = $1 and day = any($2)", [workspace, days], prepare=False)
        values = {"refresh_workspace": workspace, "refresh_days": days}
        if on_citus:
            cursor.execute(storing_statement(build, rollup, build.with_literals(rollup, values)), prepare=False)
        else:
            query = build.queries[rollup]
            cursor.execute(storing_statement(build, rollup, query.sql), query.arguments(values), prepare=False)


def storing_statement(build: Build, rollup: str, counts: str) -> str:
    table = sql.Identifier(build.schema, rollup).as_string()
    # Materialized, so that Citus sends the select to the workspace's one worker. It would try every shard.
    return f"insert into {table} with days as materialized ({counts}) select * from days"

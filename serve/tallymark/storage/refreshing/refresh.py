"""Bringing the rollups up to date, a stretch of time after another. The build's own functions do the counting."""

from collections.abc import Iterator
from datetime import date
from itertools import chain
from typing import Any

from psycopg import sql

from tallymark.storage.live import Build
from tallymark.storage.store.connect import SET_LOCAL, Connection, routing


def refresh(connection: Connection, build: Build, workspace: str | None = None) -> int:
    """Refresh one workspace, or all. Returns how many days were stale."""
    every = connection.execute("select workspace from tallymark_raw.workspaces order by workspace")
    names = [workspace] if workspace else [name for (name,) in every]
    return sum(len(set(chain(*refresh_stretches(connection, build, name)))) for name in names)


def refresh_stretches(connection: Connection, build: Build, workspace: str, *most_records: int) -> Iterator[list[date]]:
    """Newest first, since those are most asked for. Yields each one's stale days. No reader or writer waits on it."""
    _call(connection, build, "note_changes", workspace)
    while (days := _call(connection, build, "refresh_stretch", workspace, *most_records)) is not None:
        yield days


def _call(connection: Connection, build: Build, function: str, workspace: str, *arguments: int) -> Any:
    with connection.transaction():
        # A commit lost in a crash only leaves its days stale.
        connection.execute(f"{SET_LOCAL}; set local synchronous_commit = off")
        if build.is_distributed:
            connection.execute(routing(workspace))
        else:
            # Planned for a workspace that the statistics have not seen, each day would scan all of its rows.
            connection.execute("set local plan_cache_mode = force_generic_plan")
        # Two services would undo each other's work.
        connection.execute(
            "select pg_advisory_xact_lock(hashtext(%s), hashtext(%s))", [f"refresh {build.schema}", workspace]
        )
        statement = sql.SQL("select {}({})").format(
            sql.Identifier(build.schema, function), sql.SQL(", ").join(map(sql.Literal, [workspace, *arguments]))
        )
        return connection.execute(statement, prepare=False).fetchall()[0][0]

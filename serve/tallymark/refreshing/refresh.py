"""Bringing the rollups up to date, a week at a time. The build's own functions do the counting."""

import time
from collections.abc import Iterator
from typing import Any

from psycopg import sql

from tallymark.answering.live import Build
from tallymark.answering.planner import SET_LOCAL, routing
from tallymark.store.connect import Connection


def refresh(connection: Connection, build: Build, workspace: str | None = None) -> int:
    """Refresh one workspace, or all. Returns how many days were counted again."""
    every = connection.execute("select workspace from tallymark_raw.workspaces order by workspace")
    names = [workspace] if workspace else [name for (name,) in every]
    return sum(days for name in names for days in refresh_weeks(connection, build, name))


def refresh_for(connection: Connection, build: Build, workspace: str, seconds: float) -> bool:
    """Refresh a workspace for about this long. Returns whether more may be left."""
    deadline = time.monotonic() + seconds
    # The first week is often the one that is being written to, so stopping after it would never reach the others.
    return any(
        weeks and time.monotonic() > deadline for weeks, _ in enumerate(refresh_weeks(connection, build, workspace))
    )


def refresh_weeks(connection: Connection, build: Build, workspace: str) -> Iterator[int]:
    """Newest first, since those are most asked for. Yields how many days each had to count. No reader waits on it."""
    _in_transaction(connection, build, "note_changes", workspace)
    while (days := _in_transaction(connection, build, "refresh_week", workspace)) is not None:
        yield days


def call(connection: Connection, build: Build, function: str, *arguments: Any) -> Any:
    """The result of one of the engine's functions."""
    placeholders = sql.SQL(", ").join(sql.Placeholder() * len(arguments))
    statement = sql.SQL("select {}({})").format(sql.Identifier(build.schema, function), placeholders)
    return connection.execute(statement, arguments, prepare=False).fetchall()[0][0]


def _in_transaction(connection: Connection, build: Build, function: str, workspace: str) -> Any:
    with connection.transaction():
        # A commit lost in a crash only leaves its days stale.
        connection.execute(f"{SET_LOCAL}; set local synchronous_commit = off")
        if build.is_distributed:
            connection.execute(routing(workspace))
        else:
            # Planned for a workspace that the statistics have not seen, each day would scan all of its rows.
            connection.execute("set local plan_cache_mode = force_generic_plan")
        return call(connection, build, function, workspace)

"""The service's background refresh."""

import time
from collections import deque
from typing import Any

import psycopg

from tallymark.storage.live import LIVE_SCHEMA, Build, require_live_build
from tallymark.storage.refreshing.refresh import refresh_stretches
from tallymark.storage.store.connect import Connection

_WRITES = """
    select workspace, created_at, last_sequence, (select md5(model_prices::text) from tallymark_raw.deployment)
    from tallymark_raw.workspaces
"""
_TURN_SECONDS = 2
_ROUND_SECONDS = 30
_BUSY_SECONDS = 60


class Refresher:
    """Gives each workspace that has changed a turn. One that is still being written to gets one a minute."""

    def __init__(self) -> None:
        self._build: Build | None = None
        self._seen: dict[str, list[Any]] = {}
        self._fresh: dict[str, list[Any]] = {}
        self._due_at: dict[str, float] = {}
        self._queue: deque[str] = deque()

    def __call__(self, connection: Connection) -> bool:
        """Returns whether more is left. A workspace that fails is reported once the others have had their turns."""
        if self._build is None or connection.execute(LIVE_SCHEMA).fetchone() != (self._build.schema,):
            self._build = require_live_build(connection)
            self._fresh.clear()
        if not self._queue:
            self._line_up(connection)
        deadline, is_more_left, failure = time.monotonic() + _ROUND_SECONDS, False, None
        while self._queue and time.monotonic() < deadline:
            try:
                is_more_left |= self._take_turn(connection, self._build, self._queue.popleft())
            except psycopg.Error as error:
                # The service cancels the statement when it stops.
                if connection.closed or isinstance(error, psycopg.errors.QueryCanceled):
                    raise
                failure = error
        if failure:
            raise failure
        return is_more_left or bool(self._queue)

    def _line_up(self, connection: Connection) -> None:
        now, before = time.monotonic(), self._seen
        self._seen = {workspace: writes for workspace, *writes in connection.execute(_WRITES)}
        changed = [workspace for workspace, writes in self._seen.items() if self._fresh.get(workspace) != writes]
        self._due_at = {workspace: self._due_at.get(workspace, now + _BUSY_SECONDS) for workspace in changed}
        self._queue.extend(
            workspace
            for workspace, due_at in self._due_at.items()
            if due_at <= now or before.get(workspace) == self._seen[workspace]
        )

    def _take_turn(self, connection: Connection, build: Build, workspace: str) -> bool:
        """Returns whether more may be left."""
        deadline = time.monotonic() + _TURN_SECONDS
        for done, _ in enumerate(refresh_stretches(connection, build, workspace)):
            # The newest sessions and calls are often being written to, so stopping after those would reach no others.
            if done >= 2 and time.monotonic() > deadline:
                self._due_at[workspace] = 0
                return True
        self._fresh[workspace] = self._seen[workspace]
        del self._due_at[workspace]
        return False

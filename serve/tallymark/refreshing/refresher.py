"""The service's background refresh."""

import time
from typing import Any

from tallymark.answering.live import LIVE_SCHEMA, Build, require_live_build
from tallymark.refreshing.refresh import refresh_for
from tallymark.store.connect import Connection

_WRITES = """
    select workspace, created_at, last_sequence, (select md5(model_prices::text) from tallymark_raw.deployment)
    from tallymark_raw.workspaces
"""
_TURN_SECONDS = 2
_BUSY_SECONDS = 60


class Refresher:
    """Gives each workspace that has changed a turn. One that is still being written to gets one a minute."""

    def __init__(self) -> None:
        self._build: Build | None = None
        self._seen: dict[str, list[Any]] = {}
        self._fresh: dict[str, list[Any]] = {}
        self._due_at: dict[str, float] = {}

    def __call__(self, connection: Connection) -> bool:
        """Returns whether more is left."""
        if self._build is None or connection.execute(LIVE_SCHEMA).fetchone() != (self._build.schema,):
            self._build = require_live_build(connection)
            self._fresh.clear()
        seen = {workspace: writes for workspace, *writes in connection.execute(_WRITES)}
        is_more_left = False
        for workspace, writes in seen.items():
            if self._fresh.get(workspace) == writes:
                continue
            due_at = self._due_at.setdefault(workspace, time.monotonic() + _BUSY_SECONDS)
            if self._seen.get(workspace) == writes or due_at <= time.monotonic():
                if refresh_for(connection, self._build, workspace, _TURN_SECONDS):
                    self._due_at[workspace], is_more_left = 0, True
                else:
                    self._fresh[workspace] = writes
                    del self._due_at[workspace]
        self._seen = seen
        return is_more_left

"""The service's background refresh."""

from typing import Any

from tallymark.answering.live import LIVE_SCHEMA, Build, require_live_build
from tallymark.refreshing.refresh import StaleDay, refresh_days, stale_days
from tallymark.store.connect import Connection

_WRITES = """
    select workspace, created_at, last_sequence, (select md5(model_prices::text) from tallymark_raw.deployment)
    from tallymark_raw.workspaces
"""


class Refresher:
    """Refreshes a day once it has been left alone for one round: one still being written to would be stale at once."""

    def __init__(self) -> None:
        self._build: Build | None = None
        self._fresh_at: dict[str, list[Any]] = {}
        self._waiting: dict[str, set[StaleDay]] = {}

    def __call__(self, connection: Connection) -> None:
        if self._build is None or connection.execute(LIVE_SCHEMA).fetchone() != (self._build.schema,):
            self._build = require_live_build(connection)
            self._fresh_at.clear()
        for workspace, *writes in connection.execute(_WRITES).fetchall():
            if self._fresh_at.get(workspace) != writes:
                stale = stale_days(connection, self._build, workspace)
                settled = stale & self._waiting.pop(workspace, set())
                refresh_days(connection, self._build, workspace, settled)
                if stale == settled:
                    self._fresh_at[workspace] = writes
                else:
                    self._waiting[workspace] = stale - settled

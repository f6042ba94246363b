"""The service's background refresh."""

import logging
import threading
from contextlib import suppress
from typing import Any

import psycopg

from tallymark.answering.live import LIVE_SCHEMA, Build, require_live_build
from tallymark.errors import TallymarkError
from tallymark.refreshing.refresh import StaleDay, refresh_days, stale_days
from tallymark.store.connect import Connection, connect, first_line

log = logging.getLogger("tallymark")

_WRITES = """
    select workspace, created_at, last_sequence, (select md5(model_prices::text) from tallymark_raw.deployment)
    from tallymark_raw.workspaces
"""


class Refresher(threading.Thread):
    """Refreshes a day once it has been left alone for one round: one still being written to would be stale at once."""

    def __init__(self, url: str, seconds: float) -> None:
        super().__init__(name="refresher", daemon=True)
        self._url, self._seconds = url, seconds
        self._stopping = threading.Event()
        self._connection: Connection | None = None
        self._build: Build | None = None
        self._fresh_at: dict[str, list[Any]] = {}
        self._waiting: dict[str, set[StaleDay]] = {}

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                with connect(self._url) as self._connection:
                    self._fresh_at.clear()
                    while not self._stopping.is_set():
                        self._round(self._connection)
                        self._stopping.wait(self._seconds)
            except (psycopg.Error, TallymarkError) as error:
                if not self._stopping.is_set():
                    log.warning("the refresh will be tried again: %s", first_line(error))
                    self._stopping.wait(self._seconds)

    def stop(self) -> None:
        self._stopping.set()
        while self.is_alive():
            with suppress(psycopg.Error):
                if self._connection:
                    self._connection.cancel_safe(timeout=1)
            self.join(0.1)

    def _round(self, connection: Connection) -> None:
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

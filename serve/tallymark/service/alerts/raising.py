"""Running the dbt project's alert models."""

import time
from dataclasses import replace
from datetime import UTC, datetime
from string import punctuation
from typing import Any, NamedTuple
from urllib.parse import quote

import psycopg

from tallymark.errors import TallymarkError
from tallymark.service.alerts.recording import Alert, record, unrecorded
from tallymark.storage.live import LIVE_SCHEMA, Build, Model, require_live_build
from tallymark.storage.planner import SET_LOCAL, routing
from tallymark.storage.store.alert_texts import overview_link, without_erasure
from tallymark.storage.store.connect import Connection, first_line

# A workspace with no new writes is looked at this often, since an alert can also come with the passing of time.
_IDLE_SECONDS = 30
_IDLE_SECONDS_WITHOUT_WEBHOOK = 600
_TIMEOUT = "60s"
_WORKSPACES = """
    select workspace, created_at, last_sequence,
        exists (select from tallymark_raw.webhooks where webhooks.workspace = workspaces.workspace) as has_webhook
    from tallymark_raw.workspaces order by has_webhook desc
"""


class AlertError(TallymarkError):
    pass


class _Look(NamedTuple):
    """The last look at a workspace."""

    writes: list[Any]
    good_until: float
    failure: AlertError | None


class Raiser:
    """The background job. Several services can run it at once."""

    def __init__(self) -> None:
        self._build: Build | None = None
        self._looks: dict[str, _Look] = {}

    def __call__(self, connection: Connection) -> None:
        if self._build is None or connection.execute(LIVE_SCHEMA).fetchone() != (self._build.schema,):
            self._build = require_live_build(connection)
            self._looks.clear()
        began, failures = time.monotonic(), []
        for workspace, *writes, has_webhook in connection.execute(_WORKSPACES).fetchall():
            look = self._looks.get(workspace)
            if look is None or look.writes != writes or look.good_until < began:
                idle_seconds = _IDLE_SECONDS if has_webhook else _IDLE_SECONDS_WITHOUT_WEBHOOK
                look = _Look(writes, began + idle_seconds, None)
                try:
                    raise_alerts(connection, self._build, workspace, datetime.now(UTC))
                except AlertError as error:
                    look = _Look(writes, began + _IDLE_SECONDS, error)
                self._looks[workspace] = look
            if look.failure:
                failures.append(str(look.failure))
        # The job counts as failing for as long as any model does.
        if failures:
            raise AlertError(min(failures))


def raise_alerts(connection: Connection, build: Build, workspace: str, now: datetime) -> None:
    """A model that fails does not stop the others."""
    failures = []
    for name, model in build.of_kind("alert").items():
        values = {"window": model.meta.get("window"), "workspace": workspace, "now": now, "today": now.date()}
        try:
            # The keys alone first, which spares the search for where it happened until there is news.
            only_keys = replace(model, sql=f"select key from ({model.sql}) as alerts")
            if keys := {key for (key,) in _read(connection, build, only_keys, values)}:
                news = unrecorded(connection, workspace, name, keys)
                with without_erasure(connection, workspace):
                    rows = _read(connection, build, model, values) if news else []
                    new = [Alert(key, text or name, _page(link, workspace)) for key, text, link in rows if key in news]
                    record(connection, workspace, name, keys, new)
        except psycopg.Error as error:
            if connection.broken:
                raise
            failures.append(f"the alert {name} failed in the workspace {workspace!r}: {first_line(error)}")
    if failures:
        raise AlertError("; ".join(failures))


def _read(connection: Connection, build: Build, model: Model, values: dict[str, Any]) -> list[Any]:
    keep_plan = not build.is_distributed
    with connection.transaction(), psycopg.RawCursor(connection) as cursor:
        cursor.execute(
            f"set transaction read only; {SET_LOCAL}; set local statement_timeout = '{_TIMEOUT}';"
            f" set local plan_cache_mode = {'force_generic_plan' if keep_plan else 'force_custom_plan'}",
            prepare=False,
        )
        if build.is_distributed:
            cursor.execute(routing(values["workspace"]))
        return cursor.execute(*model.bind(values), prepare=keep_plan).fetchall()


def _page(link: str | None, workspace: str) -> str:
    """A path on this service, in one piece whatever the model put in it."""
    return "/" + quote(link.lstrip("/"), safe=punctuation) if link else overview_link(workspace)

"""Running the dbt project's alert models, remembering each alert, and queueing it for each webhook once."""

import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from string import punctuation
from typing import Any, NamedTuple
from urllib.parse import quote

import psycopg

from tallymark.errors import TallymarkError
from tallymark.storage.live import LIVE_SCHEMA, Build, require_live_build
from tallymark.storage.store.alert_texts import ERASED, overview_link, without_erasure
from tallymark.storage.store.connect import Connection, first_line
from tallymark.storage.store.keys import key_of

# A workspace with no new writes is looked at this often, since an alert can also come with the passing of time.
_IDLE_SECONDS = 30
_IDLE_SECONDS_WITHOUT_WEBHOOK = 600
_LONGEST_READ_SECONDS = 60
_WORKSPACES = """
    select workspace, created_at, last_sequence,
        exists (select from tallymark_raw.webhooks where webhooks.workspace = workspaces.workspace) as has_webhook
    from tallymark_raw.workspaces order by has_webhook desc
"""
# An alert whose text was erased is written anew, and is not posted until then.
_RECORDED = "workspace = %s and alert_id = any(%b) and text <> %s"
_RECORD = """
    insert into tallymark_raw.alerts as stored (workspace, alert_id, alert, key, text, link, timezone)
    values (%s, %s, %s, %s, %s, %s, coalesce((select timezone from tallymark_raw.settings where workspace = %s), 'UTC'))
    on conflict (workspace, alert_id) do update
    set key = excluded.key, text = excluded.text, link = excluded.link where stored.text = %s
"""
_QUEUE = f"""
    insert into tallymark_raw.deliveries (workspace, webhook_id, alert_id)
    select workspace, webhook_id, alert_id from tallymark_raw.alerts inner join tallymark_raw.webhooks using (workspace)
    where {_RECORDED} order by webhook_id, alert_id
    on conflict do nothing
"""


class Alert(NamedTuple):
    key: str
    text: str
    link: str


@dataclass
class Raiser:
    """The background job. Several services can run it at once."""

    _build: Build | None = None
    # Of the last look at each workspace: its writes by then, the time until which it holds, and how it failed.
    _looks: dict[str, tuple[list[Any], float, str]] = field(default_factory=dict)

    def __call__(self, connection: Connection) -> None:
        if self._build is None or connection.execute(LIVE_SCHEMA).fetchone() != (self._build.schema,):
            self._build, self._looks = require_live_build(connection), {}
        began, failures = time.monotonic(), []
        for workspace, *writes, has_webhook in connection.execute(_WORKSPACES).fetchall():
            seen, good_until, failure = self._looks.get(workspace, ([], 0, ""))
            if seen != writes or good_until < began:
                failure = raise_alerts(connection, self._build, workspace, datetime.now(UTC))
                idle_seconds = _IDLE_SECONDS if has_webhook or failure else _IDLE_SECONDS_WITHOUT_WEBHOOK
                self._looks[workspace] = (writes, began + idle_seconds, failure)
            failures.append(failure)
        # The job counts as failing for as long as any model does.
        if any(failures):
            raise TallymarkError(min(filter(None, failures)))


def raise_alerts(connection: Connection, build: Build, workspace: str, now: datetime) -> str:
    """Says which models failed, if any. One that does stops no other."""
    failures = []
    for name, model in build.of_kind("alert").items():
        values = {"window": model.meta.get("window"), "workspace": workspace, "now": now, "today": now.date()}
        try:
            # The keys alone first, which spares the search for where it happened until there is news.
            only_keys = replace(model, sql=f"select key from ({model.sql}) as alerts")
            if keys := {key for (key,) in build.read(connection, only_keys, values, _LONGEST_READ_SECONDS)}:
                known = [workspace, [key_of(name, key) for key in keys], ERASED]
                recorded = connection.execute(f"select key from tallymark_raw.alerts where {_RECORDED}", known)
                news = keys - {key for (key,) in recorded}
                with without_erasure(connection, workspace):
                    rows = build.read(connection, model, values, _LONGEST_READ_SECONDS) if news else []
                    new = [Alert(key, text or name, _page(link, workspace)) for key, text, link in rows if key in news]
                    record(connection, workspace, name, keys, new)
        except psycopg.Error as error:
            if connection.broken:
                raise
            failures.append(f"the alert {name} failed in the workspace {workspace!r}: {first_line(error)}")
    return "; ".join(failures)


def record(connection: Connection, workspace: str, model: str, keys: Collection[str], new: Iterable[Alert]) -> None:
    """`keys` are all that the model returns now, so that a new webhook also hears of what is still the case."""
    with connection.transaction(), connection.cursor() as cursor:
        # Waits for a deletion of the workspace, and for no other writer.
        cursor.execute("select from tallymark_raw.workspaces where workspace = %s for key share", [workspace])
        if not cursor.rowcount:
            return
        # In one order, so that two services cannot deadlock.
        rows = [(workspace, key_of(model, alert.key), model, *alert, workspace, ERASED) for alert in sorted(new)]
        cursor.executemany(_RECORD, rows)
        cursor.execute(_QUEUE, [workspace, [key_of(model, key) for key in keys], ERASED])


def _page(link: str | None, workspace: str) -> str:
    """A path on this service, in one piece whatever the model put in it."""
    return "/" + quote(link.lstrip("/"), safe=punctuation) if link else overview_link(workspace)

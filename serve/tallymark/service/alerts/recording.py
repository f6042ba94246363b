"""Remembering each alert, and queueing it for each webhook, once."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tallymark.storage.store.alert_texts import ERASED
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.keys import key_of


class Alert(NamedTuple):
    key: str
    text: str
    link: str


def unrecorded(connection: Connection, workspace: str, model: str, keys: Iterable[str]) -> set[str]:
    """The keys that are new, or whose text was erased."""
    by_id = {key_of(model, key): key for key in keys}
    recorded = connection.execute(
        "select key from tallymark_raw.alerts where workspace = %s and alert_id = any(%b) and text <> %s",
        [workspace, list(by_id), ERASED],
    )
    return set(by_id.values()) - {key for (key,) in recorded}


def record(connection: Connection, workspace: str, model: str, keys: Collection[str], new: Iterable[Alert]) -> None:
    """`keys` are all that the model returns now, so that a new webhook also hears of what is still the case."""
    with connection.transaction(), connection.cursor() as cursor:
        # Waits for a deletion of the workspace, and for no other writer.
        cursor.execute("select from tallymark_raw.workspaces where workspace = %s for key share", [workspace])
        if not cursor.rowcount:
            return
        [(zone,)] = cursor.execute(
            "select coalesce((select timezone from tallymark_raw.settings where workspace = %s), 'UTC')", [workspace]
        )
        # In one order, so that two services cannot deadlock.
        cursor.executemany(
            """
            insert into tallymark_raw.alerts as stored (workspace, alert_id, alert, key, text, link, timezone)
            values (%s, %s, %s, %s, %s, %s, %s)
            on conflict (workspace, alert_id) do update
            set key = excluded.key, text = excluded.text, link = excluded.link where stored.text = %s
            """,
            [(workspace, key_of(model, alert.key), model, *alert, zone, ERASED) for alert in sorted(new)],
        )
        cursor.execute(
            """
            insert into tallymark_raw.deliveries (workspace, webhook_id, alert_id)
            select workspace, webhook_id, alert_id
            from tallymark_raw.alerts inner join tallymark_raw.webhooks using (workspace)
            where workspace = %s and alert_id = any(%b) and text <> %s
            order by webhook_id, alert_id
            on conflict do nothing
            """,
            [workspace, [key_of(model, key) for key in keys], ERASED],
        )

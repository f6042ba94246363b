"""Remembering each alert, and queueing it for each webhook, once."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from tallymark.store.connect import Connection
from tallymark.store.keys import key_of


class Alert(NamedTuple):
    key: str
    text: str
    link: str


def unrecorded(connection: Connection, workspace: str, model: str, keys: Iterable[str]) -> set[str]:
    by_id = {key_of(model, key): key for key in keys}
    recorded = connection.execute(
        "select key from tallymark_raw.alerts where workspace = %s and alert_id = any(%b)", [workspace, list(by_id)]
    )
    return set(by_id.values()) - {key for (key,) in recorded}


def record(connection: Connection, workspace: str, model: str, keys: Collection[str], new: Iterable[Alert]) -> None:
    """`keys` are all that the model returns now, so that a new webhook also hears of what is still the case."""
    with connection.transaction(), connection.cursor() as cursor:
        # Waits for a deletion of the workspace, and for no other writer.
        cursor.execute("select from tallymark_raw.workspaces where workspace = %s for key share", [workspace])
        if not cursor.rowcount:
            return
        # In one order, so that two services cannot deadlock.
        cursor.executemany(
            "insert into tallymark_raw.alerts (workspace, alert_id, alert, key, text, link)"
            " values (%s, %s, %s, %s, %s, %s) on conflict do nothing",
            [(workspace, key_of(model, alert.key), model, *alert) for alert in sorted(new)],
        )
        cursor.execute(
            """
            insert into tallymark_raw.deliveries (workspace, webhook_id, alert_id)
            select workspace, webhook_id, alert_id
            from tallymark_raw.alerts inner join tallymark_raw.webhooks using (workspace)
            where workspace = %s and alert_id = any(%b)
            order by webhook_id, alert_id
            on conflict do nothing
            """,
            [workspace, [key_of(model, key) for key in keys]],
        )

"""Storing a workspace's settings, and the environment's prices and roles, where the views can read them."""

from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.types.json import Jsonb

from tallymark.errors import InvalidError
from tallymark.settings import Settings
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.records.spend import folded
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.writer import Writer

_COLUMNS = ", ".join(WorkspaceSettings.__struct_fields__)


def store_settings(writer: Writer, settings: Sequence[WorkspaceSettings]) -> None:
    stored = writer.clear("settings", f"returning {_COLUMNS}")
    writer.replaced += stored.rowcount
    values = dict(zip(WorkspaceSettings.__struct_fields__, stored.fetchone() or (None, None), strict=True))
    for sent in settings:
        values |= {name: getattr(sent, name) for name in sent.key}
        try:
            writer.run("select now() at time zone %(zone)s::text", zone=sent.timezone or None)
        except psycopg.errors.InvalidParameterValue:
            reason = f"PostgreSQL lacks {sent.timezone!r}: update its time zones, or choose another"
            raise InvalidError(f"timezone: {reason}") from None
    writer.insert("settings", _COLUMNS, [list(values.values())])


def is_deployed(connection: Connection, settings: Settings) -> bool:
    stored = connection.execute("select model_prices, model_roles from tallymark_raw.deployment").fetchone()
    return stored == _deployment(settings)


def store_deployment(connection: Connection, settings: Settings) -> None:
    # On Citus this table is on every worker, and writing to it needs them all: so only write a change.
    if not is_deployed(connection, settings):
        values = [*map(Jsonb, _deployment(settings))]
        connection.execute("update tallymark_raw.deployment set model_prices = %s, model_roles = %s", values)


def _deployment(settings: Settings) -> tuple[dict[str, Any], dict[str, Any]]:
    prices = {folded(model): [str(price) for price in pair] for model, pair in settings.model_prices.items()}
    return prices, settings.model_roles

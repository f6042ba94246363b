"""The environment's prices and roles, kept where the views can read them."""

from typing import Any

from psycopg.types.json import Jsonb

from tallymark.settings import Settings
from tallymark.storage.records.spend import folded
from tallymark.storage.store.connect import Connection


def is_deployed(connection: Connection, settings: Settings) -> bool:
    stored = connection.execute("select model_prices, model_roles from tallymark_raw.deployment").fetchone()
    return stored == _row(settings)


def store_deployment(connection: Connection, settings: Settings) -> None:
    # On Citus this table is on every worker, and writing to it needs them all: so only write a change.
    if not is_deployed(connection, settings):
        connection.execute(
            "update tallymark_raw.deployment set model_prices = %s, model_roles = %s", [*map(Jsonb, _row(settings))]
        )


def _row(settings: Settings) -> tuple[dict[str, Any], dict[str, Any]]:
    prices = {folded(model): [str(price) for price in pair] for model, pair in settings.model_prices.items()}
    return prices, settings.model_roles

"""Makes the dbt of this process connect as the service does. Run as a module, it is dbt's command line."""

import os
from typing import Any

import psycopg2  # type: ignore[import-untyped]

from tallymark.building.dbt import ADDRESSED_AS
from tallymark.store.connect import session_settings


def use_our_connections() -> None:
    """dbt has no hook for a new connection, and has one name for the database, which a pooler may know by another."""
    connect = psycopg2.connect

    def connect_with_settings(**options: Any) -> Any:
        connection = connect(**options | {"dbname": os.environ[ADDRESSED_AS]})
        with connection, connection.cursor() as cursor:
            cursor.execute(session_settings(connection.server_version))
        return connection

    psycopg2.connect = connect_with_settings


if __name__ == "__main__":
    from dbt.cli.main import cli

    use_our_connections()
    cli(prog_name="dbt")

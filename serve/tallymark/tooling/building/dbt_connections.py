"""Makes the dbt of this process connect and build as Tallymark needs. Run as a module, it is dbt's command line."""

import os
from typing import Any

import psycopg2  # type: ignore[import-untyped]
from dbt.cli.main import build, cli

from tallymark.storage.store.connect import session_settings
from tallymark.tooling.building.dbt import ADDRESSED_AS, PROFILE_OPTIONS


def use_our_connections() -> None:
    """dbt has no hook for a new connection, and has one name for the database, which a pooler may know by another."""
    connect = psycopg2.connect

    def connect_with_settings(**options: Any) -> Any:
        connection = connect(**options | {"dbname": os.environ[ADDRESSED_AS]})
        with connection, connection.cursor() as cursor:
            cursor.execute(session_settings(connection.server_version))
        return connection

    psycopg2.connect = connect_with_settings


def ignore_users_options() -> None:
    """They could skip tests, or read another build. Other variables stay, since a team's models may read them."""
    options = {name for each in (*cli.params, *build.params) if isinstance(each.envvar, list) for name in each.envvar}
    for name in list(os.environ):
        is_dbts = name in options or name.startswith(("DBT_ENGINE_", "DBT_RECORDER_"))
        if is_dbts and name.removeprefix("DBT_") not in PROFILE_OPTIONS:
            del os.environ[name]


if __name__ == "__main__":
    use_our_connections()
    cli(prog_name="dbt")

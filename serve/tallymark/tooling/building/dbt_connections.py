"""Makes the dbt of this process connect and build as Tallymark needs. Run as a module, it is dbt's command line."""

import os
import re
from typing import Any

import psycopg2  # type: ignore[import-untyped]
from dbt import compilation
from dbt.cli.main import build, cli

from tallymark.storage.store.connect import session_settings
from tallymark.tooling.building.dbt import ADDRESSED_AS, PROFILE_OPTIONS

# Comments, and then two words.
_FIRST_WORDS = re.compile(r"(?:\s|--[^\n]*|/\*.*?\*/)*\S*\s*\S*", re.DOTALL)


def use_our_connections() -> None:
    """dbt has no hook for a new connection, and has one name for the database, which a pooler may know by another."""
    connect = psycopg2.connect

    def connect_with_settings(**options: Any) -> Any:
        connection = connect(**options | {"dbname": os.environ[ADDRESSED_AS]})
        with connection, connection.cursor() as cursor:
            cursor.execute(session_settings(connection.server_version))
        return connection

    psycopg2.connect = connect_with_settings


def parse_only_first_words() -> None:
    """dbt parses all of a model's SQL to see whether it begins with `with`, which is over half of its compiling."""
    inject = compilation.inject_ctes_into_sql

    def inject_at_start(sql: str, ctes: list[Any]) -> str:
        start = next(_FIRST_WORDS.finditer(sql))[0]
        return inject(start, ctes) + sql[len(start) :]

    compilation.inject_ctes_into_sql = inject_at_start


def ignore_users_options() -> None:
    """They could skip tests, or read another build. Other variables stay, since a team's models may read them."""
    options = {name for each in (*cli.params, *build.params) if isinstance(each.envvar, list) for name in each.envvar}
    for name in list(os.environ):
        is_dbts = name in options or name.startswith(("DBT_ENGINE_", "DBT_RECORDER_"))
        if is_dbts and name.removeprefix("DBT_") not in PROFILE_OPTIONS:
            del os.environ[name]


if __name__ == "__main__":
    use_our_connections()
    parse_only_first_words()
    cli(prog_name="dbt")

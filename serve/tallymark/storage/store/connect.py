"""Opening a connection to the database, and the settings under which its statements run."""

import re
from math import ceil
from typing import Any, Literal

import psycopg
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from tallymark import __version__
from tallymark.errors import InvalidError, UnavailableError
from tallymark.settings import BUNDLED_VARS

Connection = psycopg.Connection[Any]
AsyncConnection = psycopg.AsyncConnection[Any]

OLDEST_POSTGRES = 15
APPLICATION_NAME = f"tallymark {__version__}"

# In place of whatever the server, the database or the role has by default. They are sent as statements, since a pooler
# refuses them among a connection's options.
_SESSION_SETTINGS = {
    "default_transaction_isolation": "read committed",
    "datestyle": "ISO, YMD",
    "intervalstyle": "postgres",
    "timezone": "UTC",
    "extra_float_digits": "3",
    "bytea_output": "hex",
    "standard_conforming_strings": "on",
    "array_nulls": "on",
    "transform_null_equals": "off",
    "gin_fuzzy_search_limit": "0",
    "statement_timeout": "0",
    "lock_timeout": "10min",
    "idle_session_timeout": "0",
    "idle_in_transaction_session_timeout": "0",
}
# The var `planner_settings` in dbt_project.yml says why.
_PLANNER = BUNDLED_VARS["planner_settings"]
# The first makes Citus pass the rest on to its workers. Plain PostgreSQL ignores it.
_FOR_READS = {"citus.propagate_set_commands": "local", "timezone": "UTC", **_PLANNER, "work_mem": "64MB"}
# A write leaves its joins to the planner. With a high cost per row, the index that finds the fewest wins, however
# small the average workspace is.
_FOR_WRITES = _PLANNER | {"enable_nestloop": "on", "enable_mergejoin": "on", "cpu_tuple_cost": 100}


def connection_options(url: str) -> dict[str, Any]:
    """Keyword arguments for psycopg. The URL's own settings win over these defaults."""
    try:
        given = conninfo_to_dict(url)
        # An unescaped @ or / in a password turns its tail into a host or a port, which errors would quote.
        host, port, name = (str(given.get(part, "")) for part in ("host", "port", "dbname"))
        if re.search(r"^[^/].*@", host) or re.search(r"[^\d,]", port) or ("://" in url and "@" in name):
            raise psycopg.ProgrammingError
    except psycopg.ProgrammingError:
        raise InvalidError(
            "the database URL is not valid: write it as postgresql://user:password@host:port/database, "
            "with special characters percent-encoded"
        ) from None
    defaults = {"connect_timeout": 5, "application_name": APPLICATION_NAME, "keepalives_idle": 30}
    # A host that vanishes sends no reset, and the kernel alone would wait a quarter of an hour for it.
    defaults |= {"keepalives_interval": 10, "tcp_user_timeout": 60_000}
    return defaults | given | {"client_encoding": "UTF8", "autocommit": True}


def session_settings(server_version: int) -> str:
    """Statements for a new connection."""
    return _set("session", _SESSION_SETTINGS | ({"transaction_timeout": "0"} if server_version >= 170_000 else {}))


def connect(url: str) -> Connection:
    """An autocommit connection, with our settings."""
    try:
        connection = psycopg.connect(**connection_options(url))
    except psycopg.OperationalError as error:
        raise UnavailableError(f"cannot connect to the database: {first_line(error)}") from None
    encoding = connection.info.parameter_status("server_encoding")
    if connection.info.server_version < OLDEST_POSTGRES * 10_000 or encoding != "UTF8":
        connection.close()
        raise InvalidError(f"the database must be PostgreSQL {OLDEST_POSTGRES} or later, with the encoding UTF8")
    connection.execute(session_settings(connection.info.server_version))
    return connection


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _set(scope: Literal["local", "session"], settings: dict[str, Any]) -> str:
    """Citus passes on the whole text that these statements came in, so send nothing but other settings with them."""
    return "; ".join(f"set {scope} {name} = '{value}'" for name, value in settings.items())


SET_LOCAL = _set("local", _FOR_READS)
SET_FOR_WRITES = _set("local", _FOR_WRITES)


def set_for_reading(scope: Literal["local", "session"], seconds: float) -> str:
    """For running a build's models: read only, in generic plans, and for at most so long."""
    read_only = "set transaction read only" if scope == "local" else "set session default_transaction_read_only = 'on'"
    further = {"statement_timeout": ceil(seconds * 1000), "plan_cache_mode": "force_generic_plan"}
    return f"{read_only}; {_set(scope, _FOR_READS | further)}"


def routing(workspace: str | None) -> sql.Composed:
    """On Citus, sends the transaction's queries to a workspace's worker, as the macro `route_to` does."""
    return sql.SQL(
        "select set_config('tallymark.route', {}, true), set_config('plan_cache_mode', 'force_custom_plan', true)"
    ).format("" if workspace is None else f"={workspace}")

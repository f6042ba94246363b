"""Opening a connection to the database."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tallymark import __version__
from tallymark.errors import InvalidError, UnavailableError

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
    settings = _SESSION_SETTINGS | ({"transaction_timeout": "0"} if server_version >= 170_000 else {})
    return "; ".join(f"set {name} = '{value}'" for name, value in settings.items())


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

"""Opening a connection to the database."""

import re
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tallymark.errors import InvalidError, UnavailableError

Connection = psycopg.Connection[Any]
AsyncConnection = psycopg.AsyncConnection[Any]

OLDEST_POSTGRES = 15


def connection_options(url: str) -> dict[str, Any]:
    """Keyword arguments for psycopg. The URL's own settings win over these defaults."""
    try:
        given = conninfo_to_dict(url)
        # An unescaped @ or / in a password turns its tail into a host or a port, which errors would quote.
        if re.search(r"^[^/].*@", str(given.get("host", ""))) or re.search(r"[^\d,]", str(given.get("port", ""))):
            raise psycopg.ProgrammingError
        if "://" in url and "@" in str(given.get("dbname", "")):
            raise psycopg.ProgrammingError
    except psycopg.ProgrammingError:
        raise InvalidError(
            "the database URL is not valid: write it as postgresql://user:password@host:port/database, "
            "with special characters percent-encoded"
        ) from None
    defaults = {"connect_timeout": 5, "application_name": "tallymark", "keepalives_idle": 30}
    # A host that vanishes sends no reset, and the kernel alone would wait a quarter of an hour for it.
    defaults |= {"keepalives_interval": 10, "tcp_user_timeout": 60_000}
    return defaults | given | {"client_encoding": "UTF8", "autocommit": True}


def connect(url: str) -> Connection:
    """An autocommit connection."""
    try:
        connection = psycopg.connect(**connection_options(url))
    except psycopg.OperationalError as error:
        raise UnavailableError(f"cannot connect to the database: {first_line(error)}") from None
    encoding = connection.info.parameter_status("server_encoding")
    if connection.info.server_version < OLDEST_POSTGRES * 10_000 or encoding != "UTF8":
        connection.close()
        raise InvalidError(f"the database must be PostgreSQL {OLDEST_POSTGRES} or later, with the encoding UTF8")
    return connection


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]

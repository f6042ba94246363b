"""Advisory locks that keep several processes on one database out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

import psycopg

from tallymark.store.connect import Connection

_NAMESPACE = int.from_bytes(b"tlmk")


class Lock(IntEnum):
    MIGRATE = 1
    BUILD = 2
    DEPLOYMENT = 3
    PROJECT = 4


def call_lock(connection: Connection, function: str, lock: Lock) -> bool:
    """Calls one of PostgreSQL's advisory lock functions."""
    [(result,)] = connection.execute(f"select {function}(%s::int, %s::int)", [_NAMESPACE, int(lock)])
    return bool(result)


@contextmanager
def holding(connection: Connection, lock: Lock) -> Iterator[None]:
    """Waits for the lock. It ends with the connection, so a killed process leaves nothing to clear."""
    call_lock(connection, "pg_advisory_lock", lock)
    try:
        yield
    finally:
        with suppress(psycopg.OperationalError):
            call_lock(connection, "pg_advisory_unlock", lock)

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


@contextmanager
def holding(connection: Connection, lock: Lock) -> Iterator[None]:
    """Waits for the lock. It ends with the connection, so a killed process leaves nothing to clear."""
    connection.execute("select pg_advisory_lock(%s::int, %s::int)", [_NAMESPACE, int(lock)])
    try:
        yield
    finally:
        with suppress(psycopg.OperationalError):
            connection.execute("select pg_advisory_unlock(%s::int, %s::int)", [_NAMESPACE, int(lock)])

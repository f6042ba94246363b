"""Advisory locks that keep several processes on one database out of each other's way."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

import psycopg

from tallymark.errors import UnavailableError
from tallymark.storage.store.connect import Connection

log = logging.getLogger("tallymark")

NAMESPACE = int.from_bytes(b"tlmk")


class Lock(IntEnum):
    MIGRATE = 1
    BUILD = 2
    DEPLOYMENT = 3
    PROJECT = 4
    SYNC = 10
    FOLLOW = 11


def call_lock(connection: Connection, function: str, lock: Lock) -> bool:
    """Calls one of PostgreSQL's advisory lock functions."""
    [(result,)] = connection.execute(f"select {function}(%s::int, %s::int)", [NAMESPACE, int(lock)])
    return bool(result)


@contextmanager
def holding(connection: Connection, lock: Lock) -> Iterator[None]:
    """Waits for the lock. It ends with the connection, so a killed process leaves nothing to clear."""
    if not call_lock(connection, "pg_try_advisory_lock", lock):
        log.info("waiting for another Tallymark's build, migration, backup or restore")
        try:
            with connection.transaction():
                connection.execute("set local lock_timeout = '1h'")
                call_lock(connection, "pg_advisory_lock", lock)
        except psycopg.errors.LockNotAvailable:
            raise UnavailableError(f"another Tallymark held the {lock.name.lower()} lock for 1h") from None
    try:
        yield
    finally:
        with suppress(psycopg.OperationalError):
            call_lock(connection, "pg_advisory_unlock", lock)

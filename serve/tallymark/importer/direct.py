"""Storing a file's batches straight into the database, in one transaction."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tallymark.records import Record
from tallymark.store.connect import Connection
from tallymark.store.ingest import store_batch
from tallymark.store.writer import writing


def store_file(connection: Connection, workspace: str, kind: str, batches: Iterator[list[Record]]) -> None:
    """The next batch is read while the database works on the last."""
    # The workspace is locked from the first write on, so a flat table is sorted before that.
    if (first := next(batches, None)) is None:
        return
    with writing(connection, workspace), _quick_turns(), ThreadPoolExecutor(1) as worker:
        try:
            storing = worker.submit(store_batch, connection, workspace, kind, first)
            for batch in batches:
                storing.result()
                storing = worker.submit(store_batch, connection, workspace, kind, batch)
            storing.result()
        except (KeyboardInterrupt, SystemExit):
            connection.cancel_safe()
            raise


@contextmanager
def _quick_turns() -> Iterator[None]:
    """By default the storing thread would wait 5 ms for the reading one after each reply, with the database idle."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)

"""Working tables on disk, so that memory stays flat however long the file is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from tallymark.errors import UnavailableError


@contextmanager
def scratch_table(definition: str) -> Iterator[sqlite3.Connection]:
    try:
        # With no name, SQLite makes a private file that is gone when the process is.
        with closing(sqlite3.connect("")) as database:
            database.executescript(f"pragma journal_mode = off; pragma temp_store = file; create table {definition}")
            yield database
    except sqlite3.OperationalError as error:
        raise UnavailableError(f"cannot write a temporary file ({error}): set TMPDIR to a folder with room") from None

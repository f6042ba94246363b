"""Working tables on disk, so that memory stays flat however long the file is."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

from msgspec import json

from tallymark.errors import UnavailableError

_RECALL = "select json_group_object(key, json(value)) from seen where key in (select value from json_each(?))"


@contextmanager
def scratch_table(
    definition: str = "seen (key text primary key, value text) without rowid",
) -> Iterator[sqlite3.Connection]:
    try:
        # With no name, SQLite makes a private file that is gone when the process is.
        with closing(sqlite3.connect("")) as database:
            database.executescript(f"pragma journal_mode = off; pragma temp_store = file; create table {definition}")
            yield database
    except sqlite3.OperationalError as error:
        raise UnavailableError(f"cannot write a temporary file ({error}): set TMPDIR to a folder with room") from None


def recall(database: sqlite3.Connection, keys: Sequence[str]) -> Any:
    return json.decode(database.execute(_RECALL, [json.encode(keys).decode()]).fetchone()[0])


def remember(database: sqlite3.Connection, values: Mapping[str, Any]) -> None:
    database.execute("replace into seen select key, value from json_each(?)", [json.encode(values).decode()])

"""Sending rows to a raw table with COPY."""

import struct
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import psycopg

from tallymark.storage.store.connect import Connection

_BINARY_TYPES: dict[tuple[str, str], list[str]] = {}


def copy_rows(
    connection: Connection, table: str, columns: str, workspace: str, rows: Iterable[Sequence[Any]], *, binary: bool
) -> None:
    types = _binary_types(connection, table, columns) if binary else None
    statement = f"copy tallymark_raw.{table} (workspace, {columns}) from stdin" + binary * " (format binary)"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        if types:
            copy.set_types(types)
        for row in rows:
            copy.write_row((workspace, *row))


def packed(numbers: Sequence[int], element_type: Literal["int2", "int8"]) -> bytes:
    """An array in COPY's binary form, so that one that many rows share is encoded once."""
    code, size = ("h", 2) if element_type == "int2" else ("q", 8)
    # One dimension, no nulls, the element type, the length and the first subscript; then each size and value.
    header = (1, 0, psycopg.postgres.types[element_type].oid, len(numbers), 1)
    elements = [size] * (2 * len(numbers))
    elements[1::2] = numbers
    return struct.pack("!5i" + f"i{code}" * len(numbers), *header, *elements)


def packed_json(text: str | None) -> bytes | None:
    """A jsonb value in COPY's binary form: a version number, and then the text."""
    return None if text is None else b"\x01" + text.encode()


def _binary_types(connection: Connection, table: str, columns: str) -> list[str]:
    if (table, columns) not in _BINARY_TYPES:
        select = f"select workspace, {columns} from tallymark_raw.{table} where false"
        names = [column.type_display for column in connection.execute(select, prepare=False).description or ()]
        _BINARY_TYPES[table, columns] = [
            "bytea" if "[]" in name or name == "jsonb" else name.replace("json", "text") for name in names
        ]
    return _BINARY_TYPES[table, columns]

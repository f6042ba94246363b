"""One transaction's writes to one workspace."""

import struct
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
import psycopg

from tallymark.errors import InvalidError
from tallymark.storage.records.fields import MAX_NAME_LENGTH
from tallymark.storage.store.connect import SET_FOR_WRITES, Connection

Row = Sequence[Any]

_MANY_ROWS = 100
_BINARY_TYPES: dict[tuple[str, str], list[str]] = {}
_OF_WORKSPACE = "where workspace = %(workspace)s"
_WITHOUT_CITUS = "not exists (select from pg_extension where extname = 'citus')"


def check_workspace(workspace: str) -> str:
    if not workspace.isprintable() or not 0 < len(workspace.encode()) <= MAX_NAME_LENGTH:
        raise InvalidError(f"workspace: expected a printable name of 1 to {MAX_NAME_LENGTH} bytes")
    return workspace


@dataclass
class Writer:
    """The SQL passed to these methods is the code's own, never a user's. `rest` follows `where workspace = ...`."""

    connection: Connection
    workspace: str
    # How many records took the place of a stored one, and how many name nothing that the workspace has yet.
    replaced: int = 0
    unmatched: int = 0
    # The kind and keys of the records that were stored or deleted.
    written: list[tuple[str, Iterable[object]]] = field(default_factory=list)
    # Whether an input is writing, which keeps its own account of the records that are its own.
    is_input: bool = False

    def run(self, statement: str, **parameters: Any) -> psycopg.Cursor[Any]:
        # Never prepared: a plan made while a table was nearly empty would still be used once it is large.
        return self.connection.execute(statement, {"workspace": self.workspace, **parameters}, prepare=False)

    def select(self, table: str, columns: str, rest: str = "", **parameters: Any) -> psycopg.Cursor[Any]:
        return self.run(f"select {columns} from tallymark_raw.{table} {_OF_WORKSPACE} {rest}", **parameters)

    def values(self, table: str, column: str, rest: str = "", **parameters: Any) -> list[Any]:
        return [value for (value,) in self.select(table, column, rest, **parameters)]

    def has(self, table: str, rest: str = "", **parameters: Any) -> bool:
        return self.select(table, "", f"{rest} limit 1", **parameters).rowcount > 0

    def update(self, table: str, changes: str, rest: str = "", **parameters: Any) -> psycopg.Cursor[Any]:
        return self.run(f"update tallymark_raw.{table} set {changes} {_OF_WORKSPACE} {rest}", **parameters)

    def clear(self, table: str, rest: str = "", **parameters: Any) -> psycopg.Cursor[Any]:
        return self.run(f"delete from tallymark_raw.{table} {_OF_WORKSPACE} {rest}", **parameters)

    def delete(self, table: str, column: str, values: Iterable[Any], returning: str = "null") -> list[Row]:
        rest = f"and {column} = any(%(values)b) returning {returning}"
        return self.clear(table, rest, values=listed).fetchall() if (listed := list(values)) else []

    def insert(self, table: str, columns: str, rows: Collection[Row], *, binary: bool = False) -> None:
        """`binary` is three times as fast, but each value must be of its column's type, and an array `packed`."""
        if not rows:
            return
        if binary and (table, columns) not in _BINARY_TYPES:
            described = self.select(table, f"workspace, {columns}", "and false").description or ()
            _BINARY_TYPES[table, columns] = [
                "bytea" if "[]" in name or name == "jsonb" else name.replace("json", "text")
                for name in (column.type_display for column in described)
            ]
        statement = f"copy tallymark_raw.{table} (workspace, {columns}) from stdin" + binary * " (format binary)"
        with self.connection.cursor() as cursor, cursor.copy(statement) as copy:
            if binary:
                copy.set_types(_BINARY_TYPES[table, columns])
            for row in rows:
                copy.write_row((self.workspace, *row))
        if len(rows) >= _MANY_ROWS:
            self._correct_statistics(table)

    def _correct_statistics(self, table: str) -> None:
        """While the planner takes a table for nearly empty, any index will do for it, and each batch reads all rows.

        Autovacuum would put that right, but it cannot see an import's rows until the whole file is committed.
        """
        outgrown = self.run(
            f"select from pg_class where oid = 'tallymark_raw.{table}'::regclass"
            f" and reltuples < pg_stat_get_xact_tuples_inserted(oid) / 2 and {_WITHOUT_CITUS}"
        )
        if outgrown.rowcount:
            self.run(f"analyze (skip_locked) tallymark_raw.{table}")

    def replace(self, table: str, columns: str, rows: Sequence[Row]) -> None:
        """Store rows in place of those that share their first column."""
        key = columns.partition(",")[0]
        self.replaced += len(set(self.delete(table, key, {row[0] for row in rows}, returning=key)))
        self.insert(table, columns, rows)

    def insert_missing(self, table: str, columns: str, rows: Sequence[Row]) -> None:
        """Store the rows whose first column is not there yet."""
        key = columns.partition(",")[0]
        known = set(self.values(table, key, f"and {key} = any(%(keys)b)", keys=[row[0] for row in rows]))
        self.insert(table, columns, [row for row in rows if row[0] not in known])

    def delete_unused(self, table: str, column: str, values: Iterable[Any], *, used_in: str) -> None:
        """Delete the rows with these values that the table `used_in` no longer has in its column of that name."""
        unused = set(values)
        # Each search stops early, so a value that many rows use costs little.
        search = f"and {column} in (select unnest(%(values)b)) limit 1000"
        while unused and (used := self.values(used_in, column, search, values=list(unused))):
            unused.difference_update(used)
        self.delete(table, column, unused)

    def sequence(self, count: int) -> range:
        """The next `count` numbers in the order of this workspace's records."""
        [(last,)] = self.update("workspaces", f"last_sequence = last_sequence + {count}", "returning last_sequence")
        return range(last - count + 1, last + 1)


@contextmanager
def writing(connection: Connection, workspace: str) -> Iterator[Writer]:
    """A transaction that holds the workspace's row, so its writers take turns and cannot deadlock."""
    writer = Writer(connection, check_workspace(workspace))
    is_outermost = connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
    with connection.transaction():
        if is_outermost:
            # Whatever the server's defaults: see the last writer's rows, and look keys up in their index.
            connection.execute(f"set transaction isolation level read committed; {SET_FOR_WRITES}")
            # A plan made for a workspace that the statistics have not seen expects no rows, and scans them all. A
            # generic plan expects an average workspace. Citus can make none. And an acknowledged write must be on disk.
            connection.execute(
                f"select set_config('plan_cache_mode', 'force_generic_plan', true) where {_WITHOUT_CITUS};"
                " select set_config('synchronous_commit', 'on', true)"
                " where current_setting('synchronous_commit') = 'off'"
            )
        writer.run(
            "insert into tallymark_raw.workspaces as stored (workspace) values (%(workspace)s)"
            " on conflict (workspace) do update set last_sequence = stored.last_sequence + 1"
        )
        yield writer


@contextmanager
def writing_in_bulk(connection: Connection, workspace: str) -> Iterator[Writer]:
    """One of many long transactions. If it kept another writer waiting, it then pauses for as long as it took.

    Otherwise a queue of small live writes would advance by one for each of these.
    """
    with writing(connection, workspace) as writer:
        began = time.monotonic()
        yield writer
        has_kept_waiting = is_awaited(writer)
    if has_kept_waiting and connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE:
        time.sleep(time.monotonic() - began)


def is_awaited(writer: Writer) -> bool:
    waiting = writer.run("select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))")
    return waiting.rowcount > 0


def packed(numbers: Sequence[int], element_type: Literal["int2", "int8"]) -> bytes:
    """An array in COPY's binary form, so that one that many rows share is encoded once."""
    code, size = ("h", 2) if element_type == "int2" else ("q", 8)
    # One dimension, no nulls, the element type, the length and the first subscript; then each size and value.
    header = (1, 0, psycopg.postgres.types[element_type].oid, len(numbers), 1)
    elements = [size] * (2 * len(numbers))
    elements[1::2] = numbers
    return struct.pack("!5i" + f"i{code}" * len(numbers), *header, *elements)


def packed_json(values: Mapping[str, Any] | None) -> bytes | None:
    """A jsonb value in COPY's binary form: a version number, and then the text."""
    return b"\x01" + msgspec.json.encode(values) if values else None

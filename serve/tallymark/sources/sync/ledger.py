"""What each input held when it was last read. It changes in the same transaction as the records."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from operator import attrgetter
from typing import Any
from uuid import uuid4

import msgspec

from tallymark.sources.sync.source import Input, WorkspaceDay
from tallymark.storage.records import parse_record
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.keys import grouped
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.ownership import FORGOTTEN, OF_KEYS
from tallymark.storage.store.standing import standing
from tallymark.storage.store.writer import Writer


class Entry(msgspec.Struct):
    """A row of `input_rows`. Where it `is_stored`, `row_time` is that of the stored record."""

    key_hash: int
    input: str
    day: date
    kind: str
    key: str
    row_time: datetime | None
    digest: Decimal
    is_stored: bool = False
    is_replaced: bool = False
    is_missing: bool = False
    judge_at: datetime | None = None
    refusal: str | None = None


# Begins the name under which a removed input's replaced keys are remembered. No model's name has a space.
REMOVED = "removed "
# A digest that no row has. An entry with it is stored again, unless its record was replaced another way.
UNREAD = Decimal(0)
# With these, a key of any kind is a valid record. Each kind ignores the others' fields.
_BLANK = {"verdict": None, "correct": None, "passed": None, "previous_rule_id": None, "input": 0, "output": 0}
COLUMNS = ", ".join(Entry.__struct_fields__)
_OF_DAYS = "input = %(input)s and (workspace, day) in (select * from unnest(%(workspaces)s::text[], %(days)s::date[]))"
_ADD_TO_DAY = """
    insert into tallymark_raw.input_days as days (workspace, input, day, kind, keys, kept_keys, checksum)
    values (%s, %s, %s, %s, %s, %s, %s) on conflict (workspace, input, day) do update set
        keys = days.keys + excluded.keys,
        kept_keys = days.kept_keys + excluded.kept_keys,
        checksum = days.checksum + excluded.checksum
"""


def take_entries(writer: Writer, kind: str, key_hashes: list[int]) -> list[Entry]:
    """Take out the entries of these keys, of any day and any input of the kind. `put_entries` puts them back."""
    rows = writer.clear("input_rows", f"{OF_KEYS} returning {COLUMNS}", hashes=key_hashes, kind=kind)
    entries = [Entry(*row) for row in rows]
    _add_to_days(writer, entries, -1)
    return entries


def put_entries(writer: Writer, entries: Sequence[Entry]) -> None:
    writer.insert("input_rows", COLUMNS, list(map(msgspec.structs.astuple, entries)), binary=True)
    _add_to_days(writer, entries, 1)


def _add_to_days(writer: Writer, entries: Iterable[Entry], sign: int) -> None:
    for day, of_day in grouped(entries, attrgetter("input", "day", "kind")).items():
        digests = [int(entry.digest) for entry in of_day if not entry.is_missing]
        sums = (len(digests), sum(entry.is_missing and entry.is_stored for entry in of_day), sum(digests))
        if any(sums):
            writer.connection.execute(_ADD_TO_DAY, [writer.workspace, *day, *(sign * each for each in sums)])


@contextmanager
def reading_whole(connection: Connection, model: Input, days: Collection[WorkspaceDay]) -> Iterator[set[WorkspaceDay]]:
    """Gives the days that other SQL read last. If the reading fails, neither SQL has read those whole."""

    def update(table: str, change: str, of_days: Collection[WorkspaceDay], rest: str) -> Iterable[WorkspaceDay]:
        values = {"workspaces": [each[0] for each in of_days], "days": [each[1] for each in of_days]}
        statement = f"update tallymark_raw.{table} set {change} where {_OF_DAYS} and {rest}"
        return connection.execute(statement, values | {"input": model.name, "hash": model.sql_hash})

    is_other = "model_hash is distinct from %(hash)s returning workspace, day"
    yield (edited := set(update("input_days", "model_hash = null", days, is_other)))
    if edited:
        # These rows may turn up on any day, and what other SQL made of them cannot show whether they have changed.
        update("input_rows", f"digest = {UNREAD}", edited, "is_replaced and is_missing")
    update("input_days", "model_hash = %(hash)s", days, "model_hash is null")


def kept_days(connection: Connection, name: str) -> list[tuple[str, date, int]]:
    """Each with its workspace, and how many of its records stay without a row."""
    return connection.execute(
        "select workspace, day, kept_keys from tallymark_raw.input_days where input = %s and kept_keys > 0", [name]
    ).fetchall()


def refusals(connection: Connection, name: str) -> list[tuple[str, date, str, str]]:
    """Each one's workspace, day, key and reason."""
    refused = "from tallymark_raw.input_rows where input = %s and refusal is not null"
    return connection.execute(f"select workspace, day, key, refusal {refused} order by 1, 2, 3", [name]).fetchall()


def keep_only(connection: Connection, inputs: Sequence[Input]) -> None:
    """Forget the inputs that the project no longer has, whose records stay. One that was only renamed goes on."""
    wanted = {(each.name, each.kind) for each in inputs}
    if _known_inputs(connection).keys() <= wanted:
        return
    with holding(connection, Lock.SYNC), connection.transaction():
        known = _known_inputs(connection)
        new: dict[tuple[str, int | None], str] = {
            (each.kind, each.sql_hash): each.name for each in inputs if all(each.name != name for name, _ in known)
        }
        for name, kind in known.keys() - wanted:
            if not (new_name := new.pop((kind, known[name, kind]), None)):
                _remember_replaced(connection, name, kind)
            for table in ("tallymark_raw.input_rows", "tallymark_raw.input_days", "tallymark_raw.inputs"):
                if new_name:
                    connection.execute(f"update {table} set input = %s where input = %s", [new_name, name])
                connection.execute(f"delete from {table} where input = %s", [name])


def _remember_replaced(connection: Connection, name: str, kind: str) -> None:
    """So that no later input overwrites those records, as this one would not if it were renamed and edited at once."""
    of_input = {"input": name, "removed": f"{REMOVED}{uuid4()}"}
    reviews = "from tallymark_raw.input_rows where input = %(input)s and is_stored and kind in ('verdicts', 'patterns')"
    forget = f"update tallymark_raw.input_rows set input = %(removed)s, {FORGOTTEN} where input = %(input)s"
    for workspace, key in connection.execute(f"select workspace, key {reviews}", of_input):
        if is_outranked(writer := Writer(connection, workspace), kind, key):
            writer.run(f"{forget} and workspace = %(workspace)s and key = %(key)s", key=key, **of_input)
    connection.execute(f"{forget} and is_replaced", of_input)


def _known_inputs(connection: Connection) -> dict[tuple[str, str], int | None]:
    """By name and kind, the hash of the SQL that read its largest day."""
    rows = connection.execute(
        "select input, kind, null, -1 from tallymark_raw.inputs union all"
        " select input, kind, model_hash, max(keys) from tallymark_raw.input_days group by 1, 2, 3 order by 4"
    )
    return {(name, kind): model_hash for name, kind, model_hash, _ in rows}


def is_outranked(writer: Writer, kind: str, key: str) -> bool:
    """Whether a verdict or pattern on another wording of the rule has taken this one's place."""
    if kind not in ("verdicts", "patterns"):
        return False
    blank = blank_record(kind, key)
    return bool(standing(writer, kind, blank)["rule_id"] != blank.rule_id)


def blank_record(kind: str, key: str) -> Any:
    return parse_record(kind, msgspec.json.encode(msgspec.json.decode(key) | _BLANK), set())

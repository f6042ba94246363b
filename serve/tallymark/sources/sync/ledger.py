"""What each input held when it was last read. It changes in the same transaction as the records."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from operator import attrgetter

from tallymark.sources.sync.source import Days, Input, WorkspaceDay
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.writer import Writer


@dataclass(slots=True)
class Entry:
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


_COLUMNS = ", ".join(Entry.__annotations__)
_VALUES = attrgetter(*Entry.__annotations__)
_OF_DAYS = "input = %(input)s and (workspace, day) in (select * from unnest(%(workspaces)s::text[], %(days)s::date[]))"


def take_entries(writer: Writer, kind: str, key_hashes: list[int]) -> list[Entry]:
    """Take out the entries of these keys, of any day and any input of the kind. `put_entries` puts them back."""
    rows = writer.run(
        "delete from tallymark_raw.input_rows"
        " where workspace = %(workspace)s and key_hash = any(%(keys)b::bigint[]) and kind = %(kind)s"
        f" returning {_COLUMNS}",
        keys=key_hashes,
        kind=kind,
    )
    entries = [Entry(*row) for row in rows]
    _add_to_days(writer, entries, -1)
    return entries


def put_entries(writer: Writer, entries: Sequence[Entry]) -> None:
    writer.insert("input_rows", _COLUMNS, list(map(_VALUES, entries)), binary=True)
    _add_to_days(writer, entries, 1)


def _add_to_days(writer: Writer, entries: Iterable[Entry], sign: int) -> None:
    by_day = defaultdict(list)
    for entry in entries:
        by_day[entry.input, entry.day, entry.kind].append(entry)
    for (name, day, kind), of_day in by_day.items():
        digests = [int(entry.digest) for entry in of_day if not entry.is_missing]
        writer.run(
            """
            insert into tallymark_raw.input_days as days (workspace, input, day, kind, keys, kept_keys, checksum)
            values (%(workspace)s, %(input)s, %(day)s, %(kind)s, %(keys)s, %(kept_keys)s, %(checksum)s)
            on conflict (workspace, input, day) do update set
                keys = days.keys + excluded.keys,
                kept_keys = days.kept_keys + excluded.kept_keys,
                checksum = days.checksum + excluded.checksum
            """,
            input=name,
            day=day,
            kind=kind,
            keys=sign * len(digests),
            kept_keys=sign * sum(entry.is_missing and entry.is_stored for entry in of_day),
            checksum=Decimal(sign * sum(digests)),
        )


def differing_days(
    connection: Connection, model: Input, days: Days, checksums: dict[WorkspaceDay, Decimal]
) -> set[WorkspaceDay]:
    """A day that other SQL read last differs in any case."""
    rows = connection.execute(
        "select workspace, day, checksum, model_hash from tallymark_raw.input_days"
        " where input = %s and day >= %s and day < %s and keys > 0",
        [model.name, *days],
    )
    known = {(workspace, day): (checksum, model_hash) for workspace, day, checksum, model_hash in rows}
    model_hash = model.sql_hash
    return {each for each in checksums.keys() | known.keys() if (checksums.get(each), model_hash) != known.get(each)}


@contextmanager
def reading_whole(connection: Connection, model: Input, days: Collection[WorkspaceDay]) -> Iterator[set[WorkspaceDay]]:
    """Gives the days that other SQL read last. If the reading fails, neither SQL has read those whole."""
    workspaces, dates = map(list, zip(*days, strict=True))
    values = {"workspaces": workspaces, "days": dates, "input": model.name, "hash": model.sql_hash}
    edited = connection.execute(
        f"update tallymark_raw.input_days set model_hash = null where {_OF_DAYS}"
        " and model_hash is distinct from %(hash)s returning workspace, day",
        values,
    )
    yield set(edited)
    connection.execute(
        f"update tallymark_raw.input_days set model_hash = %(hash)s where {_OF_DAYS} and model_hash is null", values
    )


def day_sizes(connection: Connection, name: str) -> list[tuple[date, int]]:
    """Newest first."""
    return connection.execute(
        "select day, sum(keys)::bigint from tallymark_raw.input_days where input = %s and keys > 0"
        " group by day order by day desc",
        [name],
    ).fetchall()


def kept_days(connection: Connection, name: str) -> list[tuple[str, date, int]]:
    """Each with its workspace, and how many of its records stay without a row."""
    return connection.execute(
        "select workspace, day, kept_keys from tallymark_raw.input_days where input = %s and kept_keys > 0", [name]
    ).fetchall()


def refused_days(connection: Connection, name: str) -> list[WorkspaceDay]:
    return connection.execute(
        "select distinct workspace, day from tallymark_raw.input_rows where input = %s and refusal is not null", [name]
    ).fetchall()


def refusals(connection: Connection, name: str) -> list[tuple[str, str, str]]:
    """Each one's workspace, key and reason."""
    return connection.execute(
        "select workspace, key, refusal from tallymark_raw.input_rows where input = %s and refusal is not null"
        " order by workspace, day, key",
        [name],
    ).fetchall()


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
            new_name = new.pop((kind, known[name, kind]), None)
            for table in ("input_rows", "input_days", "inputs"):
                if new_name:
                    connection.execute(
                        f"update tallymark_raw.{table} set input = %s where input = %s", [new_name, name]
                    )
                connection.execute(f"delete from tallymark_raw.{table} where input = %s", [name])


def _known_inputs(connection: Connection) -> dict[tuple[str, str], int | None]:
    """By name and kind, the hash of the SQL that read its largest day."""
    rows = connection.execute(
        "select input, kind, null, -1 from tallymark_raw.inputs union all"
        " select input, kind, model_hash, max(keys) from tallymark_raw.input_days group by 1, 2, 3 order by 4"
    )
    return {(name, kind): model_hash for name, kind, model_hash, _ in rows}

"""What each input held when it was last read. It changes in the same transaction as the records."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from operator import attrgetter

from tallymark.store.connect import Connection
from tallymark.store.writer import Writer
from tallymark.sync.source import Days, Input


@dataclass
class Entry:
    """A row of `input_rows`."""

    key_hash: int
    input: str
    day: date
    kind: str
    key: str
    row_time: datetime | None
    digest: Decimal
    is_stored: bool = False
    is_purged: bool = False
    refusal: str | None = None


_COLUMNS = ", ".join(Entry.__annotations__)
_VALUES = attrgetter(*Entry.__annotations__)


def take_entries(writer: Writer, kind: str, key_hashes: list[int]) -> list[Entry]:
    """Take out the entries of these keys, of any day and any input of the kind. `put_entries` puts them back."""
    rows = writer.run(
        "delete from tallymark_raw.input_rows"
        " where workspace = %(workspace)s and key_hash = any(%(keys)s::bigint[]) and kind = %(kind)s"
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
        digests = [int(entry.digest) for entry in of_day if not entry.is_purged]
        writer.run(
            """
            insert into tallymark_raw.input_days as days (workspace, input, day, kind, keys, purged_keys, checksum)
            values (%(workspace)s, %(input)s, %(day)s, %(kind)s, %(keys)s, %(purged_keys)s, %(checksum)s)
            on conflict (workspace, input, day) do update set
                keys = days.keys + excluded.keys,
                purged_keys = days.purged_keys + excluded.purged_keys,
                checksum = days.checksum + excluded.checksum
            """,
            input=name,
            day=day,
            kind=kind,
            keys=sign * len(digests),
            purged_keys=sign * (len(of_day) - len(digests)),
            checksum=Decimal(sign * sum(digests)),
        )


def known_checksums(connection: Connection, name: str, days: Days) -> dict[tuple[str, date], Decimal]:
    rows = connection.execute(
        "select workspace, day, checksum from tallymark_raw.input_days"
        " where input = %s and day >= %s and day < %s and keys > 0",
        [name, *days],
    )
    return {(workspace, day): checksum for workspace, day, checksum in rows}


def day_sizes(connection: Connection, name: str) -> list[tuple[date, int]]:
    """Newest first."""
    return connection.execute(
        "select day, sum(keys)::bigint from tallymark_raw.input_days where input = %s and keys > 0"
        " group by day order by day desc",
        [name],
    ).fetchall()


def purged_days(connection: Connection, name: str) -> list[tuple[str, date]]:
    return connection.execute(
        "select workspace, day from tallymark_raw.input_days where input = %s and purged_keys > 0", [name]
    ).fetchall()


def refused_days(connection: Connection, name: str) -> list[tuple[str, date]]:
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
    """Forget the inputs that the project no longer has. Their records stay."""
    wanted = {(each.name, each.kind) for each in inputs}
    known = connection.execute(
        "select input, kind from tallymark_raw.input_days union select input, kind from tallymark_raw.inputs"
    )
    for name, _ in set(known) - wanted:
        with connection.transaction():
            for table in ("input_rows", "input_days", "inputs"):
                connection.execute(f"delete from tallymark_raw.{table} where input = %s", [name])

"""Reading an input: a digest of each row, and the rows in which a day differs from how it was last read."""

import json
import re
from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, timedelta
from decimal import Decimal
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple, cast

import psycopg
from psycopg import sql

from tallymark.errors import InvalidError
from tallymark.storage.records import KINDS
from tallymark.storage.records.spend import CALL_ALIASES
from tallymark.storage.store.connect import Connection, first_line
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.ownership import TIME_FIELDS

# No record's time is outside these. A row whose time is, or that has none, is filed under UNDATED.
FIRST_DAY, END_DAY = date(2000, 1, 1), date(2500, 1, 1)
UNDATED = date(1970, 1, 1)

ROWS_AT_ONCE = 5000
_PERIOD = re.compile(r"[1-9]\d{0,3} ?(hour|day|week)s?|[1-9]\d{0,2} ?(month|year)s?")
_NUMBERS = ("int2", "int4", "int8", "numeric", "float4", "float8")
_UNIX_TIME = "to_timestamp(case when {0} between 0 and 1e11 then {0} when {0} between 0 and 1e14 then {0} / 1e3 end)"
_OPTIONAL_IN_KEYS = ("failure_mode", "effective_from", "service_tier")

# Each statement below follows this one, and reads `digested`.
_ROWS = """
    with source as not materialized (
        select {workspace} collate "C" as workspace, {time} as row_time, {fields} from ({model}) as model
    ),
    removed (workspace, removed_before, is_gone) as (
        select * from unnest({removed}::text[], {removed_before}::timestamptz[], {is_gone}::boolean[])
    ),
    in_range as (
        select source.* from source left join removed on removed.workspace = source.workspace
        where ({in_range}) and case
            when row_time >= {first_day} then row_time >= coalesce(removed_before, '-infinity') else is_gone is not true
        end
    ),
    digested as (
        select workspace, row_time, {day} as day, {key} collate "C" as key, {has_key} as has_key, fields,
            hashtextextended(fields::text collate "C", hashtext({names})) as digest
        from in_range, lateral (select {columns}) as fields
    )
"""
_CHANGES = """
    , asked (workspace, day) as (select * from unnest({workspaces}::text[], {dates}::date[])),
    by_key as (
        select distinct on (workspace, day, key)
            workspace, day, key, hashtextextended(key, 0) as key_hash, row_time, fields,
            sum(digest) over same_key as digest, count(*) over same_key as copies
        from digested where ((workspace, day) in (table asked)) is true
        window same_key as (partition by workspace, day, key)
        order by workspace, day, key, row_time desc, digested.digest
    ),
    known as materialized (
        select workspace, day, key, key_hash, digest, refusal, is_missing from tallymark_raw.input_rows
        where workspace = any({workspaces}::text[]) and input = {input} and day between {first} and {last}
            and ((workspace, day) in (table asked)) is true
    )
    select
        workspace, day, coalesce(by_key.key, known.key), key_hash,
        case when day >= {first_day} then row_time::timestamptz end,
        coalesce(by_key.digest, known.digest), coalesce(copies, 0), coalesce(to_json(fields)::text, '')
    from by_key full join known using (workspace, day, key_hash)
    where case
        when copies is null then not is_missing
        else by_key.digest is distinct from known.digest or is_missing or ({retry} and refusal is not null)
    end
    order by day desc, workspace
"""
# Each key of the whole source, beside what was last read of it.
_BESIDE_LEDGER = """
    , found as (
        select workspace, hashtextextended(key, 0) as key_hash, sum(digest) as digest from digested group by 1, 2
    ),
    known as (
        select workspace, key_hash, max(key) as key, sum(digest) as last_digest, bool_or(is_stored) as is_stored,
            max(row_time) filter (where is_stored) as row_time,
            bool_and(is_missing) as is_missing, bool_and(is_replaced) as is_replaced
        from tallymark_raw.input_rows where input = {input} and kind = {kind} group by 1, 2
    ),
    compared as (select * from found full join known using (workspace, key_hash))
"""
# By workspace, how many keys are new, changed and gone since the last reading.
_DIFFERENCES = f"""{_BESIDE_LEDGER}
    select workspace,
        count(*) filter (where last_digest is null),
        count(*) filter (where digest <> last_digest and not is_replaced),
        count(*) filter (where digest is null and is_stored and not is_missing)
    from compared group by workspace
"""
WITHOUT_A_ROW = f"""{_BESIDE_LEDGER}
    select workspace, key, row_time from compared where digest is null and is_stored order by workspace, row_time, key
"""


class Input(NamedTuple):
    """A model with `tallymark_input` in its meta, compiled."""

    name: str
    kind: str
    sql: str
    # Its `source_keeps`.
    keeps: str | None = None

    @property
    def sql_hash(self) -> int:
        return key_of(self.sql)


class Days(NamedTuple):
    first: date
    end: date


UNDATED_DAYS = Days(UNDATED, FIRST_DAY)
WorkspaceDay = tuple[str, date]


class Change(NamedTuple):
    """A key of one day that is new, changed or, with no copies, gone."""

    workspace: str
    day: date
    key: str
    key_hash: int
    row_time: datetime | None
    digest: Decimal
    copies: int
    document: str


class Source:
    """An input with the columns that it has now."""

    def __init__(self, connection: Connection, model: Input) -> None:
        if model.kind not in KINDS:
            raise InvalidError(f"tallymark_input is {model.kind!r}; expected one of {', '.join(KINDS)}")
        self.connection, self.model = connection, model
        self.key_fields, self.time_field = KINDS[model.kind].KEY, TIME_FIELDS.get(model.kind)
        # A missing row that is younger than this was not purged. None is no limit.
        self.oldest_kept = self._oldest_kept()
        # On lines of its own, as it may end in a comment.
        self._select = "\n" + model.sql.rstrip().removesuffix(";") + "\n"
        self._types = self._column_types()
        aliases = {field: alias for alias, field in CALL_ALIASES.items()} if model.kind == "model-calls" else {}
        # Each of the record's fields that the input has, and the column that holds it.
        self._columns = {
            field: column
            for field in KINDS[model.kind].__struct_fields__
            if (column := field if field in self._types else aliases.get(field)) in self._types
        }
        self.ignored_columns = sorted(self._types.keys() - self._columns.values() - {"workspace"})
        needed = (*self.key_fields, self.time_field) if self.time_field else self.key_fields[:1]
        if missing := [field for field in needed if field not in self._columns]:
            raise InvalidError(f"it has no column {missing[0]}")

    def _oldest_kept(self) -> datetime | None:
        keeps = self.model.keeps
        if keeps in (None, "forever"):
            return None
        if not (self.time_field and _PERIOD.fullmatch(keeps or "")):
            expected = "a time such as '30 days', or" if self.time_field else f"{self.model.kind} have no time, so only"
            raise InvalidError(f"source_keeps is {keeps!r}; expected {expected} 'forever'")
        # With a day to spare, since a purge may go by whole days in any zone.
        [(oldest,)] = self.connection.execute("select now() - %s::interval + interval '1 day'", [keeps])
        return cast(datetime, oldest)

    def _column_types(self) -> dict[str, str]:
        try:
            with self._reading():
                found = self.connection.execute(f"select * from ({self._select}) as model limit 0", prepare=False)
        except psycopg.ProgrammingError as error:
            # No row was read, so the message holds no workspace's value, unless a function raised it.
            if error.diag.context:
                raise
            raise InvalidError(first_line(error)) from None
        return {column.name: column.type_display.partition("(")[0] for column in found.description or ()}

    def now(self) -> datetime:
        """By the database's clock, which all services share."""
        [(now,)] = self.connection.execute("select clock_timestamp()")
        return cast(datetime, now)

    def key_of(self, change: Change) -> str:
        """Settings have no key. In its place goes the record that clears what this input sets."""
        return change.key if self.key_fields else json.dumps(dict.fromkeys(self._columns))

    def is_empty(self) -> bool:
        with self._reading():
            return not self.connection.execute(f"select from ({self._select}) as model limit 1", prepare=False).rowcount

    def changes(self, asked: Collection[WorkspaceDay], *, retry: bool) -> Generator[list[Change], None, None]:
        """In batches of one workspace and day, newest first. With `retry`, rows that were refused count as changed."""
        workspaces, dates = map(list, zip(*asked, strict=True))
        first, last = min(dates), max(dates)
        days = UNDATED_DAYS if last == UNDATED else Days(first, last + timedelta(days=1))
        rows = self.query(_CHANGES, days, workspaces=workspaces, dates=dates, first=first, last=last, retry=retry)
        with closing(rows):
            for _, of_day in groupby(rows, itemgetter(0, 1)):
                while batch := list(map(Change._make, islice(of_day, ROWS_AT_ONCE))):
                    yield batch

    def differences(self) -> dict[str, list[int]]:
        return {workspace: counts for workspace, *counts in self.query(_DIFFERENCES)}

    def query(self, statement: str, days: Days | None = None, **values: Any) -> Generator[Any, None, None]:
        """Over the rows of these days, or of all."""
        values |= {"input": self.model.name, "kind": self.model.kind, "first_day": FIRST_DAY, "end_day": END_DAY}
        statement = self._rows(days) + statement.format(**{name: sql.quote(value) for name, value in values.items()})
        # Held by the server, so the source is locked only while it is read, and no day must fit in memory here.
        with self.connection.cursor("source", withhold=True, binary=True) as cursor:
            with self._reading():
                cursor.execute(statement)
            cursor.itersize = ROWS_AT_ONCE
            yield from cursor

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """On one core, and without queueing behind the team's own migrations."""
        with self.connection.transaction():
            self.connection.execute(
                "set transaction read only; set local lock_timeout = '2s'; set local jit = off;"
                " set local max_parallel_workers_per_gather = 0; set local cursor_tuple_fraction = 1"
            )
            yield

    def _rows(self, days: Days | None) -> str:
        removals = self.connection.execute(
            "select workspace, removed_before, workspaces.workspace is null"
            " from tallymark_raw.removals left join tallymark_raw.workspaces using (workspace)"
        ).fetchall()
        removed = ("removed", "removed_before", "is_gone")
        in_range = f"row_time >= '{days.first}'::date and row_time < '{days.end}'::date" if days else "true"
        if days == UNDATED_DAYS:
            in_range = f"row_time is null or row_time < '{FIRST_DAY}'::date or row_time >= '{END_DAY}'::date"
        fields = {field: f'model."{column}"' for field, column in self._columns.items()}
        keys = {field: f'in_range."{field}"' for field in self.key_fields if field in self._columns}
        pairs = ", ".join(f"'{field}', {column}" for field, column in keys.items())
        key = f"jsonb_strip_nulls(jsonb_build_object({pairs}))::text"
        if self.time_field:
            # An id is text, so that a record's key is spelled as its row's.
            fields[self.key_fields[0]] += "::text"
            key = f"coalesce({keys[self.key_fields[0]]}, '')"
        required = [column for field, column in keys.items() if field not in _OPTIONAL_IN_KEYS]
        return _ROWS.format(
            model=self._select,
            workspace="coalesce(model.workspace::text, 'default')" if "workspace" in self._types else "'default'::text",
            time=self._time(),
            fields=", ".join(f'{value} as "{field}"' for field, value in fields.items()),
            columns=", ".join(f'in_range."{field}"' for field in fields),
            names=sql.quote(" ".join(fields)),
            key=key,
            has_key=" and ".join(f"{column}::text <> ''" for column in required) or "true",
            in_range=in_range,
            first_day=sql.quote(FIRST_DAY),
            day=sql.quote(UNDATED) if days == UNDATED_DAYS else "row_time::date",
            **{name: sql.quote([row[n] for row in removals]) for n, name in enumerate(removed)},
        )

    def _time(self) -> str:
        """A column of times stays bare, so that its index can be used."""
        if not self.time_field:
            return "null::timestamptz"
        name = self._columns[self.time_field]
        column = f'model."{name}"'
        if self._types[name] in _NUMBERS:
            return _UNIX_TIME.format(column)
        is_time = self._types[name].startswith("timestamp") or self._types[name] == "date"
        return column if is_time else f"tallymark_raw.time_in({column}::text)"

"""Reading an input: a checksum of each day, and the rows in which a day differs from how it was last read."""

from collections.abc import Collection, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from psycopg import sql
from psycopg.rows import class_row

from tallymark.errors import InvalidError
from tallymark.records import KINDS
from tallymark.records.spend import CALL_ALIASES
from tallymark.store.connect import Connection
from tallymark.sync.kinds import INPUT_KINDS

# No record's time is outside these. A row whose time is, or that has none, is filed under UNDATED.
FIRST_DAY, END_DAY = date(2000, 1, 1), date(2500, 1, 1)
UNDATED = date(1970, 1, 1)

_ROWS_AT_ONCE = 5000
_NUMBERS = ("int2", "int4", "int8", "numeric", "float4", "float8")

_ROWS = """
    source as not materialized (
        select {workspace} collate "C" as workspace, {time} as row_time, {fields} from ({model}) as model
    ),
    removed (workspace, removed_before, is_gone) as (
        select * from unnest({removed}::text[], {removed_before}::timestamptz[], {is_gone}::boolean[])
    ),
    in_range as (
        select source.* from source left join removed on removed.workspace = source.workspace
        where ({in_range}) and coalesce(row_time >= removed_before, is_gone is not true)
    ),
    digested as (
        select workspace, row_time, {day} as day, {key} collate "C" as key, fields,
            hashtextextended(fields::text collate "C", hashtext({names})) as digest
        from in_range, lateral (select {columns}) as fields
    )
"""
_CHECKSUMS = "with {rows} select workspace, day, sum(digest) from digested group by workspace, day"
# One statement, so the rows that are missing and the source's oldest row are of one moment.
_CHANGES = """
    with {rows},
    by_key as (
        select distinct on (workspace, key) workspace, key, hashtextextended(key, 0) as key_hash, row_time, fields,
            sum(digest) over same_key as digest, count(*) over same_key as copies
        from digested where workspace = any({workspaces}::text[])
        window same_key as (partition by workspace, key)
        order by workspace, key, row_time desc, digested.digest
    ),
    known as materialized (
        select workspace, key, key_hash, row_time, digest, refusal, is_purged from tallymark_raw.input_rows
        where workspace = any({workspaces}::text[]) and input = {input} and day = {day}
    )
    select
        workspace, key_hash,
        coalesce(by_key.key, known.key) as key,
        case when {day} >= {first_day} then coalesce(by_key.row_time::timestamptz, known.row_time) end as row_time,
        coalesce(by_key.digest, known.digest) as digest,
        coalesce(copies, 0) as copies,
        to_json(fields)::text as document,
        case when copies is null and not {delete} then
            known.row_time < coalesce((select min(row_time) from source where row_time >= {first_day}), 'infinity')
        end is true as is_purged
    from by_key full join known using (workspace, key_hash)
    where case
        when copies is null then {delete} or (not known.is_purged and exists (select from source))
        else by_key.digest is distinct from known.digest or known.is_purged or ({retry} and refusal is not null)
    end
    order by workspace
"""


class Input(NamedTuple):
    """A model with `tallymark_input` in its meta, compiled."""

    name: str
    kind: str
    sql: str


class Days(NamedTuple):
    first: date
    end: date


UNDATED_DAYS = Days(UNDATED, FIRST_DAY)


@dataclass(frozen=True)
class Change:
    """A key of one day that is new, changed or, with no copies, gone."""

    workspace: str
    key: str
    key_hash: int
    row_time: datetime | None
    digest: Decimal
    copies: int
    document: str | None
    # It is gone, and older than the source's oldest row.
    is_purged: bool


class Source:
    """An input with the columns that it has now."""

    def __init__(self, connection: Connection, model: Input) -> None:
        if model.kind not in INPUT_KINDS:
            raise InvalidError(f"tallymark_input is {model.kind!r}; expected one of {', '.join(INPUT_KINDS)}")
        self.connection, self.model, self.kind = connection, model, INPUT_KINDS[model.kind]
        # On lines of its own, as it may end in a comment.
        self._select = sql.SQL("\n" + model.sql.rstrip().removesuffix(";") + "\n")
        with self._reading():
            empty = connection.execute(
                sql.SQL("select * from ({}) as model limit 0").format(self._select), prepare=False
            )
        self._types = {column.name: column.type_display.partition("(")[0] for column in empty.description or ()}
        aliases = {field: alias for alias, field in CALL_ALIASES.items()} if model.kind == "model-calls" else {}
        # Each of the record's fields that the input has, and the column that holds it.
        self._columns = {
            field: column
            for field in KINDS[model.kind].__struct_fields__
            if (column := field if field in self._types else aliases.get(field)) in self._types
        }
        self.ignored_columns = sorted(self._types.keys() - self._columns.values() - {"workspace"})
        needed = (*self.kind.key_fields, self.kind.time_field) if self.kind.time_field else self.kind.key_fields[:1]
        if missing := [field for field in needed if field not in self._columns]:
            raise InvalidError(f"it has no column {missing[0]}")

    def is_empty(self) -> bool:
        with self._reading():
            first = sql.SQL("select from ({}) as model limit 1").format(self._select)
            return not self.connection.execute(first, prepare=False).rowcount

    def checksums(self, days: Days) -> dict[tuple[str, date], Decimal]:
        """By workspace and day."""
        with self._reading():
            rows = self.connection.execute(sql.SQL(_CHECKSUMS).format(rows=self._rows(days)), prepare=False)
        return {(workspace, day): checksum for workspace, day, checksum in rows}

    def changes(
        self, day: date, workspaces: Collection[str], *, delete: bool, retry: bool
    ) -> Generator[list[Change], None, None]:
        """In batches. With `retry`, rows that were refused count as changed."""
        # Held by the server, so the source is locked only while it is read, and no day must fit in memory here.
        with self.connection.cursor("changes", withhold=True, row_factory=class_row(Change)) as cursor:
            with self._reading():
                rows = self._rows(UNDATED_DAYS if day == UNDATED else Days(day, day + timedelta(days=1)))
                choices = {"workspaces": list(workspaces), "input": self.model.name, "delete": delete, "retry": retry}
                cursor.execute(sql.SQL(_CHANGES).format(rows=rows, day=day, first_day=FIRST_DAY, **choices))
            while batch := cursor.fetchmany(_ROWS_AT_ONCE):
                yield batch

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """On one core, and without queueing behind the team's own migrations."""
        with self.connection.transaction():
            self.connection.execute(
                "set transaction read only; set local lock_timeout = '2s'; set local jit = off;"
                " set local max_parallel_workers_per_gather = 0; set local cursor_tuple_fraction = 1"
            )
            yield

    def _rows(self, days: Days) -> sql.Composed:
        removals = self.connection.execute(
            "select workspace, removed_before, workspaces.workspace is null"
            " from tallymark_raw.removals left join tallymark_raw.workspaces using (workspace)"
        ).fetchall()
        if days == UNDATED_DAYS:
            in_range = sql.SQL("row_time is null or row_time < {} or row_time >= {}").format(FIRST_DAY, END_DAY)
        else:
            in_range = sql.SQL("row_time >= {} and row_time < {}").format(*days)
        has_workspace = "workspace" in self._types
        return sql.SQL(_ROWS).format(
            model=self._select,
            workspace=sql.SQL("coalesce(model.workspace::text, 'default')" if has_workspace else "'default'::text"),
            time=self._time(),
            fields=sql.SQL(", ").join(map(self._field, self._columns)),
            columns=sql.SQL(", ").join(sql.Identifier("in_range", field) for field in self._columns),
            names=" ".join(self._columns),
            key=self._key(),
            in_range=in_range,
            day=UNDATED if days == UNDATED_DAYS else sql.SQL("row_time::date"),
            **{name: [row[n] for row in removals] for n, name in enumerate(("removed", "removed_before", "is_gone"))},
        )

    def _field(self, field: str) -> sql.Composed:
        """An id is text, so that a record's key is spelled as its row's."""
        is_id = self.kind.time_field and field in self.kind.key_fields
        column = sql.Identifier("model", self._columns[field])
        return sql.SQL("{}::text as {}" if is_id else "{} as {}").format(column, sql.Identifier(field))

    def _key(self) -> sql.Composed:
        fields = [field for field in self.kind.key_fields if field in self._columns]
        if self.kind.time_field:
            return sql.SQL("coalesce({}, '')").format(sql.Identifier("in_range", fields[0]))
        pairs = (sql.SQL("{}, {}").format(field, sql.Identifier("in_range", field)) for field in fields)
        return sql.SQL("jsonb_strip_nulls(jsonb_build_object({}))::text").format(sql.SQL(", ").join(pairs))

    def _time(self) -> sql.Composable:
        """A column of times stays bare, so that its index can be used."""
        if not self.kind.time_field:
            return sql.SQL("null::timestamptz")
        name = self._columns[self.kind.time_field]
        if self._types[name].startswith("timestamp") or self._types[name] == "date":
            expression = "{0}"
        elif self._types[name] in _NUMBERS:
            expression = (
                "to_timestamp(case when {0} between 0 and 1e11 then {0} when {0} between 0 and 1e14 then {0} / 1e3 end)"
            )
        elif self.connection.info.server_version >= 160_000:
            expression = "case when pg_input_is_valid({0}::text, 'timestamptz') then {0}::timestamptz end"
        else:
            expression = "{0}::timestamptz"
        return sql.SQL(expression).format(sql.Identifier("model", name))

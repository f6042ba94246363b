"""Finding the days in which an input differs from what was last read, and reading them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from typing import Any

import psycopg

from tallymark.errors import InvalidError, TallymarkError
from tallymark.sources.sync import ledger
from tallymark.sources.sync.applying import Batch
from tallymark.sources.sync.source import END_DAY, FIRST_DAY, UNDATED, UNDATED_DAYS, Days, Input, Source, WorkspaceDay
from tallymark.storage.live import Build
from tallymark.storage.store.connect import Connection, first_line
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.writer import check_workspace, writing

_EMPTY = "the source is empty; its records stay until `tallymark sync --delete`"
_CHECKSUMS = "select workspace, day, sum(digest), count(*) from digested group by workspace, day"

# The most rows that one statement adds up or reads, unless a day has more.
_ROWS_IN_A_SLICE = 100_000
# Days this near are read together, since without an index on the time each reading scans the whole table.
_NEAR = timedelta(days=7)


def inputs_of(build: Build) -> list[Input]:
    inputs = []
    for name, model in sorted(build.of_kind("input").items()):
        keeps = model.meta.get("source_keeps")
        keeps = None if keeps is None else " ".join(str(keeps).lower().split())
        inputs.append(Input(name, str(model.meta["tallymark_input"]), model.sql.strip(), keeps))
    return inputs


def recent_days() -> list[Days]:
    """Yesterday and later, in UTC, and the rows without a time."""
    return [Days(datetime.now(UTC).date() - timedelta(days=1), END_DAY), UNDATED_DAYS]


def older_days(connection: Connection, name: str) -> list[Days]:
    """All before the recent days, in slices, newest first."""
    slices, end, rows = [], recent_days()[0].first, 0
    sizes = "select day, sum(keys) from tallymark_raw.input_days where input = %s group by day order by day desc"
    for day, size in connection.execute(sizes, [name]):
        if UNDATED < day < end and (rows := rows + size) >= _ROWS_IN_A_SLICE:
            slices.append(Days(day, end))
            end, rows = day, 0
    return [*slices, Days(FIRST_DAY, end)]


class Backlog:
    """The days of one input that are to be read, each with its workspaces."""

    def __init__(self) -> None:
        self.stored = 0
        # Whether a missing row waits to be judged, and the workspaces in which missing rows came back.
        self.has_loss = False
        self.returned: set[str] = set()
        self.bad_workspaces: set[str] = set()
        self._days: dict[date, set[str]] = defaultdict(set)
        self._retried_days: set[date] = set()
        self._rows: dict[date, int] = {}

    def __bool__(self) -> bool:
        return bool(self._days)

    def has_recent_days(self) -> bool:
        first = recent_days()[0].first
        return any(day == UNDATED or day >= first for day in self._days)

    def compare(self, source: Source, days: Days) -> None:
        """A day that other SQL read last differs in any case."""
        found, rows, model_hash = {}, Counter[date](), source.model.sql_hash
        for workspace, day, checksum, count in source.query(_CHECKSUMS, days):
            found[workspace, day] = [checksum, model_hash]
            rows[day] += count
        self._rows.update(rows)
        last_read = source.connection.execute(
            "select workspace, day, checksum, model_hash from tallymark_raw.input_days"
            " where input = %s and day >= %s and day < %s and keys > 0",
            [source.model.name, *days],
        )
        known = {(workspace, day): sums for workspace, day, *sums in last_read}
        self.add(each for each in found.keys() | known.keys() if found.get(each) != known.get(each))

    def add(self, days: Iterable[WorkspaceDay], *, retry: bool = False) -> None:
        """With `retry`, their refused rows are tried again though they have not changed."""
        for workspace, day in days:
            try:
                check_workspace(workspace)
            except InvalidError:
                self.bad_workspaces.add(workspace)
                continue
            self._days[day].add(workspace)
            if retry:
                self._retried_days.add(day)

    def read_next(self, source: Source) -> None:
        days, connection = self._next_days(), source.connection
        asked = [(workspace, day) for day in days for workspace in self._days.pop(day)]
        changes = source.changes(asked, retry=not self._retried_days.isdisjoint(days))
        self._retried_days.difference_update(days)
        reading = ledger.reading_whole(connection, source.model, asked)
        with holding(connection, Lock.SYNC), reading as edited, closing(changes):
            for of_day in changes:
                workspace, day = of_day[0][:2]
                with writing(connection, workspace) as writer:
                    batch = Batch(writer, source, day, is_edited=(workspace, day) in edited)
                    batch.apply(of_day)
                self.stored += len(batch.accepted)
                self.has_loss |= batch.has_loss and bool(source.model.keeps)
                if batch.has_return:
                    self.returned.add(workspace)
                self.add((workspace, other) for other in batch.days_to_read)

    def _next_days(self) -> list[date]:
        """The newest, so that today does not wait for history. Undated rows, which are few, go before them."""
        if UNDATED in self._days:
            return [UNDATED]
        newest, *older = sorted(self._days, reverse=True)
        days, rows = [newest], self._size(newest)
        for day in () if self.has_recent_days() else older:
            if days[-1] - day > _NEAR or (rows := rows + self._size(day)) > _ROWS_IN_A_SLICE:
                break
            days.append(day)
        return days

    def _size(self, day: date) -> int:
        return max(self._rows.get(day, 0), len(self._days[day]))


def remark_on(source: Source) -> str | None:
    """What is amiss with an input that could be read."""
    return _EMPTY if source.is_empty() and ledger.kept_days(source.connection, source.model.name) else None


def explain(connection: Connection, error: TallymarkError | psycopg.Error) -> str:
    """Why an input could not be read, for all of its workspaces to see. Raises an error that is not the input's."""
    if connection.closed or isinstance(error, psycopg.errors.QueryCanceled):
        raise error
    if isinstance(error, TallymarkError):
        return first_line(error)
    if isinstance(error, psycopg.errors.LockNotAvailable):
        return "its table is locked"
    # Its message may quote a value, from any workspace's row.
    return f"its query failed with {type(error).__name__}; `tallymark sync` shows the cause"


def note_state(connection: Connection, model: Input, source: Source | None, problem: str | None, whole: bool) -> None:
    """`source` is given if its recent days were just read. `whole` says that all the others have been too."""
    state: dict[str, Any] = {"input": model.name, "kind": model.kind, "source_keeps": model.keeps, "problem": problem}
    if source:
        state |= {"read_at": datetime.now(UTC), "ignored_columns": source.ignored_columns}
    if whole:
        state["fully_read_at"] = datetime.now(UTC)
    connection.execute(
        f"insert into tallymark_raw.inputs ({', '.join(state)}) values ({', '.join(['%s'] * len(state))})"
        f" on conflict (input) do update set {', '.join(f'{name} = excluded.{name}' for name in list(state)[1:])}",
        list(state.values()),
    )

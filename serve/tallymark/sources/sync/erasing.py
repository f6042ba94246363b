"""Deleting the records of rows that have gone: those that were erased, and those that an operator names."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from tallymark.sources.sync import ledger
from tallymark.sources.sync.kinds import REMOVALS
from tallymark.sources.sync.source import ROWS_AT_ONCE, Source
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.writer import writing

# A reload is under way if more rows are missing than this, and more than one in so many.
_MOST_ERASED, _ONE_IN = 100, 10
# The `judge_at` of rows that went in a reload. They are judged only once it has brought the others back, and ended.
_HELD = datetime(9999, 1, 1, tzinfo=UTC)
_RELOAD_ENDS_AFTER = timedelta(minutes=10)

_OF_INPUT = "workspace = %(workspace)s and input = %(input)s"
_WITHIN_AGE = "(%(oldest)s::timestamptz is null or row_time > %(oldest)s) is true"


@dataclass(frozen=True)
class Selection:
    """Which of the records that stay without a row. A range of time leaves out the kinds that have none."""

    workspaces: Collection[str] = ()
    start: datetime | None = None
    end: datetime | None = None

    def has(self, workspace: str, time: datetime | None) -> bool:
        is_in_range = (self.start or time) <= time <= (self.end or time) if time else not (self.start or self.end)
        return is_in_range and (not self.workspaces or workspace in self.workspaces)


def delete_erased(source: Source, began: datetime, returned: Collection[str], invalid: Collection[str]) -> int:
    """Call after a whole pass that `began` then. Only that shows how many rows are missing, and that none just moved.

    In the workspaces `returned` it saw missing rows come back. The `invalid` ones hold rows that it could not read.
    """
    deleted = 0
    with holding(source.connection, Lock.SYNC):
        for workspace, is_reload in _workspaces_to_judge(source, returned):
            values = _values(source, workspace) | {"began": began, "held": _HELD, "pause": _RELOAD_ENDS_AFTER}
            update = f"update tallymark_raw.input_rows set judge_at = {{}} where {_OF_INPUT} and {{}}".format
            with writing(source.connection, workspace) as writer:
                writer.run(update("null", f"judge_at is not null and not {_WITHIN_AGE}"), **values)
                if is_reload:
                    writer.run(update("%(held)s", "judge_at < %(held)s"), **values)
                elif workspace in returned:
                    writer.run(update("now() + %(pause)s", "judge_at > now()"), **values)
                due = writer.run(
                    f"select key_hash, day from tallymark_raw.input_rows where {_OF_INPUT} and judge_at <= %(began)s",
                    **values,
                ).fetchall()
            misplaced = source.key_hashes_in(invalid) if due and invalid else ()
            deleted += _delete(source, workspace, [each for each in due if each[0] not in misplaced])
    return deleted


def count_erased(source: Source) -> dict[str, int]:
    """By workspace, the records that `delete_erased` would delete of the rows that are missing already."""
    count = (
        f"select count(*) from tallymark_raw.input_rows where {_OF_INPUT} and judge_at <= now()"
        f" and is_stored and {_WITHIN_AGE}"
    )
    return {
        workspace: _count(source, count, workspace)
        for workspace, is_reload in _workspaces_to_judge(source, ())
        if not is_reload
    }


def delete_kept(source: Source, selection: Selection) -> int:
    deleted = 0
    with holding(source.connection, Lock.SYNC):
        for workspace, day, _ in ledger.kept_days(source.connection, source.model.name):
            kept = source.connection.execute(
                f"select key_hash, row_time from tallymark_raw.input_rows where {_OF_INPUT} and day = %(day)s"
                " and is_missing and is_stored",
                _values(source, workspace) | {"day": day},
            )
            deleted += _delete(source, workspace, [(key, day) for key, time in kept if selection.has(workspace, time)])
    return deleted


def _workspaces_to_judge(source: Source, returned: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether its missing rows look like a reload."""
    if not source.model.keeps:
        return
    found = source.connection.execute(
        f"select workspace, count(*) filter (where {_WITHIN_AGE}), min(judge_at) < %(held)s"
        " from tallymark_raw.input_rows where input = %(input)s and judge_at is not null group by workspace",
        _values(source, "") | {"held": _HELD},
    ).fetchall()
    is_emptied = sum(missing for _, missing, _ in found) > 1 and source.is_empty()
    for workspace, missing, is_waiting in found:
        if is_waiting or workspace in returned:
            yield workspace, is_emptied or (missing > _MOST_ERASED and _has_fewer(source, workspace, _ONE_IN * missing))


def _has_fewer(source: Source, workspace: str, rows: int) -> bool:
    """Of rows that the table should have, whether they are there or missing."""
    count = (
        f"select count(*) from (select from tallymark_raw.input_rows where {_OF_INPUT} and {_WITHIN_AGE}"
        f" and (not is_missing or judge_at is not null) limit {rows}) as found"
    )
    return _count(source, count, workspace) < rows


def _count(source: Source, statement: str, workspace: str) -> int:
    [(count,)] = source.connection.execute(statement, _values(source, workspace), prepare=False)
    return int(count)


def _values(source: Source, workspace: str) -> dict[str, object]:
    return {"workspace": workspace, "input": source.model.name, "oldest": source.oldest_kept}


def _delete(source: Source, workspace: str, keys_and_days: Sequence[tuple[int, date]]) -> int:
    model, deleted = source.model, 0
    for first in range(0, len(keys_and_days), ROWS_AT_ONCE):
        batch = {(model.name, *each) for each in keys_and_days[first : first + ROWS_AT_ONCE]}
        with writing(source.connection, workspace) as writer:
            writer.is_input = True
            staying, keys = [], []
            for entry in ledger.take_entries(writer, model.kind, [key_hash for _, key_hash, _ in batch]):
                if (entry.input, entry.key_hash, entry.day) not in batch:
                    staying.append(entry)
                elif entry.is_stored:
                    keys.append(entry.key)
            if keys:
                REMOVALS[model.kind](writer, keys)
            ledger.put_entries(writer, staying)
        deleted += len(keys)
    return deleted

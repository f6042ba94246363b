"""Deleting the records of rows that have gone: those that were erased, and those that an operator names."""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import starmap
from typing import Any, NamedTuple

import msgspec

from tallymark.sources.sync import ledger
from tallymark.sources.sync.ledger import Entry, blank_record, is_outranked
from tallymark.sources.sync.source import ROWS_AT_ONCE, Source
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.changes import mark_all_time
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.links import withdraw_links
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.sessions import withdraw_sessions
from tallymark.storage.store.spend import delete_calls
from tallymark.storage.store.writer import Writer, writing

# A reload is under way if more rows are missing than this, and more than one in so many.
_MOST_ERASED, _ONE_IN = 100, 10
# The `judge_at` of rows that went in a reload. They are judged only once it has brought the others back, and ended.
_HELD = datetime(9999, 1, 1, tzinfo=UTC)
_RELOAD_ENDS_AFTER = timedelta(minutes=10)

_OF_INPUT = "and input = %(input)s"
_WITHIN_AGE = "(%(oldest)s::timestamptz is null or row_time > %(oldest)s) is true"
# Rows that are there, but could not be filed under their workspace and key.
_MISPLACED = """
    select hashtextextended(key, 0), has_key is true,
        case when row_time >= {first_day} and row_time < {end_day} then row_time::timestamptz end
    from digested where workspace = any({invalid}::text[]) or (workspace = {workspace} and has_key is not true)
"""


class Selection(NamedTuple):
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
    deleted, values = 0, _values(source)
    with holding(source.connection, Lock.SYNC):
        for workspace, is_reload in _workspaces_to_judge(source, returned):
            with writing(source.connection, workspace) as writer:
                judged = [("null", f"judge_at is not null and not {_WITHIN_AGE}")]
                if is_reload:
                    judged.append(("%(held)s", "judge_at < %(held)s"))
                elif workspace in returned:
                    judged.append(("now() + %(pause)s", "judge_at > now()"))
                for when, which in judged:
                    writer.update("input_rows", f"judge_at = {when}", f"{_OF_INPUT} and {which}", **values)
            deleted += _delete(source, workspace, _erased(source, workspace, began, invalid))
    return deleted


def count_erased(source: Source) -> dict[str, int]:
    """By workspace, the records that `delete_erased` would delete of the rows that are missing already."""
    judged = [workspace for workspace, is_reload in _workspaces_to_judge(source, ()) if not is_reload]
    return {each: sum(row.is_stored for row in _erased(source, each, source.now(), ())) for each in judged}


def delete_kept(source: Source, selection: Selection) -> int:
    deleted = 0
    with holding(source.connection, Lock.SYNC):
        for workspace, day, _ in ledger.kept_days(source.connection, source.model.name):
            kept = _entries(source, workspace, "day = %(day)s and is_missing and is_stored", day=day)
            deleted += _delete(source, workspace, [each for each in kept if selection.has(workspace, each.row_time)])
    return deleted


def _erased(source: Source, workspace: str, began: datetime, invalid: Collection[str]) -> list[Entry]:
    """A row that has lost its key may be any missing row of its time. If it has no time, it may be any at all."""
    due = _entries(source, workspace, f"judge_at <= %(began)s and {_WITHIN_AGE}", began=began)
    if not (due and (invalid or _entries(source, workspace, "refusal is not null and not is_stored limit 1"))):
        return due
    misplaced = list(source.query(_MISPLACED, invalid=list(invalid), workspace=workspace))
    keys = {key_hash for key_hash, has_key, _ in misplaced if has_key}
    times = {time for _, has_key, time in misplaced if not has_key}
    return [each for each in due if each.key_hash not in keys and times.isdisjoint((each.row_time, None))]


def _workspaces_to_judge(source: Source, returned: Collection[str]) -> Iterator[tuple[str, bool]]:
    """Each with whether its missing rows look like a reload."""
    if not source.model.keeps:
        return
    found = source.connection.execute(
        f"select workspace, count(*) filter (where {_WITHIN_AGE}), min(judge_at) < %(held)s"
        f" from tallymark_raw.input_rows where judge_at is not null {_OF_INPUT} group by workspace",
        _values(source),
    ).fetchall()
    is_emptied = sum(missing for _, missing, _ in found) > 1 and source.is_empty()
    for workspace, missing, is_waiting in found:
        if is_waiting or workspace in returned:
            # The rows that the table should have, whether they are there or missing.
            expected = f"{_WITHIN_AGE} and (not is_missing or judge_at is not null)"
            enough = f"{expected} offset {_ONE_IN * missing - 1} limit 1"
            yield workspace, is_emptied or (missing > _MOST_ERASED and not _entries(source, workspace, enough))


def _entries(source: Source, workspace: str, condition: str, **values: object) -> list[Entry]:
    reader, values = Writer(source.connection, workspace), _values(source) | values
    return list(starmap(Entry, reader.select("input_rows", ledger.COLUMNS, f"{_OF_INPUT} and {condition}", **values)))


def _values(source: Source) -> dict[str, Any]:
    return {"input": source.model.name, "oldest": source.oldest_kept, "held": _HELD, "pause": _RELOAD_ENDS_AFTER}


def _delete(source: Source, workspace: str, entries: Sequence[Entry]) -> int:
    model, deleted = source.model, 0
    for first in range(0, len(entries), ROWS_AT_ONCE):
        batch = {(each.input, each.key_hash, each.day) for each in entries[first : first + ROWS_AT_ONCE]}
        with writing(source.connection, workspace) as writer:
            writer.is_input = True
            staying, keys = [], []
            for entry in ledger.take_entries(writer, model.kind, [key_hash for _, key_hash, _ in batch]):
                if (entry.input, entry.key_hash, entry.day) not in batch:
                    staying.append(entry)
                elif entry.is_stored:
                    keys.append(entry.key)
            if keys:
                _remove(writer, model.kind, keys)
            ledger.put_entries(writer, staying)
        deleted += len(keys)
    return deleted


def _remove(writer: Writer, kind: str, keys: list[str]) -> None:
    match kind:
        case "sessions":
            withdraw_sessions(writer, keys)
        case "model-calls":
            delete_calls(writer, keys)
        case "model-roles":
            writer.delete("model_roles", "role", [msgspec.json.decode(key)["role"] for key in keys])
        case "rule-links":
            withdraw_links(writer, [blank_record(kind, key).key for key in keys])
        case "prices":
            writer.delete("prices", "entry_key", [key_of(*blank_record(kind, key).key) for key in keys])
            mark_all_time(writer, "prices")
        case _:
            # A record with nothing but its key withdraws the one before.
            blanks = [blank_record(kind, key) for key in keys if not is_outranked(writer, kind, key)]
            store_and_correct(writer, kind, blanks)
            if kind == "releases":
                writer.delete("releases", "release", [str(release.key) for release in blanks])

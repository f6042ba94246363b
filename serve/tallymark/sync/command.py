"""`tallymark sync`: make every workspace agree with every input, now."""

import sys
from collections.abc import Sequence

import psycopg

from tallymark.errors import TallymarkError
from tallymark.store.connect import Connection, first_line
from tallymark.sync import ledger
from tallymark.sync.reading import EMPTY, Backlog, explain, is_suddenly_empty, note_state, older_days, recent_days
from tallymark.sync.source import Input, Source


def sync_all(connection: Connection, inputs: Sequence[Input], *, delete: bool = False) -> bool:
    """Prints what it did. False if an input could not be read; the others are read all the same."""
    ledger.keep_only(connection, inputs)
    is_read = True
    for model in inputs:
        try:
            _sync(connection, model, delete)
        except (TallymarkError, psycopg.Error) as error:
            note_state(connection, model, None, explain(connection, error), is_whole=False)
            print(f"error: {model.name}: {first_line(error)}", file=sys.stderr)
            is_read = False
    return is_read


def _sync(connection: Connection, model: Input, delete: bool) -> None:
    source, backlog = Source(connection, model), Backlog(delete=delete)
    if not delete and is_suddenly_empty(source):
        note_state(connection, model, source, EMPTY, is_whole=False)
        print(f"{model.name}: {EMPTY}", file=sys.stderr)
        return
    for days in (*recent_days(), *older_days(connection, model.name)):
        backlog.compare(source, days)
    backlog.add(ledger.refused_days(connection, model.name), retry=True)
    if delete:
        backlog.add(ledger.purged_days(connection, model.name))
    while backlog:
        backlog.read_next(source)
    note_state(connection, model, source, None, is_whole=True)
    _report(source, backlog, ledger.refusals(connection, model.name))


def _report(source: Source, backlog: Backlog, refusals: list[tuple[str, str, str]]) -> None:
    name, counts = source.model.name, backlog.counts
    print(f"{name}: {counts['stored']:,} stored, {counts['deleted']:,} deleted, {len(refusals):,} refused")
    if counts["kept"]:
        print(f"{name}: {counts['kept']:,} kept that are older than the source's oldest row; --delete deletes them")
    if source.ignored_columns:
        print(f"{name}: not a field of {source.model.kind}, and not read: {', '.join(source.ignored_columns)}")
    for workspace in sorted(backlog.bad_workspaces):
        print(f"{name}: refused every row of {workspace[:300]!r}, which is no valid workspace name", file=sys.stderr)
    for workspace, key, reason in refusals:
        print(f"{name}: refused {key[:300]!r} in {workspace!r}: {reason}", file=sys.stderr)

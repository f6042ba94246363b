"""`tallymark sync`: make every workspace agree with every input, now."""

import sys
from collections.abc import Sequence

import psycopg

from tallymark.errors import TallymarkError
from tallymark.sources.sync import ledger
from tallymark.sources.sync.erasing import Selection, delete_erased, delete_kept
from tallymark.sources.sync.reading import Backlog, explain, note_state, older_days, recent_days, remark_on
from tallymark.sources.sync.source import WITHOUT_A_ROW, Input, Source
from tallymark.storage.store.connect import Connection, first_line


def sync_all(connection: Connection, inputs: Sequence[Input], delete: Selection | None = None) -> bool:
    """Prints what it did. False if an input could not be read; the others are read all the same."""
    is_read = True
    for model in inputs:
        try:
            _sync(Source(connection, model), delete)
        except (TallymarkError, psycopg.Error) as error:
            note_state(connection, model, None, explain(connection, error), whole=False)
            print(f"error: {model.name}: {first_line(error)}", file=sys.stderr)
            is_read = False
    return is_read


def list_kept(connection: Connection, model: Input, selection: Selection) -> None:
    """Prints what `sync --delete` would delete, and changes nothing."""
    count = 0
    for workspace, key, time in Source(connection, model).query(WITHOUT_A_ROW):
        if selection.has(workspace, time):
            count += 1
            print(f"{model.name}: {key[:300]!r} in {workspace!r}" + (f", of {time.isoformat()}" if time else ""))
    print(f"{model.name}: {count:,} would be deleted")


def _sync(source: Source, delete: Selection | None) -> None:
    connection, model, name, backlog = source.connection, source.model, source.model.name, Backlog()
    backlog.add((refusal[:2] for refusal in ledger.refusals(connection, name)), retry=True)
    # A row that the first pass finds missing is judged after a second.
    for _ in range(2):
        began, backlog.has_loss = source.now(), False
        for days in (*recent_days(), *older_days(connection, name)):
            backlog.compare(source, days)
        while backlog:
            backlog.read_next(source)
        if not backlog.has_loss:
            break
    deleted = delete_erased(source, began, backlog.returned, backlog.bad_workspaces)
    deleted += delete_kept(source, delete) if delete else 0
    note_state(connection, model, source, remark_on(source), whole=True)

    refusals = ledger.refusals(connection, name)
    print(f"{name}: {backlog.stored:,} stored, {deleted:,} deleted, {len(refusals):,} refused")
    if kept := sum(count for *_, count in ledger.kept_days(connection, name)):
        print(f"{name}: {kept:,} kept without a row; --delete deletes them")
        if not model.keeps:
            print(f"{name}: to have an erased row's record deleted, set source_keeps in the input's meta")
    if source.ignored_columns:
        print(f"{name}: not a field of {model.kind}, and not read: {', '.join(source.ignored_columns)}")
    for workspace in sorted(backlog.bad_workspaces):
        print(f"{name}: refused every row of {workspace[:300]!r}, which is no valid workspace name", file=sys.stderr)
    for workspace, _, key, reason in refusals:
        print(f"{name}: refused {key[:300]!r} in {workspace!r}: {reason}", file=sys.stderr)

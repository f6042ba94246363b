"""What syncing the edited inputs would do to the records. It reads their tables, and writes nothing."""

from collections.abc import Collection, Iterator, Sequence

import psycopg

from tallymark.errors import TallymarkError
from tallymark.sources.sync.erasing import count_erased
from tallymark.sources.sync.reading import explain
from tallymark.sources.sync.source import Input, Source
from tallymark.storage.store.connect import Connection
from tallymark.text_tables import Table

_COLUMNS = ("Workspace", "Adds", "Changes", "Deletes", "Leaves without a row")


def input_edits(
    connection: Connection, live: Sequence[Input], edited: Sequence[Input], workspaces: Collection[str]
) -> Iterator[Table]:
    """With no `workspaces`, of all."""
    before = {each.name: each for each in live}
    removed = {each.name: each for each in live if all(each.name != other.name for other in edited)}
    for model in edited:
        if (was := before.get(model.name)) == model:
            continue
        notes = [] if was else ["It is new."]
        same = (each for each in removed.values() if (each.kind, each.sql) == (model.kind, model.sql))
        if not was and (was := next(same, None)):
            notes = [f"It was named {removed.pop(was.name).name}."]
        if was and was.keeps != model.keeps:
            notes.append(f"source_keeps was {was.keeps or 'not set'}, and is {model.keeps or 'not set'}.")
        try:
            rows = _counts(Source(connection, model._replace(name=(was or model).name)), workspaces)
        except (TallymarkError, psycopg.Error) as error:
            rows, notes = [], [*notes, f"It cannot be read: {explain(connection, error)}"]
        else:
            notes += [] if rows else ["No record changes."]
        if any(row[-1] != "0" for row in rows):
            notes.append("Records without a row stay, and count, until `tallymark sync --delete`.")
        yield Table(f"Input {model.name}", _COLUMNS, rows, notes)
    for name in removed:
        yield Table(f"Input {name}", notes=["It is removed. Its records stay."])


def _counts(source: Source, workspaces: Collection[str]) -> list[list[str]]:
    differences, erased = source.differences(), count_erased(source)
    rows = []
    for name in sorted(differences.keys() | erased.keys()):
        added, changed, lost = differences.get(name, (0, 0, 0))
        if any(counts := (added, changed, erased.get(name, 0), lost)) and (not workspaces or name in workspaces):
            rows.append([name, *(f"{count:,}" for count in counts)])
    return rows

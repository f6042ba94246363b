"""Finding the records that would take the place of a different one, or count twice."""

from collections.abc import Sequence
from typing import cast

from tallymark.storage.records import Record
from tallymark.storage.records.identity import IDENTIFYING, difference, identity
from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store.repeats import find_repeats
from tallymark.storage.store.writer import Writer


def find_collisions(writer: Writer, kind: str, records: Sequence[Record]) -> dict[str, list[int]]:
    """Their positions from 1, by cause: `id`, or one of a repeated call."""
    id_column, time, *others = IDENTIFYING[kind]
    ids = [str(record.key) for record in records]
    rows = writer.run(
        f"select {', '.join([id_column, time, *others])} from tallymark_raw.{kind.replace('-', '_')}"
        f" where workspace = %(workspace)s and {id_column} = any(%(ids)b)",
        ids=ids,
    )
    stored = {row[0]: {"time": row[1].timestamp(), **dict(zip(others, row[2:], strict=True))} for row in rows}
    taken = [
        position
        for position, (its_id, record) in enumerate(zip(ids, records, strict=True), 1)
        if its_id in stored and difference(identity(record), stored[its_id])
    ]
    are_calls = kind == "model-calls" and records
    return {"id": taken} | (find_repeats(writer, cast(Sequence[ModelCall], records)) if are_calls else {})

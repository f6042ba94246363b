"""Finding the records that would take the place of a different one."""

from collections.abc import Sequence

from tallymark.records import Record
from tallymark.records.identity import IDENTIFYING, difference, identity
from tallymark.store.writer import Writer


def find_collisions(writer: Writer, kind: str, records: Sequence[Record]) -> list[int]:
    """Their positions, from 1."""
    id_column, time, *others = IDENTIFYING[kind]
    ids = [str(record.key) for record in records]
    rows = writer.run(
        f"select {', '.join([id_column, time, *others])} from tallymark_raw.{kind.replace('-', '_')}"
        f" where workspace = %(workspace)s and {id_column} = any(%(ids)b)",
        ids=ids,
    )
    stored = {row[0]: {"time": row[1].timestamp(), **dict(zip(others, row[2:], strict=True))} for row in rows}
    return [
        position
        for position, (its_id, record) in enumerate(zip(ids, records, strict=True), 1)
        if its_id in stored and difference(stored[its_id], identity(record))
    ]

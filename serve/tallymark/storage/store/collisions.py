"""Finding the records that would take the place of a different one, or count twice."""

import re
from collections.abc import Sequence
from typing import cast

from tallymark.storage.records import Record
from tallymark.storage.records.identity import IDENTIFYING, difference, identity
from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store.repeats import find_repeats, is_a_stretch
from tallymark.storage.store.writer import Writer

# An id that an import made from a row's values. It begins with the row's time.
_MADE_ID = re.compile(r"^[0-9]+-[0-9a-f]{16}-[0-9]+$")


def find_collisions(writer: Writer, kind: str, records: Sequence[Record]) -> dict[str, list[int]]:
    """Their positions from 1, by cause: `id`, `file`, or one of a repeated call."""
    id_column, time, *others = IDENTIFYING[kind]
    table, ids = kind.replace("-", "_"), [str(record.key) for record in records]
    rows = writer.select(table, ", ".join(IDENTIFYING[kind]), f"and {id_column} = any(%(ids)b)", ids=ids)
    stored = {row[0]: {"time": row[1].timestamp(), **dict(zip(others, row[2:], strict=True))} for row in rows}
    known = [(n, each) for n, each in enumerate(records, 1) if each.key in stored]
    found = {"id": [n for n, each in known if difference(identity(each), stored[each.key])]}

    # Two exports of one log agree on the time that both cover. If each file has rows there that the other lacks, the
    # rows that both have may be equal by chance, unless they make a stretch of several times.
    made = {str(each.key): getattr(each, time) for each in (records if known else ()) if _has_made_id(each)}
    shared = [made[its_id] for its_id in made.keys() & stored.keys()]
    if 0 < len(shared) < len(made) and not (len(set(shared)) >= 3 and is_a_stretch(shared, made.values())):
        first, last = (int(end(made.values()).timestamp()) for end in (min, max))
        lacking = f"and {id_column} between '{first}-' and '{last}.' and {id_column} ~ %(made)s"
        if writer.has(table, f"{lacking} and {id_column} <> all(%(ids)b)", made=_MADE_ID.pattern, ids=ids):
            found["file"] = [n for n, each in known if each.key in made]
    are_calls = kind == "model-calls" and records
    return found | (find_repeats(writer, cast(Sequence[ModelCall], records), stored) if are_calls else {})


def _has_made_id(record: Record) -> bool:
    """A provider's sum has such an id too, but is meant to be replaced."""
    return bool(_MADE_ID.match(str(record.key))) and not getattr(record, "covers_until", None)

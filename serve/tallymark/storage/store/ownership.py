"""A record that is written another way is no longer an input's, so the input can neither delete it nor put it back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from tallymark.storage.records import KINDS, Record
from tallymark.storage.records.spend import folded, named_tier
from tallymark.storage.store.writer import Writer

# An input knows a session or a call by its id, and any other record by a JSON object of its key's fields.
TIME_FIELDS = {"sessions": "started_at", "model-calls": "called_at"}

OF_KEYS = "and key_hash = any(%(hashes)b::bigint[]) and kind = %(kind)s"


def take_from_inputs(writer: Writer, kind: str, records: Sequence[Record]) -> None:
    if writer.is_input or not writer.has("input_days", "and kind = %(kind)s", kind=kind):
        return
    if kind in TIME_FIELDS:
        take_keys(writer, kind, hashes_of_ids(writer, (str(record.key) for record in records)))
    else:
        take_keys(writer, kind, _hashes_of_keys(writer, kind, records))


def take_keys(writer: Writer, kind: str, key_hashes: list[int]) -> None:
    keys = {"hashes": key_hashes, "kind": kind}
    kept = f"{OF_KEYS} and is_stored and is_missing group by input, day"
    for name, day, count in writer.select("input_rows", "input, day, count(*)", kept, **keys):
        of_day = "and input = %(input)s and day = %(day)s"
        writer.update("input_days", f"kept_keys = kept_keys - {count}", of_day, input=name, day=day)
    writer.update("input_rows", "is_stored = false, is_replaced = true", OF_KEYS, **keys)


def hashes_of_ids(writer: Writer, ids: Iterable[str]) -> list[int]:
    found = writer.run("select hashtextextended(id, 0) from unnest(%(ids)b::text[]) as id", ids=list(ids))
    return [key_hash for (key_hash,) in found]


def keys_of_inputs(writer: Writer, kind: str, session_ids: Iterable[str]) -> list[tuple[int, dict[str, Any]]]:
    """Each with its hash, for a kind without a time. A kind that names no session has the session ''."""
    of_sessions = """
        and day = '1970-01-01'
        and input in (select input from tallymark_raw.input_days where workspace = %(workspace)s and kind = %(kind)s)
        and case when kind = %(kind)s and key <> '' then coalesce(key::jsonb ->> 'session_id', '') end = any(%(ids)b)
    """
    return writer.select("input_rows", "key_hash, key::jsonb", of_sessions, kind=kind, ids=list(session_ids)).fetchall()


def _hashes_of_keys(writer: Writer, kind: str, records: Sequence[Record]) -> list[int]:
    sent = [msgspec.to_builtins(record, enc_hook=str) for record in records]
    found = keys_of_inputs(writer, kind, {fields.get("session_id", "") for fields in sent})
    if kind == "settings":  # Its key names the fields that the input sets.
        return [key_hash for key_hash, key in found if any(key.keys() & fields.keys() for fields in sent)]
    written = {_spelled(kind, fields) for fields in sent}
    return [key_hash for key_hash, key in found if _spelled(kind, key) in written]


def _spelled(kind: str, fields: Mapping[str, Any]) -> tuple[str | None, ...]:
    """One way, however a table spells it."""
    key = ["" if fields.get(name) is None else str(fields[name]) for name in KINDS[kind].KEY]
    return (folded(key[0]), key[1], named_tier(key[2])) if kind == "prices" else tuple(key)

"""What no input may delete or put back: records that were written another way, deleted or pruned."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

import msgspec

from tallymark.storage.records import KINDS, Record
from tallymark.storage.records.spend import folded, named_tier
from tallymark.storage.store.writer import Writer

# An input knows a session or a call by its id, and any other record by a JSON object of its key's fields.
TIME_FIELDS = {"sessions": "started_at", "model-calls": "called_at"}
SESSION_REVIEWS = ("overrides", "audits")

LEDGER_TABLES = ("input_rows", "input_days")
# Leaves only the hashes of a row of `input_rows`. The source's row is then not stored again until it changes.
FORGOTTEN = (
    "key = '', row_time = null, refusal = null, judge_at = null, is_stored = false, is_replaced = true,"
    " is_missing = true"
)
OF_KEYS = "and key_hash = any(%(hashes)b::bigint[]) and kind = %(kind)s"


def take_from_inputs(writer: Writer, kind: str, records: Sequence[Record]) -> None:
    if writer.is_input or not writer.has("input_days", "and kind = %(kind)s", kind=kind):
        return
    _take_keys(writer, kind, _hashes_of_keys(writer, kind, records))


def note_deleted_session(writer: Writer, session_id: str) -> None:
    """Only a hash of its id is kept."""
    hashes = _hashes_of_ids(writer, [session_id])
    writer.insert_missing("deleted_sessions", "key_hash", [hashes])
    _erase_keys(writer, "sessions", hashes)
    note_deleted_reviews(writer, [session_id])


def note_deleted_reviews(writer: Writer, session_ids: Sequence[str]) -> None:
    for kind in SESSION_REVIEWS:
        _erase_keys(writer, kind, [key_hash for key_hash, _ in _keys_of_inputs(writer, kind, session_ids)])


def note_removal(writer: Writer, before: date = date.max) -> None:
    """Everything before a UTC day is going. What has yet to happen is not, whatever the day."""
    writer.run(
        "insert into tallymark_raw.removals as noted values (%(workspace)s, least(%(before)s::timestamptz, now()))"
        " on conflict (workspace) do update"
        " set removed_before = greatest(noted.removed_before, excluded.removed_before)",
        before=before,
    )
    for table in LEDGER_TABLES:
        writer.clear(table, "and day > '1970-01-01' and day < %(before)s", before=before)


def note_deleted_workspace(writer: Writer) -> None:
    """A row without a time cannot be told from a newer one but by its hashes, so those are kept."""
    # Without an input, nothing could bring the workspace back, and so not even its name need be kept.
    if writer.run("select from tallymark_raw.inputs").rowcount or any(map(writer.has, LEDGER_TABLES)):
        note_removal(writer)
        writer.update("input_rows", FORGOTTEN)
        writer.update("input_days", "keys = 0, kept_keys = 0, checksum = 0")


def _erase_keys(writer: Writer, kind: str, key_hashes: list[int]) -> None:
    _take_keys(writer, kind, key_hashes)
    writer.update("input_rows", "key = '', refusal = null", OF_KEYS, hashes=key_hashes, kind=kind)


def _take_keys(writer: Writer, kind: str, key_hashes: list[int]) -> None:
    keys = {"hashes": key_hashes, "kind": kind}
    kept = f"{OF_KEYS} and is_stored and is_missing group by input, day"
    for name, day, count in writer.select("input_rows", "input, day, count(*)", kept, **keys):
        of_day = "and input = %(input)s and day = %(day)s"
        writer.update("input_days", f"kept_keys = kept_keys - {count}", of_day, input=name, day=day)
    writer.update("input_rows", "is_stored = false, is_replaced = true", OF_KEYS, **keys)


def _hashes_of_ids(writer: Writer, ids: Iterable[str]) -> list[int]:
    found = writer.run("select hashtextextended(id, 0) from unnest(%(ids)b::text[]) as id", ids=list(ids))
    return [key_hash for (key_hash,) in found]


def _keys_of_inputs(writer: Writer, kind: str, session_ids: Iterable[str]) -> list[tuple[int, dict[str, Any]]]:
    """Each with its hash, for a kind without a time. A kind that names no session has the session ''."""
    of_sessions = """
        and day = '1970-01-01'
        and input in (select input from tallymark_raw.input_days where workspace = %(workspace)s and kind = %(kind)s)
        and case when kind = %(kind)s and key <> '' then coalesce(key::jsonb ->> 'session_id', '') end = any(%(ids)b)
    """
    return writer.select("input_rows", "key_hash, key::jsonb", of_sessions, kind=kind, ids=list(session_ids)).fetchall()


def _hashes_of_keys(writer: Writer, kind: str, records: Sequence[Record]) -> list[int]:
    if kind in TIME_FIELDS:
        return _hashes_of_ids(writer, (str(record.key) for record in records))
    sent = [msgspec.to_builtins(record, enc_hook=str) for record in records]
    found = _keys_of_inputs(writer, kind, {fields.get("session_id", "") for fields in sent})
    if kind == "settings":  # Its key names the fields that the input sets.
        return [key_hash for key_hash, key in found if any(key.keys() & fields.keys() for fields in sent)]
    written = {_spelled(kind, fields) for fields in sent}
    return [key_hash for key_hash, key in found if _spelled(kind, key) in written]


def _spelled(kind: str, fields: Mapping[str, Any]) -> tuple[str | None, ...]:
    """One way, however a table spells it."""
    key = ["" if fields.get(name) is None else str(fields[name]) for name in KINDS[kind].KEY]
    return (folded(key[0]), key[1], named_tier(key[2])) if kind == "prices" else tuple(key)

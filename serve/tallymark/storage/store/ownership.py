"""A record that is written another way is no longer an input's, so the input can neither delete it nor put it back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from tallymark.storage.records import Record
from tallymark.storage.records.spend import folded, named_tier
from tallymark.storage.store.writer import Writer

_RULE = ("procedure_id", "rule_id")
# An input knows a session or a call by its id, and any other record by a JSON object of these fields.
KEY_FIELDS = {
    "sessions": ("session_id",),
    "model-calls": ("call_id",),
    "releases": ("release",),
    "rule-links": _RULE,
    "patterns": _RULE,
    "verdicts": (*_RULE, "failure_mode"),
    "overrides": ("session_id", *_RULE),
    "audits": ("session_id", "procedure_id"),
    "prices": ("model", "effective_from", "service_tier"),
    "model-roles": ("role",),
    "settings": (),
}
TIME_FIELDS = {"sessions": "started_at", "model-calls": "called_at"}

_OF_KEYS = "workspace = %(workspace)s and key_hash = any(%(hashes)s::bigint[]) and kind = %(kind)s"


def take_from_inputs(writer: Writer, kind: str, records: Sequence[Record]) -> None:
    has_input = "select from tallymark_raw.input_days where workspace = %(workspace)s and kind = %(kind)s limit 1"
    if writer.is_input or not writer.run(has_input, kind=kind).rowcount:
        return
    if kind in TIME_FIELDS:
        take_keys(writer, kind, hashes_of_ids(writer, (str(record.key) for record in records)))
    else:
        take_keys(writer, kind, _hashes_of_keys(writer, kind, records))


def take_keys(writer: Writer, kind: str, key_hashes: list[int]) -> None:
    kept = writer.run(
        f"select input, day, count(*) from tallymark_raw.input_rows where {_OF_KEYS} and is_stored and is_missing"
        " group by input, day",
        hashes=key_hashes,
        kind=kind,
    )
    for name, day, count in kept.fetchall():
        writer.run(
            "update tallymark_raw.input_days set kept_keys = kept_keys - %(count)s"
            " where workspace = %(workspace)s and input = %(input)s and day = %(day)s",
            input=name,
            day=day,
            count=count,
        )
    writer.run(
        f"update tallymark_raw.input_rows set is_stored = false, is_replaced = true where {_OF_KEYS}",
        hashes=key_hashes,
        kind=kind,
    )


def hashes_of_ids(writer: Writer, ids: Iterable[str]) -> list[int]:
    found = writer.run("select hashtextextended(id, 0) from unnest(%(ids)b::text[]) as id", ids=list(ids))
    return [key_hash for (key_hash,) in found]


def keys_of_inputs(writer: Writer, kind: str, session_ids: Iterable[str]) -> list[tuple[int, dict[str, Any]]]:
    """Each with its hash, for a kind without a time. A kind that names no session has the session ''."""
    return writer.run(
        """
        select key_hash, key::jsonb from tallymark_raw.input_rows
        where workspace = %(workspace)s and day = '1970-01-01'
            and input in (
                select input from tallymark_raw.input_days where workspace = %(workspace)s and kind = %(kind)s
            )
            and case when kind = %(kind)s and key <> '' then coalesce(key::jsonb ->> 'session_id', '') end
                = any(%(ids)b::text[])
        """,
        kind=kind,
        ids=list(session_ids),
    ).fetchall()


def _hashes_of_keys(writer: Writer, kind: str, records: Sequence[Record]) -> list[int]:
    sent = [msgspec.to_builtins(record, enc_hook=str) for record in records]
    found = keys_of_inputs(writer, kind, {fields.get("session_id", "") for fields in sent})
    if kind == "settings":  # Its key names the fields that the input sets.
        return [key_hash for key_hash, key in found if any(key.keys() & fields.keys() for fields in sent)]
    written = {_spelled(kind, fields) for fields in sent}
    return [key_hash for key_hash, key in found if _spelled(kind, key) in written]


def _spelled(kind: str, fields: Mapping[str, Any]) -> tuple[str | None, ...]:
    """One way, however a table spells it."""
    key = ["" if fields.get(name) is None else str(fields[name]) for name in KEY_FIELDS[kind]]
    return (folded(key[0]), key[1], named_tier(key[2])) if kind == "prices" else tuple(key)

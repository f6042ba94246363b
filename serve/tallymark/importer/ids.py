"""Ids for records that have none, made from their values and not from how the file spells them."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from tallymark.importer.scratch import scratch_table
from tallymark.records import Record
from tallymark.records.fields import Key
from tallymark.records.sessions import Session, canonical_config
from tallymark.records.spend import ModelCall

# Stands in while a record is validated. It is a noncharacter, which no real id is.
NO_ID = "\uffff"

_SEEN = "select json_group_object(stem, times) from seen where stem in (select value from json_each(?))"
_REMEMBER = "replace into seen select key, value from json_each(?)"


def with_ids(id_field: str, batches: Iterable[list[Record]]) -> Iterator[list[Record]]:
    """The nth repeat of a row gets the same id in every file that holds it, and one of its own within a file."""
    with scratch_table("seen (stem text primary key, times integer) without rowid") as database:
        for batch in batches:
            if unnamed := [record for record in batch if getattr(record, id_field) == NO_ID]:
                stems = [_stem(record) for record in unnamed]
                [(seen,)] = database.execute(_SEEN, [msgspec.json.encode(stems).decode()])
                times = msgspec.json.decode(seen)
                for record, stem in zip(unnamed, stems, strict=True):
                    times[stem] = times.get(stem, 0) + 1
                    setattr(record, id_field, Key(f"{stem}-{times[stem]}"))
                database.execute(_REMEMBER, [msgspec.json.encode(times).decode()])
            yield batch


def _stem(record: Record) -> str:
    facts: tuple[Any, ...]
    if isinstance(record, ModelCall):
        # A score may be added later, and a spreadsheet drops a float's last digits.
        moment, facts = record.called_at.timestamp(), (
            record.model or "unknown", record.purpose or "other", str(record.session_id or ""), record.input_hash or "",
            record.input_tokens, record.output_tokens, record.cache_read_tokens or 0, record.cache_write_tokens or 0,
            round(float(record.cost_usd or 0), 9), round(record.latency_ms or 0.0, 3), bool(record.is_shadow),
        )  # fmt: skip
    else:
        assert isinstance(record, Session)
        moment, facts = record.started_at.timestamp(), (
            record.agent or "", str(record.release or ""), record.channel or "", record.test or "",
            canonical_config(bytes(record.config)), record.config_hash or "", record.checks or [],
        )  # fmt: skip
    # The time leads, so that the rows of a log land side by side in an index.
    return f"{int(moment)}-{hashlib.blake2b(msgspec.json.encode((moment, facts)), digest_size=8).hexdigest()}"

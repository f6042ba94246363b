"""Ids for records that have none, made from their values and not from how the file spells them."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from tallymark.sources.importer.entries import Entry
from tallymark.sources.importer.job import Place
from tallymark.sources.importer.paths import PARENT
from tallymark.sources.importer.scratch import recall, remember, scratch_table
from tallymark.storage.records import Record
from tallymark.storage.records.fields import Key
from tallymark.storage.records.sessions import Session, canonical_config
from tallymark.storage.records.spend import ModelCall

# Stands in while a record is validated. It is a noncharacter, which no real id is. A stem may follow it.
NO_ID = "\uffff"


def with_ids(id_field: str, batches: Iterable[list[Entry]]) -> Iterator[list[Entry]]:
    """The nth repeat of a row gets the same id in every file that holds it, and one of its own within a file."""
    with scratch_table() as database:
        for batch in batches:
            if unnamed := [entry for entry in batch if getattr(entry.record, id_field).startswith(NO_ID)]:
                stems = [getattr(entry.record, id_field)[1:] or _stem(entry.record) for entry in unnamed]
                times = recall(database, stems)
                for entry, stem in zip(unnamed, stems, strict=True):
                    times[stem] = times.get(stem, 0) + 1
                    entry.change(id_field, Key(f"{stem}-{times[stem]}"))
                remember(database, times)
            yield batch


def _stem(record: Record) -> str:
    facts: tuple[Any, ...]
    further: list[Any]
    if isinstance(record, ModelCall):
        # A score may be added later, and a spreadsheet drops a float's last digits.
        moment, facts = record.called_at.timestamp(), (
            record.model or "unknown", record.purpose or "other", str(record.session_id or ""), record.input_hash or "",
            record.input_tokens, record.output_tokens, record.cache_read_tokens or 0, record.cache_write_tokens or 0,
            round(float(record.cost_usd or 0), 9), round(record.latency_ms or 0.0, 3), bool(record.is_shadow),
        )  # fmt: skip
        further = [record.provider, record.service_tier, record.extra_usage, record.requests, record.error]
    else:
        assert isinstance(record, Session)
        moment, facts = record.started_at.timestamp(), (
            record.agent or "", str(record.release or ""), record.channel or "", record.test or "",
            canonical_config(bytes(record.config)), record.config_hash or "", _checks(record),
        )  # fmt: skip
        further = [str(record.case_id or "")]
    # These count only where there are any, so that a file without them keeps the ids that it was stored under.
    if any(further) or record.attributes:
        facts = (*facts, msgspec.json.encode([further, record.attributes], order="sorted"))
    # The time leads, so that the rows of a log land side by side in an index.
    return f"{int(moment)}-{hashlib.blake2b(msgspec.json.encode((moment, facts)), digest_size=8).hexdigest()}"


def _checks(session: Session) -> msgspec.Raw:
    """Their JSON, with each score in one spelling, and none where there is none."""
    checks = [
        check if check.score is None else msgspec.structs.replace(check, score=round(check.score, 9))
        for check in session.checks or ()
    ]
    return msgspec.Raw(msgspec.json.encode(checks).replace(b',"score":null', b""))


def row_hash(place: Place, row: Any) -> int:
    """Of a row as it is written, and so the same whichever options read it. A nested row also goes by its place."""
    written = (place, row | {PARENT: None}) if isinstance(row, dict) else row
    return int.from_bytes(hashlib.blake2b(repr(written).encode(), digest_size=7).digest())


def digest(*facts: Any) -> str:
    return hashlib.blake2b(msgspec.json.encode(facts, order="sorted"), digest_size=8).hexdigest()

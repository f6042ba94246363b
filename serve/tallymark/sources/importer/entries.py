"""A validated record on its way from a file to the store. One that has no id gets one made from its values."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from tallymark.errors import TooLargeError
from tallymark.sources.importer.documents import encode
from tallymark.sources.importer.job import Place, located
from tallymark.sources.importer.scratch import recall, remember, scratch_table
from tallymark.storage.records import MAX_BATCH_BYTES, BadRecordError, Record, parse_record
from tallymark.storage.records.fields import Key
from tallymark.storage.records.sessions import Session, canonical_config
from tallymark.storage.records.spend import ModelCall

BATCH_RECORDS = 5_000
BATCH_BYTES = 4 * 2**20
# Stands in while a record is validated. It is a noncharacter, which no real id is. A stem may follow it.
NO_ID = "\uffff"


class Entry(msgspec.Struct, gc=False):
    place: Place
    record: Record
    # JSON that reads as the record. Keeping what was validated saves encoding it again.
    document: bytes
    # How many sessions before it had its id, where the rows of a flat table are told apart by nothing else.
    trial: int = 0

    def change(self, field: str, value: Any) -> None:
        setattr(self.record, field, value)
        self.document = encode(self.record)


def native(kind: str, place: Place, text: str) -> Entry | None:
    """The record, if the object is one as it stands."""
    unknown: set[str] = set()
    try:
        record = parse_record(kind, document := text.encode(), unknown)
    except BadRecordError:
        return None
    return None if unknown else Entry(place, record, document.replace(b"\n", b" ").replace(b"\r", b" "))


def batched(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.document)
        if len(batch) == BATCH_RECORDS or size > BATCH_BYTES:
            if len(entry.document) > MAX_BATCH_BYTES - 2:
                raise TooLargeError(located(entry.place, f"a record is at most {MAX_BATCH_BYTES // 2**20} MiB"))
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def counts_for_something(record: Record) -> bool:
    if isinstance(record, Session):
        return record.status not in (None, "checked", "incomplete") or any(
            check.result or check.rules or check.score is not None or check.excluded_reason
            for check in record.checks or ()
        )
    if isinstance(record, ModelCall):
        figures = (record.input_tokens, record.output_tokens, record.cost_usd, record.requests)
        return figures != (None,) * len(figures) or bool(record.extra_usage or record.error)
    return True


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
    return f"{int(moment)}-{digest(moment, facts)}"


def _checks(session: Session) -> msgspec.Raw:
    """Their JSON, with each score in one spelling, and none where there is none."""
    checks = [
        check if check.score is None else msgspec.structs.replace(check, score=round(check.score, 9))
        for check in session.checks or ()
    ]
    return msgspec.Raw(msgspec.json.encode(checks).replace(b',"score":null', b""))


def digest(*facts: Any) -> str:
    return hashlib.blake2b(msgspec.json.encode(facts, order="sorted"), digest_size=8).hexdigest()

"""Storing a batch of validated records of any kind."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from tallymark.errors import ConflictError
from tallymark.storage.records import BadRecordError, Record
from tallymark.storage.records.reviews import Judgement
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.links import CycleError, store_links
from tallymark.storage.store.ownership import take_from_inputs
from tallymark.storage.store.releases import store_releases
from tallymark.storage.store.reviews import store_audits, store_overrides, store_patterns, store_verdicts
from tallymark.storage.store.sessions import store_sessions
from tallymark.storage.store.settings import store_prices, store_roles, store_settings
from tallymark.storage.store.spend import store_calls
from tallymark.storage.store.writer import Writer, writing

_STORE: dict[str, Callable[[Writer, Any], None]] = {
    "sessions": store_sessions,
    "model-calls": store_calls,
    "releases": store_releases,
    "rule-links": store_links,
    "patterns": store_patterns,
    "verdicts": store_verdicts,
    "overrides": store_overrides,
    "audits": store_audits,
    "prices": store_prices,
    "model-roles": store_roles,
    "settings": store_settings,
}


class ConflictingRecordError(BadRecordError, ConflictError):
    status = ConflictError.status


class Stored(NamedTuple):
    replaced: int
    unmatched: int


def store_batch(connection: Connection, workspace: str, kind: str, records: Sequence[Record]) -> Stored:
    """Whole or not at all. Inside a caller's transaction, it is committed with that."""
    with writing(connection, workspace) as writer:
        return store_records(writer, kind, records)


def store_records(writer: Writer, kind: str, records: Sequence[Record]) -> Stored:
    # Of records with one key the last is kept, in the last one's place.
    latest: dict[Hashable, Record] = {}
    for record in records:
        latest.pop(key := record.key, None)
        latest[key] = record
    kept = list(records if records and isinstance(records[0], Judgement) else latest.values())
    try:
        if latest:
            writer.written.append((kind, latest.keys()))
            _STORE[kind](writer, kept)
            take_from_inputs(writer, kind, records)
    except CycleError as error:
        position = max(n for n, record in enumerate(records, 1) if record.key == error.key)
        raise ConflictingRecordError(position, "previous_rule_id", str(error)) from None
    return Stored(writer.replaced + len(records) - len(kept), writer.unmatched)

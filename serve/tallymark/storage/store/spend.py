"""Storing model calls and model roles."""

from collections.abc import Mapping, Sequence

from tallymark.storage.records.fields import as_json
from tallymark.storage.records.spend import ModelCall, ModelRole
from tallymark.storage.store.changes import mark_calls
from tallymark.storage.store.copying import packed_json
from tallymark.storage.store.models import tally_models
from tallymark.storage.store.repeats import flag_sums, read_another_way
from tallymark.storage.store.writer import Row, Writer

_CALL_COLUMNS = (
    "call_id, session_id, day, model, called_at, purpose, input_tokens, output_tokens, cache_read_tokens,"
    " cache_write_tokens, cost_usd, input_hash, quality_score, is_shadow, latency_ms, provider, service_tier,"
    " is_aggregate, requests, error, extra_usage, attributes, covers_until, import_hash"
)
_SPAN_COLUMNS = "trace_id, span_id, parent_span_id, span_facts"


def store_calls(writer: Writer, calls: Sequence[ModelCall], spans: Mapping[str, Row] | None = None) -> None:
    """`spans` gives, for calls that came as spans, each call_id's values for the span columns."""
    rows: list[Row] = [
        (
            str(call.call_id), str(call.session_id or "") or None, call.called_at.date(), call.model or "unknown",
            call.called_at, call.purpose or "other", call.input_tokens, call.output_tokens, call.cache_read_tokens,
            call.cache_write_tokens, call.cost_usd, call.input_hash or None, call.quality_score, bool(call.is_shadow),
            call.latency_ms, call.provider or None, call.service_tier or None, bool(call.is_aggregate), call.requests,
            call.error or None, packed_json(as_json(call.extra_usage)), packed_json(as_json(call.attributes)),
            call.covers_until, call.import_hash,
        )
        for call in calls
    ]  # fmt: skip
    ids = [row[0] for row in rows]
    replaced = writer.delete("model_calls", "call_id", ids, returning="session_id, called_at, model")
    if hashes := read_another_way(writer, calls):
        replaced += writer.delete("model_calls", "import_hash", hashes, returning="session_id, called_at, model")
    writer.replaced += len(replaced)
    mark_calls(writer, [*((row[1], row[4]) for row in rows), *((row[0], row[1]) for row in replaced)])
    if spans is None:
        writer.insert("model_calls", _CALL_COLUMNS, rows, binary=True)
    else:
        rows = [(*row, *spans[row[0]][:-1], packed_json(spans[row[0]][-1])) for row in rows]
        writer.insert("model_calls", f"{_CALL_COLUMNS}, {_SPAN_COLUMNS}", rows, binary=True)
    tally_models(writer, calls)
    flag_sums(writer, calls)
    dropped = {row[2] for row in replaced} - {row[3] for row in rows}
    writer.delete_unused("models", "model", dropped, used_in="model_calls")


def delete_calls(writer: Writer, call_ids: list[str]) -> None:
    gone = writer.delete("model_calls", "call_id", call_ids, returning="session_id, called_at, model")
    mark_calls(writer, [(session_id, called_at) for session_id, called_at, _ in gone])
    writer.delete_unused("models", "model", {model for *_, model in gone}, used_in="model_calls")


def store_roles(writer: Writer, roles: Sequence[ModelRole]) -> None:
    writer.replace("model_roles", "role, model", [(role.role, role.model) for role in roles])

"""Storing and removing model calls."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from psycopg.types.json import Jsonb

from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store.changes import mark
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.repeats import flag_sums, read_another_way
from tallymark.storage.store.writer import Row, Writer, packed_json

_CALL_COLUMNS = (
    "call_id, session_id, day, model, called_at, purpose, input_tokens, output_tokens, cache_read_tokens,"
    " cache_write_tokens, cost_usd, input_hash, quality_score, is_shadow, latency_ms, provider, service_tier,"
    " is_aggregate, requests, error, extra_usage, attributes, covers_until, import_hash"
)
_GONE = "session_id, called_at, model"
_SPAN_COLUMNS = "trace_id, span_id, parent_span_id, span_facts"
# Every query that prices calls matches all common models with their prices, and a rare one again for each of its
# calls. From about this many calls on, the first is cheaper. It changes no cost.
_CALLS_OF_A_COMMON_MODEL = 100
_COMMON_FROM_THE_START = 12
# Citus binds no parameter after `on conflict`.
_TALLY = f"""
    insert into tallymark_raw.models as stored
    (workspace, model, provider, service_tier, serving_key, first_day, last_day, calls, is_common)
    select
        %(workspace)s, sent ->> 0, sent ->> 1, sent ->> 2, (sent ->> 3)::bigint, (sent ->> 4)::date,
        (sent ->> 5)::date, (sent ->> 6)::bigint,
        (sent ->> 6)::bigint >= {_CALLS_OF_A_COMMON_MODEL} or place <= %(free_places)s
    from jsonb_array_elements(%(rows)s) with ordinality as batch (sent, place)
    on conflict (workspace, model, serving_key) do update set
        first_day = least(stored.first_day, excluded.first_day),
        last_day = greatest(stored.last_day, excluded.last_day),
        calls = stored.calls + excluded.calls,
        is_common = stored.is_common or excluded.is_common
            or stored.calls + excluded.calls >= {_CALLS_OF_A_COMMON_MODEL}
    where not stored.is_common or excluded.first_day < stored.first_day or excluded.last_day > stored.last_day
"""


def store_calls(writer: Writer, calls: Sequence[ModelCall], spans: Mapping[str, Row] | None = None) -> None:
    """`spans` gives, for calls that came as spans, each call_id's values for the span columns."""
    rows: list[Row] = [
        (
            str(call.call_id), str(call.session_id or "") or None, call.called_at.date(), call.model or "unknown",
            call.called_at, call.purpose or "other", call.input_tokens, call.output_tokens, call.cache_read_tokens,
            call.cache_write_tokens, call.cost_usd, call.input_hash or None, call.quality_score, bool(call.is_shadow),
            call.latency_ms, call.provider or None, call.service_tier or None, bool(call.is_aggregate), call.requests,
            call.error or None, packed_json(call.extra_usage), packed_json(call.attributes),
            call.covers_until, call.import_hash,
        )
        for call in calls
    ]  # fmt: skip
    replaced = writer.delete("model_calls", "call_id", [row[0] for row in rows], _GONE)
    replaced += writer.delete("model_calls", "import_hash", read_another_way(writer, "model-calls", calls), _GONE)
    writer.replaced += len(replaced)
    mark(writer, "calls", [*((row[1], row[4]) for row in rows), *((row[0], row[1]) for row in replaced)])
    if spans is None:
        writer.insert("model_calls", _CALL_COLUMNS, rows, binary=True)
    else:
        rows = [(*row, *spans[row[0]][:-1], packed_json(spans[row[0]][-1])) for row in rows]
        writer.insert("model_calls", f"{_CALL_COLUMNS}, {_SPAN_COLUMNS}", rows, binary=True)
    _tally_models(writer, calls)
    flag_sums(writer, calls)
    dropped = {row[2] for row in replaced} - {row[3] for row in rows}
    writer.delete_unused("models", "model", dropped, used_in="model_calls")


def _tally_models(writer: Writer, calls: Sequence[ModelCall]) -> None:
    """Prices are matched with this tally of the models that calls have named."""
    days: dict[tuple[str, str, str], list[date]] = defaultdict(list)
    for call in calls:
        days[call.model or "unknown", call.provider or "", call.service_tier or ""].append(call.called_at.date())
    rows = [
        [model, *served, key_of(*served) if any(served) else 0, str(min(its_days)), str(max(its_days)), len(its_days)]
        for (model, *served), its_days in sorted(days.items(), key=lambda item: -len(item[1]))
    ]
    [(common,)] = writer.select("models", "count(*)", "and is_common")
    writer.run(_TALLY, rows=Jsonb(rows), free_places=_COMMON_FROM_THE_START - common)


def delete_calls(writer: Writer, call_ids: list[str]) -> None:
    gone = writer.delete("model_calls", "call_id", call_ids, _GONE)
    mark(writer, "calls", [(session_id, called_at) for session_id, called_at, _ in gone])
    writer.delete_unused("models", "model", {model for *_, model in gone}, used_in="model_calls")

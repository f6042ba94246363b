"""Storing model calls, prices and model roles."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

from tallymark.records.fields import as_json
from tallymark.records.spend import ModelCall, ModelRole, Price
from tallymark.store.changes import mark_all_time, mark_calls
from tallymark.store.copying import packed_json
from tallymark.store.keys import key_of
from tallymark.store.models import tally_models
from tallymark.store.writer import Row, Writer

_CALL_COLUMNS = (
    "call_id, session_id, day, model, called_at, purpose, input_tokens, output_tokens, cache_read_tokens,"
    " cache_write_tokens, cost_usd, input_hash, quality_score, is_shadow, latency_ms, provider, service_tier,"
    " is_aggregate, requests, error, extra_usage, attributes"
)
_SPAN_COLUMNS = "trace_id, span_id, parent_span_id, span_facts"
_PRICE_COLUMNS = (
    "entry_key, model, effective_from, service_tier, extra_prices, above, up_to, input, output, cache_read, cache_write"
)
_EXACT_JSON = msgspec.json.Encoder(decimal_format="number")


def store_calls(writer: Writer, calls: Sequence[ModelCall], spans: Mapping[str, Row] | None = None) -> None:
    """`spans` gives, for calls that came as spans, each call_id's values for the span columns."""
    rows: list[Row] = [
        (
            str(call.call_id), str(call.session_id or "") or None, call.called_at.date(), call.model or "unknown",
            call.called_at, call.purpose or "other", call.input_tokens, call.output_tokens, call.cache_read_tokens,
            call.cache_write_tokens, call.cost_usd, call.input_hash or None, call.quality_score, bool(call.is_shadow),
            call.latency_ms, call.provider or None, call.service_tier or None, bool(call.is_aggregate), call.requests,
            call.error or None, packed_json(as_json(call.extra_usage)), packed_json(as_json(call.attributes)),
        )
        for call in calls
    ]  # fmt: skip
    ids = [row[0] for row in rows]
    replaced = writer.delete("model_calls", "call_id", ids, returning="session_id, called_at, model")
    writer.replaced += len(replaced)
    mark_calls(writer, [*((row[1], row[4]) for row in rows), *((row[0], row[1]) for row in replaced)])
    if spans is None:
        writer.insert("model_calls", _CALL_COLUMNS, rows, binary=True)
    else:
        rows = [(*row, *spans[row[0]][:-1], packed_json(spans[row[0]][-1])) for row in rows]
        writer.insert("model_calls", f"{_CALL_COLUMNS}, {_SPAN_COLUMNS}", rows, binary=True)
    tally_models(writer, calls)
    dropped = {row[2] for row in replaced} - {row[3] for row in rows}
    writer.delete_unused("models", "model", dropped, used_in="model_calls")


def store_prices(writer: Writer, prices: Sequence[Price]) -> None:
    writer.replace("prices", _PRICE_COLUMNS, [row for price in prices for row in _price_rows(price)])
    mark_all_time(writer, "prices")


def _price_rows(price: Price) -> Iterator[Row]:
    extra_prices = _EXACT_JSON.encode(price.extra_prices).decode() if price.extra_prices else None
    entry = (key_of(*price.key), price.model, price.effective_from or "-infinity", price.service_tier or "")
    tiers = sorted(price.tiers or (), key=lambda tier: tier.above)
    ends = [*(tier.above for tier in tiers), None]
    yield (*entry, extra_prices, -1, ends[0], price.input, price.output, price.cache_read, price.cache_write)
    for tier, end in zip(tiers, ends[1:], strict=True):
        input_price = price.input if tier.input is None else tier.input
        output_price = price.output if tier.output is None else tier.output
        yield (*entry, extra_prices, tier.above, end, input_price, output_price, tier.cache_read, tier.cache_write)


def store_roles(writer: Writer, roles: Sequence[ModelRole]) -> None:
    writer.replace("model_roles", "role, model", [(role.role, role.model) for role in roles])

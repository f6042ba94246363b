"""Storing model calls, prices and model roles."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from psycopg.types.json import Jsonb

from tallymark.records.spend import ModelCall, ModelRole, Price, folded
from tallymark.settings import Settings
from tallymark.store.connect import Connection
from tallymark.store.writer import Row, Writer, key_of

_CALL_COLUMNS = (
    "call_id, session_id, day, model, called_at, purpose, input_tokens, output_tokens, cache_read_tokens,"
    " cache_write_tokens, cost_usd, input_hash, quality_score, is_shadow, latency_ms"
)
_SPAN_COLUMNS = "trace_id, span_id, parent_span_id, span_facts"


def store_calls(writer: Writer, calls: Sequence[ModelCall], spans: Mapping[str, Row] | None = None) -> None:
    """`spans` gives, for calls that came as spans, each call_id's values for the span columns."""
    rows: list[Row] = [
        (
            str(call.call_id), str(call.session_id or "") or None, call.called_at.date(), call.model or "unknown",
            call.called_at, call.purpose or "other", call.input_tokens, call.output_tokens, call.cache_read_tokens,
            call.cache_write_tokens, call.cost_usd, call.input_hash or None, call.quality_score, bool(call.is_shadow),
            call.latency_ms,
        )
        for call in calls
    ]  # fmt: skip
    replaced = writer.delete("model_calls", "call_id", [row[0] for row in rows], returning="call_id, session_id, day")
    mark_call_days(writer, [(row[1], row[2]) for row in (*rows, *replaced)])
    if spans is None:
        writer.insert("model_calls", _CALL_COLUMNS, rows, binary=True)
    else:
        writer.insert("model_calls", f"{_CALL_COLUMNS}, {_SPAN_COLUMNS}", [(*row, *spans[row[0]]) for row in rows])
    writer.insert_missing("models", "model", [(model,) for model in {row[3] for row in rows}])


def mark_call_days(writer: Writer, sessions_and_days: Iterable[tuple[str | None, date]]) -> None:
    """A call also bears on its session's day (its cost), and on that session's later calls (which was first)."""
    pairs = set(sessions_and_days)
    related = writer.run(
        """
        select day from tallymark_raw.sessions where workspace = %(workspace)s and session_id = any(%(ids)b)
        union
        select day from tallymark_raw.model_calls
        where workspace = %(workspace)s and session_id = any(%(ids)b) and session_id is not null
            and called_at >= (%(first_day)s::date::timestamp at time zone 'utc')
        """,
        ids=list({session_id for session_id, _ in pairs if session_id}),
        first_day=min((day for _, day in pairs), default=None),
    )
    writer.mark_days("calls", {day for _, day in pairs} | {day for (day,) in related})


def store_prices(writer: Writer, prices: Sequence[Price]) -> None:
    rows: list[Row] = []
    for price in prices:
        entry = (key_of(*price.key), price.model, price.effective_from or "-infinity")
        rows.append((*entry, -1, price.input, price.output, price.cache_read, price.cache_write))
        for tier in price.tiers or ():
            input_price = price.input if tier.input is None else tier.input
            output_price = price.output if tier.output is None else tier.output
            rows.append((*entry, tier.above, input_price, output_price, tier.cache_read, tier.cache_write))
    writer.replace("prices", "entry_key, model, effective_from, above, input, output, cache_read, cache_write", rows)
    entries = "select prices::text from tallymark_raw.prices where workspace = %(workspace)s order by entry_key, above"
    writer.mark_workspace("prices", content=entries)


def store_roles(writer: Writer, roles: Sequence[ModelRole]) -> None:
    writer.replace("model_roles", "role, model", [(role.role, role.model) for role in roles])


def store_deployment(connection: Connection, settings: Settings) -> None:
    """Put the environment's prices and roles where the views can read them."""
    prices = {folded(model): [str(price) for price in pair] for model, pair in settings.model_prices.items()}
    wanted = (prices, settings.model_roles)
    # On Citus this table is on every worker, and writing to it needs them all: so only write a change.
    if connection.execute("select model_prices, model_roles from tallymark_raw.deployment").fetchone() != wanted:
        connection.execute(
            "update tallymark_raw.deployment set model_prices = %s, model_roles = %s", [Jsonb(each) for each in wanted]
        )

"""Storing what a team sets for a workspace: its prices, model roles and settings."""

from collections.abc import Iterator, Sequence
from datetime import date

import msgspec
import psycopg

from tallymark.errors import InvalidError
from tallymark.storage.records.settings import WorkspaceSettings
from tallymark.storage.records.spend import ModelRole, Price, folded
from tallymark.storage.store.changes import mark, mark_all_time
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.writer import Row, Writer

_SETTINGS = ", ".join(WorkspaceSettings.__struct_fields__)
_PRICE_COLUMNS = (
    "entry_key, model, effective_from, service_tier, extra_prices, above, up_to, input, output, cache_read, cache_write"
)
_EXACT_JSON = msgspec.json.Encoder(decimal_format="number")
# Beyond these it is quicker to count everything again than to find what changed.
_MOST_CALLS_TO_FIND = 50_000
_MOST_ENTRIES_TO_SEARCH = 200

# Whichever way an entry matches a model, the last part of its name is somewhere in the model's.
_CALLS_IT_MAY_PRICE = """
    with named as materialized (
        select model, greatest(first_day, %(since)s) as first_day, last_day from tallymark_raw.models
        where workspace = %(workspace)s and last_day >= %(since)s
            and exists (select from unnest(%(tails)b::text[]) as tail where strpos(lower(model), tail) > 0)
    )
    select session_id, called_at from tallymark_raw.model_calls
    where workspace = %(workspace)s
        and day between (select min(first_day) from named) and (select max(last_day) from named)
        and (model in (select model from named)) is true
    limit %(limit)s
"""


def store_prices(writer: Writer, prices: Sequence[Price]) -> None:
    by_key = {key_of(*price.key): price for price in prices}
    stored = ("prices", "entry_key, above, row(prices.*)::text", "and (entry_key = any(%(keys)b) or above >= 0)")
    before = set(writer.select(*stored, keys=list(by_key)))
    writer.replace("prices", _PRICE_COLUMNS, [row for key, price in by_key.items() for row in _rows(key, price)])
    after = set(writer.select(*stored, keys=list(by_key)))
    if not (changed := [by_key[key] for key in {key for key, _, _ in before ^ after}]):
        return
    # Estimates sum all calls by the tiers of every price, so a new tier bears on every model.
    has_new_tier = {above for _, above, _ in after} - {above for _, above, _ in before} - {-1}
    if not has_new_tier and len(changed) <= _MOST_ENTRIES_TO_SEARCH:
        tails = [folded(price.model).rpartition("/")[2] for price in changed]
        since = min(price.effective_from or date.min for price in changed)
        calls = writer.run(_CALLS_IT_MAY_PRICE, tails=tails, since=since, limit=_MOST_CALLS_TO_FIND)
        if calls.rowcount < _MOST_CALLS_TO_FIND:
            mark(writer, "prices", calls)
            return
    mark_all_time(writer, "prices")


def _rows(key: int, price: Price) -> Iterator[Row]:
    extra_prices = _EXACT_JSON.encode(price.extra_prices).decode() if price.extra_prices else None
    entry = (key, price.model, price.effective_from or "-infinity", price.service_tier or "", extra_prices)
    tiers = sorted(price.tiers or (), key=lambda tier: tier.above)
    ends = [*(tier.above for tier in tiers), None]
    yield (*entry, -1, ends[0], price.input, price.output, price.cache_read, price.cache_write)
    for tier, end in zip(tiers, ends[1:], strict=True):
        input_price = price.input if tier.input is None else tier.input
        output_price = price.output if tier.output is None else tier.output
        yield (*entry, tier.above, end, input_price, output_price, tier.cache_read, tier.cache_write)


def store_settings(writer: Writer, settings: Sequence[WorkspaceSettings]) -> None:
    stored = writer.clear("settings", f"returning {_SETTINGS}")
    writer.replaced += stored.rowcount
    values = dict(zip(WorkspaceSettings.__struct_fields__, stored.fetchone() or (None, None), strict=True))
    for sent in settings:
        writer.written.append(("settings", sent.key))
        values |= {name: getattr(sent, name) for name in sent.key}
        try:
            writer.run("select now() at time zone %(zone)s::text", zone=sent.timezone or None)
        except psycopg.errors.InvalidParameterValue:
            reason = f"PostgreSQL lacks {sent.timezone!r}: update its time zones, or choose another"
            raise InvalidError(f"timezone: {reason}") from None
    writer.insert("settings", _SETTINGS, [list(values.values())])


def store_roles(writer: Writer, roles: Sequence[ModelRole]) -> None:
    writer.replace("model_roles", "role, model", [(role.role, role.model) for role in roles])

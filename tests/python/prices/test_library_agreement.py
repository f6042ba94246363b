"""The cost that the SQL works out equals genai-prices' own, for every model, date, tier and unit that it prices."""

import random
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pytest
from genai_prices import Usage, types
from genai_prices.data import providers
from genai_prices.data_units import unit_data

TOKENS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
DIMENSIONS = {unit: data["dimensions"].items() for unit, data in unit_data.items()}
UNIT_OF_PRICE = {data.get("price_key", unit): unit for unit, data in unit_data.items()}
LITELLM_PREFIXES = {"aws": "bedrock", "fireworks": "fireworks_ai", "google": "vertex_ai", "together": "together_ai"}


def contexts(model):
    conditions = [variant.when for variant in model.price_variants or []]
    tiers = {pair for when in conditions for pair in when.items() if pair[0] in ("service_tier", "processing", "speed")}
    return [{}, *(dict([pair]) for pair in sorted(tiers))]


def instants(model):
    """On both sides of each date and time of day at which the model's prices change."""
    changes = [*(model.prices if isinstance(model.prices, list) else []), *(model.price_variants or [])]
    days, times = {date(2026, 12, 1)}, {time(12, tzinfo=UTC)}
    for constraint in (change.constraint for change in changes):
        if isinstance(constraint, types.StartDateConstraint):
            days |= {constraint.start_date, constraint.start_date - timedelta(days=1)}
        elif constraint:
            times |= {constraint.start_time, constraint.end_time}
    return [datetime.combine(day, moment) for day in sorted(days) for moment in sorted(times)]


def is_listed(model, context, at):
    """Before it lists a service tier, the library gives the standard rates, and Tallymark the tier's."""
    variants = [variant for variant in model.price_variants or [] if variant.when == context]
    return not variants or any(not variant.constraint or variant.constraint.active(at) for variant in variants)


def random_usage(rng, price):
    """A count for each priced unit, made by adding up the parts, and sometimes on the edge of a tier."""
    listed = {UNIT_OF_PRICE[key]: rate for key, rate in vars(price).items() if rate is not None}
    units = sorted(set(listed) - {"requests"}) or ["input_tokens"]
    alone = {unit: rng.randint(10, 9_000) for unit in units}
    usage = {whole: sum(alone[part] for part in units if DIMENSIONS[whole] <= DIMENSIONS[part]) for whole in units}
    starts = [tier.start for rate in listed.values() for tier in getattr(rate, "tiers", [])]
    if starts and (size := rng.choice(starts) + rng.randint(0, 1)) > usage["input_tokens"]:
        usage["input_tokens"] = size
    return usage


def naming(rng, provider, name):
    prefix = LITELLM_PREFIXES.get(provider.id, provider.id.replace("huggingface_", "huggingface/"))
    # Before a name that begins with it already, a prefix would be ambiguous.
    if rng.random() < 0.5 and not name.startswith(prefix):
        return {"model": f"{prefix}/{name}"}
    return {"provider": provider.id, "model": name}


def cases():
    rng = random.Random(1)
    for provider in providers:
        for listed in provider.models:
            exact = [part.equals for part in getattr(listed.match, "or_", [listed.match]) if hasattr(part, "equals")]
            for name in dict.fromkeys([listed.id, *exact]):
                if not (model := provider.find_model(name, all_providers=providers)):
                    continue
                moments = [(context, at) for context in contexts(model) for at in instants(model)]
                moments = [moment for moment in moments if is_listed(model, *moment)]
                for context, at in moments if name == listed.id else [rng.choice(moments)]:
                    usage = random_usage(rng, model.get_prices(at, context))
                    cost = model.calc_price(Usage(**usage), provider, genai_request_timestamp=at, price_context=context)
                    call = {unit: usage.pop(unit) for unit in TOKENS if unit in usage}
                    call = {"output_tokens": 0} | call if "input_tokens" in call else call
                    call |= {"extra_usage": usage, "service_tier": next(iter(context.values()), None)}
                    yield call | naming(rng, provider, name) | {"called_at": at.isoformat()}, cost.total_price


def test_every_cost_is_the_librarys_or_is_flagged(priced):
    calls, costs = zip(*cases(), strict=True)
    rows = priced(calls)

    def is_exact(row, cost):
        return row["cost_usd"] is not None and abs(row["cost_usd"] - cost) < Decimal("1e-12")

    inexact = [(call, cost, row) for call, cost, row in zip(calls, costs, rows, strict=True) if not is_exact(row, cost)]
    silent = [
        (call["model"], call.get("provider"), cost, row["cost_usd"], row["price_entry"])
        for call, cost, row in inexact
        if row["cost_usd"] is not None and not row["is_partly_priced"]
    ]
    assert silent == []
    assert len(calls) > 3000
    assert len(inexact) < len(calls) / 300
    assert sum(row["is_partly_priced"] for row in rows if not row["service_tier"]) < len(calls) / 100


def test_a_calls_lines_add_up_to_its_cost(workspace, priced):
    by_units = {(*sorted(call["extra_usage"]), *sorted(call)): call for call, _ in cases() if call["extra_usage"]}
    for row in priced(list(by_units.values())):
        lines = workspace.get(f"model-calls/{row['call_id']}")["cost_lines"]
        products = [line["count"] * (line["rate_usd"] or 0) / line["per"] for line in lines]
        assert sum(products) == pytest.approx(float(row["cost_usd"] or 0)), lines
        assert all(line["count"] > 0 for line in lines), lines

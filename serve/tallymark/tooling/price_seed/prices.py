"""One model's prices as rows: the library is asked for its rates on each side of every condition that it has."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from itertools import pairwise
from typing import Any

from genai_prices import types
from genai_prices.data_units import unit_data

UNIT_OF_PRICE = {data.get("price_key", unit): unit for unit, data in unit_data.items()}
# The conditions of a price variant that a call's `service_tier` stands for.
TIER_CONDITIONS = {"service_tier", "processing", "speed"}
MINUTES_A_DAY = 24 * 60
# The library has these in its code, not in its price list.
LEAST_SECONDS = {("groq", "whisper-large-v3"): 10, ("groq", "whisper-large-v3-turbo"): 10}

Rates = tuple[tuple[str, Decimal], ...]
Sizes = tuple[tuple[int | None, Rates], ...]
Price = dict[str, Any]


def price_rows(provider: types.Provider, model: types.ModelInfo) -> Iterator[Price]:
    # A provider that serves another's model has no claim to that one's service tiers.
    variants = model.price_variants if any(model is own for own in provider.models) else None
    yield from tier_rows(provider, model, None, [])
    tiers = defaultdict(list)
    for variant in variants or ():
        (condition, tier), *others = variant.when.items()
        if condition in TIER_CONDITIONS and tier != "default" and not others:
            tiers[tier].append(variant)
    for tier, its_variants in sorted(tiers.items()):
        yield from tier_rows(provider, model, tier, its_variants)


def tier_rows(
    provider: types.Provider, model: types.ModelInfo, tier: str | None, variants: list[types.PriceVariant]
) -> Iterator[Price]:
    conditional = model.prices if isinstance(model.prices, list) else []
    constraints = [*(price.constraint for price in conditional), *(variant.constraint for variant in variants)]
    days = sorted({each.start_date for each in constraints if isinstance(each, types.StartDateConstraint)})
    hours = [each for each in constraints if isinstance(each, types.TimeOfDateConstraint)]
    edges = {edge.hour * 60 + edge.minute for each in hours for edge in (each.start_time, each.end_time)}
    context = {condition: value for variant in variants for condition, value in variant.when.items()}
    first_listed = min((getattr(each.constraint, "start_date", date.min) for each in variants), default=date.min)
    # The variants that no field of a call chooses between, such as a route.
    unsaid = [each for each in model.price_variants or [] if TIER_CONDITIONS.isdisjoint(each.when)]
    varying = [UNIT_OF_PRICE[key] for each in unsaid for key, value in vars(each.prices).items() if value is not None]
    terms: Price = {"varies": "input_tokens" if "input_tokens" in varying else varying[0]} if varying else {}
    if seconds := LEAST_SECONDS.get((provider.id, model.id)):
        terms["minimums"] = {"audio_seconds": seconds, "input_audio_seconds": seconds}

    def listed(day: date | None, minute: int, context: dict[str, str]) -> Sizes:
        moment = datetime.combine(day or date(2000, 1, 1), time(tzinfo=UTC)) + timedelta(minutes=minute)
        prices = (model.get_prices(moment, context | when) for when in ({}, *(each.when for each in unsaid)))
        return min(tuple(rates_by_size(provider, model, price)) for price in prices)

    previous = None
    for day in (None, *days):
        ranges = defaultdict(list)
        for start, end in pairwise(sorted({0, *edges, MINUTES_A_DAY})):
            sizes = listed(day, start, context)
            if (day or date.min) < first_listed:
                sizes = backdated(sizes, listed(first_listed, start, {}), listed(first_listed, start, context))
            ranges[sizes].append(f"[{start},{end})")
        if ranges != previous:
            for sizes, its_ranges in ranges.items():
                minutes = "{" + ",".join(its_ranges) + "}" if len(ranges) > 1 else None
                for above, rates in sizes:
                    price: Price = {"service_tier": tier, "effective_from": day, "minutes": minutes, "above": above}
                    price["rates"] = {unit: Decimal(f"{each.normalize():f}") for unit, each in rates}
                    yield {name: value for name, value in (price | {"terms": terms}).items() if value not in (None, {})}
        previous = ranges


def backdated(standard: Sizes, later_standard: Sizes, later_tier: Sizes) -> Sizes:
    """A service tier's rates before the library lists them: it dates them from the day that it learned of them.

    Where the standard rates were others then, the tier is the same share of them.
    """
    if standard == later_standard:
        return later_tier
    whole, part = dict(later_standard[0][1]), dict(later_tier[0][1])

    def share(unit: str, old: Decimal) -> Decimal:
        return round(old * part[unit] / whole[unit], 9) if whole.get(unit) else old

    return tuple((above, tuple((unit, share(unit, old)) for unit, old in rates)) for above, rates in standard)


def rates_by_size(
    provider: types.Provider, model: types.ModelInfo, price: types.ModelPrice
) -> Iterator[tuple[int | None, Rates]]:
    listed = {UNIT_OF_PRICE[key]: value for key, value in vars(price).items() if value is not None}
    # The library lists no price for what is free, and for what is no longer sold.
    if not listed and model.deprecated:
        return
    if listed.keys() <= {"requests"}:
        listed["input_tokens"] = Decimal(0)
    if "input_tokens" in listed:
        listed.setdefault("output_tokens", Decimal(0))
        if provider.id == "google" and "input_audio_tokens" not in listed and model.id.startswith("gem"):
            # Google charges one rate for all input, unless it lists one for audio.
            listed["input_audio_tokens"] = listed["input_tokens"]
            listed["cache_audio_read_tokens"] = listed.get("cache_read_tokens", listed["input_tokens"])
    starts = {tier.start for each in listed.values() if isinstance(each, types.TieredPrices) for tier in each.tiers}
    for above in (None, *sorted(starts)):
        yield above, tuple((unit, rate(each, above)) for unit, each in sorted(listed.items()))


def rate(price: Decimal | types.TieredPrices, above: int | None) -> Decimal:
    if not isinstance(price, types.TieredPrices):
        return price
    reached = [tier.price for tier in price.tiers if above is not None and tier.start <= above]
    return reached[-1] if reached else price.base

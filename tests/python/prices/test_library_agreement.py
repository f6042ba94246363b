"""The cost that the SQL works out equals genai-prices' own, for the default entries and the names they stand for."""

import csv
import random
import re
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from genai_prices import Usage
from genai_prices.data import providers

SEED = Path(__file__).parents[3] / "seeds" / "default_prices.csv"
PROVIDERS = {provider.id: provider for provider in providers}
ANY_DAY = date(2026, 12, 1)
# The seed keeps a time-of-day rate as it stands at noon.
NOON = time(12, tzinfo=UTC)
# A family entry is not a name that the library knows, so it is called as one of its snapshots.
BEDROCK_STAMPS = {re.search(r"(-\d{8})?(-v\d:\d)?$", model.id)[0] for model in PROVIDERS["aws"].models}
STAMPS = ["", "-latest", *sorted(BEDROCK_STAMPS)]


def seeded_entries():
    entries = defaultdict(list)
    with SEED.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            entries[row["model"], row["provider"]].append(row)
    return entries


def library_model(entry, provider):
    """(the model string to send, the library's model for it)"""
    without_prefix = entry.split("/", 2 if provider.id.startswith("huggingface") else 1)[-1]
    for stamp in STAMPS:
        for name in (without_prefix, entry):
            if model := provider.find_model(name + stamp, all_providers=providers):
                return entry if "/" in entry else entry + stamp, model
    (model,) = (model for model in provider.models if model.id.lower() == without_prefix)
    return entry, model


def edges(rows):
    """(day, input tokens) on both sides of each date and tier of an entry; None leaves the tokens to chance."""
    starts = {date.fromisoformat(row["effective_from"]) for row in rows if row["effective_from"]}
    days = {day - timedelta(days=back) for day in starts for back in (0, 1)} or {ANY_DAY}
    sizes = sorted({int(row["above"]) + over for row in rows if row["above"] for over in (0, 1)})
    return [(day, size) for day in sorted(days) for size in sizes or [None]]


def cases():
    """(model as sent, the library's provider and model, day, input tokens)"""
    entries = seeded_entries()
    for (entry, provider_id), rows in entries.items():
        sent, model = library_model(entry, PROVIDERS[provider_id])
        yield from ((sent, PROVIDERS[provider_id], model, day, size) for day, size in edges(rows))
    # Names that have no row because a shorter entry prices them.
    seeded = {entry for entry, _ in entries}
    for prefix, provider_id in [
        ("anthropic", "anthropic"),
        ("azure", "azure"),
        ("bedrock", "aws"),
        ("gemini", "google"),
        ("mistral", "mistral"),
        ("openai", "openai"),
        ("openrouter", "openrouter"),
        ("xai", "x-ai"),
    ]:
        provider = PROVIDERS[provider_id]
        for model in provider.models:
            name = model.id.lower().replace("regional.", "us.").rstrip("-")
            callable_as_named = model.is_match(name) and ("/" in name or provider_id != "openrouter")
            billed = model.get_prices(datetime.combine(ANY_DAY, NOON)).input_mtok is not None
            if callable_as_named and billed and f"{prefix}/{name}" not in seeded:
                yield f"{prefix}/{name}", provider, provider.find_model(name), ANY_DAY, None


def random_tokens(rng, size):
    tokens_in = size or rng.randint(1_000, 400_000)
    reads = rng.randint(0, tokens_in)
    return {
        "input_tokens": tokens_in,
        "cache_read_tokens": reads,
        "cache_write_tokens": rng.randint(0, tokens_in - reads),
        "output_tokens": rng.randint(1, 50_000),
    }


def library_cost(tokens, provider, model, called_at):
    price = model.calc_price(Usage(**tokens), provider, genai_request_timestamp=called_at)
    # Not total_price, which adds the fee that a few search models charge per request.
    return (price.input_price + price.output_price).quantize(Decimal("0.000001"), ROUND_HALF_UP)


def listed_calls(workspace, years):
    for year in years:
        page = {}
        while True:
            answer = workspace.get("model-calls", start=f"{year}-01-01", end=f"{year}-12-31", limit=1000, **page)
            yield from answer["items"]
            if not answer["next_cursor"]:
                break
            page = {"cursor": answer["next_cursor"]}


def test_sql_cost_equals_the_librarys(workspace):
    rng = random.Random(1)
    records, expected = [], {}
    for number, (sent, provider, model, day, size) in enumerate(cases()):
        call_id = f"{sent} on {day} #{number}"
        called_at = datetime.combine(day, NOON)
        tokens = random_tokens(rng, size)
        records.append({"call_id": call_id, "called_at": called_at.isoformat(), "model": sent, **tokens})
        expected[call_id] = library_cost(tokens, provider, model, called_at)
    for first in range(0, len(records), 5000):
        workspace.send("model-calls", records[first : first + 5000])

    years = sorted({record["called_at"][:4] for record in records})
    costs = {call["call_id"]: call["cost_usd"] for call in listed_calls(workspace, years)}

    assert costs.keys() == expected.keys()
    wrong = {
        call_id: (cost, expected[call_id])
        for call_id, cost in costs.items()
        if cost is None or Decimal(str(cost)) != expected[call_id]
    }
    assert not wrong, f"{len(wrong)} of {len(costs)} differ (ours, the library's): {list(wrong.items())[:20]}"

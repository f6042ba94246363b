"""Writes the default price seed from the installed genai-prices: `python -m tallymark.price_seed FILE`.

The library matches a model by patterns and the seed holds plain names, so each pattern is spelled out as
candidate names and the library is asked what each one costs. Only names are listed here, never prices.
"""

import csv
import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import typer
from genai_prices import types
from genai_prices.data import providers

# What LiteLLM, and so DSPy, puts before a model's name, where that is not the library's provider id.
LITELLM_PREFIXES = {
    "aws": ["bedrock"],
    "azure": ["azure_ai"],
    "cohere": ["cohere_chat"],
    "fireworks": ["fireworks_ai"],
    "github-copilot": ["github_copilot"],
    "google": ["gemini", "vertex_ai"],
    "moonshotai": ["moonshot"],
    "together": ["together_ai"],
    "voyageai": ["voyage"],
    "x-ai": ["xai"],
}
# Names that are a provider's own, beyond those that the library recognises without being told the provider.
OWN_NAMES = {
    "aws": r"([a-z-]+\.){1,2}[a-z]",
    "cohere": r"c4ai-|embed-",
    "openai": r"chatgpt-|codex-|computer-use|ft:|text-|(babbage|davinci)-",
    "perplexity": r"sonar",
    "typesafe": r"jev",
}
BEDROCK_REGIONS = ["global", "us", "us-gov", "eu", "apac", "au", "ca", "in", "jp"]
# Google's version suffixes do not look like snapshot stamps, and the library covers them by open-ended patterns.
GEMINI_SUFFIXES = {
    "gemini-1.5-flash": "001 002 exp 8b 8b-001 8b-exp",
    "gemini-1.5-pro": "001 002 exp",
    "gemini-2.0-flash": "001 thinking-exp thinking-exp-01-21",
    "gemini-2.0-flash-lite": "001 preview preview-02-05",
    "gemini-2.5-flash-lite": "preview-06-17 preview-09-2025",
    "gemini-2.5-pro": "exp-03-25 preview preview-03-25 preview-05-06 preview-06-05",
    "gemini-3.1-pro-preview": "customtools",
}
SNAPSHOT_STAMP = re.compile(r"[-@:](?=\d{4}|\d+\.\d+\.\d+|v\d|latest)")
# Where a rate depends on the hour, the one at noon UTC is the one in force for most of the day.
NOON = time(12, tzinfo=UTC)


class Price(NamedTuple):
    effective_from: date | None
    above: int | None
    input: Decimal | None
    output: Decimal | None
    cache_read: Decimal | None
    cache_write: Decimal | None


class Entry(NamedTuple):
    provider: str
    prices: tuple[Price, ...]


def literals(clause: types.MatchLogic) -> Iterator[str]:
    """The names that a match pattern spells out."""
    match clause:
        case types.ClauseOr(parts) | types.ClauseAnd(parts):
            for part in parts:
                yield from literals(part)
        case types.ClauseEquals(text) | types.ClauseStartsWith(text) | types.ClauseContains(text):
            yield text.lower().rstrip("-@:.")
        case types.ClauseEndsWith(text):
            yield text.lower().lstrip("/")


def candidate_names(provider: types.Provider) -> set[str]:
    names = {name for model in provider.models for name in (model.id.lower(), *literals(model.match))}
    if provider.id == "typesafe":
        return names | {name.removesuffix(".0") for name in names}
    if provider.id == "aws":
        region = re.compile(rf"^({'|'.join(BEDROCK_REGIONS)}|regional)\.")
        ids = {region.sub("", name) for name in names}
        ids = {name for name in ids if re.match(OWN_NAMES["aws"], name)}
        return ids | {f"{prefix}.{name}" for prefix in BEDROCK_REGIONS for name in ids}
    if provider.id == "google":
        names |= {f"{name}-{suffix}" for name, suffixes in GEMINI_SUFFIXES.items() for suffix in suffixes.split()}
        # Vertex names a Claude snapshot `model@date`, and only Bedrock's ids give the dates.
        bedrock_ids = " ".join(model.id for other in providers if other.id == "aws" for model in other.models)
        names |= {f"{name}@{day}" for name, day in re.findall(r"(claude-[a-z\d-]+?)-(\d{8})", bedrock_ids)}
    return names


def named_models(provider: types.Provider) -> Iterator[tuple[str, types.ModelInfo]]:
    # Plain names first: Perplexity lists `sonar` and `perplexity/sonar`, and LiteLLM means the first by the second.
    for name in sorted(candidate_names(provider), key=lambda name: ("/" in name, name)):
        if model := provider.find_model(name, all_providers=providers):
            yield name.rstrip("-"), model
            # A family entry prices every snapshot, those that the library has yet to list too.
            if provider.id == "aws":
                yield re.sub(r"(-\d{8})?(-v\d:\d)?$", "", name), model
            elif name == "jev-latest":
                yield "jev", model
    if provider.id != "aws":
        # Some patterns match only snapshots (`ft:gpt-4o-2024-...`); the id is their stem.
        yield from ((model.id.lower().rstrip("-"), model) for model in provider.models)


def rate(price: Decimal | types.TieredPrices | None, above: int | None) -> Decimal | None:
    if not isinstance(price, types.TieredPrices):
        return price
    reached = [tier.price for tier in price.tiers if above is not None and tier.start <= above]
    return reached[-1] if reached else price.base


def price_rows(model: types.ModelInfo) -> Iterator[Price]:
    """A row for each dated price and tier; none for a model that is not billed by the token."""
    if model.id.endswith(":free"):
        # Left out, `name-v3:free` would read as a snapshot of `name` and be billed.
        yield Price(None, None, Decimal(0), Decimal(0), None, None)
        return
    constraints = [price.constraint for price in model.prices] if isinstance(model.prices, list) else []
    changes = sorted({change.start_date for change in constraints if isinstance(change, types.StartDateConstraint)})
    previous = None
    for day in (None, *changes):
        price = model.get_prices(datetime.combine(day or date(2000, 1, 1), NOON))
        rates = (price.input_mtok, price.output_mtok or Decimal(0), price.cache_read_mtok, price.cache_write_mtok)
        if price.input_mtok is None or rates == previous:
            continue
        previous = rates
        tiers = {tier.start for each in rates if isinstance(each, types.TieredPrices) for tier in each.tiers}
        for above in (None, *sorted(tiers)):
            yield Price(day, above, *(rate(each, above) for each in rates))


def spellings(provider: types.Provider, name: str) -> Iterator[str]:
    if provider.id == "openrouter":
        # OpenRouter takes only `maker/name`, and is itself the maker of a few.
        yield from [f"openrouter/{name}"] if "/" in name else []
        return
    own = OWN_NAMES.get(provider.id)
    if (provider.model_match and provider.model_match.is_match(name)) or (own and re.match(own, name)):
        yield name
    for prefix in (provider.id.replace("huggingface_", "huggingface/"), *LITELLM_PREFIXES.get(provider.id, [])):
        yield f"{prefix}/{name}"
        if name.startswith(f"{prefix}/"):
            yield name


def is_implied(name: str, entry: Entry, kept: dict[str, Entry]) -> bool:
    """Whether a call to this name would get the same prices from a shorter entry."""
    tail = name.rpartition("/")[2]
    stems = [tail[: stamp.start()] for stamp in SNAPSHOT_STAMP.finditer(tail)]
    found = next((kept[stem] for stem in (tail, *reversed(stems)) if stem in kept), None)
    return found is not None and found.prices == entry.prices


def default_entries() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for provider in providers:
        for name, model in named_models(provider):
            if prices := tuple(price_rows(model)):
                for spelling in spellings(provider, name):
                    entries.setdefault(spelling, Entry(provider.id, prices))
    kept: dict[str, Entry] = {}
    for name in sorted(entries, key=len):
        if not is_implied(name, entries[name], kept):
            kept[name] = entries[name]
    return kept


def write_seed(path: Path) -> None:
    """Write the default prices to PATH as CSV."""
    entries = default_entries()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["model", "provider", *Price._fields])
        for name, entry in sorted(entries.items()):
            for price in entry.prices:
                cells = [f"{cell.normalize():f}" if isinstance(cell, Decimal) else cell for cell in price]
                writer.writerow([name, entry.provider, *cells])


if __name__ == "__main__":
    typer.run(write_seed)

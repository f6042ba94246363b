"""The names of the default entries.

The library matches a model by patterns and the seed holds plain names, so each pattern is spelled out as
candidate names and the library is asked which model each one is. Only names are listed here, never prices.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from genai_prices import types
from genai_prices.data import providers

from tallymark.tooling.price_seed.prices import price_rows

# Names that are a provider's own, beyond those that the library recognises without being told the provider.
OWN_NAMES = {
    "aws": r"(?!regional)([a-z-]+\.){1,2}[a-z]",
    "cohere": r"c4ai-|embed-|rerank-",
    "openai": r"chatgpt-|codex-|computer-use|ft:|text-|omni-|(babbage|davinci)-",
    "perplexity": r"sonar",
    "typesafe": r"jev",
}
BEDROCK_REGIONS = ["global", "us", "us-gov", "eu", "apac", "au", "ca", "in", "jp"]
# Names that are in use, which the library covers only by open-ended patterns.
SUFFIXES = {
    "claude-3-5-sonnet": "v2",
    "computer-use": "preview",
    "gemini-1.5-flash": "001 002 exp 8b 8b-001 8b-exp",
    "gemini-1.5-pro": "001 002 exp",
    "gemini-2.0-flash": "001 exp thinking-exp",
    "gemini-2.0-flash-lite": "001 preview",
    "gemini-2.5-flash-lite": "preview",
    "gemini-2.5-pro": "exp preview",
    "gemini-3.1-pro-preview": "customtools",
}
# The commonest of the snapshot stamps that the price match drops. A name that ends in another keeps its own entry.
SNAPSHOT_STAMP = re.compile(r"[-@](20\d\d-?\d\d-?\d\d|v\d:\d|latest)$")

encode = msgspec.json.Encoder(decimal_format="number").encode


class Entry(NamedTuple):
    provider: str
    # As JSON, by which names with equal prices are found.
    prices: bytes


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
        return names | ids | {f"{prefix}.{name}" for prefix in BEDROCK_REGIONS for name in ids}
    if provider.id in ("google", "openai"):
        names |= {f"{name}-{suffix}" for name, suffixes in SUFFIXES.items() for suffix in suffixes.split()}
    if provider.id == "google":
        # Vertex names a Claude snapshot `model@date`, and only Bedrock's ids give the dates.
        bedrock_ids = " ".join(model.id for other in providers if other.id == "aws" for model in other.models)
        names |= {f"{name}@{day}" for name, day in re.findall(r"(claude-[a-z\d-]+?)-(\d{8})", bedrock_ids)}
    return names


def named_models(provider: types.Provider) -> Iterator[tuple[str, types.ModelInfo]]:
    # Plain names first: Perplexity lists `sonar` and `perplexity/sonar`, and LiteLLM means the first by the second.
    names = sorted(candidate_names(provider), key=lambda name: ("/" in name, name))
    found = [(name, model) for name in names if (model := provider.find_model(name, all_providers=providers))]
    yield from found
    # A family entry prices every snapshot, those that the library has yet to list too.
    for name, model in found:
        if provider.id == "aws":
            yield re.sub(r"(-\d{8})?(-v\d(:\d)?)?$", "", name), model
        elif name == "jev-latest":
            yield "jev", model
    # Some patterns match only snapshots (`ft:gpt-4o-2024-...`); the id is their stem.
    yield from ((model.id.lower(), model) for model in provider.models)


def spellings(provider: types.Provider, prefix: str, name: str) -> Iterator[str]:
    own = OWN_NAMES.get(provider.id)
    if (provider.model_match and provider.model_match.is_match(name)) or (own and re.match(own, name)):
        yield name
    yield f"{prefix}/{name}"
    if name.startswith(f"{prefix}/"):
        yield name


def is_implied(name: str, entry: Entry, kept: dict[str, Entry]) -> bool:
    """Whether a call to this name would get the same prices from a shorter entry."""
    rest, tail = name.removeprefix(f"{entry.provider}/"), name.rpartition("/")[2]
    names = [name] if "/" not in name else [name, rest, f"{entry.provider}/{tail}", tail]
    stems = [SNAPSHOT_STAMP.sub("", each) for each in names]
    return next((kept[each] for each in (*names, *stems) if each in kept), None) == entry


def default_entries() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for provider in providers:
        prefix = provider.id.replace("huggingface_", "huggingface/")
        for name, model in named_models(provider):
            if prices := list(price_rows(provider, model)):
                for spelling in spellings(provider, prefix, name.rstrip("-")):
                    entries.setdefault(spelling, Entry(prefix, encode(prices)))
    kept: dict[str, Entry] = {}
    for name in sorted(entries, key=len):
        if not is_implied(name, entries[name], kept):
            kept[name] = entries[name]
    return kept

"""Reading usage with the extractors of genai-prices. A count that is not understood is kept, under its own name."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from tallymark.usage.shapes import EXTRACTORS, MODEL_KEYS, NOT_BILLED, SYNONYMS, TIER_KEYS, TOTALS, USAGE_KEYS
from tallymark.usage.units import TOKEN_FIELDS, dimensions, oversized_parts

if TYPE_CHECKING:
    from genai_prices.types import UsageExtractor


def call_fields(reply: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a model call that a reply, or its usage object alone, gives. What it does not say is left out.

    Raises ValueError for a count that is negative or not a number.
    """
    usage = next((reply[key] for key in (*USAGE_KEYS, "meta") if is_usage(reply.get(key))), reply)
    if "prompt_token_count" in usage:
        usage = _camel_cased(usage)
    fields = count_fields(_counts(usage)) if is_usage(usage) else {}
    stated = {
        "model": _text(reply, MODEL_KEYS),
        "service_tier": "fast" if usage.get("speed") == "fast" else _text({**reply, **usage}, TIER_KEYS),
        "cost_usd": _reported_cost(usage) if fields else None,
    }
    return fields | {name: value for name, value in stated.items() if value is not None}


def count_fields(counts: Mapping[str, float | None]) -> dict[str, Any]:
    """Counts by unit, as a call's four token fields and its `extra_usage`."""
    fields: dict[str, Any] = {unit: counts[unit] for unit in TOKEN_FIELDS if counts.get(unit) is not None}
    extra_usage = {unit: count for unit, count in counts.items() if count and unit not in TOKEN_FIELDS}
    if not extra_usage:
        return fields
    # A part that its whole cannot include was counted in some other way, and so is not understood.
    for part, whole in oversized_parts(fields | extra_usage).items():
        if part in extra_usage:
            extra_usage[f"{part}.beyond.{whole}"] = extra_usage.pop(part)
    return fields | {"extra_usage": extra_usage}


def is_usage(value: object) -> bool:
    """Whether this is a provider's usage object itself."""
    if not isinstance(value, Mapping):
        return False
    return _shape(value) is not None or value.get("prompt_token_count") is not None


def not_understood(fields: Mapping[str, Any]) -> list[str]:
    """The names in a call's `extra_usage` that are no unit of genai-prices. They make it partly priced."""
    return [name for name in fields.get("extra_usage") or () if name not in dimensions()]


def _counts(usage: Mapping[str, Any]) -> dict[str, float]:
    shape = _shape(usage)
    assert shape is not None
    extractor, paths_read = _extractor(*shape)
    numbers = dict(_numbers(usage))
    if shape[0] == "cohere":
        # Cohere bills only these; its other counts take in its own preamble.
        numbers = {path: number for path, number in numbers.items() if path.startswith("billed_units.")}
        usage = {"output_tokens": 0, **usage["billed_units"]}
    counts: dict[str, float] = dict(vars(extractor.extract({"usage": usage})[1]))
    for path, number in numbers.items():
        if number and path not in paths_read and (unit := _unit_of(path)):
            counts[unit] = counts.get(unit) or number
    if "input_tokens" in counts:
        _complete_totals(counts, next((numbers[name] for name in TOTALS if name in numbers), 0))
    if usage.get("inference_geo") == "us":
        # Anthropic charges a premium for this, which the list prices lack.
        counts["inference_geo.us"] = 1
    return counts


def _complete_totals(counts: dict[str, float], total: float) -> None:
    """Some gateways leave cached tokens out of the input count, and thinking out of the output count."""
    reads, writes = counts.get("cache_read_tokens", 0), counts.get("cache_write_tokens", 0)
    rest = total - counts["input_tokens"] - counts.get("output_tokens", 0)
    if rest > 0 and rest in (reads + writes, writes):
        counts["input_tokens"] += rest
    elif reads + writes > counts["input_tokens"]:
        counts["input_tokens"] += reads + writes
    elif rest > 0:
        counts["output_tokens"] = counts.get("output_tokens", 0) + rest


def _shape(usage: Mapping[str, Any]) -> tuple[str, str] | None:
    present = {key for key, value in usage.items() if value is not None}
    return next(((provider, flavor) for keys, provider, flavor in EXTRACTORS if keys <= present), None)


@cache
def _extractor(provider_id: str, flavor: str) -> tuple["UsageExtractor", set[str]]:
    """The library's extractor, set to read from `usage`, and the paths that it reads."""
    # Imported on first use: its price list takes a moment to load.
    from genai_prices.data import providers

    provider = next(each for each in providers if each.id == provider_id)
    extractor = next(each for each in provider.extractors or () if each.api_flavor == flavor)
    start = [] if isinstance(extractor.root, str) else list(extractor.root[extractor.root.index("usage") + 1 :])
    paths = [[*start, *([each.path] if isinstance(each.path, str) else each.path)] for each in extractor.mappings]
    # A step into a list picks the item whose label equals a text.
    dotted = {".".join(s if isinstance(s, str) else vars(s.match)["equals"] for s in path) for path in paths}
    return replace(extractor, root="usage"), dotted


@lru_cache(maxsize=1024)
def _unit_of(path: str) -> str | None:
    if NOT_BILLED.search(path):
        return None
    if path.startswith("iterations."):
        # Anthropic's compaction and advisor turns are billed beside the reply's own counts.
        return path
    return next((unit for unit, names in SYNONYMS.items() if names.search(path)), path)


def _numbers(value: object, path: str = "") -> Iterator[tuple[str, float]]:
    """Each number with its dotted path. An item of a list goes by its label."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _numbers(item, f"{path}.{key}" if path else str(key))
    elif isinstance(value, list):
        for item in value:
            label = _text(item, ("modality", "ttl", "type")) if isinstance(item, Mapping) else None
            yield from _numbers(item, f"{path}.{label}" if label else path)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield path, value


def _reported_cost(usage: Mapping[str, Any]) -> Decimal | None:
    """What OpenRouter or Perplexity says it charged. With the caller's own key, the maker charges the rest."""
    numbers = dict(_numbers({key: usage.get(key) for key in ("cost", "cost_details")}))
    paths = ["cost", "cost.total_cost", *(["cost_details.upstream_inference_cost"] if usage.get("is_byok") else [])]
    costs = [Decimal(str(numbers[path])) for path in paths if 0 < numbers.get(path, 0) < math.inf]
    return sum(costs, Decimal(0)) if costs else None


def _text(values: Mapping[str, Any], keys: tuple[str, ...]) -> str | None:
    # An SDK's enum of texts is read as its value.
    texts = (getattr(values.get(key), "value", values.get(key)) for key in keys)
    return next((text for text in texts if isinstance(text, str) and text), None)


def _camel_cased(value: Any) -> Any:
    """Google's Python SDK spells its API's names in snake case."""
    from pydantic.alias_generators import to_camel

    if isinstance(value, Mapping):
        return {to_camel(key): _camel_cased(item) for key, item in value.items()}
    return [_camel_cased(item) for item in value] if isinstance(value, list) else value

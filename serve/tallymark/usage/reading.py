"""A provider's own usage object, read by the extractors of genai-prices. What they miss is read by its name."""

import math
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, Any

from tallymark.usage.counts import Counts, completed, count_fields, named_numbers, text_in, unit_of

if TYPE_CHECKING:
    from genai_prices.types import UsageExtractor

# Where a reply keeps its usage, its model and its service tier.
USAGE_KEYS = ("usage", "usageMetadata", "usage_metadata", "usage_info", "tokenUsage", "meta")
MODEL_KEYS = ("model", "modelVersion", "model_version", "modelId")
TIER_KEYS = ("service_tier", "serviceTier", "trafficType")

# (keys that a usage object has, provider, API flavor). The first that fits is used.
_EXTRACTORS = (
    ({"promptTokenCount"}, "google", "default"),
    ({"billed_units"}, "cohere", "default"),
    ({"inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"}, "cursor", "usage-event"),
    ({"inputTokens", "outputTokens"}, "aws", "default"),
    ({"prompt_tokens", "completion_tokens", "num_search_queries"}, "perplexity", "default"),
    ({"prompt_tokens", "completion_tokens", "citation_tokens"}, "perplexity", "default"),
    ({"prompt_tokens", "completion_tokens"}, "openai", "chat"),
    ({"prompt_tokens"}, "openai", "embeddings"),
    ({"billable_audio_seconds"}, "x-ai", "realtime"),
    ({"input_tokens", "input_token_details"}, "openai", "realtime"),
    ({"input_tokens", "output_tokens", "input_tokens_details"}, "openai", "responses"),
    ({"input_tokens", "output_tokens"}, "anthropic", "default"),
    ({"input_tokens"}, "openai", "realtime"),
    ({"total_input_tokens", "total_output_tokens"}, "google", "decisions"),
    ({"pages_processed"}, "mistral", "ocr"),
    ({"seconds", "type"}, "openai", "live"),
)


def call_fields(reply: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a model call that a reply, or its usage object alone, gives. What it does not say is left out.

    Raises ValueError for a count that is negative or not a number.
    """
    usage = next((reply[key] for key in USAGE_KEYS if is_usage(reply.get(key))), reply)
    if "prompt_token_count" in usage:
        usage = _camel_cased(usage)
    shape = _shape(usage)
    requests = usage.get("requests") if shape else None
    stated = {
        "model": text_in(reply, MODEL_KEYS),
        "service_tier": "fast" if usage.get("speed") == "fast" else text_in({**reply, **usage}, TIER_KEYS),
        "cost_usd": _reported_cost(usage) if shape else None,
        # An agent framework's usage is that of a whole run.
        "requests": requests if isinstance(requests, int) and requests > 1 else None,
    }
    fields = count_fields(_searches(reply.get("output")) | _counts(usage, *shape)) if shape else {}
    return fields | {name: value for name, value in stated.items() if value is not None}


def is_usage(value: object) -> bool:
    """Whether this is a provider's usage object itself."""
    return isinstance(value, Mapping) and (_shape(value) is not None or value.get("prompt_token_count") is not None)


def whole_usage(opening: Mapping[str, Any], closing: Mapping[str, Any]) -> dict[str, Any]:
    """From the first and last usage of one of Anthropic's streams. Its counts never fall, so a 0 says nothing."""
    return {**closing, **opening} | {key: value for key, value in closing.items() if value}


def _counts(usage: Mapping[str, Any], provider: str, flavor: str) -> Counts:
    extractor, paths_read = _extractor(provider, flavor)
    numbers = dict(named_numbers(usage))
    if provider == "cohere":
        if not isinstance(usage["billed_units"], Mapping):
            raise ValueError("billed_units: expected an object")
        # Cohere bills only these; its other counts take in its own preamble.
        numbers = {path: number for path, number in numbers.items() if path.startswith("billed_units.")}
        usage = {"input_tokens": 0, "output_tokens": 0, **usage["billed_units"]}
    counts = dict(vars(extractor.extract({"usage": usage})[1]))
    for path, number in numbers.items():
        if number and path not in paths_read and (unit := unit_of(path)):
            counts[unit] = counts.get(unit) or number
    if usage.get("inference_geo") == "us":
        # Anthropic charges a premium for this, which the list prices lack.
        counts["inference_geo.us"] = 1
    return completed(counts)


def _searches(output: object) -> Counts:
    """OpenAI bills for each search that a response made, and its usage does not count them. Opening a page is free."""
    actions = [
        item.get("action")
        for item in (output if isinstance(output, list) else ())
        if isinstance(item, Mapping) and item.get("type") == "web_search_call"
    ]
    searches = sum(not isinstance(action, Mapping) or action.get("type") == "search" for action in actions)
    return {"web_searches": searches} if searches else {}


def _shape(usage: Mapping[str, Any]) -> tuple[str, str] | None:
    present = {key for key, value in usage.items() if value is not None}
    return next(((provider, flavor) for keys, provider, flavor in _EXTRACTORS if keys <= present), None)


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


def _reported_cost(usage: Mapping[str, Any]) -> Decimal | None:
    """What OpenRouter or Perplexity says it charged. With the caller's own key, the maker charges the rest."""
    numbers = dict(named_numbers({key: usage.get(key) for key in ("cost", "cost_details")}))
    paths = ["cost", "cost.total_cost", *(["cost_details.upstream_inference_cost"] if usage.get("is_byok") else [])]
    costs = [Decimal(str(numbers[path])) for path in paths if 0 < numbers.get(path, 0) < math.inf]
    return sum(costs, Decimal(0)) if costs else None


def _camel_cased(value: Any) -> Any:
    """Google's Python SDK spells its API's names in snake case."""
    from pydantic.alias_generators import to_camel

    if isinstance(value, Mapping):
        return {to_camel(key): _camel_cased(item) for key, item in value.items()}
    return [_camel_cased(item) for item in value] if isinstance(value, list) else value

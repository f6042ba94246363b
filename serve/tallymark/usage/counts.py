"""The one reading of counts, for files, traces and the recorder: what a name stands for, and what a total includes."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

from tallymark.usage.units import TOKEN_FIELDS, dimensions, oversized_parts

Counts = dict[str, Any]

INPUT, OUTPUT, READ, WRITE = TOKEN_FIELDS
REASONING, TOTAL = "output_reasoning_tokens", "total_tokens"

# A count's name is read as words in any order, which then name a unit of genai-prices. So
# `cache_creation.input_tokens`, `prompt_details.cache_write` and `cacheWriteTokens` are one count.
_FILLERS = "token tokens count details content modality use server experimental requests invocation"
_WORDS = dict.fromkeys(_FILLERS.split(), "") | {
    "prompt": "input",
    "completion": "output",
    "candidates": "output",
    "cached": "cache",
    "hit": "read",
    "creation": "write",
    "ephemeral": "cache write",
    "thinking": "reasoning",
    "thoughts": "reasoning",
    "character": "input characters",
    "search": "searches",
    "1": "text",  # Gemini's number for that modality
}
# Numbers that add nothing to a bill: costs, timings, what is free, and parts that are billed like their whole.
_NOT_BILLED = re.compile(
    r"cost|(?<!real)time|latency|(?<!audio_)duration|per_?sec|size_bytes|web_fetch|tool_search|tool_calls_requested"
    r"|(non?_?|un|num_)cache|cache_miss|prediction|^iterations\.message\.|(^|\.)requests$",
    re.IGNORECASE,
)
_MODALITIES = ("text", "audio", "image", "video")


@lru_cache(maxsize=4096)
def unit_of(name: str) -> str | None:
    """None for what is not billed, and the name itself for a count that is not understood."""
    return None if _NOT_BILLED.search(name) else _units().get(_words(name), name)


def named_numbers(value: object, path: str = "") -> Iterator[tuple[str, float]]:
    """Each number in an object, with its dotted path. An item of a list goes by its label."""
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from named_numbers(item, f"{path}.{key}" if path else str(key))
    elif isinstance(value, list):
        for item in value:
            label = text_in(item, ("modality", "ttl", "type")) if isinstance(item, Mapping) else None
            yield from named_numbers(item, f"{path}.{label}" if label else path)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield path, value


def text_in(values: Mapping[str, Any], keys: tuple[str, ...]) -> str | None:
    # An SDK's enum of texts is read as its value.
    texts = (getattr(values.get(key), "value", values.get(key)) for key in keys)
    return next((text for text in texts if isinstance(text, str) and text), None)


def completed(sent: Counts, *, has_parts_apart: bool = False) -> Counts:
    """With cached tokens in the input count and reasoning in the output count, where the source left them out.

    `has_parts_apart` says that it does so as a rule. Otherwise only its total, or a part's size, can show it.
    """
    counts = dict(sent)
    total: int = counts.pop(TOTAL, 0)

    def summed(*units: str) -> int:
        return sum(counts.get(unit, 0) for unit in units)

    def add(unit: str, count: int) -> None:
        if count > 0:
            counts[unit] = summed(unit) + count

    def rest() -> int:
        return total - summed(INPUT, OUTPUT)

    add(WRITE, summed("cache_write_5m_tokens", "cache_write_1h_tokens") - summed(WRITE))
    add(READ, summed(*(f"cache_{each}_read_tokens" for each in _MODALITIES)) - summed(READ))
    cached = summed(READ, WRITE)
    if has_parts_apart and (rest() > 0 or not total):
        add(INPUT, cached + summed(*(f"input_{each}_tokens" for each in (*_MODALITIES, "tool"))))
        add(OUTPUT, summed(REASONING, *(f"output_{each}_tokens" for each in _MODALITIES)))
        # Such a total also takes in the counts that are not understood.
        total -= summed(*(counts.keys() - dimensions().keys()))
    if INPUT not in counts and OUTPUT in counts:
        add(INPUT, rest())
    left_out = [count for count in (cached, summed(WRITE), summed("input_tool_tokens")) if count]
    if rest() in left_out or rest() - summed(REASONING) in left_out:
        add(INPUT, rest() if rest() in left_out else rest() - summed(REASONING))
    if cached > summed(INPUT):
        add(INPUT, cached)
    if INPUT in counts:
        add(OUTPUT, rest())
    elif total > 0:
        counts[TOTAL] = total
    if summed(REASONING) > summed(OUTPUT):
        add(OUTPUT, summed(REASONING))
    # A request takes at least one token, so zeros stand for a reply that gave no usage.
    return {unit: count for unit, count in counts.items() if summed(INPUT, OUTPUT) or unit not in TOKEN_FIELDS}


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


@cache
def _units() -> dict[frozenset[str], str]:
    return {_words(unit): unit for unit in (*dimensions(), TOTAL)} | {frozenset(): TOTAL}


def _words(name: str) -> frozenset[str]:
    spelled = re.findall(r"\d+[a-z]?|[A-Z]?[a-z]+|[A-Z]+", name)
    words = {word for each in map(str.lower, spelled) for word in _WORDS.get(each, each).split()}
    # These say which side they are on.
    if "cache" in words:
        words -= {"input", "read"}
    if "reasoning" in words:
        words -= {"output"}
    if "web" in words:
        words -= {"tool"}
    return frozenset(words)

"""A span's counts, by the units of genai-prices. One that is not understood keeps its attribute's name."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import msgspec
from pydantic.alias_generators import to_snake

from tallymark.errors import InvalidError
from tallymark.otlp import conventions as names
from tallymark.otlp.embedded import embedded_object
from tallymark.otlp.wire import Attributes
from tallymark.records.fields import MAX_NAME_LENGTH, Tokens
from tallymark.records.spend import Quantity
from tallymark.usage.units import dimensions

Counts = dict[str, Any]

INPUT, OUTPUT, TOTAL = "input_tokens", "output_tokens", "total_tokens"
READ, WRITE, REASONING = "cache_read_tokens", "cache_write_tokens", "output_reasoning_tokens"


def read_counts(
    attributes: Attributes, reported: Counts, tracer: str, *, names_model: bool, is_embedding: bool
) -> Counts:
    """`reported` is what the provider's own usage object says. Of two values for one count, the larger is whole."""
    counts = dict(reported)
    for name, value in _candidates(attributes, with_langfuse=not reported):
        is_sure = name.startswith(names.COUNT_PREFIXES)
        # JavaScript's SDKs write NaN where a provider gave no count.
        if not (is_sure or names_model) or str(value).lower() in ("nan", "none", "") or not (unit := _unit(name)):
            continue
        try:
            count = msgspec.convert(value, Tokens if unit.endswith("_tokens") else Quantity, strict=False)
        except msgspec.ValidationError as error:
            if is_sure and unit != name:
                raise InvalidError(f"{name}: {error}") from None
        else:
            counts[unit] = max(count, counts.get(unit, 0))
    # Langfuse's own layout and Claude Code count the input without its parts.
    has_parts_apart = not reported and (names.LANGFUSE_USAGE in attributes or "cache_creation_tokens" in attributes)
    if names.INPUT_LEAVES_OUT_CACHE.match(tracer) and INPUT in counts:
        counts[INPUT] += counts.get(READ, 0) + counts.get(WRITE, 0)
    if names.OUTPUT_LEAVES_OUT_REASONING.match(tracer) and OUTPUT in counts:
        counts[OUTPUT] += counts.get(REASONING, 0)
    _complete(counts, has_parts_apart=has_parts_apart, is_embedding=is_embedding)
    return counts


def _candidates(attributes: Attributes, *, with_langfuse: bool) -> Iterator[tuple[str, Any]]:
    for name, value in attributes.items():
        if len(name) > MAX_NAME_LENGTH or not ("oken" in name or "usage" in name or "_count" in name):
            continue
        if not (isinstance(value, str) and value.startswith("{")):
            yield name, value
        elif name.endswith("_details") and (with_langfuse or name != names.LANGFUSE_USAGE):
            yield from _flattened(name, embedded_object(value))


def _flattened(prefix: str, values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        for part, count in value.items() if isinstance(value, dict) else [("", value)]:
            if isinstance(count, int | float):
                yield f"{prefix}.{key}.{part}".rstrip(".")[:MAX_NAME_LENGTH], count


@lru_cache(maxsize=4096)
def _unit(name: str) -> str | None:
    """None for what is no count, and the name itself for a count that is not understood."""
    if prefix := next((prefix for prefix in names.COUNT_PREFIXES if name.startswith(prefix)), None):
        rest = name.removeprefix(prefix)
    elif match := names.LOOKS_LIKE_A_COUNT.search(name):
        rest = match[1] or match[2]
    else:
        return None
    return None if names.NOT_A_COUNT.search(name) else _units().get(_words(rest), name)


@cache
def _units() -> dict[frozenset[str], str]:
    return {_words(unit): unit for unit in (*dimensions(), TOTAL)} | {frozenset(): TOTAL}


def _words(name: str) -> frozenset[str]:
    spelled = re.findall(r"\d+_?[a-z]|[a-z]+|\d+", to_snake(name))
    words = {word for each in spelled for word in names.COUNT_WORDS.get(each, each.replace("_", "")).split()}
    # These say which side they are on.
    if "cache" in words:
        words -= {"input", "read"}
    if "reasoning" in words:
        words -= {"output"}
    if "web" in words:
        words -= {"tool"}
    return frozenset(words)


def _complete(counts: Counts, *, has_parts_apart: bool, is_embedding: bool) -> None:
    """Makes the input count take in cached tokens, and the output count reasoning, where the emitter left them out."""

    def summed(*units: str) -> int:
        return sum(counts.get(unit, 0) for unit in units)

    def add(unit: str, count: int) -> None:
        if count > 0:
            counts[unit] = summed(unit) + count

    def rest() -> int:
        return total - summed(INPUT, OUTPUT)

    total: int = counts.pop(TOTAL, 0)
    add(WRITE, summed("cache_write_5m_tokens", "cache_write_1h_tokens") - summed(WRITE))
    cached = summed(READ, WRITE)
    if INPUT not in counts and (OUTPUT in counts or is_embedding):
        add(INPUT, rest())
    if has_parts_apart and (rest() > 0 or not total):
        add(OUTPUT, summed(REASONING, "output_audio_tokens"))
        add(INPUT, rest() if total else cached + summed("input_audio_tokens"))
    left_out = [count for count in (cached, summed(WRITE), summed("input_tool_tokens")) if count]
    if rest() in left_out or rest() - summed(REASONING) in left_out:
        add(INPUT, rest() if rest() in left_out else rest() - summed(REASONING))
    if cached > summed(INPUT):
        add(INPUT, cached)
    if INPUT in counts:
        add(OUTPUT, rest())
    elif total:
        counts[TOTAL] = total
    if summed(REASONING) > summed(OUTPUT):
        add(OUTPUT, summed(REASONING))
    # A request takes at least one token, so zeros stand for a reply that gave no usage.
    if not summed(INPUT, OUTPUT):
        for unit in (INPUT, OUTPUT, READ, WRITE):
            counts.pop(unit, None)

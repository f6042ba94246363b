"""A span's counts, by the units of genai-prices. One that is not understood keeps its attribute's name."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.sources.otlp import conventions as names
from tallymark.sources.otlp.wire import Attributes, Value
from tallymark.storage.records.fields import MAX_NAME_LENGTH, Tokens
from tallymark.storage.records.spend import Quantity
from tallymark.usage.counts import INPUT, OUTPUT, READ, REASONING, TOTAL, WRITE, completed, named_numbers, unit_of
from tallymark.usage.units import dimensions

# A usage object is far shorter. A longer text is decoded only in part.
_MAX_LENGTH = 8192


class _Envelope(msgspec.Struct):
    """What is read of a request or a reply. Its messages are stepped over."""

    id: str | None = None
    model: str | None = None
    service_tier: str | None = None
    usage: msgspec.Raw = msgspec.Raw(b"null")


def embedded_object(value: Value) -> dict[str, Any]:
    """Empty if the value holds none: it may be plain text, cut short or redacted."""
    if not isinstance(value, str) or not value.startswith("{"):
        return {}
    try:
        if len(value) > _MAX_LENGTH:
            envelope = msgspec.json.decode(value, type=_Envelope)
            return msgspec.structs.asdict(envelope) | {"usage": embedded_object(str(envelope.usage, "utf-8"))}
        found = ast.literal_eval(value) if value.startswith("{'") else msgspec.json.decode(value)
    except (msgspec.DecodeError, ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return {}
    return found if isinstance(found, dict) else {}


def read_counts(
    attributes: Attributes, reported: dict[str, Any], tracer: str, *, names_model: bool, is_embedding: bool
) -> tuple[dict[str, Any], bool]:
    """Also says whether the tracer's own counts fell short. `reported` is what the provider's usage object says."""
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
            # Of two values for one count, the larger is whole.
            counts[unit] = max(count, counts.get(unit, 0))
    if is_embedding and TOTAL in counts:
        counts.setdefault(INPUT, max(counts[TOTAL] - counts.get(OUTPUT, 0), 0))
    sent = {unit: counts[unit] for unit in (INPUT, OUTPUT) if unit in counts}
    if names.INPUT_LEAVES_OUT_CACHE.match(tracer) and INPUT in counts:
        counts[INPUT] += counts.get(READ, 0) + counts.get(WRITE, 0)
    if names.OUTPUT_LEAVES_OUT_REASONING.match(tracer) and OUTPUT in counts:
        counts[OUTPUT] += counts.get(REASONING, 0)
    has_parts_apart = not reported and any(name in attributes for name in names.PARTS_APART)
    counts = completed(counts, has_parts_apart=has_parts_apart)
    return counts, not has_parts_apart and any(counts.get(unit, 0) > count for unit, count in sent.items())


def _candidates(attributes: Attributes, *, with_langfuse: bool) -> Iterator[tuple[str, Any]]:
    for name, value in attributes.items():
        if len(name) > MAX_NAME_LENGTH or not ("oken" in name or "usage" in name or "_count" in name):
            continue
        if not (isinstance(value, str) and value.startswith("{")):
            yield name, value
        elif name.endswith(names.COUNT_OBJECTS) and (with_langfuse or name != names.LANGFUSE_USAGE):
            yield from ((path[:MAX_NAME_LENGTH], count) for path, count in named_numbers(embedded_object(value), name))


@lru_cache(maxsize=4096)
def _unit(name: str) -> str | None:
    if prefix := next((prefix for prefix in names.COUNT_PREFIXES if name.startswith(prefix)), None):
        rest = name.removeprefix(prefix)
    elif (match := names.LOOKS_LIKE_A_COUNT.search(name)) and unit_of(name):
        rest = match[1] or match[2]
    else:
        return None
    unit = None if names.NOT_A_COUNT.search(name) else unit_of(rest)
    return unit if unit in (None, TOTAL, *dimensions()) else name

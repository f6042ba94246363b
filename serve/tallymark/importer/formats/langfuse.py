"""Langfuse's observations, from its API, its exports or a downloaded trace. Its generations are calls."""

import re

from tallymark.importer.formats.row import Format, Row, as_name
from tallymark.importer.job import NoRecordError
from tallymark.importer.nesting import Fields
from tallymark.importer.paths import PARENT
from tallymark.usage import count_fields

_CALLS = ("GENERATION", "EMBEDDING")
# Each key of `usageDetails` leaves out the others' tokens. For each: the units that it adds to.
_UNITS = {
    r"input|(input|prompt)(_text)?_tokens|input_text|input_modality_1": ["input_tokens"],
    r"output|(output|completion)(_text)?_tokens|output_text|output_modality_1|output_\w+_prediction_tokens": [
        "output_tokens"
    ],
    r"(input_)?(cache_read|cached)(_input)?(_tokens)?": ["input_tokens", "cache_read_tokens"],
    r"\w*(cache_creation_1h|ephemeral_1h)\w*": ["input_tokens", "cache_write_tokens", "cache_write_1h_tokens"],
    r"\w*(cache_creation|cache_write|ephemeral_5m)\w*": ["input_tokens", "cache_write_tokens"],
    r"(output_)?(reasoning|thoughts)(_tokens|_token_count)?": ["output_tokens", "output_reasoning_tokens"],
    r"input_audio(_tokens)?": ["input_tokens", "input_audio_tokens"],
    r"output_audio(_tokens)?": ["output_tokens", "output_audio_tokens"],
    r"total(_tokens)?": [],
}


def _read(row: Row) -> list[Fields]:
    if str(row.get("type")).upper() not in _CALLS:
        # A span may repeat the usage of the generations inside it.
        raise NoRecordError("they are observations of other types than GENERATION and EMBEDDING")
    start, end = row.seconds(row.get("startTime")), row.seconds(row.get("endTime"))
    costs = [row.get("costDetails", "total"), row.get("totalCost"), row.get("calculatedTotalCost")]
    fields = {
        "call_id": row.get("id"),
        "called_at": row.get("startTime"),
        "model": row.get("providedModelName") or row.get("model"),
        "purpose": as_name(row.get("name") or ""),
        "session_id": row.get("sessionId") or row.get(PARENT, "sessionId") or row.get(PARENT, "trace", "sessionId"),
        # Its own `latency` is in seconds or milliseconds, depending on the export.
        "latency_ms": round(1000 * (end - start)) if start and end and end >= start else None,
        # It writes 0 for a model that it has no price for.
        "cost_usd": next(filter(None, (row.convert("cost_usd", cost) for cost in costs)), None),
        "error": (row.get("statusMessage") or "error") if row.get("level") == "ERROR" else None,
        "attr.environment": row.get("environment"),
    }
    counts = count_fields(_counts(row))
    if not (counts or fields["model"] or fields["cost_usd"] or fields["error"]):
        # Vercel's SDK wraps its requests in one.
        raise NoRecordError("they name no model and hold no usage")
    return [fields | counts]


def _counts(row: Row) -> dict[str, int]:
    details = row.object("usageDetails")
    if not details:
        unit = str(row.get("usage", "unit") or row.get("unit") or "TOKENS").lower()
        suffix = "" if unit == "tokens" else f" {unit}"
        details = {
            f"input{suffix}": row.get("usage", "input") or row.get("promptTokens") or row.get("inputUsage"),
            f"output{suffix}": row.get("usage", "output") or row.get("completionTokens") or row.get("outputUsage"),
        }
    counts: dict[str, int] = {}
    for name, value in details.items():
        if count := row.whole(name, value):
            # One that is not understood keeps its name, which makes its call partly priced.
            for unit in next((units for names, units in _UNITS.items() if re.fullmatch(names, name)), [name]):
                counts[unit] = counts.get(unit, 0) + count
    return counts


FORMAT = Format(
    "Langfuse's observations",
    "model-calls",
    [{"type", "traceid", "starttime", mark} for mark in ("usagedetails", "level", "parentobservationid", "usage")],
    [None, "data", "observations", "trace.observations", "data[].observations"],
    _read,
)

"""Providers' usage, from their consoles' CSV or their APIs' JSON. Most rows stand for many requests."""

import re
from collections.abc import Mapping
from typing import Any

from tallymark.sources.importer.entries import NO_ID, digest
from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.job import Fields, NoRecordError
from tallymark.sources.importer.paths import PARENT
from tallymark.usage.counts import INPUT, OUTPUT, READ, REASONING, WRITE, Counts, completed, count_fields

# For each unit, the columns or paths whose sum it is.
_ANTHROPIC = {
    INPUT: "usage_input_tokens_no_cache uncached_input_tokens",
    OUTPUT: "usage_output_tokens output_tokens",
    READ: "usage_input_tokens_cache_read cache_read_input_tokens",
    WRITE: "usage_input_tokens_cache_write usage_input_tokens_cache_write_5m usage_input_tokens_cache_write_1h"
    " cache_creation.ephemeral_5m_input_tokens cache_creation.ephemeral_1h_input_tokens",
    "cache_write_1h_tokens": "usage_input_tokens_cache_write_1h cache_creation.ephemeral_1h_input_tokens",
    "web_searches": "web_search_count server_tool_use.web_search_requests",
}
_OPENAI = {
    INPUT: "input_tokens",
    OUTPUT: "output_tokens",
    READ: "input_cached_tokens",
    WRITE: "input_cache_write_tokens",
    "input_audio_tokens": "input_audio_tokens input_cached_audio_tokens",
    "input_image_tokens": "input_image_tokens input_cached_image_tokens",
    "cache_audio_read_tokens": "input_cached_audio_tokens",
    "cache_image_read_tokens": "input_cached_image_tokens",
    "input_characters": "characters",
    "audio_seconds": "seconds",
    # The last two are no unit of the price list, so a row that has them is not fully priced.
    **{name: name for name in ("output_audio_tokens", "output_image_tokens", "input_cache_write_12h_tokens", "images")},
}
_OPENROUTER = {
    INPUT: "prompt_tokens tokens_prompt",
    OUTPUT: "completion_tokens tokens_completion",
    REASONING: "reasoning_tokens tokens_reasoning",
    READ: "cached_tokens tokens_cached",
}
_NEVER_BLANK = ("usage_input_tokens_no_cache", "usage_output_tokens", "uncached_input_tokens", "input_tokens")
# `≤ 200k` and `0-200k` are the usual price; `> 200k` and `200k-1M` are the long context's.
_LONG_CONTEXT = re.compile(r"(?:>\s*)(\d+)k|(\d+)k\s*(?:\+|\W+\s*\d)", re.IGNORECASE)


def _anthropic(row: Row) -> list[Fields]:
    group = row.object("group")
    row.lift("group", "usage")
    region, above = row.get("inference_geo"), _LONG_CONTEXT.match(str(row.get("context_window")))
    counts = completed(_counts(row, _ANTHROPIC), has_parts_apart=True) | {
        "context_above": 1000 * int(above[1] or above[2]) if above else 0,
        # It costs a premium that the list prices lack, so the row shows as partly priced.
        "inference_geo.us": int(region == "us"),
    }
    fields = {
        "provider": "anthropic",
        "model": row.get("model_version") or row.get("model"),
        "service_tier": "fast" if row.get("speed") == "fast" else row.get("usage_type") or row.get("service_tier"),
        "attr.api_key": row.get("api_key") or row.get("api_key_id"),
        "attr.workspace": row.get("workspace") or row.get("workspace_id"),
    }
    apart = {"context": counts["context_above"], "region": region, "account": row.get("account_id")}
    for name in sorted(name for name in group.keys() - row.entered() if group[name] is not None):
        apart[name] = row.get(name, "id") or row.get(name)
    return _aggregate(row, fields, counts, apart, row.count("requests"))


def _openai(row: Row) -> list[Fields]:
    counts, requests = _counts(row, _OPENAI), row.count("num_model_requests")
    if row.get("input_text_tokens") is None:
        # Before the export had a count for text, its totals were of text alone.
        counts[INPUT] += counts["input_audio_tokens"]
        counts[OUTPUT] += counts["output_audio_tokens"]
    if searches := row.count("num_requests"):
        # The requests that made them are in the export of completions.
        counts["web_searches" if row.has("num_model_requests") else "storage_searches"], requests = searches, 0
    is_batch = row.convert("is_shadow", row.get("batch"))
    fields = {
        "provider": "openai",
        "model": row.get("model"),
        "service_tier": "batch" if is_batch else row.get("service_tier"),
        "attr.project": row.get("project_id"),
        "attr.api_key": row.get("api_key_id"),
    }
    # Completions, embeddings, images and audio are exports of their own.
    export = [row.has(name) for name in ("output_tokens", "images", "characters", "seconds")]
    apart = {name: row.get(name) for name in ("user_id", "api_source", "completion_window", "size", "source")}
    # It has no part in the id, where only the tier shows it. A row with no tier may include batches unless it says so.
    batch = {} if is_batch is None else {"attr.batch": is_batch}
    return [_aggregate(row, fields, counts, {"export": export} | apart, requests)[0] | batch]


def _openrouter(row: Row) -> list[Fields]:
    model, counts = row.get("model") or row.get("model_permaslug"), completed(_counts(row, _OPENROUTER))
    # With the caller's own key, the maker charges the rest.
    costs = [row.convert("cost_usd", row.get(name)) for name in ("usage", "cost_total", "byok_usage_inference")]
    cost = {"cost_usd": sum(filter(None, costs)) if any(costs) or 0 in costs[:2] else None}
    fields = {
        "provider": "openrouter",
        "model": f"{str(model).removesuffix(':free')}:free" if row.get("variant") == "free" else model,
        "attr.served_by": row.get("provider_name"),
        "attr.api_key": row.get("api_key_name"),
        "attr.workspace": row.get("workspace_id"),
    }
    if not row.has("generation_id"):
        return [_aggregate(row, fields, counts, {"endpoint": row.get("endpoint_id")}, row.count("requests"))[0] | cost]
    own = {"call_id": "generation_id", "called_at": "created_at", "latency_ms": "generation_time_ms"}
    return [fields | count_fields(counts) | cost | {field: row.get(name) for field, name in own.items()}]


def _counts(row: Row, names: Mapping[str, str]) -> Counts:
    return {unit: sum(row.count(*path.split(".")) for path in paths.split()) for unit, paths in names.items()}


def _aggregate(row: Row, fields: Fields, counts: Counts, apart: Fields, requests: int) -> list[Fields]:
    """Its id is made of what the row groups by, so a later export with more of the day replaces it."""
    if not requests and not any(counts.values()):
        raise NoRecordError("they hold no usage")
    for name in _NEVER_BLANK:
        if row.has(name) and row.convert(INPUT, row.get(name)) is None:
            raise ValueError(f"{name}: is missing, so the row cannot be priced")
    start = _time(row, "usage_date_utc", "starting_at", "start_time", "start_time_iso", "date")
    group = digest([as_name(value or "").lower() for value in fields.values()], list(apart.values()))
    time = int(row.seconds(start) or 0)
    own = {
        "call_id": f"{NO_ID}{time}-{group}",
        "called_at": start,
        "covers_until": _time(row, "ending_at", "end_time", "end_time_iso") or (time + 3600 if time % 86_400 else None),
        "is_aggregate": True,
        "requests": requests or None,
    }
    attributes = {f"attr.{name}": value for name, value in apart.items() if isinstance(value, str)}
    return [fields | attributes | count_fields(counts) | own]


def _time(row: Row, *names: str) -> Any:
    return next(filter(None, (row.get(name) or row.get(PARENT, name) for name in names)), None)


_ROWS = [None, "data[].results", "results", "data[].result", "data"]
_ANTHROPIC_MARKS = [
    {"usagedateutc", "usageinputtokensnocache"},
    {"uncachedinputtokens", "cachecreation", "parent"},
    {"startingat", "endingat", "group", "usage"},
]
_OPENAI_MARKS = [{"nummodelrequests", time} for time in ("starttime", "starttimeiso", "parent")]
_OPENROUTER_MARKS = [{"modelpermaslug", "endpointid", "requests"}, {"modelpermaslug", "generationid", "costtotal"}]
FORMATS = [
    Format("Anthropic's usage export", "model-calls", _ANTHROPIC_MARKS, _ROWS, _anthropic),
    Format("OpenAI's usage export", "model-calls", [*_OPENAI_MARKS, {"numrequests", "vectorstoreid"}], _ROWS, _openai),
    Format("OpenRouter's activity", "model-calls", _OPENROUTER_MARKS, _ROWS, _openrouter),
]

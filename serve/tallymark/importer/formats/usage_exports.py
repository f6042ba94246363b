"""Anthropic's and OpenAI's usage, from their consoles' CSV or their APIs' JSON. A row stands for many requests."""

import re
from typing import Any

from tallymark.importer.formats.row import Format, Row, as_name
from tallymark.importer.ids import NO_ID, digest
from tallymark.importer.job import NoRecordError
from tallymark.importer.nesting import Fields
from tallymark.importer.paths import PARENT
from tallymark.usage import count_fields

_ROWS = [None, "data[].results", "results", "data[].result"]
_NEVER_BLANK = ("usage_input_tokens_no_cache", "usage_output_tokens", "uncached_input_tokens", "input_tokens")
# `≤ 200k` and `0-200k` are the usual price; `> 200k` and `200k-1M` are the long context's.
_LONG_CONTEXT = re.compile(r"(?:>\s*)(\d+)k|(\d+)k\s*(?:\+|\W+\s*\d)", re.IGNORECASE)


def _anthropic(row: Row) -> list[Fields]:
    short = row.count("usage_input_tokens_cache_write_5m") + row.count("cache_creation", "ephemeral_5m_input_tokens")
    long = row.count("usage_input_tokens_cache_write_1h") + row.count("cache_creation", "ephemeral_1h_input_tokens")
    writes = short + long + row.count("usage_input_tokens_cache_write")
    reads = row.count("usage_input_tokens_cache_read") + row.count("cache_read_input_tokens")
    window, region = row.get("context_window"), row.get("inference_geo")
    above = _LONG_CONTEXT.match(str(window))
    counts = {
        "input_tokens": row.count("usage_input_tokens_no_cache") + row.count("uncached_input_tokens") + writes + reads,
        "output_tokens": row.count("usage_output_tokens") + row.count("output_tokens"),
        "cache_read_tokens": reads,
        "cache_write_tokens": writes,
        "cache_write_1h_tokens": long,
        "web_searches": row.count("web_search_count") + row.count("server_tool_use", "web_search_requests"),
        "context_above": 1000 * int(above[1] or above[2]) if above else 0,
        # It costs a premium that the list prices lack, so the row shows as partly priced.
        "inference_geo.us": int(region == "us"),
    }
    tier = row.get("usage_type") or row.get("service_tier")
    fields = {
        "called_at": row.get("usage_date_utc") or row.get(PARENT, "starting_at") or row.get("starting_at"),
        "provider": "anthropic",
        "model": row.get("model_version") or row.get("model"),
        "service_tier": "fast" if row.get("speed") == "fast" else tier,
        "attr.api_key": row.get("api_key") or row.get("api_key_id"),
        "attr.workspace": row.get("workspace") or row.get("workspace_id"),
    }
    return _aggregate(row, fields, counts, [counts["context_above"], region, row.get("account_id")])


def _openai(row: Row) -> list[Fields]:
    counts = {
        "input_tokens": row.count("input_tokens"),
        "output_tokens": row.count("output_tokens"),
        "cache_read_tokens": row.count("input_cached_tokens"),
        "cache_write_tokens": row.count("input_cache_write_tokens"),
        "input_characters": row.count("characters"),
        "audio_seconds": row.count("seconds"),
        # These two are no unit of the price list, so a row that has them is not fully priced.
        "input_cache_write_12h_tokens": row.count("input_cache_write_12h_tokens"),
        "images": row.count("images"),
    }
    for modality in ("audio", "image"):
        cached = counts[f"cache_{modality}_read_tokens"] = row.count(f"input_cached_{modality}_tokens")
        counts[f"input_{modality}_tokens"] = row.count(f"input_{modality}_tokens") + cached
        counts[f"output_{modality}_tokens"] = row.count(f"output_{modality}_tokens")
    if row.get("input_text_tokens") is None:
        # Before the export had a count for text, its totals were of text alone.
        for side in ("input", "output"):
            counts[f"{side}_tokens"] += counts[f"{side}_audio_tokens"]
    fields = {
        "called_at": row.get("start_time") or row.get(PARENT, "start_time") or row.get("start_time_iso"),
        "provider": "openai",
        "model": row.get("model"),
        "service_tier": "batch" if row.convert("is_shadow", row.get("batch")) else row.get("service_tier"),
        "attr.project": row.get("project_id"),
        "attr.api_key": row.get("api_key_id"),
    }
    # Completions, embeddings, images and audio are exports of their own.
    export = [row.has(name) for name in ("output_tokens", "images", "characters", "seconds")]
    apart = [export, *map(row.get, ("user_id", "api_source", "completion_window", "size", "source"))]
    return _aggregate(row, fields, counts, apart, row.count("num_model_requests"))


def _aggregate(row: Row, fields: Fields, counts: dict[str, int], apart: list[Any], requests: int = 0) -> list[Fields]:
    """Its id is made of what the row groups by, so a later export with more of the day replaces it."""
    if not requests and not any(counts.values()):
        raise NoRecordError("they hold no usage")
    for name in _NEVER_BLANK:
        if row.has(name) and row.convert("input_tokens", row.get(name)) is None:
            raise ValueError(f"{name}: is missing, so the row cannot be priced")
    time = int(row.seconds(fields["called_at"]) or 0)
    group = [as_name(value or "").lower() for name, value in fields.items() if name != "called_at"]
    stem = f"{time}-{digest(group, apart)}"
    return [
        fields | count_fields(counts) | {"call_id": NO_ID + stem, "is_aggregate": True, "requests": requests or None}
    ]


ANTHROPIC = Format(
    "Anthropic's usage export",
    "model-calls",
    [{"usagedateutc", "usageinputtokensnocache"}, {"uncachedinputtokens", "cachecreation", "parent"}],
    _ROWS,
    _anthropic,
)
OPENAI = Format(
    "OpenAI's usage export",
    "model-calls",
    [{"nummodelrequests", "starttime"}, {"nummodelrequests", "starttimeiso"}, {"nummodelrequests", "parent"}],
    _ROWS,
    _openai,
)

"""Logs of single calls: LiteLLM's spend logs and payloads, and Langfuse's observations, whose generations are calls."""

from collections.abc import Iterable
from contextlib import suppress

from tallymark.sources.importer.formats.replies import usage_fields
from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.job import Fields, NoRecordError
from tallymark.sources.importer.paths import PARENT
from tallymark.sources.importer.scratch import scratch_table
from tallymark.usage.counts import INPUT, OUTPUT, Counts, completed, count_fields, unit_of

# The observations whose counts are those of a call below them, or the sum of the nearest calls.
_WRAPPERS = """
    with recursive below (call, id, input, output) as (
        select id, parent, input, output from seen where input + output > 0
        union
        select call, parent, below.input, below.output from below join seen using (id)
        where seen.input + seen.output = 0
    )
    select id from below join seen using (id) where call <> id group by id
    having max(below.input = seen.input and below.output = seen.output)
        or (sum(below.input) = seen.input and sum(below.output) = seen.output)
"""


def _langfuse(row: Row) -> list[Fields]:
    if not _is_call(row):
        # A span may repeat the usage of the generations inside it.
        raise NoRecordError("they are observations of other types than GENERATION and EMBEDDING")
    if str(row.get("id")) in row.file.surveyed(_wrappers):
        raise NoRecordError("they repeat the usage of the generations inside them")
    costs = [row.get("costDetails", "total"), row.get("totalCost"), row.get("calculatedTotalCost")]
    fields = {
        "call_id": row.get("id"),
        "called_at": row.get("startTime"),
        "model": row.get("providedModelName") or row.get("model"),
        "purpose": as_name(row.get("name") or ""),
        "session_id": row.get("sessionId") or row.get(PARENT, "sessionId") or row.get(PARENT, "trace", "sessionId"),
        # Its own `latency` is in seconds or milliseconds, depending on the export.
        "latency_ms": row.milliseconds("startTime", "endTime"),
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


def _is_call(row: Row) -> bool:
    return str(row.get("type")).upper() in ("GENERATION", "EMBEDDING")


def _wrappers(rows: Iterable[Row]) -> set[str]:
    with scratch_table("seen (id text primary key, parent text, input integer, output integer)") as database:
        for row in rows:
            with suppress(ValueError, OverflowError):
                counts = _counts(row) if _is_call(row) else {}
                ids = str(row.get("id")), str(row.get("parentObservationId") or "")
                database.execute(
                    "replace into seen values (?, ?, ?, ?)", (*ids, counts.get(INPUT, 0), counts.get(OUTPUT, 0))
                )
        return {its_id for (its_id,) in database.execute(_WRAPPERS)}


def _counts(row: Row) -> Counts:
    details = row.object("usageDetails")
    if not details:
        unit = str(row.get("usage", "unit") or row.get("unit") or "TOKENS").lower()
        suffix = "" if unit == "tokens" else f" {unit}"
        details = {
            f"input{suffix}": row.get("usage", "input") or row.get("promptTokens") or row.get("inputUsage"),
            f"output{suffix}": row.get("usage", "output") or row.get("completionTokens") or row.get("outputUsage"),
        }
    counts = {unit_of(name): row.whole(name, value) for name, value in details.items() if unit_of(name)}
    return completed({unit: count for unit, count in counts.items() if unit and count}, has_parts_apart=True)


LANGFUSE = Format(
    "Langfuse's observations",
    "model-calls",
    [{"type", "traceid", "starttime", mark} for mark in ("usagedetails", "level", "parentobservationid", "usage")],
    [None, "data", "observations", "trace.observations", "data[].observations"],
    _langfuse,
)


def _litellm(row: Row) -> list[Fields]:
    fields: Fields = {
        "call_id": row.get("request_id") or row.get("id"),
        "called_at": row.get("startTime"),
        "model": row.get("model") or row.get("model_group"),
        "provider": row.get("custom_llm_provider"),
        "session_id": row.get("session_id"),
        "latency_ms": row.milliseconds("startTime", "endTime"),
        "attr.team": row.get("metadata", "user_api_key_team_alias") or row.get("team_id"),
        "attr.api_key": row.get("metadata", "user_api_key_alias"),
    }
    if str(row.get("cache_hit")).lower() == "true":
        # Its own cache answered, and no provider was paid.
        return [fields | {"input_tokens": 0, "output_tokens": 0, "cost_usd": 0}]
    if row.get("status") == "failure":
        error = row.object("metadata", "error_information") or row.object("error_information")
        kind = " ".join(str(error[key]) for key in ("error_code", "error_class") if error.get(key))
        fields["error"] = kind or "error"
    # It writes 0 for a cost or a count that it does not know.
    fields["cost_usd"] = row.convert("cost_usd", row.get("spend") or row.get("response_cost")) or None
    totals = {name: row.count(name) for name in ("prompt_tokens", "completion_tokens", "total_tokens")}
    if any(totals.values()):
        details = row.object("metadata", "usage_object") or row.object("metadata", "additional_usage_values")
        fields = usage_fields(row, details | totals) | fields
    return [fields]


LITELLM = Format(
    "LiteLLM's spend log",
    "model-calls",
    [{"requestid", "spend", "starttime"}, {"calltype", "responsecost", "starttime"}],
    [None, "data"],
    _litellm,
)

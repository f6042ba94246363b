"""LiteLLM's spend logs, from its table or its API, and the payloads that it logs to buckets."""

from tallymark.sources.importer.formats.replies import usage_fields
from tallymark.sources.importer.formats.row import Format, Row
from tallymark.sources.importer.nesting import Fields


def _read(row: Row) -> list[Fields]:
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


FORMAT = Format(
    "LiteLLM's spend log",
    "model-calls",
    [{"requestid", "spend", "starttime"}, {"calltype", "responsecost", "starttime"}],
    [None, "data"],
    _read,
)

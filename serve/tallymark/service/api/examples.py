"""The made-up record of each kind that `/docs` fills in. Together they tell of one session."""

from typing import Any

_RULE = {"procedure_id": "refund", "rule_id": "verify"}
_TIME = "2026-03-02T12:00:00Z"

EXAMPLES: dict[str, dict[str, Any]] = {
    "sessions": {
        "session_id": "s1",
        "started_at": _TIME,
        "release": 4,
        "attributes": {"language": "en"},
        "checks": [
            {
                "procedure_id": "refund",
                "rules": [{"rule_id": "verify", "text": "Verify the caller", "status": "skipped", "required": True}],
            }
        ],
    },
    "model-calls": {
        "call_id": "c1",
        "called_at": _TIME,
        "session_id": "s1",
        "model": "my-model",
        "purpose": "check",
        "input_tokens": 1200,
        "output_tokens": 80,
    },
    "releases": {
        "release": 4,
        "procedures": [
            {"procedure_id": "refund", "rules": [{"rule_id": "verify", "kind": "step", "text": "Verify the caller"}]}
        ],
    },
    "rule-links": _RULE | {"previous_rule_id": "ask-for-id"},
    "patterns": _RULE | {"name": "Does not verify the caller", "theme": "Security"},
    "verdicts": _RULE | {"verdict": "real", "note": "It happens on short calls"},
    "overrides": _RULE | {"session_id": "s1", "correct": True},
    "audits": {"session_id": "s1", "procedure_id": "refund", "passed": False},
    "prices": {"model": "my-model", "input": 0.5, "output": 1.5},
    "model-roles": {"role": "check", "model": "my-model"},
    "settings": {"timezone": "Europe/Berlin", "monthly_budget_usd": 500},
}

_SPAN = {
    "traceId": "5b8efff798038103d269b633813fc60c",
    "spanId": "eee19b7ec3c1b174",
    "startTimeUnixNano": "1772452800000000000",
    "endTimeUnixNano": "1772452801000000000",
    "attributes": [
        {"key": "gen_ai.request.model", "value": {"stringValue": "my-model"}},
        {"key": "gen_ai.usage.input_tokens", "value": {"intValue": "1200"}},
        {"key": "gen_ai.usage.output_tokens", "value": {"intValue": "80"}},
    ],
}
TRACE_EXAMPLE = {"resourceSpans": [{"scopeSpans": [{"spans": [_SPAN]}]}]}

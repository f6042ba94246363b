"""What is read of one span, under each emitter's names. The spans are made up, in the emitters' layouts."""

import json
from decimal import Decimal

import pytest

from otlp.exports import CHAT, attributes, request_of, span
from tallymark.sources.otlp.spans import SpanReader, as_call
from tallymark.sources.otlp.wire_json import from_json


def call_of(attributes, reader=None, **fields):
    [sent] = from_json(json.dumps(request_of([(1, span(1, more=attributes, **fields))])).encode())
    key, read = (reader or SpanReader(())).read(sent)
    return read.facts.usage and as_call(key, read.facts.usage, read.facts.labels)


def named(prefix, counts):
    return {prefix + name: int(count) for name, count in (pair.split("=") for pair in counts.split())}


GEN_AI = "gen_ai.usage."
ANTHROPIC = {
    "input_tokens": 7000,
    "output_tokens": 100,
    "cache_read_input_tokens": 2000,
    "cache_creation_input_tokens": 1000,
}
BASE = named(GEN_AI, "input_tokens=10000 output_tokens=100")
# Each is one call: 10,000 tokens in, of which 2,000 were read from the cache and 1,000 written to it, and 100 out.
SPELLINGS = {
    "GenAI": BASE | named(GEN_AI, "cache_read.input_tokens=2000 cache_creation.input_tokens=1000"),
    "Anthropic's SDK": BASE | named(GEN_AI, "cache_read.input_tokens=2000 cache_write.input_tokens=1000"),
    "short names": BASE | named(GEN_AI, "cache_read_tokens=2000 cache_write_tokens=1000"),
    "Pydantic AI": BASE
        | named(GEN_AI + "details.", "cache_read_tokens=2000 cache_write_tokens=1000 input_tokens=7000"),
    "OpenLIT": BASE | named(GEN_AI + "prompt_tokens_details.", "cached_tokens=2000 cache_creation_tokens=1000"),
    "Strands": named(GEN_AI, "prompt_tokens=7000 completion_tokens=100 total_tokens=10100"
        " cache_read_input_tokens=2000 cache_write_input_tokens=1000"),
    "OpenInference": named("llm.token_count.", "prompt=10000 completion=60 completion_details.reasoning=40"
        " total=10100 prompt_details.cache_read=2000 prompt_details.cache_write=1000"),
    "Vercel": named("ai.usage.", "inputTokens=10000 outputTokens=100 inputTokenDetails.noCacheTokens=7000"
        " inputTokenDetails.cacheReadTokens=2000 inputTokenDetails.cacheWriteTokens=1000"),
    "Vercel, with the provider's object": named("ai.usage.", "inputTokens=7000 outputTokens=100")
        | {"ai.response.providerMetadata": json.dumps({"anthropic": {"usage": ANTHROPIC}})},
    "Claude Code": named("", "input_tokens=7000 output_tokens=100 cache_read_tokens=2000 cache_creation_tokens=1000"),
    "Codex": named("codex.turn.token_usage.", "input_tokens=10000 cached_input_tokens=2000 output_tokens=100"
        " cache_write_input_tokens=1000 non_cached_input_tokens=8000 total_tokens=10100"),
    "LangSmith": BASE | {GEN_AI + "input_token_details": str({"cache_read": 2000, "cache_creation": 1000})},
    "LangSmith's metadata": BASE | {"langsmith.metadata.usage_metadata": json.dumps({"input_tokens": 10_000,
        "total_cost": 1, "input_token_details": {"cache_read": 2000, "cache_creation": 1000}})},
    "LangSmith in Go": BASE
        | named("langsmith.metadata.usage_metadata.input_token_details.", "cache_read=2000 cache_creation=1000"),
    "Langfuse": {"langfuse.observation.usage_details": json.dumps({"input": 7000, "output": 60, "total": 10100,
        "input_cache_read": 2000, "input_cache_creation": 1000, "output_reasoning": 40})},
    "Langfuse, with the provider's object": {"langfuse.observation.usage_details": json.dumps(ANTHROPIC)},
    "LiteLLM's copy of a reply": {"llm.anthropic.usage": str(ANTHROPIC)},
    "a long reply": {"output.value": json.dumps({"model": "m", "content": "x" * 9000, "usage": ANTHROPIC})},
}  # fmt: skip


@pytest.mark.parametrize("attributes", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_gives_the_same_counts(attributes):
    call = call_of(attributes)
    counts = call.input_tokens, call.cache_read_tokens, call.cache_write_tokens, call.output_tokens
    assert counts == (10_000, 2000, 1000, 100)
    assert call.extra_usage in (None, {"output_reasoning_tokens": 40})


@pytest.mark.parametrize(
    ("scope", "provider", "expected"),
    [
        ("pipecat", "anthropic", (12_000, 100)),
        ("pipecat", "openai", (10_000, 100)),
        ("openlit.instrumentation.anthropic", "anthropic", (12_000, 100)),
        ("openlit.instrumentation.google_ai_studio", "gcp.gemini", (10_000, 140)),
        ("opentelemetry.instrumentation.bedrock", "aws.bedrock", (12_000, 100)),
        ("opentelemetry.instrumentation.anthropic", "anthropic", (10_000, 100)),
    ],
)
def test_tracers_that_are_known_to_leave_parts_out(scope, provider, expected):
    parts = named(GEN_AI, "cache_read.input_tokens=2000 reasoning_tokens=40")
    call = call_of(BASE | parts | {"gen_ai.provider.name": provider, GEN_AI + "cost": 0.5}, scope=scope)
    assert (call.input_tokens, call.output_tokens) == expected
    # A tracer's cost stands only with its counts.
    assert call.cost_usd == (Decimal("0.5") if expected == (10_000, 100) else None)


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("gen_ai.usage.audio.input_tokens", "input_audio_tokens"),
        ("gen_ai.usage.audio.cache_read.input_tokens", "cache_audio_read_tokens"),
        ("gen_ai.usage.details.cache_audio_read_tokens", "cache_audio_read_tokens"),
        ("gen_ai.usage.details.thoughts_tokens", "output_reasoning_tokens"),
        ("gen_ai.usage.details.web_search_requests", "web_searches"),
        ("gen_ai.usage.server_tool_use.web_search_requests", "web_searches"),
        ("llm.token_count.completion_details.audio", "output_audio_tokens"),
        ("anthropic.usage.cache_creation.ephemeral_1h_input_tokens", "cache_write_1h_tokens"),
        ("metrics.character_count", "input_characters"),
        # Not understood, so kept under their own names.
        ("anthropic.usage.compaction.input_tokens", "anthropic.usage.compaction.input_tokens"),
        ("gen_ai.usage.holograms", "gen_ai.usage.holograms"),
        ("vendor.dream_tokens", "vendor.dream_tokens"),
        # No usage at all.
        ("gen_ai.request.max_tokens", None),
        ("anthropic.thinking.budget_tokens", None),
        ("gen_ai.aggregated_usage.input_tokens", None),
        ("litellm.usage.estimated_input_tokens", None),
    ],
)
def test_further_counts(name, unit):
    extra_usage = call_of(BASE | {name: 50}).extra_usage
    assert extra_usage[unit] == 50 if unit else extra_usage is None


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ({"gen_ai.provider.name": "groq", "gen_ai.system": "openai"}, {"provider": "groq"}),
        ({"gen_ai.system": "openai", "server.address": "api.deepseek.com"}, {"provider": "deepseek"}),
        ({"llm.system": "openai", "gen_ai.openai.api_base": "http://localhost:11434/v1/"}, {"provider": "ollama"}),
        ({"gen_ai.system": "openai", "server.address": "gateway.example"}, {"provider": "openai"}),
        (
            {"openai.request.service_tier": "flex", "openai.response.service_tier": "priority"},
            {"service_tier": "priority"},
        ),
        ({"llm.invocation_parameters": '{"service_tier": "flex"}'}, {"service_tier": "flex"}),
        ({"ai.response.providerMetadata": '{"openai": {"serviceTier": "flex"}}'}, {"service_tier": "flex"}),
        ({"litellm.cache_hit": True}, {"cost_usd": 0, "input_tokens": 0, "output_tokens": 0}),
        ({"operation.cost": 0.25}, {"cost_usd": Decimal("0.25")}),
        ({"litellm.cost.total": 0.25}, {"cost_usd": Decimal("0.25")}),
        ({"langfuse.observation.cost_details": '{"input": 0.25, "output": 0.5}'}, {"cost_usd": Decimal("0.75")}),
        ({"gen_ai.usage.cost": 0.0}, {"cost_usd": None}),
        ({"ai.settings.context.sessionId": "chat-1"}, {"session_id": "chat-1"}),
        (named(GEN_AI, "input_tokens=0 output_tokens=0") | CHAT, {"input_tokens": None, "output_tokens": None}),
        ({GEN_AI + "raw": '{"prompt_tokens": "[Scrubbed]", "completion_tokens": 1}'}, {"input_tokens": 10_000}),
        ({GEN_AI + "output_tokens": "NaN"}, {"output_tokens": None}),
    ],
)
def test_other_fields(attributes, expected):
    call = call_of(BASE | attributes)
    assert {field: getattr(call, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("attributes", "message", "error"),
    [
        ({"error.type": "rate_limit_error", "http.response.status_code": 429}, "", "429 rate_limit_error"),
        ({}, "BadRequestError: Error code: 400 - the prompt said: a secret", "400 BadRequestError"),
        ({}, "a secret timed out after 400 ms", "error"),
    ],
)
def test_a_failure_keeps_its_status_and_kind_but_not_its_message(attributes, message, error):
    assert call_of(CHAT | attributes, status={"code": 2, "message": message}).error == error


@pytest.mark.parametrize(
    ("sent", "message", "error"),
    [
        (CHAT, None, "Exception"),
        (CHAT, 'RateLimitError("Error code: 429 - a secret', "429 RateLimitError"),
        (BASE, "", None),
    ],
)
def test_an_exception_is_a_failure_unless_a_reply_came(sent, message, error):
    event = {"attributes": attributes({"exception.type": "Exception", "exception.message": message})}
    assert call_of(sent, status={"code": 1}, events=[event]).error == error


@pytest.mark.parametrize(
    "attributes",
    [
        {"gen_ai.provider.name": "anthropic", "http.route": "/v1/messages/count_tokens"},
        CHAT | {"logfire.span_type": "pending_span"},
        CHAT | {"logfire.span_type": "span", "request_data": '{"model": "m"}'},
        {"gen_ai.request.model": None, "input_tokens": 5, "disk.usage.bytes": 5},
    ],
    ids=["counting tokens", "announced", "opening a stream", "names no model"],
)
def test_what_is_no_model_request(attributes):
    assert call_of(attributes) is None


def test_other_attributes_are_kept_only_where_the_team_names_them():
    sent = BASE | {"tallymark.attr.paid": True, "tallymark.attr.seats": 4.0, "user.id": "u-1", "user.email": "e"}
    assert call_of(sent).attributes == {"paid": "true", "seats": "4"}
    assert call_of(sent, SpanReader(["user.id"])).attributes == {"paid": "true", "seats": "4", "user.id": "u-1"}

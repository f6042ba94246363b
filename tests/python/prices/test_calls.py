"""What calls cost at the default prices and a workspace's own. Each figure is worked by hand from the price lists."""

from decimal import Decimal

import pytest

MILLION = {"input_tokens": 1_000_000, "output_tokens": 0}
SMALL = {"input_tokens": 100_000, "output_tokens": 100_000}
SONNET = {"model": "claude-sonnet-4-5", "input_tokens": 10_000, "output_tokens": 100}


def check(priced, cases):
    """Each case is a call, its cost, and "partly" if it is partly priced."""
    rows = priced([call for call, *_ in cases])
    found = [(call, row["cost_usd"], row["is_partly_priced"]) for (call, *_), row in zip(cases, rows, strict=True)]
    assert found == [(call, cost and Decimal(cost), bool(partly)) for call, cost, *partly in cases]


def test_a_provider_is_understood_however_it_is_spelled(priced):
    llama = SMALL | {"model": "llama-3.3-70b-versatile"}
    haiku = MILLION | {"model": "claude-haiku-4-5-20251001"}
    spellings = ["groq", "Groq", "groq.chat", "api.groq.com", "https://api.groq.com/openai/v1"]
    check(priced, [
        *((llama | {"provider": provider}, "0.138") for provider in spellings),
        (llama, None),
        (SMALL | {"model": "groq:llama-3.3-70b-versatile"}, "0.138"),
        (SMALL | {"model": "groq/llama-3.3-70b-versatile", "provider": "openai"}, "0.138"),
        (SMALL | {"model": "groq/llama-3.3-70b-versatile", "provider": "litellm"}, "0.138"),
        (haiku | {"provider": "anthropic.messages"}, "1"),
        (haiku | {"provider": "gateway.example.com"}, "1"),
        (haiku | {"provider": "gcp.vertex_ai"}, "1"),
        (MILLION | {"model": "eu.anthropic.claude-haiku-4-5-20251001-v1:0", "provider": "aws.bedrock"}, "1.1"),
        (MILLION | {"model": "gpt-4o", "provider": "az.ai.openai"}, "2.5"),
        # A host that sets its own prices, and has none listed for the model, may charge anything.
        (MILLION | {"model": "gpt-4o", "provider": "deepinfra"}, "2.5", "partly"),
    ])  # fmt: skip


def test_a_local_free_or_tuned_model_never_has_its_base_models_price(priced):
    check(priced, [
        (MILLION | {"model": "ollama_chat/deepseek-r1:latest"}, None),
        *((MILLION | {"model": "deepseek-r1", "provider": p}, None) for p in ["vllm", "LM Studio", "localhost:11434"]),
        (MILLION | {"model": "openrouter/deepseek/deepseek-r1-0528:free"}, "0"),
        (MILLION | {"model": "gpt-4o-2024-08-06:free"}, None),
        (MILLION | {"model": "gpt-4o-mini-2024-07-18.ft-x"}, None),
        (MILLION | {"model": "ft:gpt-4o-mini-2024-07-18:acme::9x2"}, "0.3"),
        (MILLION | {"model": "deepseek/deepseek-chat-v3.1"}, None),
    ])  # fmt: skip


def test_tiers_and_extra_units_have_their_own_rates(priced):
    writes = {"cache_write_tokens": 4_000, "extra_usage": {"cache_write_1h_tokens": 1_000, "web_searches": 2}}
    check(priced, [
        *((SONNET | {"service_tier": tier}, "0.0315") for tier in ["default", "auto", "Standard", "on_demand"]),
        (SONNET | {"service_tier": "Batch"}, "0.01575"),
        (SONNET | {"service_tier": "scale"}, "0.0315", "partly"),
        # 6,000 x 3 + 3,000 x 3.75 + 1,000 x 6 + 100 x 15 millionths, and two searches at a cent.
        (SONNET | writes, "0.05675"),
        # The cache writes that were left out are at least the one-hour ones: 9,000 x 3 + 1,000 x 6 + 1,500.
        (SONNET | {"extra_usage": {"cache_write_1h_tokens": 1_000}}, "0.0345"),
        (SONNET | {"extra_usage": {"output_reasoning_tokens": 50, "input_image_tokens": 9, "scans": 0}}, "0.0315"),
        (SONNET | {"extra_usage": {"input_audio_tokens": 50}}, "0.0315", "partly"),
        (SONNET | {"extra_usage": {"scans": 1}}, "0.0315", "partly"),
        ({"model": "whisper-1", "extra_usage": {"input_audio_seconds": 90.5}}, "0.00905"),
        ({"model": "whisper-1", "input_tokens": 10}, None),
    ])  # fmt: skip


def test_a_minimum_is_paid_and_a_price_that_a_call_does_not_settle_is_the_lowest(priced):
    whisper = {"model": "groq/whisper-large-v3-turbo", "service_tier": "batch"}
    sonar = MILLION | {"model": "perplexity/sonar", "provider": "perplexity"}
    check(priced, [
        (sonar, "0.25"),
        (sonar | {"extra_usage": {"web_searches": 10}}, "0.26", "partly"),
        (MILLION | {"model": "openrouter/mistralai/mistral-large-4-0", "called_at": "2026-12-01"}, "0.7", "partly"),
        ({"model": "gpt-4o", "output_tokens": 1000}, "0.01", "partly"),
    ])  # fmt: skip
    # At $0.02 an hour, with a minimum of 10 seconds.
    rows = priced([whisper | {"extra_usage": {"input_audio_seconds": seconds}} for seconds in (2, 11)])
    assert [round(row["cost_usd"] * 3600, 9) for row in rows] == [Decimal("0.2"), Decimal("0.22")]
    assert not any(row["is_partly_priced"] for row in rows)


def test_a_service_tiers_rates_hold_before_the_price_list_learned_of_them(priced):
    mini = {
        "model": "gpt-4o-mini-2024-07-18",
        "service_tier": "batch",
        "input_tokens": 100_000,
        "output_tokens": 10_000,
    }
    check(priced, [
        *((mini | {"called_at": day}, "0.0105") for day in ["2026-09-21", "2026-11-06"]),
        # Half of the $10 that it cost before June 2025, not of today's $2.
        (MILLION | {"model": "o3", "service_tier": "batch", "called_at": "2025-05-01"}, "5"),
    ])  # fmt: skip


def test_an_aggregate_row_takes_its_tier_from_its_export(priced):
    row = {"model": "claude-sonnet-4-5", "is_aggregate": True, "input_tokens": 3_000_000_000, "output_tokens": 0}
    searches = MILLION | {"model": "sonar", "is_aggregate": True}
    check(priced, [
        (row, "9000"),
        (row | {"extra_usage": {"context_above": 200_000}}, "18000"),
        (searches | {"requests": 100}, "2.2"),
        (searches, "1.012", "partly"),
    ])  # fmt: skip


def test_only_a_refused_request_is_known_to_be_free(priced):
    refused = ["429", "Error code: 400 - bad", "openai.RateLimitError", "invalid_request_error", "RESOURCE_EXHAUSTED"]
    failed = ["500", "408", "APITimeoutError", "503 quota service is down", "timeout after 400 ms", "FileNotFoundError"]
    refused += ["HTTP 403", "APIStatusError (402)", "status_code=422", "Client error '404 Nowhere' for url"]
    failed += ["HTTPSConnectionPool(host='h', port=443): Read timed out.", "stream ended after 420 tokens"]
    failed += ["failed with 503: the quota service is down", "gave up (408) waiting for the rate limit"]
    zeros = {"model": "gpt-4o", "input_tokens": 0, "output_tokens": 0}
    check(priced, [
        *((call | {"error": error}, "0") for error in refused for call in (zeros, {"model": "gpt-4o"})),
        *((call | {"error": error}, None) for error in failed for call in (zeros, {"model": "gpt-4o"})),
    ])  # fmt: skip


def test_a_fee_is_paid_once_for_requests_that_are_counted_as_usage(priced):
    # A million tokens at $1, and each request at $12 a thousand.
    rows = priced([MILLION | {"model": "sonar", "extra_usage": extra} for extra in (None, {"requests": 2})])
    assert [row["cost_usd"] for row in rows] == [Decimal("1.012"), Decimal("1.024")]


def test_an_unpriced_row_of_no_requests_is_not_free(workspace, priced):
    priced([MILLION | {"model": "unlisted", "is_aggregate": True, "requests": 0}])
    day = {"start": "2026-12-01", "end": "2026-12-01"}
    total, estimate = workspace.get("usage", **day)["total"], workspace.get("ai/estimate", **day)
    assert (total["calls"], total["cost_usd"], total["unpriced_calls"]) == (0, None, 1)
    assert (estimate["actual_usd"], estimate["unpriced_calls"]) == (None, 1)


def test_a_workspaces_prices_by_tier_unit_and_provider(workspace, priced):
    extra_prices = {"input_audio_tokens": 40, "web_searches": 25, "scans": 0.5}
    workspace.send("prices", [
        {"model": "own", "input": 9, "output": 9, "service_tier": "auto"},
        {"model": "own", "input": 1, "output": 2, "service_tier": "batch"},
        {"model": "own", "input": 2, "output": 4, "extra_prices": extra_prices},
        {"model": "gateway/own", "input": 3, "output": 6},
        {"model": "gpt-4o", "input": 0.5, "output": 1, "service_tier": "batch"},
        {"model": "speech", "input": 0, "output": 0, "extra_prices": {"input_characters": 15}},
    ])  # fmt: skip
    own = MILLION | {"model": "own"}
    check(priced, [
        (own, "2"),
        (own | {"provider": "ollama"}, "2"),
        (own | {"provider": "Gateway"}, "3"),
        (own | {"service_tier": "batch"}, "1"),
        (own | {"service_tier": "flex"}, "2", "partly"),
        # 0.9 x 2 + 0.1 x 40, four searches at 25 a thousand, and two scans.
        (own | {"extra_usage": {"input_audio_tokens": 100_000, "web_searches": 4, "scans": 2}}, "6.9"),
        (MILLION | {"model": "gpt-4o"}, "2.5"),
        ({"model": "speech", "extra_usage": {"input_characters": 2_000}}, "0.03"),
    ])  # fmt: skip


@pytest.mark.parametrize(
    ("extra_usage", "reason"),
    [
        ({"input_audio_tokens": 10_001}, "input_audio_tokens exceeds input_tokens"),
        ({"cache_read_tokens": 1}, "the record has a field for it"),
        ({"web_searches": -1}, ">= 0"),
    ],
)
def test_usage_that_cannot_be_is_refused(workspace, extra_usage, reason):
    call = SONNET | {"call_id": "c", "called_at": "2026-12-01", "extra_usage": extra_usage}
    answer = workspace.post("model-calls", [call])
    assert answer.status_code == 422
    assert reason in answer.text

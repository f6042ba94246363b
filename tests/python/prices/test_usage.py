"""Providers' usage objects, as their API references lay them out, read as the fields of a call."""

from decimal import Decimal

import pytest

from tallymark.usage.reading import call_fields

CHAT = {"prompt_tokens": 100, "completion_tokens": 20}
TOKENS = {"input_tokens": 100, "output_tokens": 20}
ANTHROPIC = {
    "input_tokens": 10,
    "output_tokens": 20,
    "cache_read_input_tokens": 60,
    "cache_creation_input_tokens": 30,
    "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 30},
    "server_tool_use": {"web_search_requests": 2, "web_fetch_requests": 1},
    "service_tier": "batch",
}
GEMINI = {
    "prompt_token_count": 100,
    "candidates_token_count": 5,
    "thoughts_token_count": 15,
    "cached_content_token_count": None,
    "prompt_tokens_details": [{"modality": "AUDIO", "token_count": 40}],
}


@pytest.mark.parametrize(
    ("reply", "fields"),
    [
        ({"model": "m", "usage": None}, {"model": "m"}),
        (CHAT | {"total_tokens": 120, "queue_time": 0.2}, TOKENS),
        ({"prompt_tokens": 100, "total_tokens": 100}, {"input_tokens": 100}),
        (CHAT | {"total_tokens": 150}, {"input_tokens": 100, "output_tokens": 50}),
        (CHAT | {"prompt_cache_hit_tokens": 60, "prompt_cache_miss_tokens": 40}, TOKENS | {"cache_read_tokens": 60}),
        (CHAT | {"cache_creation_input_tokens": 30}, TOKENS | {"cache_write_tokens": 30}),
        (TOKENS | {"cached_input_tokens": 60}, TOKENS | {"cache_read_tokens": 60}),
        (TOKENS | {"requests": 3}, TOKENS | {"requests": 3}),
        ({"prompt_tokens": 0, "completion_tokens": 0}, {}),
        (CHAT | {"cost": 0.25}, TOKENS | {"cost_usd": Decimal("0.25")}),
        (TOKENS | {"input_tokens_details": {"cached_tokens": 60}}, TOKENS | {"cache_read_tokens": 60}),
        ({"inputTokens": 40, "outputTokens": 20, "cacheReadInputTokens": 60}, TOKENS | {"cache_read_tokens": 60}),
        ({"usage": {"billed_units": TOKENS, "tokens": {"input_tokens": 900}}}, TOKENS),
        (
            {"model": "m", "usage": ANTHROPIC},
            TOKENS
            | {"model": "m", "service_tier": "batch", "cache_read_tokens": 60, "cache_write_tokens": 30}
            | {"extra_usage": {"cache_write_1h_tokens": 30, "web_searches": 2}},
        ),
        (
            {"model_version": "m", "usage_metadata": GEMINI},
            TOKENS | {"model": "m", "extra_usage": {"input_audio_tokens": 40, "output_reasoning_tokens": 15}},
        ),
    ],
)
def test_each_layout_gives_the_calls_fields(reply, fields):
    assert call_fields(reply) == fields


def test_a_count_that_is_not_understood_is_kept_and_named():
    fields = call_fields(CHAT | {"tools": {"scans": 3, "idle": 0}, "prompt_tokens_details": {"audio_tokens": 101}})
    assert fields["extra_usage"] == {"tools.scans": 3, "input_audio_tokens.beyond.input_tokens": 101}

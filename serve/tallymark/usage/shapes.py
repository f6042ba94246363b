"""How providers lay usage out: which extractor of genai-prices reads each layout, and what those extractors miss."""

import re

# Where a reply keeps its usage, its model and its service tier.
USAGE_KEYS = ("usage", "usageMetadata", "usage_metadata", "usage_info", "tokenUsage")
MODEL_KEYS = ("model", "modelVersion", "model_version", "modelId")
TIER_KEYS = ("service_tier", "serviceTier", "trafficType")

# (keys that a usage object has, provider, API flavor). The first that fits is used.
EXTRACTORS = (
    ({"promptTokenCount"}, "google", "default"),
    ({"billed_units"}, "cohere", "default"),
    ({"inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"}, "cursor", "usage-event"),
    ({"inputTokens", "outputTokens"}, "aws", "default"),
    ({"prompt_tokens", "completion_tokens", "num_search_queries"}, "perplexity", "default"),
    ({"prompt_tokens", "completion_tokens", "citation_tokens"}, "perplexity", "default"),
    ({"prompt_tokens", "completion_tokens"}, "openai", "chat"),
    ({"prompt_tokens"}, "openai", "embeddings"),
    ({"billable_audio_seconds"}, "x-ai", "realtime"),
    ({"input_tokens", "input_token_details"}, "openai", "realtime"),
    ({"input_tokens", "output_tokens", "input_tokens_details"}, "openai", "responses"),
    ({"input_tokens", "output_tokens"}, "anthropic", "default"),
    ({"input_tokens"}, "openai", "realtime"),
    ({"total_input_tokens", "total_output_tokens"}, "google", "decisions"),
    ({"pages_processed"}, "mistral", "ocr"),
    ({"seconds", "type"}, "openai", "live"),
)

# Other names for a unit, by the end of their path, as gateways and look-alike APIs write them. None adds to a total.
SYNONYMS = {
    unit: re.compile(rf"(^|\.)({names})$")
    for unit, names in {
        "cache_read_tokens": r"cache_read(_input_tokens)?|cached_tokens|prompt_cache_hit_tokens"
        r"|cached_prompt_text_tokens|cachedInputTokens|cacheRead(Tokens|InputTokenCount)",
        "cache_write_tokens": r"cache_creation(_input_tokens|_tokens)?|cache_write_tokens"
        r"|cacheWrite(Tokens|InputTokenCount)",
        "cache_write_5m_tokens": r"ephemeral_5m_input_tokens",
        "cache_write_1h_tokens": r"ephemeral_1h_input_tokens",
        "output_reasoning_tokens": r"reasoning(_tokens|Tokens)?|thinking_tokens",
        "web_searches": r"web_search_requests|search_web\.invocation",
        **{
            f"{side}_{modality}_tokens": rf"({prefixes})_tokens?_details\.{modality}(_tokens)?"
            rf"|{google}TokenDetails\.{modality.upper()}\.tokenCount"
            for side, prefixes, google in (
                ("input", "prompt|input", "prompt"),
                ("output", "completion|output", "candidates"),
            )
            for modality in ("text", "audio", "image", "video")
        },
    }.items()
}

TOTALS = ("total_tokens", "totalTokens", "totalTokenCount")

# Numbers that add nothing to a bill: sums and parts of other counts, timings, costs, and what is free.
NOT_BILLED = re.compile(
    r"^total_?tokens?(count)?$|cache_miss|num_cached|noCache|textTokens|prediction_tokens|^iterations\.message\."
    r"|time|latency|duration|per_sec|cost|web_fetch_requests|tool_search_requests|tool_calls_requested|size_bytes",
    re.IGNORECASE,
)

"""Makes up model calls, with the kinds of waste that the cost insights look for."""

from functools import cache
from hashlib import sha256
from itertools import count
from random import Random
from time import gmtime, strftime
from typing import NamedTuple

from tallymark.sources.demo.shape import Record

# Reached through a gateway that reports each call's cost, at a rate that the team has as a price record.
GATEWAY_PRICE: Record = {"model": "gateway/support-large", "input": 2, "output": 8}


class Job(NamedTuple):
    purpose: str
    provider: str
    model: str
    median_in: int
    median_out: int
    cached_prompt: int = 0
    """Tokens of system prompt that go through the provider's cache."""
    quality: float | None = None


ROUTE = Job("route", "typesafe", "jev-1.13.0", 700, 12)
REPLY = Job("reply", "anthropic", "claude-sonnet-4-5", 1400, 220, cached_prompt=2400)
CHECK = Job("check", "anthropic", "claude-haiku-4-5-20251001", 2200, 380, cached_prompt=4200, quality=0.86)
SHADOW_CHECK = Job("check", "google", "gemini/gemini-2.5-flash", 6400, 420, quality=0.8)
SUMMARY = Job("summary", "openai", "openai/gpt-4.1", 14000, 160, quality=0.78)
SUGGESTION = Job("suggestion", "anthropic", "claude-opus-4-5", 16000, 1500, quality=0.34)
CLUSTER = Job("cluster", "vllm", "in-house-clusterer", 5000, 300)
THEME = Job("theme", "gateway", GATEWAY_PRICE["model"], 3500, 450)
ROLES = [{"role": job.purpose, "model": job.model} for job in (ROUTE, REPLY, CHECK, SUMMARY, SUGGESTION, THEME)]

CACHE_MISS_SHARE = 0.08
# The kinds of error, with how many milliseconds each takes.
ERRORS = (*[("RateLimitError", 90)] * 9, ("APITimeoutError", 30_000))
SPREAD_BITS = 14


def iso_time(unix_seconds: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(unix_seconds))


@cache
def prompt_hash(purpose: str, topic: str, variant: int) -> str:
    return sha256(f"{purpose}:{topic}:{variant}".encode()).hexdigest()[:16]


class Caller:
    def __init__(self, prompt_variants: int, cache_lost_at: int, rng: Random) -> None:
        self._prompt_variants, self._cache_lost_at, self._rng = prompt_variants, cache_lost_at, rng
        self._ids = count(1)
        # Drawn ahead, since a log-normal draw costs as much as the rest of a call.
        self._spread = [rng.lognormvariate(0, 0.45) for _ in range(2**SPREAD_BITS)]

    def call(self, job: Job, at: int, session_id: str | None = None, topic: str = "") -> Record:
        purpose, provider, model, median_in, median_out, cached_prompt, quality = job
        random, bits, spread = self._rng.random, self._rng.getrandbits, self._spread
        tokens_in = cached_prompt + int(median_in * spread[bits(SPREAD_BITS)])
        tokens_out = int(median_out * spread[bits(SPREAD_BITS)])
        call: Record = {
            "call_id": f"call-{next(self._ids):08}",
            "called_at": iso_time(at),
            "session_id": session_id,
            "purpose": purpose,
            "provider": provider,
            "model": model,
            "input_tokens": tokens_in,
            "output_tokens": tokens_out,
            "input_hash": prompt_hash(purpose, topic, int(random() * self._prompt_variants)),
            "latency_ms": 150 + tokens_in // 40 + 12 * tokens_out,
        }
        if cached_prompt and not (job is CHECK and at >= self._cache_lost_at):
            call["cache_write_tokens" if random() < CACHE_MISS_SHARE else "cache_read_tokens"] = cached_prompt
        if quality:
            call["quality_score"] = int(100 * quality + 26 * (random() - 0.5)) / 100
        if session_id is None:  # It has no attributes to inherit.
            call["attributes"] = {"region": "us-east"}
        if job is SHADOW_CHECK:
            call["is_shadow"] = True
        if job is THEME:
            call["cost_usd"] = (tokens_in * GATEWAY_PRICE["input"] + tokens_out * GATEWAY_PRICE["output"]) / 1e6
        return call

    def failed_call(self, job: Job, at: int, session_id: str) -> Record:
        error, latency_ms = self._rng.choice(ERRORS)
        call = self.call(job, at, session_id)
        kept = ("call_id", "called_at", "session_id", "purpose", "provider", "model", "input_hash")
        return {field: call[field] for field in kept} | {"error": error, "latency_ms": latency_ms}

    def mishaps(self, at: int) -> list[Record]:
        """A prompt that swallowed a whole order history, and a cost reported in cents."""
        bloated = self.call(REPLY, at) | {"call_id": "call-bloated", "input_tokens": 262_400}
        suspect = self.call(THEME, at)
        return [bloated, suspect | {"call_id": "call-suspect", "cost_usd": round(suspect["cost_usd"] * 100, 4)}]

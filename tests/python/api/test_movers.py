"""Seeded, made-up traffic over two weeks: a planted cause comes first, and unchanged traffic lists nothing."""

from random import Random

import pytest

from support.records import call, check, column, session
from support.shapes import CheckedWorkspace

WEEK = {"start": "2026-03-09", "end": "2026-03-15"}
PRICES = [
    {"model": name, "input": rate, "output": 4 * rate, "cache_read": rate / 10}
    for name, rate in (("s", 1), ("m", 2), ("l", 8))
]
CAUSES = {
    "nothing": None,
    "one language": ("quality", "attr.language", "de"),
    "one model": ("spend", "model", "l"),
    "a lost cache": ("spend", "purpose", "check"),
    "longer prompts": ("spend", "agent", "sales"),
}


def traffic(cause, seed):
    random, sessions, calls = Random(seed), [], []
    for n in range(1600):
        is_now = n % 2
        at = f"2026-03-{2 + 7 * is_now + random.randrange(7):02}T{random.randrange(24):02}:00:00Z"
        language, agent = random.choice(["en", "en", "de", "fr", "es"]), random.choice(["sales", "help", "billing"])
        rate = 0.85 - 0.1 * (agent == "help") - 0.3 * (is_now and cause == "one language" and language == "de")
        # Both checks of a session go the same way, and the release changes in mid-week.
        result = "followed" if random.random() < rate else "deviated"
        attributes = {"language": language, "tier": random.choice("abc"), "customer": random.randrange(5000)}
        scope = {"agent": agent, "release": 1 + (at > "2026-03-11"), "channel": random.choice(["web", "phone"])}
        checks = [check(procedure_id=name, result=result) for name in "pq"]
        sessions.append(session(n, *checks, started_at=at, attributes=attributes, **scope))
        size = random.lognormvariate(8, 0.4) * (2 if is_now and cause == "longer prompts" and agent == "sales" else 1)
        for purpose in ("route", "check", "review"):
            tokens = int(size * random.uniform(0.8, 1.2))
            is_cached = purpose == "check" and not (is_now and cause == "a lost cache")
            model = random.choices("sml", [5, 4, 5 if is_now and cause == "one model" else 1])[0]
            usage = {"input_tokens": tokens, "output_tokens": 100, "cache_read_tokens": is_cached * tokens * 9 // 10}
            calls.append(call(f"{n}-{purpose}", called_at=at, session_id=n, purpose=purpose, model=model, **usage))
    return {"prices": PRICES, "sessions": sessions, "model-calls": calls}


def is_explained(service, cause, seed):
    workspace = CheckedWorkspace(service)
    for kind, records in traffic(cause, seed).items():
        workspace.send(kind, records)
    movers = workspace.get("insights/movers", **WEEK)
    if CAUSES[cause] is None:
        return movers["quality"] == movers["spend"] == []
    side, *part = CAUSES[cause]
    return column(movers[side][:1], "by", "value") == [tuple(part)]


@pytest.mark.parametrize("cause", ["one language", "a lost cache"])
def test_a_cause_comes_first(service, cause):
    assert is_explained(service, cause, seed=0)


@pytest.mark.slow
@pytest.mark.parametrize("cause", CAUSES)
def test_nine_times_in_ten(service, cause):
    found = sum(is_explained(service, cause, seed) for seed in range(1, 11))
    assert found >= 9


def test_the_change_in_spend_is_split_into_parts_that_add_up(service):
    """From 2 calls of 1,000 tokens at $1 a thousand, to 3 of 2,000 at $1.50."""
    workspace = CheckedWorkspace(service)
    before = [call(f"a{n}", input_tokens=900, output_tokens=100, cost_usd=1) for n in range(2)]
    now = [call(f"b{n}", called_at="2026-03-10", input_tokens=2000, cost_usd=3) for n in range(3)]
    workspace.send("model-calls", before + now)
    change = workspace.get("insights/movers", **WEEK)["spend_change"]
    assert column([change], "change_usd", "volume_usd", "size_usd", "rate_usd") == [(7, 1, 3, 3)]


def test_calls_that_stop_reporting_tokens_have_not_shrunk(service):
    workspace = CheckedWorkspace(service)
    before, now = call("a", input_tokens=900, cost_usd=1), call("b", called_at="2026-03-10", cost_usd=1)
    workspace.send("model-calls", [before, now])
    change = workspace.get("insights/movers", **WEEK)["spend_change"]
    assert column([change], "change_usd", "volume_usd", "size_usd", "rate_usd") == [(0, 0, 0, 0)]


@pytest.mark.parametrize("costs", [(0, 1), (1, 0)])
def test_a_part_that_was_free_or_has_become_so_is_named(service, costs):
    workspace = CheckedWorkspace(service)
    for at, cost in zip(("2026-03-03", "2026-03-10"), costs, strict=True):
        calls = [call(f"{at}{n}", called_at=at, purpose="pq"[n % 2], cost_usd=n % 2 or cost) for n in range(400)]
        workspace.send("model-calls", calls)
    assert column(workspace.get("insights/movers", **WEEK)["spend"], "by", "value") == [("purpose", "p")]


def test_with_no_prices_the_change_is_unknown(service):
    workspace = CheckedWorkspace(service)
    workspace.send(
        "model-calls", [call("a", model="mystery", input_tokens=1), call("b", called_at="2026-03-10", cost_usd=3)]
    )
    movers = workspace.get("insights/movers", **WEEK)
    assert column([movers["spend_change"]], "change_usd", "volume_usd", "size_usd", "rate_usd") == [(None,) * 4]


def test_calls_that_lose_their_price_are_no_saving(service):
    workspace = CheckedWorkspace(service)
    before = [call(f"a{n}", purpose="pq"[n % 2], cost_usd=1) for n in range(400)]
    now = [call(f"b{n}", called_at="2026-03-10", purpose="pq"[n % 2], cost_usd=n % 2 or None) for n in range(400)]
    workspace.send("model-calls", before + now)
    movers = workspace.get("insights/movers", **WEEK)
    assert movers["spend"] == []
    assert column([movers["spend_change"]], "unpriced_calls", "prior_unpriced_calls") == [(200, 0)]


def test_a_cost_too_small_for_a_float_counts_as_nothing(service):
    workspace = CheckedWorkspace(service)
    before = [call("a", purpose="p", cost_usd=1e-300), call("b", cost_usd=1)]
    now = [call("c", called_at="2026-03-10", purpose="p", cost_usd=2)]
    workspace.send("model-calls", before + now)
    assert workspace.get("insights/movers", **WEEK)["spend_change"]["change_usd"] == 1


def test_two_parts_that_change_places_are_both_named(service):
    workspace = CheckedWorkspace(service)
    for at, passing in (("2026-03-03", "a"), ("2026-03-10", "b")):
        results = {agent: check(result="followed" if agent == passing else "deviated") for agent in "ab"}
        runs = [session(f"{at}{a}{n}", results[a], started_at=at, agent=a) for a in "ab" for n in range(50)]
        workspace.send("sessions", runs)
    assert column(workspace.get("insights/movers", **WEEK)["quality"], "value") == ["a", "b"]


def test_the_demos_two_incidents_come_first(story):
    movers = story.get("insights/movers")
    assert column(movers["quality"][:1], "by", "value") == [("attr.language", "de")]
    assert movers["spend"][0]["cache_hit_pct"] < movers["spend"][0]["prior"]["cache_hit_pct"] / 2

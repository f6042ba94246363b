"""Prices as the endpoints show them, and what a new price makes stale. Each figure is worked by hand."""

import pytest

DAY = {"start": "2026-03-02", "end": "2026-03-02"}
MILLION = {"input_tokens": 1_000_000, "output_tokens": 0}
OLD = {"model": "old", "input": 2, "output": 0, "extra_prices": {"web_searches": 10}}


def send_calls(workspace, *calls):
    defaults = {"called_at": "2026-03-02T10:00:00Z", "model": "old", "purpose": "chat"}
    workspace.send("model-calls", [defaults | call | {"call_id": f"c{n}"} for n, call in enumerate(calls)])


def fields(row, *names):
    return [row[name] for name in names]


def test_a_call_shows_what_priced_it(workspace):
    workspace.send("prices", [OLD, OLD | {"service_tier": "batch", "input": 1}])
    sent = {"provider": "Gateway", "service_tier": "batch", "extra_usage": {"web_searches": 3, "scans": 1}}
    send_calls(workspace, MILLION | sent, MILLION | {"is_aggregate": True, "requests": 9}, {"error": "429"})
    call = workspace.get("model-calls/c0")
    assert fields(call, *sent, "cost_usd", "partly_priced") == [*sent.values(), 1.03, True]
    assert fields(call["price"], "service_tier", "input_per_m", "extra_prices") == ["batch", 1, {"web_searches": 10}]
    total = workspace.get("usage", **DAY)["total"]
    assert fields(total, "calls", "cost_usd", "unpriced_calls", "partly_priced_calls") == [11, 3.03, 0, 1]


@pytest.mark.parametrize("refreshed", [False, True])
def test_an_estimate_keeps_each_calls_tier_size_and_units(workspace, refreshed):
    new = {"model": "new", "input": 4, "output": 0, "extra_prices": {"input_audio_tokens": 10}}
    long = {"tiers": [{"above": 1_000_000, "input": 8}]}
    workspace.send("prices", [OLD, new | long, new | {"service_tier": "batch", "input": 3}])
    send_calls(
        workspace,
        MILLION | {"extra_usage": {"input_audio_tokens": 500_000}},  # 2 becomes 0.5 x 4 + 0.5 x 10
        MILLION | {"extra_usage": {"web_searches": 100}},  # 3 becomes 4, which leaves the searches out
        MILLION | {"service_tier": "batch"},  # 2 becomes 3
        {"input_tokens": 2_000_000},  # 4 becomes 16
        {"input_tokens": 2_000_000, "is_aggregate": True, "requests": 5},  # 4 becomes 8
        {"cost_usd": 7},  # stays
        MILLION | {"model": "mystery"},  # no cost becomes 4
        MILLION | {"purpose": "typo"},  # 2 stays
    )
    if refreshed:
        workspace.refresh()
    estimate = workspace.get("ai/estimate", **DAY, model=["chat:new", "typo:nwe"])
    names = "calls", "actual_usd", "estimated_usd", "change_usd", "newly_priced_usd", "partly_repriced_calls"
    assert fields(estimate, *names) == [12, 24, 51, 23, 4, 1]
    assert [fields(row, "purpose", "estimated_usd") for row in estimate["by_purpose"]] == [["chat", 49], ["typo", None]]
    assert estimate["unpriced"] == ["mystery", "nwe"]


def test_an_estimates_choices_as_json(workspace):
    workspace.send("prices", [OLD, OLD | {"model": "llama3:8b", "input": 1}])
    workspace.send("model-roles", {"role": "eval:judge", "model": "jev"})
    send_calls(workspace, MILLION | {"purpose": "eval:judge"})
    for models, cost in [(None, 0.042), ("{}", 2), ('{"eval:judge": "llama3:8b "}', 1)]:
        assert workspace.get("ai/estimate", **DAY, models=models)["estimated_usd"] == cost
    for bad in ["{", "[]", '{"a": 1}', '{"a": "\\u0000"}', '{"a": "\\ud800"}']:
        assert workspace.request("GET", "ai/estimate", params={"models": bad}).status_code == 422


def test_the_price_list_shows_what_a_call_would_pay(service, workspace):
    workspace.send("prices", [OLD | {"model": "GPT-4o"}, OLD | {"service_tier": "flex"}])
    prices = service.http.get("/v1/model-prices", params={"workspace": workspace.name}).json()["prices"]
    listed = {entry["model"]: entry for entry in prices}
    assert len(listed) == len(prices)
    assert fields(listed["gpt-4o-2024-05-13"], "input_per_m", "source", "price_entry") == [2, "workspace", "GPT-4o"]
    assert listed["GPT-4o"]["service_tiers"] == []
    assert listed["old"]["input_per_m"] is None
    assert [fields(tier, "service_tier", "input_per_m") for tier in listed["old"]["service_tiers"]] == [["flex", 2]]
    sonnet = listed["claude-sonnet-4-5"]
    assert sonnet["extra_prices"] == {"cache_write_1h_tokens": 6, "web_searches": 10}
    assert [fields(tier, "above", "input_per_m") for tier in sonnet["tiers"]] == [[200_000, 6]]


def test_a_price_makes_stale_only_the_days_that_it_can_change(workspace):
    session = {"session_id": "s", "started_at": "2026-03-01T10:00Z", "checks": [{"procedure_id": "p", "score": 1}]}
    workspace.send("sessions", session)
    others = [MILLION | {"model": "other", "called_at": f"2026-03-{day}"} for day in (10, 11, 12)]
    send_calls(workspace, MILLION | {"model": "shop/OLD-latest", "session_id": "s"}, *others)
    workspace.refresh()

    def stale_days(price):
        workspace.send("prices", price)
        return workspace.refresh()

    assert stale_days(OLD | {"model": "never-called"}) == 0
    assert stale_days(OLD) == 2
    assert stale_days(OLD) == 0
    assert stale_days(OLD | {"model": "other", "effective_from": "2026-03-12"}) == 1
    assert stale_days(OLD | {"model": "never-called", "tiers": [{"above": 5}]}) == 5
    march = {"start": "2026-03-01", "end": "2026-03-31"}
    workspace.send("prices", OLD | {"input": 3})
    assert workspace.get("usage", **march)["total"]["cost_usd"] == 5
    assert workspace.get("insights/breakdown", by="agent", **march)["total"]["cost_per_session_usd"] == 3


def test_a_rare_model_costs_what_a_common_one_does(workspace):
    workspace.send("prices", OLD)
    names = [f"old-1.0.{n}" for n in range(40)]
    send_calls(workspace, *(MILLION | {"model": name} for name in [*names, *[names[-1]] * 100]))
    rows = workspace.get("usage", **DAY)["by_model"]
    assert {row["cost_usd"] / row["calls"] for row in rows} == {2}
    assert len(rows) == 40

"""A cost that is not whole never reads as one. Each figure is worked by hand."""

import pytest

DAY = {"start": "2026-03-02", "end": "2026-03-02"}
PRICE = {"model": "m", "input": 2, "output": 10}
WHOLE = {"model": "m", "input_tokens": 1_000_000, "output_tokens": 0}
NO_OUTPUT = WHOLE | {"output_tokens": None}
UNPRICED = WHOLE | {"model": "mystery"}
REFUSED = {"model": "mystery", "error": "429"}


def send_calls(workspace, *calls):
    defaults = {"called_at": "2026-03-02T10:00:00Z", "purpose": "chat"}
    workspace.send("prices", [PRICE, PRICE | {"model": "free", "input": 0, "output": 0}])
    workspace.send("model-calls", [defaults | call | {"call_id": f"c{n}"} for n, call in enumerate(calls)])


def cost(row, name, prefix=""):
    return row[name], row[f"{prefix}unpriced_calls"], row[f"{prefix}partly_priced_calls"]


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([UNPRICED, UNPRICED, REFUSED, REFUSED | {"input_tokens": 0, "cost_usd": 0}], (None, 2, 0)),
        ([WHOLE, {"model": "m", "output_tokens": 100_000}], (3, 0, 1)),
        ([REFUSED], (0, 0, 0)),
        ([UNPRICED, WHOLE | {"model": "free"}], (0, 1, 0)),
        ([UNPRICED, REFUSED, WHOLE, NO_OUTPUT], (4, 1, 1)),
    ],
    ids=["unpriced and refused", "no input", "only refused", "unpriced and free", "some of each"],
)
def test_every_answer_gives_a_cost_beside_what_it_leaves_out(workspace, calls, expected):
    check = {"procedure_id": "p", "score": 1}
    session = {"session_id": "s", "started_at": "2026-03-02T09:00Z", "release": 1, "checks": [check]}
    workspace.send("sessions", [session, session | {"session_id": "old", "started_at": "2026-02-01", "release": 0}])
    send_calls(workspace, *(call | {"session_id": "s"} for call in calls))
    usage, estimate = workspace.get("usage", **DAY), workspace.get("ai/estimate", **DAY, models="{}")
    found = {
        "total": cost(usage["total"], "cost_usd"),
        "purpose": cost(usage["by_purpose"][0], "cost_usd"),
        "day": cost(usage["daily"][0], "cost_usd"),
        "per session": cost(usage, "per_session_usd", "session_"),
        "breakdown": cost(workspace.get("usage/breakdown", by="purpose", **DAY)["rows"][0], "cost_usd"),
        "center": cost(workspace.get("insights/costs", **DAY)["top_cost_centers"][0], "total_cost"),
        "change": cost(workspace.get("insights/movers", **DAY)["spend_change"], "cost_usd"),
        "budget": cost(workspace.get("usage/budget", end=DAY["end"]), "spent_usd"),
        "actual": cost(estimate, "actual_usd"),
        "estimated": cost(estimate, "estimated_usd", "estimated_"),
        "agent": cost(workspace.get("insights/breakdown", by="agent", **DAY)["rows"][0], "cost_per_session_usd"),
        "release": cost(workspace.get("insights/releases/compare", a=0, b=1, **DAY)["cost_b"], "cost_per_session_usd"),
        "version": cost(workspace.get("insights/versions", **DAY)["versions"][0], "cost_per_session_usd"),
        "session": cost(workspace.get("sessions/s"), "cost_usd"),
    }
    assert found == dict.fromkeys(found, expected)


def test_suspects_are_too_dear_or_too_cheap_and_the_widest_gap_comes_first(workspace):
    billed = [WHOLE | {"cost_usd": usd} for usd in (0, 0.2, 0.19, 20, 21)]
    large, free = WHOLE | {"input_tokens": 25_000_000, "cost_usd": 0}, WHOLE | {"model": "free", "cost_usd": 0}
    send_calls(workspace, *billed, large, free, UNPRICED | {"cost_usd": 0})
    suspects = workspace.get("usage", **DAY)["suspect_calls"]
    assert [(call["cost_usd"], call["table_cost_usd"]) for call in suspects] == [(0, 50), (21, 2), (0, 2), (0.19, 2)]


def test_an_estimate_counts_the_calls_that_it_cannot_reprice(workspace):
    send_calls(workspace, {"cost_usd": 7}, REFUSED)
    (row,) = workspace.get("ai/estimate", **DAY, model="chat:m")["by_purpose"]
    assert [row[name] for name in ("estimated_usd", "change_usd", "not_repriced_calls")] == [7, None, 1]


def test_an_estimate_is_partial_where_a_call_lacks_a_count(workspace):
    send_calls(workspace, UNPRICED, UNPRICED | {"output_tokens": None}, {"model": "mystery", "output_tokens": 100_000})
    assert cost(workspace.get("ai/estimate", **DAY, model="chat:m"), "estimated_usd", "estimated_") == (5, 0, 2)


@pytest.mark.parametrize(
    ("now", "parts"),
    [
        ([{"input_tokens": 3_000_000}], [0, 4, 0]),
        ([{"output_tokens": 300_000}], [0, 2, 0]),
        ([{}, {}], [3, 0, 0]),
        ([{"model": "dear"}], [0, 0, 27]),
    ],
    ids=["longer prompts", "longer replies", "more calls", "another model"],
)
def test_a_change_in_one_purpose_has_one_cause(workspace, now, parts):
    chat = WHOLE | {"output_tokens": 100_000}
    steady = [{"purpose": "review", "model": "dear", "input_tokens": 1_000, "output_tokens": 70_000}]
    before = [call | {"called_at": "2026-03-01T10:00:00Z"} for call in (chat, *steady)]
    workspace.send("prices", {"model": "dear", "input": 25, "output": 50})
    send_calls(workspace, *before, *steady, *(chat | call for call in now))
    change = workspace.get("insights/movers", **DAY)["spend_change"]
    assert [change[name] for name in ("volume_usd", "size_usd", "rate_usd")] == parts

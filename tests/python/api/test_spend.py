"""Prices and spend, worked by hand."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from operator import itemgetter
from random import Random
from statistics import median_low

import psycopg
import pytest
from psycopg.rows import dict_row

import tallymark
from support.hosting import as_superuser
from support.records import DAY, MARCH, call, check, column, on, session
from support.shapes import answer, assert_holds
from tallymark.errors import InvalidError, NotFoundError

M = {
    "model": "m", "input": 3, "cache_read": 0.3, "cache_write": 3.75, "output": 15,
    "tiers": [{"above": 200_000, "input": 6, "cache_read": 0.6, "cache_write": 7.5, "output": 22.5}],
}  # fmt: skip
MILLION = 10**6


def used(model, tokens_in=None, tokens_out=None, reads=None, writes=None):
    counts = {"input": tokens_in, "output": tokens_out, "cache_read": reads, "cache_write": writes}
    return {"model": model} | {f"{name}_tokens": count for name, count in counts.items()}


def price(model, per_million, **fields):
    return {"model": model, "input": per_million, "output": 0, **fields}


def send_calls(workspace, calls):
    workspace.send("model-calls", [call(f"{n:02}", **each) for n, each in enumerate(calls)])


def costs(workspace):
    return column(sorted(workspace.listed("model-calls", **MARCH), key=lambda row: row["call_id"]), "cost_usd")


@pytest.mark.parametrize(
    ("calls", "total"),
    [
        ([used("m", 10_000, 100, 8_000)], 0.0099),
        ([used("m", 10_000, 100, 6_000, 3_000)], 0.01755),
        ([used("m", 250_000, 1_000, 200_000, 40_000)], 0.5025),
        ([used("m", 150_000)] * 2, 0.9),
        ([used("m", 200_000), used("m", 200_001)], 1.800006),
        ([used("m", 2 * 10**9, 2 * 10**9)] * 2, 114_000),
        ([used("m", None, 1_000)], 0.015),
        ([used("m", 0)], 0),
        ([used("m")], None),
        ([used("foo-4.1-nano", 1_000)], None),
        ([used("foo-4", MILLION, 0, 500_000, 100_000)], 2),
        ([used("global.anthropic.claude-haiku-4-5-20251001-v1:0", 1_000, 1_000)], 0.006),
        ([used("claude-haiku-4-5@20251001", 1_000, 1_000)], 0.006),
        ([used("jev-1.13.0", MILLION, MILLION)], 0.042),
        ([used("ENV-model", MILLION, MILLION)], 10),
        ([{"cost_usd": 0.1}, {"cost_usd": 0.2}], 0.3),
        ([{"cost_usd": 0.0000001}] * 5, 0.000001),
        ([used("m", MILLION) | {"cost_usd": 0}], 0),
    ],
)
def test_costs(workspace, calls, total):
    workspace.send("prices", [M, price("foo-4", 2)])
    send_calls(workspace, calls)
    expected = {"cost_usd": total, "unpriced_calls": int(total is None)}
    assert_holds(workspace.get("usage", **DAY)["total"], expected)


def test_a_model_finds_its_entry(workspace):
    workspace.send("prices", [price("Foo", 1), price("foo-2024", 2), price("shop/foo", 3)])
    expected = {
        "FOO": 1, "a/b/foo": 1, "shop/foo": 3, "shop/foo-latest": 1, "foo-v2:0": 1, "foo@1.2.3": 1, "foo-2024-0501": 2,
        "foo-123": None, "foo-1.2": None, "foo-mini": None, "foo_2024": None, "food": None, "foo/bar": None,
    }  # fmt: skip
    send_calls(workspace, [used(model, MILLION) for model in expected])
    assert dict(zip(expected, costs(workspace), strict=True)) == expected


def test_a_late_price_mends_history_and_a_new_one_leaves_it(workspace):
    instants = ["2026-03-03T01:59:59.999999+02:00", "2026-03-03T00:00:00Z", on(9)]
    send_calls(workspace, [used(m, MILLION) | {"called_at": at} for m in ("mine", "env-model") for at in instants])
    assert costs(workspace) == [None, None, None, 2, 2, 2]
    workspace.send("prices", [price(model, 5, effective_from="2026-03-03") for model in ("mine", "env-model")])
    assert costs(workspace) == [None, 5, 5, 2, 5, 5]
    workspace.send("prices", [price("mine", 1), price("MINE", 4), price("mine", 7, effective_from="2026-03-09")])
    assert costs(workspace) == [4, 5, 7, 2, 5, 5]
    assert_holds(workspace.get("model-calls/03")["price"], {"model": "env-model", "source": "env", "input_per_m": 2})
    assert_holds(workspace.get("model-calls/04")["price"], {"source": "workspace", "effective_from": "2026-03-03"})
    rows = workspace.get("usage", **MARCH)["by_model"]
    assert column(rows, "price_entry", "price_source") == [("mine", "workspace"), ("env-model", "workspace")]


def test_model_prices(service, workspace):
    workspace.send("prices", [M, price("jev", 9), price("m", 99, effective_from="2999-01-01")])
    workspace.send("model-roles", [{"role": "review", "model": "x/M"}, {"role": "theme", "model": "mystery"}])
    shared, own = (answer(service, "/v1/model-prices", workspace=name) for name in (None, workspace.name))
    fields = "model", "input_per_m", "output_per_m", "source"
    assert {("jev", 0.042, 0, "default"), ("env-model", 2, 8, "env")} < set(column(shared["prices"], *fields))
    chosen = [row for row in own["prices"] if row["model"] in ("jev", "m")]
    assert column(chosen, *fields) == [("jev", 9, 0, "workspace"), ("m", 3, 15, "workspace")]
    assert column(shared["roles"], "role", "input_per_m") == [("review", 2), ("route", 0.042)]
    assert column(own["roles"], "role", "input_per_m") == [("review", 3), ("route", 9), ("theme", None)]
    assert service.http.get("/v1/model-prices?workspace=ghost").status_code == 404
    assert "only once" in service.http.get("/v1/model-prices?workspace=a&workspace=b").json()["detail"]
    assert workspace.name in answer(service, "/v1/workspaces")["workspaces"]


def test_estimate(workspace):
    workspace.send("prices", M)
    send_calls(workspace, [used("m", 150_000) | {"purpose": "route", "session_id": n} for n in range(2)])
    workspace.send("model-calls", call(purpose="check", cost_usd=1, input_tokens=300_000))
    # The deployment's role for `route` is Jev: 300,000 tokens at 0.042.
    expected = {
        "actual_usd": 1.9, "estimated_usd": 1.0126, "change_usd": -0.8874, "actual_per_session_usd": 0.45,
        "estimated_per_session_usd": 0.0063, "unpriced": [],
        "by_purpose": [{"purpose": "check", "model": None, "estimated_usd": 1}, {"purpose": "route", "model": "jev"}],
    }  # fmt: skip
    assert_holds(workspace.get("ai/estimate", **DAY), expected)
    assert workspace.get("ai/estimate", **DAY, model=["route:m", "check:m:latest"])["estimated_usd"] == 2.7
    left_out = {"estimated_usd": 1.9, "change_usd": 0, "unpriced": ["mystery"]}
    assert_holds(workspace.get("ai/estimate", **DAY, model="check:mystery"), left_out)


def test_a_bill_is_suspect_above_ten_times_the_table(workspace):
    workspace.send("prices", price("mine", 1))
    bills = [("mine", 10), ("mine", 10.000001), ("mine", 50), ("mystery", 999)]
    send_calls(workspace, [used(model, MILLION) | {"cost_usd": cost} for model, cost in bills])
    suspects = workspace.get("usage", **DAY)["suspect_calls"]
    assert column(suspects, "cost_usd", "table_cost_usd") == [(50, 1), (10.000001, 1)]


@pytest.mark.parametrize("order", [{}, {"order": "-input_tokens"}], ids=["newest", "sorted"])
@pytest.mark.parametrize("search", ["unpriced", "failed"])
def test_a_search_finds_a_summed_row_of_no_requests(workspace, search, order):
    send_calls(workspace, [used("mystery", 500) | {"is_aggregate": True, "requests": 0, "error": "overloaded"}])
    assert workspace.refresh() > 0
    assert column(workspace.listed("model-calls", **MARCH, **order, **{search: True}), "call_id") == ["00"]


def made_up_call(draw, number):
    """With its figures as the list shows them, at a dollar a token. Most times and figures are shared by several."""
    sent = call(
        f"{draw.random():.6f}-{number}", called_at=f"2026-03-{draw.choice([2, 9]):02}T12:{draw.choice([10, 40])}:00Z"
    )
    sent |= {"latency_ms": draw.choice([None, 0, 0.5, 7]), "attributes": {"plan": draw.choice("ab")}}
    if draw.random() < 0.15:
        return sent | {"model": "mine", "error": "429"}, {"cost_usd": 0}
    model, tokens, bill = draw.choice(["mine", "mystery"]), draw.choice([1, 2, 3, 90]), draw.choice([None, None, 4])
    sent |= used(model, tokens, draw.choice([0, 5]), draw.choice([None, 0, 1]), draw.choice([None, 0]))
    listed = tokens if model == "mine" else None
    return sent | {"cost_usd": bill}, {
        "cost_usd": bill or listed,
        "cost_gap_usd": bill and listed and abs(bill - listed),
    }


@pytest.mark.parametrize("refreshed", [0, 80, 120], ids=["views", "partly stale", "fresh"])
def test_any_page_of_calls_in_any_order_is_that_of_sorting_them_all(workspace, refreshed):
    draw = Random(refreshed)
    workspace.send("prices", price("mine", MILLION))
    made = sorted((made_up_call(draw, number) for number in range(120)), key=lambda each: each[0]["called_at"])
    if refreshed:
        workspace.send("model-calls", [sent for sent, _ in made[:refreshed]])
        assert workspace.refresh() > 0
    if later := made[refreshed:]:
        workspace.send("model-calls", [sent for sent, _ in later])
    calls = sorted((sent | figures for sent, figures in made), key=lambda each: (each["called_at"], each["call_id"]))
    searches = [
        ({}, lambda _: True),
        ({"attr.plan": "a"}, lambda each: each["attributes"]["plan"] == "a"),
        ({"failed": False, "unpriced": False}, lambda each: "error" not in each and each["cost_usd"] is not None),
    ]
    for figure in ("called_at", "cost_usd", "cost_gap_usd", "latency_ms", *list(used("any"))[1:]):
        for sign in ("", "-"):
            for search, is_found in searches:
                found = list(filter(is_found, calls[::-1] if sign + figure == "-called_at" else calls))
                known = sorted(
                    (c for c in found if c.get(figure) is not None), key=itemgetter(figure), reverse=bool(sign)
                )
                expected, offset = known + [c for c in found if c not in known], draw.choice([0, 3, 40, 110])
                page = workspace.get(
                    "model-calls", **MARCH, **search, order=sign + figure, offset=offset, limit=4, count=True
                )
                assert column(page["items"], "call_id") == column(expected[offset : offset + 4], "call_id"), (
                    sign + figure
                )
                assert page["total"] == len(found)


def test_cost_per_session_takes_rated_sessions_calls_whenever_made(workspace):
    results = {"a": "followed", "b": "deviated", "c": "deviated", "unrated": None}
    workspace.send("sessions", [session(name, check(result=result), release=1) for name, result in results.items()])
    bills = [("a", 1, False), ("b", 1, False), ("b", None, False), ("a", 9, True), ("unrated", 9, False)]
    send_calls(workspace, [{"session_id": s, "cost_usd": c, "is_shadow": x, "called_at": on(20)} for s, c, x in bills])
    expected = {"cost_per_session_usd": 0.666667, "cost_per_followed_usd": 2, "unpriced_calls": 1}
    assert_holds(workspace.get("insights/releases/compare", **DAY)["cost_b"], expected)
    assert_holds(workspace.get("insights/versions", **DAY)["versions"], [expected])


def test_mismatches_are_compared_unrounded(workspace):
    rows = [("poor", "1.0000001", "0.4999"), ("half", "1.0000001", "0.5"), ("even", 1, 0), ("cheap", "0.9999998", 0)]
    send_calls(workspace, [{"purpose": name, "cost_usd": cost, "quality_score": score} for name, cost, score in rows])
    expected = [{"task_type": "poor", "avg_cost": 1, "avg_quality_score": 0.5, "call_count": 1}]
    assert_holds(workspace.get("insights/costs", **DAY)["quality_cost_mismatches"], expected)


@pytest.mark.parametrize("seed", range(3))
def test_medians_and_samples_are_exact_among_calls_of_nearly_one_size(workspace, seed):
    rng = Random(seed)
    calls = [
        call(
            f"{rng.getrandbits(32):x}",
            called_at=f"2026-03-02T{rng.randrange(24):02}:{rng.randrange(60):02}:00Z",
            purpose=rng.choice("ab"),
            input_tokens=rng.randint(2030, 2130) if rng.random() < 0.2 else rng.randint(985, 1090),
            cost_usd=rng.randint(1, 5),
            input_hash=rng.choice("hi"),
            attributes={"plan": rng.choice("xy")},
        )
        for _ in range(200)
    ]
    workspace.send("model-calls", calls)
    workspace.refresh()
    for plans in ("xy", "x"):
        asked = [each for each in calls if each["attributes"]["plan"] in plans]
        medians = {name: median_low(c["input_tokens"] for c in asked if c["purpose"] == name) for name in "ab"}
        bloated = [each for each in asked if each["input_tokens"] > 2 * medians[each["purpose"]]]
        bloated.sort(key=lambda each: (-each["cost_usd"], each["call_id"]))
        insights = workspace.get("insights/costs", **DAY, **{"attr.plan": list(plans)})
        outliers = column(insights["token_bloat_outliers"], "invocation_id", "median_for_type")
        assert outliers == [(each["call_id"], medians[each["purpose"]]) for each in bloated[:10]] != []
        samples = dict(column(insights["system_prompt_groups"], "hash", "sample_invocation_id"))
        assert samples == {name: min(c["call_id"] for c in asked if c["input_hash"] == name) for name in "hi"}


def test_a_bi_tools_filter_on_calls_empties_no_cache_for_each_call(service, story):
    """PostgreSQL 15 can be led to, and then a few days of calls take minutes."""
    explain = "explain analyze select call_id from tallymark.model_calls where workspace = %s and agent = 'mobile-app'"
    with psycopg.connect(service.database_url, cursor_factory=psycopg.ClientCursor) as connection:
        connection.execute("analyze tallymark_raw.model_calls")
        plan = "\n".join(line for (line,) in connection.execute(explain, [story.name]))
    assert not re.search(r"Evictions: \d{4}", plan)


def test_a_weekly_cost_is_exact_over_whole_days(service, workspace):
    send_calls(workspace, [{"input_hash": "h", "cost_usd": 2000}] * 5 + [{"input_hash": "few"}] * 4)
    insights = workspace.get("insights/costs", end="2026-03-02", days=1)
    assert column(insights["system_prompt_groups"], "hash", "estimated_weekly_cost") == [("h", 70_000)]
    assert answer(service, "/admin/claude/insights", workspace=workspace.name, **DAY) == insights


@pytest.mark.parametrize("in_transaction", [False, True])
def test_compute_insights_leaves_a_callers_connection_as_it_was(service, workspace, in_transaction):
    now = datetime.now(UTC)
    send_calls(workspace, [{"cost_usd": 1, "called_at": (now - timedelta(days=n)).isoformat()} for n in (1, 6, 8)])
    url = as_superuser(service.database_url)
    settings = "select name, setting from pg_settings where name !~ '^plpgsql' order by name"

    async def use():
        async with await psycopg.AsyncConnection.connect(url, row_factory=dict_row) as conn:
            await conn.execute("set timezone = 'Asia/Tokyo'; create temporary table mine as select 1 as n")
            before = await (await conn.execute(settings)).fetchall()
            if not in_transaction:
                await conn.commit()
            status = conn.info.transaction_status
            insights = await tallymark.compute_insights(conn, workspace=workspace.name)
            with pytest.raises(NotFoundError):
                await tallymark.compute_insights(conn, workspace="ghost")
            with pytest.raises(InvalidError, match="days"):
                await tallymark.compute_insights(conn, None, 91, workspace.name)
            assert conn.info.transaction_status == status
            assert await (await conn.execute(settings)).fetchall() == before
            assert await (await conn.execute("update mine set n = n + 1 returning n")).fetchall() == [{"n": 2}]
            return insights

    insights, served = asyncio.run(use()), workspace.get("insights/costs")
    assert column(insights["top_cost_centers"], "total_cost") == [2]
    assert insights == {name: rows for name, rows in served.items() if name != "filters"}


def test_a_model_named_outside_ascii_finds_its_price(workspace):
    workspace.send("prices", [{"model": name, "input": n, "output": 0} for n, name in enumerate(["Éa", "éa"], 1)])
    workspace.send("model-calls", call(model="ÉA", input_tokens=1_000_000))
    assert workspace.get("usage", **DAY)["total"]["cost_usd"] == 1

import asyncio
from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock, patch

from support.pages import call, counts_and_lists, link, rows, section, session, step, words
from tallymark.dashboard.address import Address
from tallymark.dashboard.pages.breakdowns import bar_chart, breakdown, metric_titles
from tallymark.dashboard.visit import Visit

MILLION = {"input_tokens": 10**6, "output_tokens": 0}


def test_each_count_links_to_exactly_its_calls(workspace, signed_in, page):
    dear = {"purpose": "check", "model": "env-model", "input_hash": "h", **MILLION}
    sent = [call(f"scored{n}", **dear, quality_score=0.1) for n in range(2)]
    sent += [call(f"plain{n}", **dear) for n in range(4)]
    sent += [call("shadow", **dear, quality_score=0.1, is_shadow=True), call("cheap", cost_usd=0)]
    sent += [call("uncounted", model="env-model"), call("failed", model="unheard-of", error="Timeout")]
    workspace.send("model-calls", sent)
    for shown, some in (
        (page("/spend"), {1, 2, 7, 10}),
        (signed_in.get(link(page("/spend").text, "Cost insights")), {2, 6}),
    ):
        counts, listed = counts_and_lists(signed_in, shown)
        assert some <= set(counts.values()) and listed == counts


def test_every_suspect_call_is_counted_and_in_the_csv(workspace, page):
    workspace.send("model-calls", [call(f"c{n}", model="env-model", cost_usd=200, **MILLION) for n in range(14)])
    assert "10 of 14. The CSV has them all." in section(page("/spend").text, "suspect")
    assert len(rows(page("/spend", csv="suspect"))) == 14


def test_what_if_reads_what_was_meant_and_shows_no_saving_for_a_typo(workspace, page):
    workspace.send(
        "model-calls", [call(name, purpose=name, cost_usd=5, **MILLION) for name in ("eval:judge", "review")]
    )

    def estimate(**fields):
        return words(section(page("/spend", **fields).text, "estimate"))

    # The role `review` is env-model, at $2 a million.
    assert "In all, $7.00 against $10.00" in estimate()
    assert "In all, $10.00 against $10.00" in estimate(what_if="true", **{"run.review": ""})
    assert "In all, $7.00 against $10.00" in estimate(what_if="true", **{"run.eval:judge": "env-model "})
    mistyped = estimate(what_if="true", **{"run.review": "gpt-4o-mnii"})
    assert "Did you mean gpt-4o-mini" in mistyped and "In all, $10.00 against $10.00" in mistyped


def test_a_call_shows_exact_rates_and_no_link_to_a_session_that_was_never_sent(workspace, page):
    workspace.send("prices", {"model": "tiny", "input": 0.025, "output": 0})
    workspace.send("model-calls", call("c", model="tiny", input_tokens=12, session_id="unsent"))
    shown = page("/call", id="c").text
    assert "Cost < $0.000001" in words(shown) and "Input tokens 12 $0.025 1,000,000 < $0.000001" in words(shown)
    assert "never sent" in shown and "/session?" not in shown


def test_a_call_shows_its_sum_or_why_it_has_none(workspace, page):
    usage = {"input_tokens": 10_000, "output_tokens": 100, "cache_write_tokens": 4_000}
    extra = {"cache_write_1h_tokens": 1_000, "web_searches": 2}
    sent = [call("c", model="claude-sonnet-4-5", **usage, extra_usage=extra), call("d", model="mystery", **usage)]
    workspace.send("model-calls", sent)
    assert [(row["unit"], row["count"], row["cost_usd"]) for row in rows(page("/call", id="c", csv="sum"))] == [
        ("input_tokens", "6000", "0.018"),
        ("cache_write_tokens", "3000", "0.01125"),
        ("output_tokens", "100", "0.0015"),
        ("cache_write_1h_tokens", "1000", "0.006"),
        ("web_searches", "2", "0.02"),
    ]
    assert "In all, $0.0568" in words(page("/call", id="c").text)
    assert all(text in words(page("/call", id="d").text) for text in ("Cost Unknown", "No price entry matches"))


def test_a_cost_that_is_not_whole_is_a_lower_bound_or_unknown(workspace, page):
    workspace.send("sessions", session("s", step("done")))
    priced = {"purpose": "review", "model": "env-model", "session_id": "s"}
    sent = [call("whole", **priced, **MILLION), call("part", **priced, input_tokens=10**6), call("bare", **priced)]
    sent += [call("unpriced", model="mystery", **MILLION), call("refused", model="mystery", error="429")]
    workspace.send("model-calls", sent)
    shown, bound = page("/spend").text + page("/costs").text, "\u2265 $4.00 1 unpriced 1 partly priced"
    for name in ("model", "purpose", "top_cost_centers", "estimate"):
        assert bound in words(section(shown, name)) and "Unknown 1 unpriced" in words(section(shown, name)), name
    assert "Not repriced: 1 call with no counts" in words(section(shown, "estimate"))
    assert all(bound in words(each.text) for each in (page("/session", id="s"), page("/tests"), page("/explore")))
    costs = [
        (row["cost_usd"], row["unpriced_calls"], row["partly_priced_calls"])
        for row in rows(page("/spend", csv="model"))
    ]
    assert costs == [("4", "1", "1"), ("", "1", "0"), ("4", "2", "1")]


def test_what_moved_shows_a_lower_bound(workspace, page):
    before = (datetime.now(UTC) - timedelta(days=40)).isoformat()
    sent = [call(f"a{n}", called_at=before, purpose="pq"[n % 2], cost_usd=1) for n in range(200)]
    sent += [call(f"b{n}", purpose="pq"[n % 2], cost_usd=(5, 1)[n % 2]) for n in range(200)]
    workspace.send("model-calls", [*sent, call("bare", purpose="p")])
    assert "in known costs \u2265 $500.00 1 unpriced $100.00" in words(
        section(page("/movers", about="spend").text, "movers")
    )


def test_the_month_stands_against_its_budget(workspace, page):
    workspace.send("settings", {"monthly_budget_usd": 100})
    workspace.send("model-calls", call("c", called_at="2021-04-02T00:00:00Z", cost_usd=40))
    # A third of April has passed.
    card = words(section(page("/spend", at="2021-04-11T00:00:00Z").text, "budget"))
    assert "April 2021: $40.00 of the $100.00 budget, 40%" in card and "ends at $120.00" in card


def test_what_moved_names_the_part_and_explore_leads_to_its_rows(workspace, signed_in, page):
    before = (datetime.now(UTC) - timedelta(days=40)).isoformat()
    sent = [
        session(f"old-{lang}{n}", step("done"), started_at=before, attributes={"lang": lang})
        for lang in ("de", "en")
        for n in range(60)
    ]
    sent += [
        session(f"{lang}{n}", step("skipped" if lang == "de" and n < 30 else "done"), attributes={"lang": lang})
        for lang in ("de", "en")
        for n in range(60)
    ]
    workspace.send("sessions", sent)
    moved = section(signed_in.get(link(page("/").text, "What moved")).text, "movers")
    assert "lang : de \u221225.0 pts 50% was 100%" in words(moved)
    explored = signed_in.get(link(moved, "lang : de"))
    table = {row["attr.lang"]: row["pass_rate"] for row in rows(signed_in.get(link(explored.text, "CSV")))}
    assert table == {"de": "50", "en": "100", "Total": "75"}
    counts, listed = counts_and_lists(signed_in, explored, page("/explore", by=["version", "week"]))
    assert {30, 60, 120} <= set(counts.values()) and listed == counts
    assert "Pass rate 50%" in words(page("/", **{"attr.lang": "de"}).text)


def test_a_metric_that_the_dashboard_never_heard_of_is_drawn():
    row = {"key": {"agent": "a"}, "refund_pct": 12, "prior": {"refund_pct": 9}}
    answer = {"filters": {}, "total": {"refund_pct": 12}, "rows": [row], "others": None, "next_offset": None}
    assert metric_titles(answer) == {"refund_pct": "Refund, %"}
    visit = Visit(None, Address.of("/explore", ""), "any", None)
    with patch.object(Visit, "get", AsyncMock(return_value=answer)):
        asyncio.run(breakdown(visit, "t", ("agent",), []))
    table = visit.tables["t"]
    assert words(table.cells(table.rows[0])) == "a 12% 9%"
    series = bar_chart(table.rows, ["agent"], "refund_pct")["series"]
    assert [each["points"][0]["value"] for each in series] == [12, 9]

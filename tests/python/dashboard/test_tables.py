import re
from datetime import UTC, datetime, timedelta

from support.pages import call, link, rows, section, session, step, words

BEFORE = (datetime.now(UTC) - timedelta(days=40)).isoformat()


def firsts(page, table="list"):
    """The first cell of each row, the totals left out."""
    return [words(cell) for cell in re.findall(r"<tr><td[^>]*>(.*?)</td>", section(page, table), re.S)]


def test_a_long_list_pages_both_ways_sorts_over_all_rows_and_downloads_whole(workspace, signed_in, page):
    workspace.send("sessions", [session(f"s{n:04}", step("skipped" if n == 7 else "done")) for n in range(1003)])
    assert "1 to 50 of 1,003" in page("/sessions", procedure="p").text
    first = page("/sessions", rule="r").text
    assert "1 to 50 of over 1,000" in first
    second = signed_in.get(link(first, "Next")).text
    assert "51 to 100 of 1,003" in second and firsts(second)[0] == "s0952"
    assert firsts(signed_in.get(link(second, "Previous")).text) == firsts(first)
    assert firsts(page("/sessions", of="list", page=99).text) == ["s0002", "s0001", "s0000"]
    assert firsts(signed_in.get(link(first, "Findings")).text)[0] == "s0007"
    assert len({row["session_id"] for row in rows(page("/sessions", csv="list"))}) == 1003


def test_a_sessions_calls_are_paged_by_their_rows_and_not_their_requests(workspace, page):
    workspace.send("sessions", session("s", step("done")))
    workspace.send("model-calls", [call(f"c{n:04}", session_id="s", requests=3) for n in range(1010)])
    last = section(page("/session", id="s", of="calls", page=21).text, "calls")
    assert "1,001 to 1,010 of 1,010" in last and "Next" not in last


def test_calls_and_their_breakdowns_have_every_row_in_any_order(workspace, signed_in, page):
    sent = [call(f"c{n:02}", model=f"m{n:02}", cost_usd=n + 1, latency_ms=99 - n) for n in range(70)]
    workspace.send("model-calls", [*sent, call("free", model="unknown", input_tokens=1, error="no")])
    dearest = signed_in.get(link(page("/calls").text, "Cost")).text
    assert "1 to 50 of 71" in dearest and firsts(dearest)[:2] == ["c69", "c68"]
    assert firsts(signed_in.get(link(dearest, "Next")).text)[-2:] == ["c00", "free"]
    assert firsts(signed_in.get(link(dearest, "Cost")).text)[0] == "c00"
    searches = [{"failed": True}, {"failed": False}, {"suspect": True}, {"failed": True, "unpriced": False}]
    totals = [workspace.get("model-calls", count=True, **search)["total"] for search in searches]
    assert totals == [len(workspace.get("model-calls", limit=99, **search)["items"]) for search in searches]

    assert len(rows(page("/spend", csv="model"))) == 71 + 1
    slowest = page("/explore", about="spend", metric="latency_p95_ms", order="highest").text
    assert firsts(slowest, "breakdown")[:2] == ["m00", "m01"] and "1 to 50 of 71" in slowest
    assert firsts(signed_in.get(link(slowest, "Next")).text, "breakdown")[-2:] == ["m69", "unknown"]
    by_day = rows(
        page("/explore", about="spend", by=["day", "model"], of="breakdown", sort="cost_usd", csv="breakdown")
    )
    assert [row["model"] for row in by_day[:-1]] == [*(f"m{n:02}" for n in range(70)), "unknown"]

    last = workspace.get("usage/breakdown", by="model", order="-change_usd", limit=2, offset=68)
    assert [row["cost_usd"] for row in last["rows"]] == [2, 1]
    assert (last["rows_total"], last["next_offset"], last["others"]) == (71, 70, None)
    refused = workspace.request("GET", "usage/breakdown", params={"by": "model", "order": "pass_rate"})
    assert refused.status_code == 422 and "not a metric" in refused.text


def test_the_worst_pair_comes_first_however_small_and_keys_have_names(workspace, page):
    pairs = [(agent, language) for agent in "abcdef" for language in range(10)]
    sent = [
        session(f"{agent}{language}-{n}", step("done"), agent=agent, attributes={"language": language}, release=1)
        for agent, language in pairs[:-1]
        for n in range(2)
    ]
    worst = session("worst", agent="f", attributes={"language": 9}, release=1)
    worst["checks"] = [{"procedure_id": "p", "procedure_name": "Refunds", "result": "deviated"}]
    workspace.send("sessions", [*sent, worst])
    shown = page("/explore", by=["agent", "attr.language"], order="lowest").text
    assert "f 9 0%" in words(section(shown, "breakdown").partition("<tbody>")[2])[:10]
    assert firsts(page("/explore", by="procedure").text, "breakdown") == ["Refunds"]
    assert "A, a, release 1" in firsts(page("/explore", by="version").text, "breakdown")


def test_what_moved_finds_one_customer_of_many_or_says_that_it_could_not_look(workspace, signed_in, page):
    def calls(name, dear, **when):
        return [
            call(f"{name}{n}", attributes={"customer": n % 120}, cost_usd=50 if n % 120 == dear else 1, **when)
            for n in range(600)
        ]

    workspace.send("model-calls", calls("now", 77))
    assert "Nothing was compared" in section(page("/movers", about="spend").text, "movers")
    workspace.send("model-calls", calls("then", None, called_at=BEFORE))
    assert firsts(signed_in.get(link(page("/spend").text, "What moved")).text, "movers") == ["customer : 77"]

    def check(name, agent, result, **when):
        return session(name, agent=agent, **when) | {"checks": [{"procedure_id": "p", "result": result}]}

    sent = [check(f"old{n}", "ab"[n % 2], "followed", started_at=BEFORE) for n in range(80)]
    workspace.send("sessions", sent + [check(n, "ab"[n % 2], "partial" if n % 2 else "followed") for n in range(80)])
    assert "<h2>40 sessions</h2>" in signed_in.get(link(page("/movers").text, "Its sessions not followed")).text


def test_last_month_up_to_a_day_is_that_month_and_so_is_its_budget(workspace, page):
    workspace.send("settings", {"monthly_budget_usd": 10})
    workspace.send("model-calls", [call(day, called_at=f"2021-03-{day}", cost_usd=2) for day in ("04", "20")])
    shown = words(page("/spend", window="last_month", end="2021-03-15").text)
    assert "1 Mar 2021, 00:00 UTC to 15 Mar 2021" in shown and "March 2021: $2.00 of the $10.00 budget" in shown


def test_a_skipped_finding_stays_skipped_when_the_queue_is_reordered(workspace, signed_in, page):
    workspace.send("sessions", [session(name, step("skipped")) for name in "ab"])
    following = link(page("/review").text, "Skip j")
    workspace.send("sessions", session("c", step("skipped")))
    seen = []
    for _ in range(2):
        shown = signed_in.get(following).text
        seen += re.findall(r'data-key="s">(\w+)', shown)
        following = link(shown, "Skip j")
    assert seen == ["c", "a"] and "The end of the queue" in signed_in.get(following).text
    assert '#p/r" data-key="s"' in shown and '<tr id="p/r">' in signed_in.get(link(shown, "a")).text
    assert 'data-key="s">b' in page("/review", offset="1.0").text


def test_every_reviewed_finding_of_a_rule_is_downloaded(workspace, page):
    workspace.send("sessions", [session(n, step("skipped")) for n in range(53)])
    marks = [{"session_id": n, "procedure_id": "p", "rule_id": "r", "correct": True} for n in range(53)]
    workspace.send("overrides", marks)
    assert len(rows(page("/rule", csv="overrides", **{"in": "p", "id": "r"}))) == 53


def test_an_attribute_is_not_taken_for_the_name_of_another(workspace, page):
    workspace.send("sessions", session("s", step("done"), attributes={"customer": "c1", "customer_name": "Acme"}))
    first, _ = rows(page("/explore", by=["attr.customer", "attr.customer_name"], csv="breakdown"))
    assert (first["attr.customer"], first["attr.customer_name"]) == ("c1", "Acme")


def test_sums_with_a_cost_and_no_requests_are_neither_hidden_nor_cut(workspace, page):
    sums = [call(f"c{n}", model=f"m{n}", is_aggregate=True, requests=0, cost_usd=n + 1) for n in range(55)]
    workspace.send("model-calls", sums)
    assert "$1,540.00" in words(section(page("/spend").text, "purpose"))
    *parts, total = rows(page("/explore", about="spend", by=["day", "model"], csv="breakdown"))
    assert sum(float(row["cost_usd"]) for row in parts) == float(total["cost_usd"]) == 55 * 56 / 2


def test_a_breakdown_says_when_its_total_has_sessions_that_no_row_may_have(workspace, page):
    workspace.send("sessions", session("s", step("done"), agent="good"))
    assert "has no row" not in page("/explore").text
    workspace.send("sessions", session("t", agent="broken", status="failed"))
    assert "has no row" in page("/explore").text and "has no row" not in page("/explore", by="day").text


def test_a_column_that_only_later_pages_fill_can_be_sorted(workspace, signed_in, page):
    workspace.send("sessions", [session(f"s{n:03}", step("done"), channel=None if n else "mail") for n in range(300)])
    assert firsts(signed_in.get(link(page("/sessions").text, "Channel")).text)[0] == "s000"


def test_a_session_keeps_the_asked_zone_and_leads_to_its_case_from_any_time(workspace, signed_in, page):
    workspace.send("sessions", session("old", step("done"), case_id="refund-1", started_at=BEFORE))
    shown = page("/session", id="old", tz="Asia/Tokyo").text
    assert "JST" in shown and "UTC" in page("/session", id="old", tz="Nowhere").text
    assert firsts(signed_in.get(link(shown, "refund-1")).text) == ["old"]


def test_the_view_of_every_rule_outlasts_a_change_of_window(workspace, signed_in, page):
    workspace.send("sessions", [session(f"s{n}", step("done"), release=n) for n in (1, 2)])
    every = signed_in.get(link(page("/releases").text, "Compare every rule (1)")).text
    longer = signed_in.get(link(every, "90d")).text
    assert "Compare every rule" in signed_in.get(link(longer, "Back to the summary")).text


def test_spend_with_nothing_before_it_has_no_change_to_split(workspace, page):
    workspace.send("model-calls", call("c", cost_usd=1, input_tokens=5))
    shown = page("/movers", about="spend").text
    assert "Nothing was compared" in shown and "Of the change" not in shown

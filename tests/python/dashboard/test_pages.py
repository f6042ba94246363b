from urllib.parse import parse_qs, urlsplit

import pytest

from support.pages import call, counts_and_lists, link, links, rows, section, session, step, submit, words
from tallymark.dashboard.pages import PAGES

# Markup, a formula, and every character that means something in a URL.
ODD = '=1+1<x-odd a="\'">&amp;/../?#% é'


@pytest.mark.slow
def test_odd_text_stays_text_on_every_page_and_in_every_csv(service, signed_in):
    workspace = service.workspace()
    finding = {"rule_id": ODD, "text": ODD, "reason": ODD, "failure_mode": ODD, "evidence": [{"turn": 1, "quote": ODD}]}
    named = {"procedure": ODD, "agent": ODD, "channel": ODD, "test": ODD, "attributes": {"a b.c": ODD}}
    sign = {"rule_id": "..", "text": ODD, "status": "unheeded"}
    workspace.send(
        "sessions",
        [
            session(ODD, step("skipped", **finding), sign, release=ODD, config={ODD: ODD}, **named),
            session("..", step("done", **finding), release=ODD + "2", config={ODD: [ODD]}, **named),
        ],
    )
    workspace.send("patterns", {"procedure_id": ODD, "rule_id": ODD, "name": ODD, "theme": ODD})
    workspace.send("verdicts", {"procedure_id": ODD, "rule_id": ODD, "verdict": "real", "note": ODD, "reviewer": ODD})
    workspace.send("model-calls", call(ODD, model=ODD, purpose=ODD, session_id=ODD, input_tokens=1, error=ODD))

    def kind(url):
        query = parse_qs(urlsplit(url).query)
        return urlsplit(url).path, *(tuple(query.get(name, ())) for name in ("csv", "id", "of"))

    waiting, seen = [f"/?workspace={workspace.name}"], set()
    while waiting:
        url = waiting.pop(0)
        if kind(url) in seen or f"workspace={workspace.name}" not in url:
            continue
        seen.add(kind(url))
        response = signed_in.get(url)
        assert response.status_code == 200, url
        if "csv=" in url:
            assert not [cell for row in rows(response) for cell in (*row, *row.values()) if cell.startswith("=")], url
        else:
            assert "<x-odd" not in response.text, url
            assert "default-src 'none'" in response.headers["content-security-policy"]
            waiting += links(response.text)
    assert {path for path, *_ in seen} == set(PAGES)
    assert {("/session", (), (ODD,), ()), ("/session", (), ("..",), ()), ("/rule", (), ("..",), ())} <= seen


def test_each_count_links_to_exactly_its_sessions(workspace, signed_in, page):
    statuses = ["done"] * 5 + ["skipped"] * 3 + ["out_of_order"] * 2 + ["not_applicable"]
    sent = [session(f"s{number}", step(status), release=number % 2) for number, status in enumerate(statuses)]
    sent += [session(status, status=status) for status in ("open", "routed", "failed", "excluded", "checked")]
    sent += [session("overruled", step("skipped")), session("old", step("done"), started_at="2020-01-01")]
    workspace.send("sessions", sent)
    workspace.send("overrides", {"session_id": "overruled", "procedure_id": "p", "rule_id": "r", "correct": False})
    pages = [page("/"), page("/procedure", id="p"), page("/rule", **{"in": "p", "id": "r"}), page("/releases")]
    counts, listed = counts_and_lists(signed_in, *pages)
    assert len(counts) > 25 and listed == counts


def test_what_a_count_adds_to_the_filters_stays_on_its_list(workspace, signed_in, page):
    sent = [session(f"s{n}", step("done" if n else "skipped"), release=min(n, 1), agent="a") for n in range(4)]
    workspace.send("sessions", sent)
    listed = signed_in.get(link(section(page("/releases", agent="a").text, "procedures"), "n = 1")).text
    assert "<h2>1 session</h2>" in listed
    assert 'name="only.release" value="0" checked' in listed and 'name="only.procedure"' in listed
    report = link(listed, "Report")
    assert parse_qs(urlsplit(report).query) == {"workspace": [workspace.name], "agent": ["a"]}
    assert "Pass rate 75%" in words(signed_in.get(report).text)


def test_the_sessions_list_names_its_rule_and_a_session_leads_back_to_it(workspace, signed_in, page):
    workspace.send("sessions", session("s", {"text": "Greet", "status": "skipped"}))
    search = link(section(page("/procedure", id="p").text, "ladder"), "1")
    listed = signed_in.get(search).text
    assert "Rule Greet" in words(listed)
    crumbs = signed_in.get(link(listed, "s")).text.partition('class="crumbs"')[2]
    assert link(crumbs, "Sessions") == search


def test_a_rate_shows_its_n_and_a_thin_side_says_so(workspace, page):
    workspace.send("sessions", [session(f"s{number}", step("done" if number else "skipped")) for number in range(8)])
    assert "p 88% n = 8 , thin — n = 0 —" in words(page("/").text)
    (row,) = rows(page("/", csv="scoreboard"))
    assert (row["pass_rate"], row["measurable"], row["prior_pass_rate"]) == ("88", "8", "")


def test_a_long_table_is_paged_and_a_long_report_says_that_it_is_short(workspace, page):
    workspace.send("sessions", [session(f"s{n}", step("skipped"), procedure=f"proc-{n:02}") for n in range(52)])
    assert "proc-51" not in words(page("/").text.partition('id="scoreboard"')[2])
    assert "proc-51" in words(page("/", of="scoreboard", page=2).text.partition('id="scoreboard"')[2])
    assert len(rows(page("/", csv="scoreboard"))) == 52
    assert "the tables of patterns cover the 45 with the lowest" in page("/report").text
    assert len(rows(page("/report", csv="scoreboard"))) == 52
    assert page("/report", whole="true").text.count('id="patterns-') == 52


def test_an_empty_window_leads_to_the_data_and_no_data_to_how_to_send_it(workspace, signed_in, page):
    workspace.send("sessions", session("s", step("done"), started_at="2021-03-04T05:06:07Z"))
    (newest,) = [url for url in links(page("/", agent="", start="").text) if "end=2021-03-04" in url]
    assert "100%" in signed_in.get(newest).text
    assert f"/v1/workspaces/{workspace.name}/model-calls" in page("/spend").text
    releases = signed_in.get(link(page("/releases").text, "Go to the newest data")).text
    assert "needs checked sessions that have a release" in releases and "Go to the newest" not in releases


def test_an_old_rule_shows_its_verdict_and_leads_to_its_own_data_and_back_to_now(workspace, signed_in, page):
    old = session("old", step("skipped"), started_at="2021-03-04T05:06:07Z")
    workspace.send("sessions", [old, session("new", step("done"), procedure="other")])
    workspace.send("verdicts", {"procedure_id": "p", "rule_id": "r", "verdict": "real"})
    rule = page("/rule", **{"in": "p", "id": "r"}).text
    assert "Verdict: Real problem" in words(rule)
    for empty in (rule, page("/procedure", id="p").text):
        then = signed_in.get(link(empty, "Go to the newest data")).text
        assert "Pass rate 0%" in words(then)
        assert "end=" not in link(then, "24h")


def test_times_are_in_the_zone_of_the_workspace(workspace, signed_in, page):
    workspace.send("settings", {"timezone": "Asia/Kolkata"})
    times = {"late": "2021-03-04T18:29:00Z", "early": "2021-03-04T18:31:00Z"}
    workspace.send("sessions", [session(name, step("done"), started_at=at) for name, at in times.items()])
    window = {"start": "2021-03-03", "end": "2021-03-06"}
    assert "5 Mar 2021, 00:01 IST" in page("/session", id="early").text
    assert rows(page("/sessions", csv="list", **window))[0]["started_at"] == "2021-03-05T00:01:00+05:30"
    days = {row["start"]: row["followed_sessions"] for row in rows(page("/", csv="trend", **window))}
    assert days == {"2021-03-03": "0", "2021-03-04": "1", "2021-03-05": "1", "2021-03-06": "0"}
    counts, listed = counts_and_lists(signed_in, page("/", **window))
    assert listed == counts


@pytest.mark.parametrize(
    ("path", "mistake", "reason"),
    [
        ("/", {"start": "2021-03-05", "end": "2021-03-04"}, "This is after “To”"),
        ("/spend", {"start": "then"}, "Expected an ISO 8601 time"),
    ],
)
def test_a_mistake_in_the_dates_is_answered_at_its_field_and_keeps_the_filters(workspace, page, path, mistake, reason):
    workspace.send("sessions", session("s", step("done"), agent="a"))
    shown = page(path, 422, agent="a", **mistake).text
    assert reason in shown.partition(f'name="start" value="{mistake["start"]}"')[2].partition("</label>")[0]
    assert '<option value="a" selected>' in shown


def test_a_refused_form_is_answered_in_plain_words(workspace, signed_in, page):
    workspace.send("sessions", session("s", step("skipped")))
    assert (
        "This can have at most 256 characters"
        in submit(signed_in, page("/review").text, "Right", reviewer="x" * 300).text
    )
    assert "Expected a number" in submit(signed_in, page("/workspace").text, "Save the", monthly_budget_usd="x").text


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/rule?in=p", 422, "id: this page needs it"),
        ("/session?id=none", 404, "session"),
        ("/?csv=none", 404, "no such table"),
        ("/nowhere?", 404, "no page at this address"),
    ],
)
def test_an_error_is_a_page_that_names_its_cause(workspace, signed_in, url, status, cause):
    workspace.send("sessions", session("s", step("done")))
    response = signed_in.get(f"{url}&workspace={workspace.name}", headers={"Accept": "text/html"})
    assert (response.status_code, response.headers["content-type"]) == (status, "text/html; charset=utf-8")
    assert cause in response.text.partition("The cause:")[2]

import csv
import html
import io
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

# Markup, a formula, and every character that means something in a URL.
ODD = '=1+1<x-odd a="\'">&amp;/../?#% é'
YESTERDAY = (datetime.now(UTC) - timedelta(days=1)).isoformat()


def session(session_id, *rules, procedure="p", **fields):
    check = {"procedure_id": procedure, "rules": list(rules)}
    return {"session_id": session_id, "started_at": YESTERDAY, "checks": [check], **fields}


def step(status, **fields):
    return {"rule_id": "r", "text": "Greet", "status": status, **fields}


def links(page):
    return [html.unescape(href) for href in re.findall(r'href="(/[^"#]*)', page) if not href.startswith("/assets")]


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def rows(response):
    assert response.headers["content-type"].startswith("text/csv"), response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


@pytest.fixture
def page(signed_in, workspace):
    def get(path, **query):
        response = signed_in.get(path, params={"workspace": workspace.name, **query})
        assert response.status_code == 200, response.text
        return response

    return get


def test_odd_text_stays_text_on_every_page_and_in_every_csv(service, signed_in):
    workspace = service.workspace()
    finding = {"rule_id": ODD, "text": ODD, "reason": ODD, "failure_mode": ODD, "evidence": [{"turn": 1, "quote": ODD}]}
    named = {"procedure": ODD, "agent": ODD, "channel": ODD, "test": ODD}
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
    call = {"call_id": ODD, "called_at": YESTERDAY, "model": ODD, "purpose": ODD, "session_id": ODD, "input_tokens": 1}
    workspace.send("model-calls", call)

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
    assert len({path for path, *_ in seen}) == 11
    assert {("/session", (), (ODD,), ()), ("/session", (), ("..",), ()), ("/rule", (), ("..",), ())} <= seen


def test_each_count_links_to_exactly_its_sessions(workspace, signed_in, page):
    statuses = ["done"] * 5 + ["skipped"] * 3 + ["out_of_order"] * 2 + ["not_applicable"]
    sent = [session(f"s{number}", step(status), release=number % 2) for number, status in enumerate(statuses)]
    sent += [session(status, status=status) for status in ("open", "routed", "failed", "excluded", "checked")]
    sent += [session("overruled", step("skipped")), session("old", step("done"), started_at="2020-01-01")]
    workspace.send("sessions", sent)
    workspace.send("overrides", {"session_id": "overruled", "procedure_id": "p", "rule_id": "r", "correct": False})
    counts = {}
    for path, query in [("/", {}), ("/procedure", {"id": "p"}), ("/rule", {"in": "p", "id": "r"}), ("/releases", {})]:
        for href, count in re.findall(r'href="(/sessions\?[^"]*)">(?:n = )?(\d+)<', page(path, **query).text):
            counts[re.sub(r"&at=[^&]*", "", html.unescape(href))] = int(count)
    assert len(counts) > 25
    assert {url: len(rows(signed_in.get(f"{url}&csv=list"))) for url in counts} == counts


def test_a_rate_shows_its_n_and_a_thin_side_says_so(workspace, page):
    workspace.send("sessions", [session(f"s{number}", step("done" if number else "skipped")) for number in range(8)])
    assert "p 88% n = 8 , thin — n = 0 —" in words(page("/").text)
    (row,) = rows(page("/", csv="scoreboard"))
    assert (row["pass_rate"], row["measurable"], row["prior_pass_rate"]) == ("88", "8", "")


def test_a_safety_regression_is_announced(workspace, page):
    workspace.send(
        "sessions",
        [
            session(f"{release}-{n}", step("violated" if release == 2 and n < 12 else "ok"), release=release)
            for release in (1, 2)
            for n in range(300)
        ],
    )
    for response in (page("/releases"), page("/tests"), page("/procedure", id="p")):
        assert "Safety regression. Violations rose" in words(response.text)
    assert "Safety regression." not in page("/releases", a=2, b=1).text


def test_a_change_that_the_mix_reverses_is_announced(workspace, page):
    # Each agent gains 10 points, but traffic moves to the weaker: 34 of 50 falls to 21 of 50.
    groups = [(1, "easy", 40, 32), (1, "hard", 10, 2), (2, "easy", 10, 9), (2, "hard", 40, 12)]
    workspace.send(
        "sessions",
        [
            session(f"{release}{agent}{n}", step("done" if n < passes else "skipped"), release=release, agent=agent)
            for release, agent, size, passes in groups
            for n in range(size)
        ],
    )
    assert "p (\u221226 raw, +10 adjusted)" in words(page("/releases").text)


def test_an_empty_arm_is_announced(workspace, page):
    sent = [session(f"{arm}{n}", step("done"), test="t", config={"arm": arm}) for arm in "ab" for n in range(30)]
    workspace.send("sessions", sent)
    assert "The traffic split is off" not in page("/tests", test="t").text
    thirds = words(page("/tests", test="t", split="1,1,1").text)
    assert "The traffic split is off" in thirds and "chi-squared 30.00" in thirds


def test_the_what_if_estimate_takes_a_model_for_a_purpose(workspace, page):
    call = {"call_id": "c", "called_at": YESTERDAY, "purpose": "check", "input_tokens": 10**6, "cost_usd": 5}
    workspace.send("model-calls", call)
    assert "In all, $2.00 against $5.00" in words(page("/spend", window="365d", **{"run.check": "env-model"}).text)


def test_a_long_list_is_paged_and_its_csv_is_whole(workspace, signed_in, page):
    workspace.send("sessions", [session(f"s{number:04}") for number in range(1003)])
    first = page("/sessions").text
    (older,) = [url for url in links(first) if "cursor=" in url]
    assert "s0953" in first and "s0952" not in first and "s0952" in signed_in.get(older).text
    assert len({row["session_id"] for row in rows(page("/sessions", csv="list"))}) == 1003


def test_a_long_table_is_paged_and_a_long_report_says_that_it_is_short(workspace, page):
    workspace.send("sessions", [session(f"s{n}", step("skipped"), procedure=f"proc-{n:02}") for n in range(52)])
    assert "proc-51" not in words(page("/").text.partition('id="scoreboard"')[2])
    assert "proc-51" in words(page("/", of="scoreboard", page=2).text.partition('id="scoreboard"')[2])
    assert len(rows(page("/", csv="scoreboard"))) == 52
    assert "the tables cover the 45 with the lowest" in page("/report").text
    assert page("/report", whole="true").text.count('id="patterns-') == 52


def test_an_empty_window_leads_to_the_data_and_no_data_to_how_to_send_it(workspace, signed_in, page):
    workspace.send("sessions", session("s", step("done"), started_at="2021-03-04T05:06:07Z"))
    (newest,) = [url for url in links(page("/", agent="", start="").text) if "end=2021-03-04" in url]
    assert "100%" in signed_in.get(newest).text
    assert f"/v1/workspaces/{workspace.name}/model-calls" in page("/spend").text


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/?window=soon", 422, "window"),
        ("/spend?start=then", 422, "start: expected an ISO 8601 time"),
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

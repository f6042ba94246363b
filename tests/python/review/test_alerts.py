"""The alerts that ship, from records to what is listed and posted."""

import gc
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, parse_qsl, urlsplit

import pytest

from support.records import about, call, check, column, on, rule, session
from support.service import ROOT, environment, serving, wait_for
from tallymark.service.alerts.delivering import deliver
from tallymark.service.alerts.raising import raise_alerts
from tallymark.service.alerts.webhooks import add_webhook
from tallymark.storage.live import Model, require_live_build
from tallymark.storage.store.connect import connect
from tallymark.tooling.building import manifest

# 2 and 9 March 2026 are Mondays.
WEDNESDAY = "2026-03-11T18:00:00Z"


@pytest.fixture(scope="module")
def looking(service):
    """One connection for all, since planning the alerts takes longer than running them."""
    with connect(service.database_url) as connection:
        yield connection, require_live_build(connection)


@pytest.fixture
def alerts(looking, workspace):
    """Runs the alerts at an instant, and returns all that were ever raised."""

    def look(now=WEDNESDAY):
        assert raise_alerts(*looking, workspace.name, datetime.fromisoformat(now)) == ""
        return workspace.get("alerts")["items"]

    return look


def violation(session_id, started_at, rule_id="r", **fields):
    broken = rule("violated", rule_id, text=f"Never {rule_id}", reason="a reason", evidence=[{"quote": "a quote"}])
    return session(session_id, check(broken), started_at=started_at, **fields)


def test_a_never_rule_is_told_once_a_day_of_the_workspace(workspace, alerts):
    workspace.send("settings", {"timezone": "Asia/Tokyo"})
    workspace.send(
        "sessions", [violation(n, on(11), "a&b é", release=7, agent="bot" if n else "other") for n in range(3)]
    )
    [first] = alerts()
    assert first["text"] == (
        'The never rule "Never a&b é" of p was violated 3 times on 2026-03-11. Where: release 7, agent bot (2 of them).'
    )
    assert parse_qs(urlsplit(first["link"]).query) == {
        "workspace": [workspace.name], "in": ["p"], "id": ["a&b é"], "start": ["2026-03-11"], "end": ["2026-03-11"],
        "tz": ["Asia/Tokyo"],
    }  # fmt: skip
    workspace.send("sessions", violation("the same day", "2026-03-11T14:59:00Z", "a&b é"))
    assert alerts() == [first]
    workspace.send("sessions", violation("the next", "2026-03-11T15:00:00Z", "a&b é"))
    assert column(alerts(), "text")[0].endswith("once on 2026-03-12.")


def test_a_rule_that_changes_its_kind_is_told_by_what_happened(workspace, alerts):
    earlier = check(rule("skipped", "was a step"), rule("violated", "was never"))
    later = check(rule("ok", "was a step"), rule("absent", "was never"))
    workspace.send("sessions", [session(1, earlier, started_at=on(11)), session(2, later, started_at=WEDNESDAY)])
    assert [parse_qs(urlsplit(alert["link"]).query)["id"] for alert in alerts()] == [["was never"]]


def test_a_violation_is_counted_with_its_whole_day_and_not_told_again_in_a_new_zone(workspace, alerts):
    workspace.send("sessions", [violation("early", "2026-03-10T01:00Z"), violation("late", "2026-03-10T20:00Z")])
    [first] = alerts()
    assert first["text"].endswith("2 times on 2026-03-10.")
    workspace.send("settings", {"timezone": "Asia/Tokyo"})
    assert alerts() == [first]
    workspace.send("sessions", violation("untold", "2026-03-11T01:00Z"))
    assert alerts()[0]["text"].endswith("2 times on 2026-03-11.")


@pytest.mark.parametrize("is_replaced", [False, True])
def test_an_alert_keeps_no_text_that_was_deleted(connection, workspace, alerts, receiver, is_replaced):
    add_webhook(connection, workspace.name, receiver.url)
    sent = [violation("only", on(11), "a secret " * 20), violation("one", on(11), "kept", agent="a name")]
    workspace.send("sessions", [*sent, violation("two", on(11), "kept"), violation("three", on(11), "kept", agent="z")])
    before = alerts()
    assert workspace.request("DELETE", "sessions/three").is_success
    assert workspace.get("alerts")["items"] == before
    for session_id in ("only", "one"):
        if is_replaced:
            workspace.send("sessions", session(session_id))
        else:
            assert workspace.request("DELETE", f"sessions/{session_id}").is_success
    stored = connection.execute("select * from tallymark_raw.alerts where workspace = %s", [workspace.name]).fetchall()
    assert (len(stored), re.findall("secret|a name", str(stored))) == (2, [])
    # What is still the case is told, in new words.
    alerts()
    deliver(connection, "")
    [body] = receiver.accepted
    assert '"Never kept" of p was violated once on 2026-03-11.\n' in body["text"]


@pytest.mark.parametrize(("field", "name"), [("agent", "Al"), ("agent", "李"), ("agent", "🙂"), ("release", "7")])
def test_a_short_name_is_erased_and_a_number_in_a_date_is_no_name(workspace, alerts, field, name):
    named, other = violation("named", on(11), "kept", **{field: name}), violation("11", on(11), "kept")
    workspace.send("sessions", [named, violation("too", on(11), "kept", **{field: name}), other])
    [before] = alerts()
    assert f"{field} {name}" in before["text"]
    for session_id, is_erased in (("11", False), ("too", False), ("named", True)):
        assert workspace.request("DELETE", f"sessions/{session_id}").is_success
        [now] = workspace.get("alerts")["items"]
        assert (f"{field} {name}" not in now["text"]) == is_erased


def test_old_suppressed_and_lesser_findings_raise_nothing(workspace, alerts):
    step = session("step", check(rule("skipped", "step")), started_at=on(11))
    workspace.send("sessions", [violation("old", on(10)), violation("wrong", on(11)), step])
    workspace.send("overrides", about(session_id="wrong", correct=False))
    workspace.send("settings", {"monthly_budget_usd": 1})
    workspace.send("model-calls", call(called_at="2026-02-28T23:00:00Z", cost_usd=5))
    assert alerts() == []


def judged(day, passes, n, procedure_id="p", **fields):
    results = ["followed"] * passes + ["deviated"] * (n - passes)
    prefix = f"{day}-{procedure_id}-{fields}"
    return [
        session(f"{prefix}-{i}", check(procedure_id=procedure_id, result=result), started_at=on(day), **fields)
        for i, result in enumerate(results)
    ]


def test_a_fall_in_a_pass_rate_is_told_once_a_week(workspace, alerts):
    workspace.send("sessions", judged(8, 160, 200) + judged(2, 800, 1000, "steady") + judged(9, 800, 1000, "steady"))
    workspace.send("sessions", judged(9, 14, 20))
    assert alerts() == []
    workspace.send("sessions", judged(10, 66, 180))
    [alert] = alerts()
    assert alert["text"].startswith(
        "The pass rate is worse this week than last: p from 80% of 200 checks to 40% of 200;"
        " all procedures from 80% of 1200 checks to 73% of 1200."
    )
    workspace.send("sessions", judged(12, 0, 100))
    assert alerts("2026-03-15T23:00:00Z") == alerts("2026-03-16T01:00:00Z") == [alert]


@pytest.mark.parametrize(
    ("fields", "where"),
    [
        ({"agent": "night shift"}, "agent night shift"),
        ({"attributes": {"customer": "a name"}}, "one value of the attribute customer"),
    ],
)
def test_a_fall_says_where_but_names_no_value_of_an_attribute(workspace, alerts, fields, where):
    workspace.send("sessions", judged(3, 160, 200) + judged(10, 160, 200))
    workspace.send("sessions", judged(3, 80, 100, **fields) + judged(10, 10, 100, **fields))
    [alert] = alerts()
    assert f"Where: {where} (80% to 10%)" in alert["text"]
    assert "a name" not in str(alert)


def test_many_trials_of_a_few_cases_raise_no_alarm(workspace, alerts):
    for day, passing in ((3, "abcd"), (10, "ab")):
        trials = [judged(day, 40 * (case in passing), 40, case_id=f"{day}{case}") for case in "abcde"]
        workspace.send("sessions", [trial for case in trials for trial in case])
    assert alerts() == []


def test_a_budget_alert_says_where_the_spend_rose(workspace, alerts):
    workspace.send("settings", {"monthly_budget_usd": 300})
    months = {"2026-02-02": {"check": 1, "route": 1}, "2026-03-02": {"check": 4, "route": 1}}
    calls = [
        call(f"{day}{purpose}{n}", called_at=day, purpose=purpose, cost_usd=cost)
        for day, costs in months.items()
        for purpose, cost in costs.items()
        for n in range(50)
    ]
    workspace.send("model-calls", calls)
    # Too late in February to be compared with.
    workspace.send("model-calls", call("late", called_at="2026-02-20", purpose="check", cost_usd=900))
    [alert] = alerts()
    assert alert["text"].endswith("Where it rose since last month: purpose check ($150.00 more).")
    linked = dict(parse_qsl(urlsplit(alert["link"]).query)) | {"workspace": None}
    assert workspace.get("usage", **linked)["total"]["cost_usd"] == 250
    assert column(workspace.get("insights/movers", **linked)["spend"], "value", "change_usd")[0] == ("check", 150)


def test_each_share_of_the_budget_is_told_once(workspace, alerts):
    workspace.send("settings", {"monthly_budget_usd": 1000})
    workspace.send("model-calls", [call("a", cost_usd=799.99), call("unpriced", model="unheard-of", input_tokens=1)])
    assert alerts() == []
    workspace.send("model-calls", call("b", cost_usd=60.01))
    # $860 in 10.75 of 31 days.
    assert alerts()[0]["text"].startswith(
        "Spend in March 2026 has reached 80% of the budget: ≥ $860.00 of $1,000.00. At this pace the month ends at"
        " ≥ $2,480.00. Calls with no price, which that leaves out: 1. The most went on the purpose other (≥ $860.00)."
    )
    workspace.send("model-calls", call("c", cost_usd=200))
    assert column(alerts(), "key") == column(alerts(), "key") == ["2026-03/100%/1000", "2026-03/80%/1000"]


def test_the_month_against_its_budget(workspace):
    workspace.send("model-calls", [call("a", cost_usd=30), call("b", called_at="2026-02-28T20:00:00Z", cost_usd=10)])
    assert workspace.get("usage/budget", end="2026-03-10")["status"] is None
    workspace.send("settings", {"monthly_budget_usd": 100, "timezone": "Asia/Tokyo"})
    answer = workspace.get("usage/budget", end="2026-03-10")
    names = ("month_start", "spent_usd", "remaining_usd", "used_pct", "projected_usd", "status")
    assert column([answer], *names) == [("2026-03-01", 40, 60, 40, 124, "at_risk")]
    assert workspace.get("usage/budget", end="2026-03-10", tz="UTC")["projected_usd"] == 93


def test_the_manuals_example_tells_each_workspace_only_of_itself(service, workspace, looking):
    connection, build = looking
    [example] = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/review.md").read_text(), re.DOTALL)
    # As if its author had read every workspace's sessions.
    compiled = re.sub("{{.*}}", f"{build.schema}.sessions", example)
    own = replace(build, models={"sessions_failed": Model("alert", manifest._ALERT.format(compiled))})
    now, other = datetime.now(UTC), service.workspace()
    for each, n in ((workspace, 10), (other, 11)):
        each.send("sessions", [session(i, status="failed", started_at=now.isoformat()) for i in range(n)])
    assert raise_alerts(connection, own, workspace.name, now) == ""
    assert column(workspace.get("alerts")["items"], "text", "link") == [
        (f"10 sessions failed on {now.date()}.", f"/?workspace={workspace.name}")
    ]


def test_a_model_that_fails_stops_no_other(workspace, looking):
    connection, build = looking
    workspace.send("sessions", violation("s", on(11)))
    with_broken = replace(build, models={"broken": Model("alert", "select 1 / 0 as key"), **build.models})
    failure = raise_alerts(connection, with_broken, workspace.name, datetime.fromisoformat(WEDNESDAY))
    assert failure == f"the alert broken failed in the workspace {workspace.name!r}: division by zero"
    assert column(workspace.get("alerts")["items"], "alert", "delivery") == [("never_rule_violated", None)]


@pytest.mark.slow
def test_two_services_and_a_restart_post_an_alert_once(new_database, tmp_path, receiver):
    url = new_database()
    env = environment(database_url=url, data_dir=tmp_path, alert_seconds=0.1, public_url="https://tallymark.example/")
    an_hour_ago = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    with connect(url) as connection:
        add_webhook(connection, "team", receiver.url)

    def told(service, rule_id):
        team = service.workspace("team")
        team.send("sessions", violation(rule_id, an_hour_ago, rule_id, attributes={"customer": "a customer"}))
        wait_for(lambda: any(f"Never {rule_id}" in body["text"] for body in receiver.accepted))
        wait_for(lambda: set(column(team.get("alerts")["items"], "delivery")) == {"delivered"})

    with serving(env, tmp_path / "first") as first, serving(env, tmp_path / "second"):
        told(first, "one")
    with serving(env, tmp_path / "restarted") as restarted:
        told(restarted, "two")
    assert len(receiver.paths) == 2
    assert receiver.accepted[0]["link"].startswith("https://tallymark.example/rule?workspace=team&")
    assert not any(private in str(receiver.accepted) for private in ("a reason", "a quote", "a customer"))
    assert not any(receiver.secret in (tmp_path / log).read_text() for log in ("first", "second", "restarted"))


def test_looking_again_and_again_leaves_nothing_behind(alerts, workspace):
    def classes_after_a_look():
        alerts()
        gc.collect()
        return sum(issubclass(type(each), type) and "Loader" in each.__name__ for each in gc.get_objects())

    workspace.send("sessions", violation("s", on(11)))
    assert classes_after_a_look() == classes_after_a_look()

"""The `audit` objects and the queue, over HTTP."""

from itertools import pairwise

from support.records import MARCH, about, audit, check, column, on, rule, session, sessions
from support.service import ADMIN_TOKEN, tallymark
from tallymark import Client


def audited(workspace, **filters):
    return workspace.get("insights/procedures/p", **MARCH, **filters)["audit"]


def audits(of_sessions, passes):
    return [audit(place < passes, each["session_id"]) for place, each in enumerate(of_sessions)]


def queue(workspace, **parameters):
    return column(workspace.get("insights/audit-queue", **MARCH, **parameters)["items"], "session_id")


def test_the_audited_rate_by_hand(workspace):
    sent = sessions(80, 100, agent="ada")
    sent[0]["started_at"], sent[80]["started_at"] = on(1), on(9)
    unmeasured = session("idle", check(rule("not_applicable")), agent="ada")
    workspace.send("sessions", [*sent, unmeasured, session("open", check(rule("done")), status="open")])
    workspace.refresh()
    before = workspace.get("insights/overview", **MARCH)
    assert before["scoreboard"][0]["audit"] is audited(workspace) is None

    workspace.send("audits", [*audits(sent[:20], 10), audit(False, "idle"), audit(False, "open")])
    assert [audited(workspace)[name] for name in ("n", "pass_rate", "interval", "needed")] == [20, None, None, 5]
    workspace.refresh()
    workspace.send("audits", audits(sent[80:90], 1))
    # 0.8 x 10/20 + 0.2 x 1/10 = 42%. Of the 58 points that fail, the checker found 0.2 x 9/10 = 18.
    expected = {
        "n": 30, "passed_n": 20, "failed_n": 10, "first_at": on(1), "last_at": on(9), "missed": 10, "false_alarms": 1,
        "pass_rate": 42, "interval": [25, 59], "recall": 31, "disagrees": True, "reason": None, "needed": 0,
    }  # fmt: skip
    assert audited(workspace) == audited(workspace, agent="ada") == expected
    assert audited(workspace, agent="bo") is None
    before["scoreboard"][0]["audit"] = expected
    assert workspace.get("insights/overview", **MARCH) == before

    # What the checker itself said stands, whatever a review suppresses.
    workspace.send("verdicts", about(verdict="acceptable"))
    assert audited(workspace) == expected


def test_each_large_part_with_no_audit_needs_one(workspace):
    sent = [each for agent in "abc" for each in sessions(40, 40, agent=agent)]
    workspace.send("sessions", sent)
    workspace.send("audits", audits(sent[:30], 30))
    assert audited(workspace)["needed"] == 2
    workspace.send("audits", audits([sent[40], sent[80]], 2))
    assert audited(workspace)["needed"] == 0


def test_with_every_check_audited_the_rate_is_the_peoples_own(workspace):
    workspace.send("sessions", sent := sessions(37, 40))
    workspace.send("audits", audits(sent[:37], 22) + audits(sent[37:], 1))
    assert audited(workspace)["pass_rate"] == 58  # 23/40 is 57.5%
    assert queue(workspace) == []


def test_repeated_trials_count_as_their_cases(workspace):
    sent = [each | {"case_id": place // 20} for place, each in enumerate(sessions(140, 200))]
    workspace.send("sessions", sent)
    workspace.send("audits", audits(sent, 140))
    # Wilson's interval for 7 of 10.
    assert audited(workspace)["interval"] == [40, 89]


def test_the_gate_fails_a_release_that_only_people_find_worse(workspace):
    before, after = (sessions(320, 400, release=release) for release in (1, 2))
    workspace.send("sessions", before + after)
    workspace.send("audits", audits(before[:40], 40) + audits(before[-20:], 0) + audits(after[:4], 0))
    waiting = workspace.get("insights/releases/compare", **MARCH)
    [row] = waiting["procedures"]
    assert (waiting["decision"], row["a"]["audit"]["pass_rate"], row["b"]["audit"]["needed"]) == ("holds", 80, 6)

    # 0.8 x 24/40 = 48%
    workspace.send("audits", audits(after[:40], 24) + audits(after[-20:], 0))
    compared = workspace.get("insights/releases/compare", **MARCH)
    assert column([compared, *compared["procedures"], compared["overall"]], "decision") == ["worse", "worse", "holds"]
    assert compared["reasons"] == [
        "p is worse by its audits: people would pass 48% (from 60 audits), against 80% (from 60) before."
    ]
    assert workspace.get("insights/releases/compare", **MARCH, a=2, b=1)["decision"] == "holds"
    service = workspace.service
    options = ["--url", service.url, "--workspace", workspace.name, "--start", MARCH["start"], "--end", MARCH["end"]]
    options += ["--format", "markdown"]
    gate = tallymark("gate", *options, env=service.env | {"TALLYMARK_TOKEN": ADMIN_TOKEN}, check=False)
    assert gate.returncode == 1 and "48% by audits" in gate.stdout


def test_the_queue_is_half_fails_in_no_pattern_and_keeps_its_order(workspace):
    workspace.send("sessions", sent := sessions(2700, 3000))
    workspace.send("sessions", session("idle", check(rule("not_applicable"))))
    fails = set(column(sent[2700:], "session_id"))
    client = Client(workspace.service.url, workspace=workspace.name, token=ADMIN_TOKEN)
    order = column(client.items("insights/audit-queue", **MARCH, limit=1000), "session_id")
    assert sorted(order) == sorted(column(sent, "session_id"))
    is_fail = [each in fails for each in order[:400]]
    # Three standard deviations of a fair coin.
    assert abs(sum(is_fail) - 200) < 30
    assert abs(sum(this == following for this, following in pairwise(is_fail)) - 200) < 30
    assert queue(workspace, limit=7) == order[:7]

    done = order[:30] + order[35:90:2]
    workspace.send("audits", [audit(True, each) for each in done])
    assert queue(workspace, limit=50) == [each for each in order if each not in done][:50]
    workspace.send("audits", audit(None, order[0]))
    assert queue(workspace, limit=1) == order[:1]
    assert queue(workspace, procedure="other") == []

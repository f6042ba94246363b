"""What a reviewer reads: the queue, the effects of a verdict, precision and history."""

import pytest

from support.records import MARCH, about, check, column, on, release, rule, session

RULE = "insights/procedures/p/rules/r"
VERDICTS = ("real", "acceptable", "sop_wrong", "checker_wrong", None)


def skipped(session_id, day, rule_id="r", mode=None, **fields):
    return session(session_id, check(rule("skipped", rule_id, failure_mode=mode)), started_at=on(day), **fields)


def mark(session_id, correct, rule_id="r", **fields):
    return about(rule_id, session_id=session_id, correct=correct, **fields)


@pytest.fixture
def findings(workspace):
    """The pattern r has five, one of them under its earlier id, and the pattern small has two."""
    large = [skipped("r1", 1, "old"), skipped("r2", 2, mode="Late"), skipped("r3", 3), skipped("r4", 4, mode="Late")]
    others = [skipped("r5", 5), skipped("s1", 6, "small"), skipped("s2", 7, "small"), skipped("x", 8, status="open")]
    workspace.send("sessions", large + others)
    workspace.send("rule-links", about(previous_rule_id="old"))
    return workspace


def queue(workspace, **parameters):
    answer = workspace.get("insights/review-queue", **MARCH, **parameters)
    return column(answer["items"], "session_id"), answer["total"], answer["next_offset"]


def test_the_queue_runs_through_the_largest_pattern_first(findings):
    assert queue(findings) == (["r5", "r4", "r3", "r2", "r1", "s2", "s1"], 7, None)
    assert queue(findings, offset="3.0", limit="3.0") == (["r2", "r1", "s2"], 7, 6)
    assert queue(findings, offset=3, limit=3) == (["r2", "r1", "s2"], 7, 6)
    assert queue(findings, rule="small", procedure="p") == (["s2", "s1"], 2, None)
    assert queue(findings, rule="r", limit=1) == (["r5"], 5, 1)
    assert queue(findings, agent="nobody") == ([], 0, None)


def test_the_queue_shows_the_wording_that_the_session_ran(workspace):
    workspace.send("releases", release(1, {"rule_id": "old", "text": "Published"}))
    reworded = [session(day, check(rule("skipped", text=f"Sent {day}")), started_at=on(day)) for day in (2, 3)]
    workspace.send("sessions", [skipped("first", 1, "old", release=1), *reworded])
    workspace.send("rule-links", about(previous_rule_id="old"))
    items = workspace.get("insights/review-queue", **MARCH)["items"]
    assert column(items, "rule_id", "text") == [("r", "Sent 3"), ("r", "Sent 2"), ("old", "Published")]


def test_a_finding_leaves_the_queue_when_marked_or_suppressed_and_returns_when_that_is_withdrawn(findings):
    findings.refresh()
    findings.send("overrides", [mark("r5", True), mark("r3", False)])
    findings.send("verdicts", about(failure_mode="Late", verdict="checker_wrong"))
    assert queue(findings, rule="old") == (["r1"], 1, None)
    patterns = findings.get("insights/review-queue", **MARCH)["patterns"]
    assert set(column(patterns, "rule_id", "findings", "unreviewed")) == {("r", 2, 1), ("small", 2, 2)}
    findings.send("overrides", mark("r3", None))
    findings.send("verdicts", about(failure_mode="Late", verdict=None))
    assert queue(findings) == (["r4", "r3", "r2", "r1", "s2", "s1"], 6, None)


def test_precision_counts_every_reviewed_finding_suppressed_or_not(findings):
    sent = [mark("r1", True, "old"), mark("r2", True), mark("r3", False), mark("r4", True), mark("r4", None)]
    findings.send("overrides", [*sent, mark("x", False)])
    findings.send("verdicts", about(verdict="acceptable"))
    ladder = {row["rule_id"]: row for row in findings.get("insights/procedures/p", **MARCH)["rules"]}
    # 2 of 3, with the Wilson interval 0.208 to 0.939.
    expected = {"n": 3, "passes": 2, "pass_rate": 67, "interval": [21, 94], "thin": True}
    for row in (ladder["r"], findings.get(RULE, **MARCH)):
        assert (row["reviewed"], row["checker_precision"]) == (3, expected)
    assert (ladder["small"]["reviewed"], ladder["small"]["checker_precision"]["pass_rate"]) == (0, None)


def test_who_decided_what_shows_on_the_session_and_the_rule(findings):
    findings.send("overrides", [mark("r2", True, reviewer="a", note="yes"), mark("r2", False, reviewer="b")])
    findings.send("overrides", mark("r1", True, "old", reviewer="c"))
    verdicts = [("real", None), ("sop_wrong", None), ("acceptable", "Late"), ("real", "Other")]
    findings.send("verdicts", [about("old", verdict=verdict, failure_mode=mode) for verdict, mode in verdicts])
    findings.send("patterns", about(name="Named"))

    [result] = findings.get("sessions/r2")["checks"][0]["rules"]
    assert column(result["overrides"], "reviewer", "correct", "note", "in_force") == [
        ("b", False, None, True),
        ("a", True, "yes", False),
    ]
    assert column(result["verdicts"], "verdict", "in_force") == [
        ("acceptable", True),
        ("sop_wrong", False),
        ("real", False),
    ]
    in_an_empty_window = findings.get(RULE)
    assert in_an_empty_window["pattern"] == {"name": "Named", "theme": None, "verdict": "sop_wrong"}
    assert column(in_an_empty_window["verdicts"], "in_force") == [True, True, True, False]
    assert column(in_an_empty_window["overrides"], "reviewer", "in_force") == [("c", True), ("b", True), ("a", False)]
    assert in_an_empty_window["overrides_total"] == 3


def test_each_foretold_effect_is_what_the_verdict_then_does(findings):
    findings.send("overrides", [mark("r2", True), mark("r3", False), mark("r5", True)])
    window = {"start": "2026-03-03", "end": "2026-03-31"}

    def suppressed():
        marked = {name: findings.get(f"sessions/r{name}")["checks"][0]["rules"][0] for name in range(1, 6)}
        return {day for day, result in marked.items() if result["suppressed"]}

    before, seen = suppressed(), set()
    steps = [(None, "checker_wrong"), ("Late", "real"), (None, "acceptable"), ("Late", None), (None, None)]
    for mode, verdict in steps:
        targets = findings.get(f"{RULE}/verdict-effects", **window)["targets"]
        effect = targets[[None, "Late"].index(mode)]["effects"][VERDICTS.index(verdict)]
        findings.send("verdicts", about(failure_mode=mode, verdict=effect.pop("verdict")))
        after = suppressed()
        assert effect == {
            "suppresses": len(after - before),
            "restores": len(before - after),
            "suppresses_in_window": len(after - before - {1, 2}),
            "restores_in_window": len(before - after - {1, 2}),
        }
        seen |= {name for name, count in effect.items() if count}
        before = after
    assert len(seen) == 4


def test_a_verdict_on_a_failure_mode_with_no_finding_can_be_seen(findings):
    findings.send("verdicts", [about(verdict="real"), about(failure_mode="Ltae", verdict="acceptable")])
    assert column(findings.get(f"{RULE}/verdict-effects")["targets"], "failure_mode", "verdict", "own_verdict") == [
        (None, "real", "real"),
        ("Late", "real", None),
        ("Ltae", "acceptable", "acceptable"),
    ]
    assert findings.request("GET", "insights/procedures/p/rules/unknown/verdict-effects").status_code == 404

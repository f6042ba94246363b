"""Verdicts and overrides: their history, withdrawing them, and what the answer to a batch counts."""

from support.records import about, check, release, rule, session
from tallymark.storage.store.connect import connect


def override(correct, session_id="s", rule_id="r", **fields):
    return about(rule_id, session_id=session_id, correct=correct, **fields)


def history(workspace, table, columns):
    with connect(workspace.service.database_url) as connection:
        listing = f"select {columns} from tallymark_raw.{table} where workspace = %s order by sequence"
        return connection.execute(listing, [workspace.name]).fetchall()


def result(workspace):
    return workspace.get("sessions/s")["result"]


def test_the_latest_override_is_in_force_and_the_others_are_kept(workspace):
    sent = session("s", check(rule("violated")))
    workspace.send("sessions", sent)
    workspace.send("overrides", [override(True, reviewer="first"), override(False, reviewer="second")])
    assert result(workspace) == "followed"
    workspace.send("sessions", sent)
    assert result(workspace) == "followed"
    workspace.send("overrides", override(None, reviewer="third"))
    assert result(workspace) == "deviated"
    assert history(workspace, "overrides", "reviewer, correct") == [("first", True), ("second", False), ("third", None)]


def test_a_batch_sent_again_adds_no_history(workspace):
    overrides = [override(True), override(False), override(False, "other")]
    verdicts = [about(verdict="real"), about(verdict=None)]
    for _ in range(2):
        workspace.send("overrides", overrides)
        workspace.send("verdicts", verdicts)
    assert history(workspace, "overrides", "correct") == [(True,), (False,), (False,)]
    assert history(workspace, "verdicts", "verdict") == [("real",), (None,)]


def test_leaving_the_value_out_is_not_a_withdrawal(workspace):
    for kind, record, field in [("verdicts", about(), "verdict"), ("overrides", about(session_id="s"), "correct")]:
        response = workspace.post(kind, record)
        assert (response.status_code, response.json()["field"]) == (422, field)


def test_an_override_is_unmatched_unless_it_names_a_finding(workspace):
    workspace.send("sessions", session("s", check(rule("violated"), rule("done", "passed"))))
    sent = [override(True), override(False), override(True, "unsent"), override(True, rule_id="passed")]
    answer = workspace.send("overrides", sent)
    assert (answer["received"], answer["unmatched"], answer["replaced"]) == (4, 2, 1)
    answer = workspace.send("overrides", override(None))
    assert (answer["unmatched"], answer["replaced"]) == (0, 1)


def test_a_verdict_is_unmatched_unless_its_lineage_and_failure_mode_are_known(workspace):
    workspace.send("sessions", session("s", check(rule("skipped", "new", failure_mode="Late"))))
    workspace.send("rule-links", about("new", previous_rule_id="old"))
    workspace.send("releases", release(1, {"rule_id": "published"}))

    def counts(*verdicts):
        answer = workspace.send("verdicts", [each | {"verdict": "real"} for each in verdicts])
        return answer["unmatched"], answer["replaced"]

    assert counts(about("new"), about("published"), about("old", failure_mode="Late")) == (0, 0)
    assert counts(about("old"), about("new", failure_mode="Late")) == (0, 2)
    assert counts(about("nwe"), about("new", failure_mode="late"), about("published", failure_mode="Late")) == (3, 0)

"""Decisions, their reasons and their cases, on made-up releases that are worked by hand."""

import pytest
from scipy.stats import binomtest
from statsmodels.stats.proportion import proportion_confint, proportions_ztest

from support.records import DAY, about, check, column, evals, release, rule, session, sessions
from support.shapes import assert_holds

RESULTS = {"+": "followed", "-": "deviated"}
NEVER = ("ok", "violated")


def compare(workspace, **parameters):
    return workspace.get("insights/releases/compare", **DAY, **parameters)


def suite(release, fails, n=200, **fields):
    """Cases of one step each."""
    return [
        each | {"case_id": f"case-{number:03}"}
        for number, each in enumerate(sessions(n - fails, n, release=release, **fields))
    ]


def test_a_steady_release_holds_and_a_small_one_says_what_would_settle_it(workspace):
    workspace.send("sessions", [*sessions(240, 300, release=1), *sessions(240, 300, release=2)])
    expected = {"decision": "holds", "delta_interval": [-6, 6], "p_value": 1, "cases_needed": None, "broke": 0}
    assert_holds(compare(workspace), {"decision": "holds", "tolerance": 10, "overall": expected})
    assert compare(workspace)["reasons"] == [
        "A fall of 10 points is ruled out: 240 of 300 checks passed, against 240 of 300 before (-6 to +6 points)."
    ]
    strict = compare(workspace, tolerance=5)
    assert strict["decision"] == "unknown"
    assert f"About {strict['overall']['cases_needed']} more cases a side" in strict["reasons"][0]
    assert compare(workspace, sequential=True)["overall"]["delta_interval"] == [-10, 10]
    assert compare(workspace, a=2, b=2)["decision"] == compare(workspace, b=1)["decision"] == "unknown"


@pytest.mark.parametrize("tolerance", [-1, 100.5, "nan", "ten"])
def test_a_bad_tolerance_is_named(workspace, tolerance):
    response = workspace.request("GET", "insights/releases/compare", params={"tolerance": tolerance})
    assert (response.status_code, response.json()["detail"][:9]) == (422, "tolerance")


def test_pairs_decide_every_row_and_leave_the_flag_alone(workspace):
    workspace.send("sessions", [*suite(1, 40), *suite(2, 60)])
    answer = compare(workspace)
    expected = {"decision": "worse", "flag": "steady", "delta_points": -10}
    for row in (answer["overall"], *answer["procedures"], *answer["rules"]):
        assert_holds(row, expected)
        assert row["p_value"] == pytest.approx(binomtest(20, 20).pvalue)
    assert_holds(answer, {"decision": "worse", "overall": {"paired_cases": 200, "broke": 20, "fixed": 0, "flaky": 0}})
    [split] = workspace.get("insights/procedures/p", **DAY)["release_split"]["rules"]
    assert_holds(split, expected | {"delta_interval": answer["rules"][0]["delta_interval"]})
    workspace.refresh()
    assert compare(workspace) == answer
    workspace.send("verdicts", about(verdict="acceptable"))
    assert_holds(compare(workspace), {"decision": "holds", "overall": {"broke": 0}})


def test_a_procedures_only_p_value_is_not_adjusted(workspace):
    workspace.send("sessions", [*sessions(80, 100, release=1), *sessions(67, 100, release=2)])
    [split] = workspace.get("insights/procedures/p", **DAY)["release_split"]["rules"]
    assert split["p_adjusted"] == pytest.approx(proportions_ztest([80, 67], [100, 100])[1])


def test_running_only_the_easy_cases_rules_out_no_fall(workspace):
    """B ran 30 of the cases that A passed and broke 5: 33 points up as a whole, and 17 down like for like."""
    before = {f"c{n}": "+" if n < 150 else "-" for n in range(300)}
    after = {f"c{n}": "+" if n < 25 else "-" for n in range(30)}
    workspace.send("sessions", [*evals(1, before), *evals(2, after)])
    answer = compare(workspace)
    low, high = answer["overall"]["delta_interval"]
    assert answer["decision"] == "unknown"
    assert low < -17 < 33 < high


def test_a_reworded_rule_is_still_paired(workspace):
    reworded = [each | {"checks": [check(rule(each["checks"][0]["rules"][0]["status"], "s"))]} for each in suite(2, 60)]
    workspace.send("sessions", [*suite(1, 40), *reworded])
    workspace.send("rule-links", about("s", previous_rule_id="r"))
    assert column(compare(workspace)["rules"], "p_value") == [pytest.approx(binomtest(20, 20).pvalue)]


def test_trials_that_always_agree_count_once(workspace):
    for name, passes in ((1, 20), (2, 14)):
        workspace.send("sessions", evals(name, {f"{name}-{n}": "+-"[n >= passes] * 4 for n in range(25)}))
    [row] = compare(workspace)["procedures"]
    assert row["p_value"] == pytest.approx(proportions_ztest([20, 14], [25, 25])[1])
    assert row["a"]["interval"] == [round(100 * end) for end in proportion_confint(20, 25, method="wilson")]
    assert (row["a"]["n"], row["flag"], row["decision"]) == (100, "regressed", "unknown")


def test_the_checks_of_one_session_are_one_case(workspace):
    for name, passes in ((1, 20), (2, 15)):
        checks = [[check(result=RESULTS["+-"[n >= passes]], procedure_id=p) for p in "pqrst"] for n in range(25)]
        workspace.send("sessions", [session(f"{name}-{n}", *each, release=name) for n, each in enumerate(checks)])
    answer = compare(workspace)
    assert answer["overall"]["delta_interval"] == answer["procedures"][0]["delta_interval"]
    assert answer["overall"]["p_value"] == pytest.approx(proportions_ztest([100, 75], [125, 125])[1])
    assert answer["decision"] == "unknown"


def test_one_session_is_thin_however_many_checks_it_has(workspace):
    checks = [check(result=RESULTS["+-"[n >= 80]], procedure_id=f"p{n}") for n in range(100)]
    workspace.send("sessions", [session(name, *checks, release=name) for name in (1, 2)])
    assert compare(workspace, tolerance=20)["decision"] == "unknown"


def test_the_cases_that_changed(workspace):
    before = {"broke": "++", "broke too": "+-", "fixed": "-", "flaky": "+", "same": "+", "failing": "-", "gone": "+"}
    after = {"broke": "-", "broke too": "--", "fixed": "++", "flaky": "+-", "same": "+", "failing": "-", "new": "-+"}
    workspace.send("sessions", [*evals(1, before), *evals(2, after, attributes={"set": "x"})])
    assert_holds(compare(workspace)["overall"], {"broke": 2, "fixed": 1, "flaky": 2, "not_run": 1, "paired_cases": 6})

    def page(**parameters):
        return workspace.get("insights/releases/cases", **DAY, **parameters)

    first = page(limit=3)
    last = page(limit=3, cursor=first["next_cursor"])
    assert (first["a"], first["b"], first["total"], last["total"], last["next_cursor"]) == (1, 2, 6, 6, None)
    assert column(first["items"] + last["items"], "case_id", "change") == [
        ("broke", "broke"), ("broke too", "broke"), ("fixed", "fixed"), ("flaky", "flaky"), ("new", "flaky"),
        ("gone", "not_run"),
    ]  # fmt: skip
    [fixed] = page(change="fixed")["items"]
    assert_holds(fixed, {"a": {"n": 1, "passes": 0}, "b": {"n": 2, "passes": 2}})
    assert column(fixed["a"]["sessions"], "session_id", "outcome") == [("1-p-fixed-0", "deviated")]
    assert last["items"][1]["a"] == {"n": 0, "passes": 0, "sessions": []}
    assert column(page(a=2, b=1, change="broke")["items"], "case_id") == ["fixed"]
    assert column(page(a=1, **{"attr.set": "x"})["items"], "change") == ["flaky", "flaky"]
    for parameters, status in (({"b": 9}, 404), ({"change": "bent"}, 422), ({"cursor": "x"}, 422)):
        assert workspace.request("GET", "insights/releases/cases", params=parameters).status_code == status


def test_scores(workspace):
    for name, scores in ((1, [1, 0.5, 0.25]), (2, [0.1, 0.2, None])):
        checks = [check(score=score, result=None if score else "followed") for score in scores]
        workspace.send("sessions", [session(f"{name}-{n}", each, release=name) for n, each in enumerate(checks)])
    answer = compare(workspace)
    for row in (answer["overall"], *answer["procedures"]):
        assert_holds(row, {"a": {"passes": 2, "mean_score": 0.583}, "b": {"passes": 1, "mean_score": 0.15}})
    [procedure] = workspace.get("insights/versions", **DAY)["procedures"]
    assert column(procedure["cells"], "mean_score") == [0.583, 0.15]


def test_a_never_rule_is_worse_however_thin(workspace):
    workspace.send("sessions", [*sessions(200, 200, NEVER, release=1), *sessions(0, 9, NEVER, release=2)])
    answer = compare(workspace)
    assert_holds(answer["rules"][0], {"flag": "thin", "decision": "worse", "safety_regression": True})
    assert "p, rule r is worse: violated in 9 of 9, against 0 of 200 before." in answer["reasons"]


@pytest.mark.parametrize(("lost", "decision"), [((0, 30), "holds"), ((0, 40), "unknown"), ((40, 40), "holds")])
def test_sessions_that_failed_or_are_unrated(workspace, lost, decision):
    for name, count in enumerate(lost, 1):
        failed = sessions(0, count // 2, release=name, status="failed")
        unrated = [session(f"unrated-{name}-{n}", release=name) for n in range(count // 2)]
        workspace.send("sessions", [*sessions(270, 270, release=name), *failed, *unrated])
    assert compare(workspace)["decision"] == decision


def test_a_run_that_mostly_failed_is_no_pass_even_if_the_last_one_did_too(workspace):
    for name in (1, 2):
        workspace.send("sessions", [*sessions(50, 50, release=name), *sessions(0, 51, release=name, status="failed")])
    assert compare(workspace)["decision"] == "unknown"


def test_a_procedure_that_vanishes_must_have_been_dropped(workspace):
    def others(name, count):
        return [session(f"{name}-{n}", check(result="followed", procedure_id=name), release=1) for n in range(count)]

    workspace.send("sessions", [*sessions(100, 100, release=1), *sessions(100, 100, release=2), *others("rare", 2)])
    assert compare(workspace)["decision"] == "holds"
    workspace.send("sessions", others("q", 30))
    assert compare(workspace)["reasons"] == [
        "q has vanished: 0 of 100 sessions were checked on it, against 30 of 132 before."
    ]
    workspace.send("releases", {"release": 2, "procedures": [{"procedure_id": "p"}, {"procedure_id": "q"}]})
    assert compare(workspace)["decision"] == "unknown"
    workspace.send("releases", release(2))
    assert compare(workspace)["decision"] == "holds"


def test_a_procedure_that_is_no_longer_measurable_has_vanished(workspace):
    for name, result in ((1, "followed"), (2, "not_measurable")):
        checks = check(result="followed"), check(result=result, procedure_id="q")
        workspace.send("sessions", [session(f"{name}-{n}", *checks, release=name) for n in range(100)])
    reason = "q has vanished: 0 of 100 sessions were measurable on it, against 100 of 100 before."
    assert_holds(compare(workspace), {"decision": "unknown", "reasons": [reason]})


def test_a_procedure_that_crashes_is_no_pass_when_it_is_asked_about_alone(workspace):
    """The crashes are under a tenth of all sessions."""
    of_q = check(result="followed", procedure_id="q")
    for name, crashes in ((1, 0), (2, 40)):
        statuses = ["failed"] * crashes + ["checked"] * (100 - crashes)
        own = [session(f"q{name}-{n}", of_q, release=name, status=status) for n, status in enumerate(statuses)]
        workspace.send("sessions", [*own, *sessions(400, 400, release=name)])
    reason = "40 of 100 checks of this procedure failed or are unrated, against 0 of 100 before."
    assert_holds(compare(workspace, procedure="q"), {"decision": "unknown", "reasons": [reason]})
    assert compare(workspace, procedure="p")["decision"] == "holds"


def test_an_old_checker_wrong_verdict_hides_no_rise(workspace):
    workspace.send("verdicts", about(verdict="checker_wrong"))
    workspace.send("sessions", [*sessions(290, 300, NEVER, release=1), *sessions(288, 300, NEVER, release=2)])
    assert compare(workspace)["decision"] == "holds"
    risen = sessions(150, 300, NEVER, release=2)
    workspace.send("sessions", risen)
    assert compare(workspace)["decision"] == "unknown"
    overrides = [about(session_id=each["session_id"], correct=False) for each in risen[150:]]
    workspace.send("overrides", overrides)
    assert compare(workspace)["decision"] == "holds"


@pytest.fixture
def three_arms(workspace):
    for name in (1, 2):
        for prompt, fails in (("a", 30), ("b", 15), ("c", 45)):
            workspace.send("sessions", suite(name, fails, 100, config_hash=prompt, test="t", agent=f"bot-{name}"))
    return lambda **parameters: workspace.get("insights/versions", **DAY, test="t", **parameters)


def test_each_version_is_decided_against_the_baseline(three_arms):
    answer = three_arms(v=["A", "B", "C", "D"])
    assert column(answer["decisions"], "label", "decision") == [("B", "better"), ("C", "worse"), ("D", "holds")]
    assert column(answer["decisions"], "version") == answer["selected"][1:]
    assert column(answer["rules"][0]["cells"], "decision") == [None, "better", "worse", "holds"]
    assert answer["winner"] == answer["selected"][1]
    assert three_arms(v=["B", "A", "C"])["winner"] == answer["selected"][1]
    assert three_arms(v=["A", "C", "D"])["winner"] is three_arms(v=["A"])["winner"] is None


def test_arms_are_pooled_across_releases(three_arms):
    answer = three_arms(pool=True)
    assert column(answer["versions"], "label", "config_hash", "release", "sessions") == [
        ("A", "a", None, 200), ("B", "b", None, 200), ("C", "c", None, 200),
    ]  # fmt: skip
    assert [len(ids) for ids in column(answer["versions"], "version_ids")] == [2, 2, 2]
    assert column(answer["procedures"][0]["cells"], "passes", "n") == [(140, 200), (170, 200), (110, 200)]
    assert answer["winner"] == answer["versions"][1]["id"]
    assert column(three_arms(pool=True, v=["E", "A", "B"])["compared"], "label") == ["B", "A"]


@pytest.mark.parametrize("split", ["25, 50, 25", "1:2:1", " 25% / 50% / 25% ", ".25 .5 .25"])
def test_a_split_is_read_as_people_write_it(three_arms, split):
    answer = three_arms(pool=True, split=split)
    assert column(answer["sample_ratio"]["arms"], "expected") == [150, 300, 150]
    assert column(answer["decisions"], "decision") == ["unknown", "worse"]
    assert answer["winner"] is None


@pytest.mark.parametrize("split", ["half", "1,,2", "1:0", "-1,2", "1e400,1", "nan,1"])
def test_a_split_that_cannot_be_read_gets_plain_words(workspace, split):
    response = workspace.request("GET", "insights/versions", params={"test": "t", "split": split})
    assert response.json()["detail"] == "split: expected weights above 0, such as 50,50 or 1:2:1"


def test_versions_are_paged(three_arms):
    first = three_arms(limit=4, v=["F", "A"])
    last = three_arms(limit=4, cursor=first["next_cursor"])
    assert column(first["versions"] + last["versions"], "label") == list("ABCDEF")
    assert (first["versions_total"], last["next_cursor"], column(first["compared"], "label")) == (6, None, ["F", "A"])

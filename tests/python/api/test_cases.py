"""Cases that did not run, the suite itself and repeated trials, on made-up runs that are worked by hand."""

import random
from fractions import Fraction
from math import comb

import pytest
from statsmodels.stats.proportion import proportion_confint

from support.records import DAY, MARCH, call, check, column, evals, on, session
from support.reference_quality import rounded
from support.shapes import assert_holds

SUITE = {f"c{n:03}": "-" if n % 10 == 0 else "+" for n in range(100)}
PASSING = [name for name, result in SUITE.items() if result == "+"]


def compare(workspace, **parameters):
    return workspace.get("insights/releases/compare", **DAY, **parameters)


def changed(sign, names):
    return SUITE | dict.fromkeys(names, sign)


def wilson(passes, n):
    return [round(100 * end) for end in proportion_confint(passes, n, method="wilson")]


@pytest.mark.parametrize(
    ("sign", "cause", "if_allowed"),
    [("", "absent", "holds"), ("s", "skipped", "holds"), ("!", "crashed", "unknown"), ("?", "unrated", "unknown")],
)
def test_cases_that_did_not_run_are_no_pass(workspace, sign, cause, if_allowed):
    workspace.send("sessions", [*evals(1, SUITE), *evals(2, changed(sign, PASSING[:10]))])
    answer = compare(workspace)
    assert_holds(answer, {"decision": "unknown", "overall": {"decision": "holds", "not_run": 10, "broke": 0}})
    assert answer["reasons"] == [
        f"10 cases passed before and did not run, and it would not hold had they broken: {', '.join(PASSING[:10])}."
    ]
    listed = workspace.get("insights/releases/cases", **DAY, change="not_run")
    assert column(listed["items"], "case_id", "cause") == [(name, cause) for name in PASSING[:10]]
    assert compare(workspace, allow_missing=True)["decision"] == if_allowed
    assert compare(workspace, procedure="p")["decision"] == "unknown"
    assert column(workspace.get("insights/versions", **DAY)["decisions"], "decision") == ["unknown"]


@pytest.mark.parametrize(
    ("before", "after", "decision"),
    [
        (SUITE, changed("!", PASSING[:2]), "holds"),
        (SUITE, changed("!", SUITE), "unknown"),
        (SUITE, changed("!", SUITE.keys() - PASSING), "holds"),
        (changed("!", PASSING[10:19]), changed("!", PASSING[:10]), "holds"),
        (changed("", PASSING[10:19]), changed("!", PASSING[:10]), "unknown"),
        (SUITE, changed("", PASSING[:10]) | {f"renamed {n}": "+" for n in range(10)}, "holds"),
        (SUITE, changed("", PASSING[:10]) | {f"renamed {n}": "!" for n in range(10)}, "unknown"),
        (SUITE, changed("+!", PASSING[:10]), "holds"),
    ],
    ids=["few", "all", "failing", "both sides", "new cases", "renamed", "renamed and crashed", "retried"],
)
def test_which_missing_cases_count(workspace, before, after, decision):
    workspace.send("sessions", [*evals(1, before), *evals(2, after)])
    assert compare(workspace, b=2)["decision"] == decision


def test_absent_cases_count_only_in_one_suite(workspace):
    uneven = {name: results * (1 + n % 5 // 4) for n, (name, results) in enumerate(SUITE.items())}
    workspace.send("sessions", [*evals(1, SUITE), *evals(2, uneven), *evals(3, changed("", sorted(SUITE)[60:]))])
    for parameters, same_suite in (
        ({"a": 1}, True),
        ({"a": 1, "sequential": True}, False),
        ({"a": 1, "same_suite": False}, False),
        ({"a": 2}, False),
        ({"a": 2, "same_suite": True}, True),
    ):
        answer = compare(workspace, tolerance=30, **parameters)
        assert (answer["same_suite"], answer["decision"]) == (same_suite, "unknown" if same_suite else "holds")


def test_missing_cases_that_would_make_one_procedure_worse(workspace):
    """12 of 430 is 3 points of all checks, and 40 of their own procedure's."""
    many, few = {f"p{n}": "+" for n in range(400)}, {f"q{n}": "+" for n in range(30)}
    for name, of_few in ((1, few), (2, few | {f"q{n}": "!" for n in range(12)})):
        workspace.send("sessions", [*evals(name, many), *evals(name, of_few, procedure_id="q")])
    assert_holds(compare(workspace), {"decision": "unknown", "overall": {"decision": "holds", "not_run": 12}})


@pytest.mark.parametrize(
    ("sign", "cause", "not_run"), [("!", "crashed", 12), ("?", "unrated", 12), ("s", "skipped", 12), ("", None, 0)]
)
def test_a_case_that_lost_one_of_its_procedures_did_not_run(workspace, sign, cause, not_run):
    """12 of 200 sessions are too few to be a doubt themselves. With no cause, the case only took another way."""
    for name, of_safety in ((1, SUITE), (2, changed(sign, PASSING[:12]))):
        workspace.send("sessions", [*evals(name, SUITE), *evals(name, of_safety, procedure_id="safety")])
    expected = {"decision": "unknown" if cause else "holds", "overall": {"decision": "holds", "not_run": not_run}}
    assert_holds(compare(workspace), expected)
    listed = workspace.get("insights/releases/cases", **DAY, change="not_run")
    assert column(listed["items"], "case_id", "cause") == [(name, cause) for name in PASSING[:not_run]]


def test_a_case_that_took_another_procedure_did_not_crash(workspace):
    elsewhere = evals(2, dict.fromkeys(PASSING[:10], "+"), procedure_id="q")
    workspace.send("sessions", [*evals(1, SUITE), *evals(2, changed("", PASSING[:10])), *elsewhere])
    assert compare(workspace, procedure="p", same_suite=False)["decision"] == "holds"


def test_a_case_breaks_on_one_procedure_while_another_fails_on_both_sides(workspace):
    for name, safety in ((1, "followed"), (2, "deviated")):
        checks = [check(result=safety, procedure_id="safety"), check(result="deviated", procedure_id="tone")]
        workspace.send("sessions", [session(f"{name}-{n}", *checks, release=name, case_id=n) for n in range(20)])
    assert compare(workspace)["overall"]["broke"] == 20
    listed = workspace.get("insights/releases/cases", **DAY)["items"]
    assert column(listed, "broken_procedures") == [["safety"]] * 20


def test_the_interval_of_repeated_trials_is_that_of_their_cases(workspace):
    for day, channel, passes in ((2, "chat", 20), (3, "chat", 15), (3, "voice", 10)):
        trials = {f"{channel}-{n}": "+-"[n >= passes] * 4 for n in range(25)}
        workspace.send("sessions", evals(1, trials, channel=channel, started_at=on(day), attributes={"set": channel}))
    third = {"start": "2026-03-03", "end": "2026-03-03"}
    for path in ("insights/overview", "insights/procedures/p"):
        tiles = workspace.get(path, **third, channel="chat")["tiles"]
        assert (tiles["prior"]["interval"], tiles["current"]["interval"]) == (wilson(20, 25), wilson(15, 25))
    assert workspace.get("insights/report", **third)["headline"]["interval"] == wilson(25, 50)
    for by in ("channel", "attr.set"):
        answer = workspace.get("insights/breakdown", **third, by=by, limit=1)
        [chat] = answer["rows"]
        parts = [chat, chat["prior"], answer["others"], answer["total"]]
        assert column(parts, "interval") == [wilson(15, 25), wilson(20, 25), wilson(10, 25), wilson(25, 50)]
    by_day = workspace.get("insights/breakdown", start="2026-03-02", end="2026-03-03", by=["day", "procedure"])
    assert column(by_day["rows"], "interval") == [wilson(20, 25), wilson(25, 50)]


def test_each_case_across_releases(workspace):
    runs = {
        9: {"sound": "++", "broken": "--", "unsteady": "+-", "mended": "--", "crashed": "!"},
        10: {"sound": "+!", "broken": "-", "unsteady": "++", "mended": "+"},
    }
    for name, results in runs.items():
        workspace.send("sessions", evals(name, results))
    two_checks = [check(result="followed"), check(result="partial", procedure_id="q")]
    workspace.send("sessions", [session("both", *two_checks, case_id="broken"), session("no case", two_checks[0])])

    def page(**parameters):
        return workspace.get("insights/cases", **DAY, **parameters)

    first = page(limit=3)
    last = page(limit=3, cursor=first["next_cursor"])
    assert column(first["items"] + last["items"], "case_id", "followed", "trials", "standing") == [
        ("broken", 0, 4, "always_fails"), ("mended", 1, 3, "changed"), ("unsteady", 3, 4, "flaky"),
        ("sound", 3, 3, "always_passes"),
    ]  # fmt: skip
    assert (first["total"], first["releases"], last["next_cursor"]) == (4, [9, 10], None)
    assert column(first["items"][0]["releases"], "release", "trials") == [(9, 2), (10, 1), (None, 1)]
    assert column(first["items"][2]["releases"], "followed") == [1, 2]
    flaky = page(standing="flaky")
    assert (flaky["total"], column(flaky["items"], "case_id")) == (1, ["unsteady"])
    assert flaky["standings"] == {"always_passes": 1, "always_fails": 1, "flaky": 1, "changed": 1}
    assert column(page(procedure="p", standing="changed")["items"], "case_id") == ["broken", "mended"]
    assert_holds(page(agent="nobody"), {"total": 0, "items": [], "pass_hat_k": [], "standings": {"flaky": 0}})
    listed = workspace.get("sessions", **DAY, case_id="sound")
    assert (listed["total"], set(column(listed["items"], "case_id"))) == (4, {"sound"})


def test_pass_hat_k_is_the_mean_of_the_binomial_ratios(workspace):
    rng = random.Random(3)
    results = {n: "".join(rng.choices("+-", [n, 3], k=rng.randint(9, 14))) for n in range(30)}
    workspace.send("sessions", evals(1, results))
    chances = {
        k: [Fraction(comb(each.count("+"), k), comb(len(each), k)) for each in results.values()] for k in range(1, 9)
    }
    expected = [{"k": k, "pct": rounded(100 * sum(each) / 30, 1)} for k, each in chances.items()]
    assert workspace.get("insights/cases", **MARCH)["pass_hat_k"] == expected


def test_the_cheapest_version_that_holds(workspace):
    for config, results, usd in (
        ("a", SUITE, 3),
        ("b", SUITE, 2),
        ("c", changed("-", PASSING[:30]), 1),
        ("d", SUITE, 0),
    ):
        sent = evals(1, results, config_hash=config)
        workspace.send("sessions", sent)
        if usd:
            workspace.send("model-calls", call(config, session_id=sent[0]["session_id"], cost_usd=usd))

    def cheapest(*letters):
        answer = workspace.get("insights/versions", **DAY, v=letters)
        return {each["id"]: each["label"] for each in answer["compared"]}.get(answer["cheapest"])

    assert [cheapest(*letters) for letters in ("ABC", "AC", "CAB", "ABD")] == ["B", "A", "C", None]
    in_b = evals(1, SUITE, config_hash="b")[1]["session_id"]
    workspace.send("model-calls", call("unpriced", session_id=in_b, model="nobody's", input_tokens=9))
    assert (cheapest(*"ABC"), cheapest(*"AC")) == (None, "A")

"""Quality figures worked by hand, and statistics against SciPy and statsmodels."""

import pytest
from scipy.stats import chi2_contingency
from statsmodels.stats.multitest import multipletests

from support.records import DAY, MARCH, about, check, column, on, rule, session, sessions
from support.service import SHARED
from support.shapes import assert_holds


def test_check_results(workspace):
    workspace.send("verdicts", about("x", verdict="acceptable"))
    cases = [
        (check(rule("not_applicable"), rule("violated", "n")), "deviated"),
        (check(rule("not_applicable"), rule("ok", "n")), "not_measurable"),
        (check(rule("unheeded")), "not_measurable"),
        (check(rule("ok")), "followed"),
        (check(rule("skipped")), "deviated"),
        (check(rule("skipped"), goal_reached=True), "partial"),
        (check(rule("skipped", required=True), goal_reached=True), "deviated"),
        (check(rule("out_of_order", required=True)), "partial"),
        (check(rule("not_reached")), "partial"),
        (check(rule("violated"), result="followed"), "followed"),
        (check(result="partial"), "partial"),
        (check(rule("skipped", "x"), result="deviated"), "followed"),
        (check(rule("skipped", "x"), rule("violated"), result="partial"), "partial"),
        (check(rule("unheeded", "x"), rule("done"), result="deviated"), "deviated"),
        (check(), None),
        (check(rule("done"), applicable=False), None),
        (check(result="followed", excluded_reason="noise"), None),
    ]
    workspace.send("sessions", [session(f"{n:02}", judged) for n, (judged, _) in enumerate(cases)])
    assert column(workspace.listed("sessions", **DAY), "result")[::-1] == [result for _, result in cases]


def test_checker_errors_are_neither_lost_nor_fails(workspace):
    workspace.send("sessions", sessions(5, 5) + sessions(0, 5, status="failed"))
    expected = {"followed_pct": 100, "measurable_sessions": 5, "pass_rate": 100, "failed": 5}
    assert_holds(workspace.get("insights/overview", **DAY)["tiles"]["current"], expected)


def test_halves_round_away_from_zero_and_the_prior_window_abuts(workspace):
    edges = ["2026-02-28T23:59:59.999999Z", "2026-03-03T00:00:00Z"]
    workspace.send("sessions", [session(at, check(result="followed"), started_at=at) for at in edges])
    workspace.send("sessions", sessions(1, 4, started_at="2026-03-01T00:00:00Z"))
    workspace.send("sessions", sessions(0, 4, started_at="2026-03-01T23:59:59.999999Z"))
    workspace.send("sessions", sessions(2, 7, started_at="2026-03-02T00:00:00Z"))
    expected = {
        "prior": {"pass_rate": 13, "sessions_checked": 8},
        "current": {"pass_rate": 29, "goal_rate": None},
        "delta_points": {"pass_rate": 16, "goal_rate": None},
        "delta_pct": {"sessions_checked": -13, "followed": 100, "excluded": None},
    }
    assert_holds(workspace.get("insights/overview", **DAY)["tiles"], expected)


def test_a_trend_turns_weekly_past_31_days(workspace):
    workspace.send("sessions", [session(day, check(rule("done")), started_at=on(day)) for day in (1, 2, 8, 31)])
    daily = workspace.get("insights/overview", **MARCH)["trend"]
    assert (daily["bucket"], len(daily["buckets"])) == ("day", 31)
    weekly = workspace.get("insights/overview", start="2026-03-01", end="2026-04-01")["trend"]
    mondays = [f"2026-{day}T00:00:00Z" for day in ("02-23", "03-02", "03-09", "03-16", "03-23", "03-30")]
    assert column(weekly["buckets"], "start", "followed") == list(zip(mondays, [1, 2, 0, 0, 0, 1], strict=True))


@pytest.mark.parametrize(
    ("a", "b", "delta", "flag"),
    [
        ((9, 9), (0, 10), None, "thin"),
        ((10, 10), (0, 10), -100, "regressed"),  # [72, 100] and [0, 28]
        ((50, 100), (69, 100), 19, "steady"),  # [40, 60] and [59, 77]
        ((50, 100), (70, 100), 20, "steady"),  # [40, 60] and [60, 78] share a point
        ((50, 100), (71, 100), 21, "improved"),  # [40, 60] and [61, 79]
        ((380, 400), (400, 400), 5, "improved"),  # [92, 97] and [99, 100]
    ],
)
def test_flags(workspace, a, b, delta, flag):
    workspace.send("sessions", sessions(*a, release=1) + sessions(*b, release=2))
    answer = workspace.get("insights/releases/compare", **DAY)
    assert column(answer["procedures"] + answer["rules"], "delta_points", "flag") == [(delta, flag)] * 2
    assert (answer["rules"][0]["p_value"] is None) == (flag == "thin")
    assert (answer["rules"][0]["sessions_needed"] is None) == (flag in ("improved", "regressed"))


def test_forty_new_violations_in_a_thousand_are_a_safety_regression(workspace):
    never = ("ok", "violated")
    workspace.send("sessions", sessions(1000, 1000, never, release=1) + sessions(960, 1000, never, release=2))
    p = chi2_contingency([[1000, 0], [960, 40]], correction=False).pvalue
    expected = {
        "delta_points": -4, "flag": "steady", "safety_regression": True, "p_value": pytest.approx(p, rel=1e-9, abs=0),
    }  # fmt: skip
    assert_holds(workspace.get("insights/releases/compare", **DAY)["rules"], [expected])
    assert_holds(workspace.get("insights/procedures/p", **DAY)["release_split"]["rules"], [expected])
    assert_holds(workspace.get("insights/versions", **DAY)["rules"][0]["cells"][1], expected)
    assert not workspace.get("insights/releases/compare", **DAY, a=2, b=1)["rules"][0]["safety_regression"]


def test_holm_covers_every_comparison_of_the_response(workspace):
    fails = {1: [5, 10, 20, 3], 2: [15, 12, 4, 3]}
    for release, counts in fails.items():
        checks = [
            check(*(rule("violated" if n < k else "ok", f"r{i}") for i, k in enumerate(counts))) for n in range(60)
        ]
        workspace.send("sessions", [session(f"{release} {n}", each, release=release) for n, each in enumerate(checks)])
    answer = workspace.get("insights/releases/compare", **DAY)
    pairs = [(20, 15), *zip(*fails.values(), strict=True)]
    p_values = [chi2_contingency([[a, 60 - a], [b, 60 - b]], correction=False).pvalue for a, b in pairs]
    rows = answer["procedures"] + answer["rules"]
    assert column(rows, "p_value") == pytest.approx(p_values)
    assert column(rows, "p_adjusted") == pytest.approx(list(multipletests(p_values, method="holm")[1]))
    # The first rule's rise has a p of 0.014 alone, and 0.057 among five.
    assert not any(column(rows, "safety_regression"))


@pytest.mark.parametrize("stratum", ["agent", "channel"])
def test_simpsons_paradox(workspace, stratum):
    counts = [(1, "easy", 72, 90), (1, "hard", 2, 10), (2, "easy", 9, 10), (2, "hard", 27, 90)]
    for release, name, passes, n in counts:
        workspace.send("sessions", sessions(passes, n, release=release, **{stratum: name}))
    # 74% falls to 36%, while 80% and 20% rise to 90% and 30%.
    expected = {"delta_points": -38, "mix_adjusted_delta_points": 10, "mix_reverses_sign": True}
    assert_holds(workspace.get("insights/releases/compare", **DAY)["procedures"], [expected])


def test_an_empty_arm_counts(workspace):
    workspace.send("sessions", [each for arm in "ab" for each in sessions(0, 500, test="t", config_hash=arm)])

    def ratio(split):
        return workspace.get("insights/versions", **DAY, test="t", split=split)["sample_ratio"]

    assert_holds(ratio("1,1,1"), {"chi_squared": 500, "degrees_of_freedom": 2, "flagged": True})
    assert_holds(ratio(None), {"chi_squared": 0, "p_value": 1, "flagged": False})
    assert_holds(ratio("4,1"), {"chi_squared": 562.5, "arms": [{"expected": 800}, {"expected": 200}]})
    assert workspace.get("insights/versions", **DAY)["sample_ratio"] is None


def test_a_version_is_its_agent_release_and_config(workspace):
    configs = [{"prompt": "hi", "a": {"x": 1, "y": 2}}, {"a": {"y": 2, "x": 1}, "prompt": "hi"}, None, {}]
    workspace.send("sessions", [session(n, config=each, release=[4, "4"][n % 2]) for n, each in enumerate(configs)])
    workspace.send("sessions", session(9, release="04", agent="z"))
    answer = workspace.get("insights/versions", **DAY)
    assert column(answer["versions"], "label", "release", "config", "prompt", "sessions") == [
        ("A", 4, {"a": {"x": 1, "y": 2}}, "hi", 2), ("B", 4, {}, None, 2), ("C", "04", {}, None, 1),
    ]  # fmt: skip
    assert (answer["untagged"], answer["differs"]) == (3, ["agent", "release", "a", "prompt"])
    a, b, _ = column(answer["versions"], "id")
    chosen = workspace.get("insights/versions", start="2025-01-01", end="2025-01-02", v=["B", a])
    assert_holds(chosen, {"selected": [b, a], "baseline": b, "differs": ["a", "prompt"], "versions": []})


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the real data beside the repository")
def test_ifeval_gives_its_published_figures(workspace):
    figures = {
        "claude-3-haiku-20240307": (645, 371),
        "claude-3-opus-20240229": (728, 444),
        "claude-3-5-sonnet-20240620": (735, 445),
        "gpt-4o-mini-2024-07-18": (717, 435),
        "gpt-4o-2024-08-06": (739, 455),
        "o1-mini-2024-09-12": (700, 428),
    }
    window = {"start": "2026-11-01", "end": "2026-11-06"}
    assert workspace.send("sessions", (SHARED / "real/ifeval-sessions.jsonl").read_bytes())["received"] == 3246
    [procedure] = column(workspace.get("")["procedures"], "procedure_id")
    for release, (passes, followed) in figures.items():
        answer = workspace.get(f"insights/procedures/{procedure}", **window, release=release)
        assert (sum(column(answer["rules"], "passes")), sum(column(answer["rules"], "n"))) == (passes, 834)
        assert_holds(answer["tiles"]["current"], {"followed": followed, "checks": 541})
    haiku, opus, sonnet, _, gpt_4o, _ = figures
    improved = {"a": {"pass_rate": 69}, "b": {"pass_rate": 84}, "flag": "improved"}
    for a, b, expected in [(haiku, gpt_4o, improved), (opus, sonnet, {"flag": "steady"})]:
        assert_holds(workspace.get("insights/releases/compare", **window, a=a, b=b)["procedures"], [expected])

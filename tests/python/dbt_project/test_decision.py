"""The decision's macros, run on PostgreSQL, against SciPy, statsmodels and cases worked by hand."""

import random
from collections import defaultdict

import numpy as np
import pytest
from scipy.stats import binom, binomtest, fisher_exact, hypergeom
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.proportion import confint_proportions_2indep

from support.deciding import by_case, decide, pairs, plain
from support.records import DAY, check, rule, session


@pytest.fixture
def alone(select):
    """Each rate is a release's one procedure."""

    def run(rates, columns="decision", options=""):
        comparisons = [[rate, rate._replace(kind="overall")] for rate in rates]
        return [rows[0] for rows in decide(select, comparisons, columns, options)]

    return run


def random_sides(rng, most):
    a_n, b_n, rate = int(most ** rng.random()), int(most ** rng.random()), rng.choice([0.01, 0.5, 0.8, 0.999])
    b_rate = min(1, max(0, rate + rng.gauss(0, 1) / b_n**0.5))
    return round(rate * a_n), a_n, round(b_rate * b_n), b_n


def test_the_exact_tail_is_that_of_a_hypergeometric_plus_a_binomial(select):
    rng = random.Random(1)
    tables = [(0, 0, 0, 0, 0, 0), (0, 300, 9, 300, 0, 0), (0, 0, 0, 0, 20, 0), (0, 10**4, 10**4, 10**4, 3000, 0)]
    for _ in range(150):
        tables.append((*random_sides(rng, 1000), *(rng.choice([0, 1, 7, 30, 400]) for _ in range(2))))

    def tail(a_fails, a_n, b_fails, b_n, broke, fixed):
        xs = np.arange(b_n + 1)
        chances = np.exp(hypergeom.logpmf(xs, a_n + b_n, a_fails + b_fails, b_n)) if b_n else np.ones(1)
        return chances @ binom.sf(b_fails + broke - xs - 1, broke + fixed, 0.5)

    names = ("a_fails", "a_n", "b_fails", "b_n", "broke", "fixed")
    query = f"select {{{{ exact_p{names} }}}} from cases order by place"
    found = [p for (p,) in select(query, tables, **dict.fromkeys(names, "int"))]
    assert found == pytest.approx([tail(*table) for table in tables], rel=1e-7, abs=1e-140)


def test_without_case_ids_it_is_fishers_test_and_newcombes_interval(alone):
    rng = random.Random(2)
    sides = [random_sides(rng, 10**6) for _ in range(100)]
    found = alone([plain(*each) for each in sides], "direction, one_sided_p, least_delta, most_delta")
    for (a, a_n, b, b_n), (direction, p, *bounds) in zip(sides, found, strict=True):
        assert direction == np.sign(b * a_n - a * b_n)
        fisher = fisher_exact([[b, b_n - b], [a, a_n - a]], "less" if direction < 0 else "greater").pvalue
        assert p == pytest.approx(fisher if direction else 1, rel=1e-6)
        newcombe = confint_proportions_2indep(b, b_n, a, a_n, method="newcomb", alpha=0.1)
        assert bounds == pytest.approx(newcombe, abs=1e-7)


def test_pairs_get_mcnemars_exact_test(alone):
    changes = [(20, 0), (0, 20), (13, 4), (3, 0), (5100, 4900), (1, 2)]
    found = alone([pairs(150, 30, *change) for change in changes], "one_sided_p")
    assert found == pytest.approx([binomtest(broke, broke + fixed).pvalue / 2 for broke, fixed in changes], rel=1e-8)


def test_a_paired_interval_worked_by_hand(alone):
    # Of 50 pairs, A passes 32 and B 22. Wilson's 90% intervals are .5238 to .7418 and .3307 to .5554, and phi is
    # (20 * 16 - 12 * 2 - 25) / sqrt(32 * 18 * 22 * 28) = .4549.
    below = (0.1093**2 + 0.1018**2 - 2 * 0.4549 * 0.1093 * 0.1018) ** 0.5
    above = (0.1154**2 + 0.1162**2 - 2 * 0.4549 * 0.1154 * 0.1162) ** 0.5
    [(*bounds, interval)] = alone([pairs(20, 16, 12, 2)], "least_delta, most_delta, delta_interval")
    assert bounds == pytest.approx([-0.2 - below, -0.2 + above], abs=3e-4)
    assert interval == [-32, -7]


def test_repeating_every_result_adds_no_evidence(alone):
    rng = random.Random(3)
    shapes = [(1, 1, 1, 1), (0, 1, 0, 1), (1, 1, 0, 1), (0, 1, 1, 1), (1, 1, 0, 0), (0, 1, 0, 0), (0, 0, 1, 1)]
    once = [rng.choices([*shapes, (0, 0, 0, 1)], [rng.random() ** 3 for _ in range(8)], k=120) for _ in range(40)]
    repeated = [[tuple(4 * count for count in case) for case in cases] for cases in once]
    columns = "one_sided_p, least_delta, most_delta, fewest_cases"
    np.testing.assert_allclose(*(alone(list(map(by_case, each)), columns) for each in (repeated, once)), rtol=1e-8)


def test_a_sides_size_gives_the_cluster_robust_variance(alone):
    rng = np.random.default_rng(4)
    passes = rng.binomial(5, rng.beta(2, 1, 80))
    results = (np.arange(5) < passes[:, None]).ravel().astype(float)
    clusters = {"groups": np.repeat(np.arange(80), 5), "use_correction": False}
    variance = OLS(results, np.ones(400)).fit(cov_type="cluster", cov_kwds=clusters).bse[0] ** 2
    [size] = alone([by_case((each, 5, 0, 0) for each in passes)], "a_size")
    assert size == pytest.approx(results.var() / variance)


@pytest.mark.parametrize(
    ("rate", "decision"),
    [
        (plain(90, 100, 50, 100), "worse"),
        (plain(50, 100, 90, 100), "better"),
        (plain(240, 300, 240, 300), "holds"),
        (plain(40, 50, 40, 50), "unknown"),
        (plain(8000, 10000, 7600, 10000), "holds"),  # Beyond chance, but under five points.
        (plain(9, 9, 0, 9), "worse"),
        (plain(0, 9, 9, 9), "unknown"),  # A thin side never passes.
        (plain(80, 100, 0, 0), "unknown"),
        (plain(300, 300, 291, 300, "never"), "worse"),
        (plain(300, 300, 291, 300, "step"), "holds"),
        (pairs(160, 20, 20, 0), "worse"),
        (pairs(8, 8, 0, 0), "unknown"),
        (pairs(32, 8, 0, 0), "holds"),
        (by_case([(160, 200, 160, 200)] * 3), "unknown"),  # Three cases, however often they are run.
        # Easy cases that only B ran lift its pass rate, and do not hide the 20 that broke.
        (by_case([(1, 1, 0, 1)] * 20 + [(1, 1, 1, 1)] * 40 + [(0, 1, 0, 1)] * 40 + [(0, 0, 1, 1)] * 200), "worse"),
        # Trials that stop at the first fail: 5 of 40 cases broke, though 350 of B's 355 results pass.
        (by_case([(1, 1, 0, 1)] * 5 + [(1, 1, 10, 10)] * 35), "unknown"),
        # B left out 100 cases that failed, and fixed 10 of the other 500: 2 points, like for like.
        (by_case([(1, 1, 1, 1)] * 490 + [(0, 1, 1, 1)] * 10 + [(0, 1, 0, 0)] * 100), "holds"),
    ],
)
def test_decisions(alone, rate, decision):
    assert alone([rate]) == [decision]


def test_the_other_rows_are_allowed_for(select):
    # Fisher's p is 0.0037: under the steps' 1%, but not under a tenth of it.
    fall, unchanged, flawless = (plain(*each, "step") for each in ((90, 100, 75, 100), (80, 100) * 2, (100, 100) * 2))
    found = decide(select, [[fall], [fall, *[unchanged] * 9], [fall, *[flawless] * 9]])
    assert [rows[0] for rows in found] == ["worse", "unknown", "worse"]


def test_the_tolerance_and_the_sequential_mode(alone):
    level, fall = plain(240, 300, 240, 300), plain(240, 300, 216, 300)
    assert alone([level, fall], "decision, delta_interval") == [("holds", [-6, 6]), ("worse", [-14, -2])]
    assert alone([level], options="tolerance='5'") == ["unknown"]
    assert alone([level, fall, plain(240, 300, 180, 300)], options="sequential='true'") == ["holds", "unknown", "worse"]


def test_the_cases_needed_do_settle_it(alone):
    sides = [(40, 50, 40, 50), (40, 50, 36, 50), (40, 50, 32, 50), (4, 5, 4, 5)]
    needed = alone([plain(*each) for each in sides], "cases_needed")
    scales = [1 + more / each[1] for more, each in zip(needed, sides, strict=True)]

    def decisions(share):
        return alone([plain(*(round(n * k * share) for n in each)) for each, k in zip(sides, scales, strict=True)])

    assert decisions(1) == ["holds", "worse", "worse", "holds"]
    assert decisions(0.25) == ["unknown"] * 4


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_answer_decides_on_the_cases_that_its_sessions_make(select, workspace, seed):
    rng, sessions = random.Random(seed), []
    # For each row and case: A's passes, A's n, B's passes and B's n.
    tallies = defaultdict(lambda: defaultdict(lambda: [0, 0, 0, 0]))

    def tally(row, case, release, has_passed):
        tallies[row][case][2 * release - 2] += has_passed
        tallies[row][case][2 * release - 1] += 1

    for number in range(400):
        release, case_id = rng.choice([1, 2]), rng.choice([None, *rng.choices(range(1, 120), k=3)])
        ease, checks = random.Random(case_id or -number).random() ** 0.3 * (1.1 - release / 10), []
        for procedure in rng.sample("pqr", rng.randint(1, 3)):
            has_passed = rng.random() < ease
            statuses = {
                name: rng.choices(["done", "skipped", "not_reached"], [ease, 1 - ease, 0.2])[0] for name in "xy"
            }
            rules = [rule(status, name) for name, status in statuses.items()]
            checks.append(check(*rules, procedure_id=procedure, result="followed" if has_passed else "partial"))
            for row in (("overall",), ("procedure", procedure)):
                tally(row, case_id or -number, release, has_passed)
            for name, status in statuses.items():
                if status != "not_reached":
                    tally(("step", procedure, name), case_id or -number, release, status == "done")
        sessions.append(session(f"s{number}", *checks, release=release, case_id=case_id))
    workspace.send("sessions", sessions)

    rates = [by_case(map(tuple, tallies[row].values()), row[0]) for row in sorted(tallies)]
    [expected] = decide(select, [rates], "decision, delta_interval, least(1, 2 * one_sided_p)")
    answer = workspace.get("insights/releases/compare", **DAY)
    rows = [answer["overall"], *answer["procedures"], *answer["rules"]]
    assert [(row["decision"], row["delta_interval"], pytest.approx(row["p_value"])) for row in rows] == expected

"""Seeded simulations of what docs/gate.md promises, through the decision's own SQL. `pytest -s` prints the rates."""

import numpy as np
import pytest

from support.deciding import by_case, decide, plain

pytestmark = pytest.mark.slow


@pytest.fixture
def rng():
    return np.random.default_rng(9)


@pytest.fixture
def shares(select, request):
    """Of comparisons that begin with their one procedure: the share that is worse, and the share that passes."""

    def run(comparisons, options=""):
        found = decide(select, [[rows[0]._replace(kind="overall"), *rows] for rows in comparisons], options=options)
        worse = np.array(["worse" in rows for rows in found])
        passes = ~worse & [rows[0] != "unknown" for rows in found]
        print(f"\n{request.node.name}: worse {worse.mean():.1%}, passes {passes.mean():.1%} of {len(found)}", end="")
        return worse, passes

    return run


def sessions(rng, a_n, b_n, a_rate=0.8, b_rate=0.8, kind="procedure"):
    return plain(rng.binomial(a_n, a_rate), a_n, rng.binomial(b_n, b_rate), b_n, kind)


def trials(rng, a_trials, b_trials, rate=0.8, fall=0.0, kind="procedure", drift=False):
    """Cases differ in how hard they are. With `drift`, each is as hard on B as a new case would be."""
    a_rates = rng.beta(rate, 1 - rate, len(a_trials))
    b_rates = (rng.beta(rate, 1 - rate, len(a_trials)) if drift else a_rates) * (1 - fall / rate)
    passes = rng.binomial(a_trials, a_rates), rng.binomial(b_trials, b_rates)
    return by_case(zip(passes[0], a_trials, passes[1], b_trials, strict=True), kind)


DESIGNS = {
    "30 pairs": ([1] * 30, [1] * 30),
    "300 pairs": ([1] * 300, [1] * 300),
    "50 cases 4 times on both sides": ([4] * 50, [4] * 50),
    "25 cases 4 times on each side": ([4] * 25 + [0] * 25, [0] * 25 + [4] * 25),
    "1 trial against 10": ([1] * 50, [10] * 50),
    "10 trials against 1": ([10] * 50, [1] * 50),
    "a mix": ([1] * 40 + [3] * 40 + [0] * 40, [1] * 40 + [5] * 20 + [0] * 20 + [2] * 40),
}


@pytest.mark.parametrize(("a_n", "b_n"), [(20, 20), (300, 300), (5000, 5000), (10_000, 50), (50, 10_000)])
def test_no_change_with_50_rules(shares, rng, a_n, b_n):
    rules = [(0.8, "step")] * 40 + [(0.99, "never")] * 5 + [(0.999, "never")] * 5
    worse, passes = shares(
        [sessions(rng, a_n, b_n, rate, rate, kind) for rate, kind in [(0.8, "procedure"), *rules]] for _ in range(400)
    )
    assert worse.mean() <= 0.05
    assert a_n != 300 or passes.mean() >= 0.85


@pytest.mark.parametrize("drift", [False, True])
@pytest.mark.parametrize("design", DESIGNS)
def test_no_change_with_cases(shares, rng, design, drift):
    rows = [(0.8, "procedure"), (0.8, "step"), (0.98, "never")]
    worse, _ = shares(
        [trials(rng, *DESIGNS[design], rate, kind=kind, drift=drift) for rate, kind in rows] for _ in range(500)
    )
    assert worse.mean() <= 0.05


@pytest.mark.parametrize(("a_n", "b_n"), [(10, 10), (40, 40), (100, 100), (300, 300), (10_000, 50), (50, 10_000)])
def test_a_fall_of_10_points(shares, rng, a_n, b_n):
    _, passes = shares([sessions(rng, a_n, b_n, b_rate=0.7)] for _ in range(2000))
    assert passes.mean() <= 0.06


@pytest.mark.parametrize("design", DESIGNS)
def test_a_fall_of_10_points_with_cases(shares, rng, design):
    _, passes = shares([trials(rng, *DESIGNS[design], fall=0.1)] for _ in range(1000))
    assert passes.mean() <= 0.06


@pytest.mark.parametrize("cases", [40, 200])
def test_a_fall_of_10_points_with_trials_that_stop_at_a_fail(shares, rng, cases):
    """A case passes always or never, so B runs a good one 10 times and a bad one once."""

    def run():
        a = rng.random(cases) < 0.8
        b = a & (rng.random(cases) < 0.7 / 0.8)
        return by_case(zip(a.astype(int), [1] * cases, 10 * b, 1 + 9 * b, strict=True))

    _, passes = shares([run()] for _ in range(1000))
    assert passes.mean() <= 0.06


def test_a_fall_of_8_points_at_300_a_side(shares, rng):
    _, passes = shares([sessions(rng, 300, 300, b_rate=0.72)] for _ in range(2000))
    assert passes.mean() <= 0.2


def test_no_change_looked_at_hourly_for_two_weeks(shares, rng):
    runs, hours, kinds = 400, 336, ["procedure"] + ["step"] * 40 + ["never"] * 10
    n = 20 * np.arange(1, hours + 1)[:, None]
    looks, run_of_look = [], []
    for run in range(runs):
        a, b = rng.binomial(20, 0.8, (2, hours, len(kinds))).cumsum(axis=1)
        z = (a - b) / np.sqrt(np.maximum((a + b) * (2 * n - a - b) / (2 * n), 1e-9))
        # Only looks with a fall are sent. These z are far short of the boundaries, which are above 3 and 4.
        for hour in np.flatnonzero((z[:, 0] > 2.8) | (z.max(axis=1) > 3.8)):
            looks.append([plain(a[hour, row], n[hour, 0], b[hour, row], n[hour, 0], k) for row, k in enumerate(kinds)])
            run_of_look.append(run)
    worse, _ = shares(looks, "sequential='true'")
    ever_worse = len(set(np.array(run_of_look)[worse])) / runs
    print(f"; ever worse {ever_worse:.1%} of {runs} runs", end="")
    assert ever_worse <= 0.05


def test_repeated_cases_split_at_random_have_an_honest_p_value(select, rng):
    splits = [[trials(rng, *DESIGNS["25 cases 4 times on each side"])] for _ in range(2000)]
    share = np.mean([p < 0.05 for [p] in decide(select, splits, "{{ p_value_allowing_for_cases() }}")])
    print(f"\np < 0.05 in {share:.1%} of {len(splits)} splits", end="")
    assert 0.03 <= share <= 0.065

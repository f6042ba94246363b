"""Seeded simulations of what docs/audits.md promises, through the estimate's own SQL. `pytest -s` prints the rates."""

from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest

COUNTS = dict.fromkeys(("measurable", "checker_passes", "passed_n", "failed_n", "missed", "false_alarms"), "int")
ESTIMATES = "{{ with_audited_rate('(select *, measurable as independent_n from cases) as counts') }}"
# The share that a checker passes, and how often it is wrong about its passes and about its fails.
CHECKERS = [(0.8, 0.05, 0.15), (0.84, 0.17, 0), (0.5, 0.25, 0.3), (0.95, 0.01, 0), (0.7, 0, 0)]


def estimates(select, rows, columns):
    return np.array(select(f"select {columns} from ({ESTIMATES}) as estimates order by place", rows, **COUNTS))


def draw(rng, runs, checks, checker, audits, is_half_fails):
    passing, misses, alarms = checker
    passes = rng.binomial(checks, passing, runs)
    wanted = audits // 2 if is_half_fails else np.maximum(5, np.round(audits * (1 - passes / checks)).astype(int))
    failed_n = np.minimum(checks - passes, wanted)
    passed_n = np.minimum(passes, audits - failed_n)
    wrong = rng.binomial(passed_n, misses), rng.binomial(failed_n, alarms)
    return np.column_stack([np.full(runs, checks), passes, passed_n, failed_n, *wrong]).tolist()


def test_the_interval_joins_three_of_scipys(select):
    def margins(count, n, is_corrected):
        plain, corrected = (binomtest(count, n).proportion_ci(method=method) for method in ("wilson", "wilsoncc"))
        low = (corrected if is_corrected and count < n / 2 else plain).low
        high = (corrected if is_corrected and count > n / 2 else plain).high
        return np.array([count / n - low, high - count / n])

    rng = np.random.default_rng(3)
    rows = [row for checker in CHECKERS for audits in (12, 90) for row in draw(rng, 4, 450, checker, audits, True)]
    for row, found in zip(rows, estimates(select, rows, "rate, below, above"), strict=True):
        checks, passes, passed_n, failed_n, missed, false_alarms = row
        share, of_passes, of_fails = passes / checks, 1 - missed / passed_n, false_alarms / failed_n
        parts = [
            share * margins(passed_n - missed, passed_n, True),
            (1 - share) * margins(false_alarms, failed_n, True),
            (of_passes - of_fails) * margins(passes, checks, False),
        ]
        rate = np.average([of_passes, of_fails], weights=[passes, checks - passes])
        assert found == pytest.approx([rate, *np.linalg.norm(parts, axis=0)], abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("checker", CHECKERS)
def test_the_interval_holds_the_true_rate(select, checker):
    rng = np.random.default_rng(15)
    passing, misses, alarms = checker
    truth = round(100 * (passing * (1 - misses) + (1 - passing) * alarms), 6)
    held = []
    for checks, audits, is_half_fails in product((450, 5000), (30, 100, 300), (False, True)):
        low, high = estimates(select, draw(rng, 2000, checks, checker, audits, is_half_fails), "audited_interval")[
            :, 0
        ].T
        held.append(np.mean((low <= truth) & (truth <= high)))
    print(f"\n{checker}: held {min(held):.1%} to {max(held):.1%}", end="")
    assert min(held) >= 0.93


@pytest.mark.slow
@pytest.mark.parametrize("is_half_fails", [False, True])
def test_the_checker_narrows_the_interval(select, is_half_fails):
    rng = np.random.default_rng(15)
    ends = estimates(select, draw(rng, 2000, 5000, CHECKERS[0], 100, is_half_fails), "audited_interval")[:, 0]
    alone = binomtest(79, 100).proportion_ci(method="wilson")
    ratio = np.diff(ends).mean() / (100 * (alone.high - alone.low))
    print(f"\nhalf fails {is_half_fails}: {ratio:.2f} as wide", end="")
    assert ratio <= 0.8


_DECIDE = """
    , sides as (ESTIMATES),
    procedures as (
        select a.place as family, a.checker_passes as a_passes, a.measurable as a_n, b.checker_passes as b_passes,
            b.measurable as b_n, a.place || 'procedure' as row_key, b.audited_rate - a.audited_rate as audit_points,
            a.rate as a_audited_rate, a.worth_below as a_worth_n, b.rate as b_audited_rate, b.worth_above as b_worth_n
        from sides as a inner join sides as b on b.place = a.place + (select count(*) from cases) / 2
    ),
    audits as (select row_key, audit_points, a_audited_rate, a_worth_n, b_audited_rate, b_worth_n from procedures),
    rates as (
        select family, family || kind as row_key, kind, a_passes, a_n, b_passes, b_n
        from procedures cross join unnest(array['overall', 'procedure']) as kind
    ),
    no_cases as (select *, 0 as cases from rates where false)
    select avg(is_worse::int)::float8 from (
        select bool_or(decision = 'worse') as is_worse
        from ({{ decided('rates', 'no_cases', audits='audits') }}) as decisions group by family
    ) as families
""".replace("ESTIMATES", ESTIMATES)


@pytest.mark.slow
@pytest.mark.parametrize("checker", CHECKERS)
def test_an_unchanged_release_is_seldom_worse(select, checker):
    rng = np.random.default_rng(15)
    worse = []
    for a_audits, b_audits in [(10, 10), (30, 300), (300, 30), (100, 100), (450, 450)]:
        sides = [row for audits in (a_audits, b_audits) for row in draw(rng, 1000, 450, checker, audits, True)]
        worse += select(_DECIDE, sides, **COUNTS)[0]
    print(f"\n{checker}: worse {min(worse):.1%} to {max(worse):.1%}", end="")
    assert max(worse) <= 0.05


@pytest.mark.slow
def test_a_fall_that_the_checker_misses_is_found(select):
    rng = np.random.default_rng(15)
    sides = [row for misses in (0.05, 0.3) for row in draw(rng, 1000, 1000, (0.8, misses, 0.15), 100, True)]
    [(worse,)] = select(_DECIDE, sides, **COUNTS)
    print(f"\na fall of 20 points, 100 audits a side: worse {worse:.1%}", end="")
    assert worse >= 0.8

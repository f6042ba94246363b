"""The project's own macros, run on PostgreSQL, against SciPy, statsmodels and exact fractions."""

import math
import random
import string
from fractions import Fraction
from itertools import islice, product

import numpy as np
import pytest
from scipy.stats import chi2, norm
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint, proportions_ztest, samplesize_proportions_2indep_onetail

ALPHA = 2 * norm.sf(1.96)
PAIR = {"a_passes": "bigint", "a_n": "bigint", "b_passes": "bigint", "b_n": "bigint"}


@pytest.fixture
def evaluate(select):
    def run(call, rows, **types):
        return [value for (value,) in select(f"select {{{{ {call} }}}} from cases order by place", rows, **types)]

    return run


def half_away_from_zero(value):
    return math.floor(abs(value) + Fraction(1, 2)) * (-1 if value < 0 else 1)


def test_wilson_for_every_count_up_to_200(evaluate):
    counts = [(passes, n) for n in range(1, 201) for passes in range(n + 1)] + [(0, 10**9), (3 * 10**9, 4 * 10**9)]
    bounds = np.column_stack(proportion_confint(*np.array(counts, float).T, alpha=ALPHA, method="wilson"))
    intervals = evaluate("wilson_interval('passes', 'n')", [*counts, (0, 0)], passes="bigint", n="bigint")
    assert intervals == [*np.floor(100 * bounds + 0.5).astype(int).tolist(), None]


def test_two_proportion_p(evaluate):
    rng = random.Random(1)
    pairs = [(1000, 1000, 960, 1000), (0, 10, 10, 10), (5, 10, 50, 100), (0, 10**9, 10**9, 10**9)]
    for _ in range(300):
        a_n, b_n, rate = int(10 ** rng.uniform(1, 9)), int(10 ** rng.uniform(1, 9)), rng.random()
        shifted = min(1, max(0, rate + rng.gauss(0, 2) / math.sqrt(min(a_n, b_n))))
        pairs.append((max(1, int(rate * a_n)), a_n, min(b_n - 1, int(shifted * b_n)), b_n))
    expected = [proportions_ztest([a, b], [a_n, b_n])[1] for a, a_n, b, b_n in pairs]
    # Where both sides always pass or always fail there is no variance, and no evidence of a change.
    unvaried = [(10, 10, 20, 20), (0, 10, 0, 20)]
    found = evaluate("two_proportion_p('a_passes', 'a_n', 'b_passes', 'b_n')", pairs + unvaried, **PAIR)
    assert found == pytest.approx([*expected, 1, 1], rel=1e-8, abs=1e-290)


@pytest.mark.parametrize("size", [1, 2, 7, 80])
def test_holm_with_ties_and_thin_rows(select, size):
    rng = random.Random(size)
    p_values = rng.choices([0.0, 1.0, *(rng.random() ** 6 for _ in range(size))], k=size)
    thin, *found, also_thin = select(
        "select p_adjusted from ({{ with_holm_adjustment('cases') }}) as adjusted order by place",
        [(p_value,) for p_value in (None, *p_values, None)],
        p_value="float8",
    )
    expected = multipletests(p_values, method="holm")[1]
    assert [p for (p,) in found] == pytest.approx(expected.tolist(), rel=1e-12, abs=0)
    assert thin == also_thin == (None,)


def test_chi_squared_tail_from_tiny_to_huge(evaluate):
    extremes = [0.0, 5e-324, 1e-323, 1e-310, *(10.0**power for power in (-300, -160, -30, -9, 9, 30, 160, 308))]
    cases = [
        (float(statistic), degrees)
        for degrees in range(1, 201)
        # The method changes at degrees + 2, and a float runs out between 1,300 and 2,200.
        for statistic in (
            *extremes,
            *np.geomspace(1e-4, 1300, 40),
            *range(1300, 2300, 40),
            *(degrees + offset for offset in (-1, 0, 1.999999, 2, 3)),
        )
    ]
    found = evaluate("chi_squared_p('statistic', 'degrees')", cases, statistic="float8", degrees="int")
    np.testing.assert_allclose(found, chi2.sf(*np.array(cases).T), rtol=1e-10, atol=1e-290)
    assert 0 <= min(found) <= max(found) <= 1


def test_sessions_needed_is_for_the_harder_direction(evaluate):
    def needed(rate):
        sizes = [
            samplesize_proportions_2indep_onetail(change, rate, power=0.8, alpha=ALPHA)
            for change in (-0.05, 0.05)
            if 0 <= rate + change <= 1
        ]
        return math.ceil(max(sizes))

    counts = [(passes, 200) for passes in range(201)] + [(1, 3), (6, 7)]
    found = evaluate("sessions_needed('passes', 'n')", [*counts, (0, 0)], passes="bigint", n="bigint")
    assert found == [*(needed(passes / n) for passes, n in counts), needed(0.5)]


@pytest.mark.parametrize("places", [0, 2, 6])
def test_division_is_exact_and_rounds_halves_away_from_zero(evaluate, places):
    rng = random.Random(places)
    cases = [(top, bottom) for top in range(-40, 41) for bottom in range(-16, 17) if bottom]
    for _ in range(200):
        # On a half, and either side of it by less than a float or PostgreSQL's own division can see.
        scale, odd = rng.randrange(10**25), 2 * rng.randrange(-1000, 1000) + 1
        cases += [(odd * scale + nudge, 2 * scale * 10**places) for nudge in (-1, 0, 1)]
    expected = [Fraction(half_away_from_zero(Fraction(*case) * 10**places), 10**places) for case in cases]
    as_text = [(str(top), str(bottom)) for top, bottom in (*cases, (1, 0))]
    found = evaluate(f"divide('top', 'bottom', {places})", as_text, top="numeric", bottom="numeric")
    assert found == [*expected, None]


def test_percent_of_every_count_up_to_200(evaluate):
    counts = [(part, whole) for whole in range(1, 201) for part in range(-whole, whole + 1)]
    found = evaluate("percent('part', 'whole')", counts, part="bigint", whole="bigint")
    assert found == [half_away_from_zero(Fraction(100 * part, whole)) for part, whole in counts]


def test_mix_adjusted_delta(select):
    def delta(strata):
        shared = [(a, a_n, b, b_n) for a, a_n, b, b_n in strata if a_n and b_n]
        a_total, b_total = (sum(stratum[side] for stratum in shared) for side in (1, 3))
        if min(a_total, b_total) < 10:
            return None
        a_rate = sum(Fraction(a, a_n) * (a_n + b_n) for a, a_n, _, b_n in shared) / (a_total + b_total)
        b_rate = sum(Fraction(b, b_n) * (a_n + b_n) for _, a_n, b, b_n in shared) / (a_total + b_total)
        return half_away_from_zero(100 * b_rate) - half_away_from_zero(100 * a_rate)

    rng = random.Random(2)

    def side():
        n = rng.choice([0, 3, 6, 7, 9, 12, 1000])
        return rng.randint(0, n), n

    mixes = [[(*side(), *side()) for _ in range(rng.randint(1, 4))] for _ in range(1000)]
    found = select(
        "select {{ mix_adjusted_delta('a_passes', 'a_n', 'b_passes', 'b_n') }} from cases group by mix order by mix",
        [(mix, *stratum) for mix, strata in enumerate(mixes) for stratum in strata],
        mix="int",
        **PAIR,
    )
    assert [points for (points,) in found] == [delta(strata) for strata in mixes]


def test_version_letters(evaluate):
    words = ("".join(word) for length in (1, 2, 3) for word in product(string.ascii_uppercase, repeat=length))
    found = evaluate("version_label('number')", [(number,) for number in range(1, 801)], number="bigint")
    assert found == list(islice(words, 800))

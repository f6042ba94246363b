"""Seeded simulations, through the service, of how often missing cases put an unchanged release in doubt."""

import numpy as np
import pytest

from support.records import DAY, evals

pytestmark = pytest.mark.slow

RUNS = 100


def trials(rng, rates, counts, crashes):
    return {
        case: "".join("!" if rng.random() < crashes else "+-"[int(rng.random() > rates[case])] for _ in range(count))
        for case, count in enumerate(counts)
    }


def a_suite(rng, crashes):
    """150 cases run once on each side, which is few enough for the rates alone to leave some runs in doubt."""
    rates = rng.beta(0.8, 0.2, 150)
    return [trials(rng, rates, [1] * 150, crashes) for _ in "ab"]


def a_canary(rng, crashes):
    """1,500 live sessions against 250, on 1,000 cases of which some are far more common."""
    rates, shares = rng.beta(0.8, 0.2, 1000), 1 / np.sqrt(np.arange(10, 1010))
    return [trials(rng, rates, rng.multinomial(n, shares / shares.sum()), crashes) for n in (1500, 250)]


@pytest.mark.parametrize(("traffic", "crashes"), [(a_suite, 0.02), (a_canary, 0), (a_canary, 0.02)])
def test_an_unchanged_release_is_seldom_held_back_for_its_missing_cases(service, traffic, crashes):
    rng, answers = np.random.default_rng(9), []
    for _ in range(RUNS):
        workspace, (before, after) = service.workspace(), traffic(rng, crashes)
        workspace.send("sessions", [*evals(1, before), *evals(2, after)])
        answers.append(workspace.get("insights/releases/compare", **DAY))
    assert np.mean([answer["overall"]["not_run"] > 0 for answer in answers]) > 0.8
    without = np.mean([answer["overall"]["decision"] == "unknown" for answer in answers])
    unknown, worse = (np.mean([answer["decision"] == each for answer in answers]) for each in ("unknown", "worse"))
    print(f"\n{traffic.__name__}, {crashes}: unknown {without:.0%} to {unknown:.0%}, worse {worse:.0%}", end="")
    assert unknown <= without + (0.1 if crashes else 0)
    assert worse <= 0.05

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


def a_suite_with_crashes(rng):
    """300 cases run once on each side, and 2% of them crash."""
    rates = rng.beta(0.8, 0.2, 300)
    return [trials(rng, rates, [1] * 300, 0.02) for _ in "ab"]


def a_canary(rng):
    """1,500 live sessions against 250, on 1,000 cases of which some are far more common. 2% crash here too."""
    rates, shares = rng.beta(0.8, 0.2, 1000), 1 / np.sqrt(np.arange(10, 1010))
    return [trials(rng, rates, rng.multinomial(n, shares / shares.sum()), 0.02) for n in (1500, 250)]


@pytest.mark.parametrize("traffic", [a_suite_with_crashes, a_canary])
def test_an_unchanged_release_is_seldom_held_back_for_its_missing_cases(service, traffic):
    rng, answers = np.random.default_rng(9), []
    for _ in range(RUNS):
        workspace, (before, after) = service.workspace(), traffic(rng)
        workspace.send("sessions", [*evals(1, before), *evals(2, after)])
        answers.append(workspace.get("insights/releases/compare", **DAY))
    assert np.mean([answer["overall"]["not_run"] > 0 for answer in answers]) > 0.9
    without = np.mean([answer["overall"]["decision"] == "unknown" for answer in answers])
    unknown, worse = (np.mean([answer["decision"] == each for answer in answers]) for each in ("unknown", "worse"))
    print(f"\n{traffic.__name__}: unknown {unknown:.0%}, {without:.0%} by the rates alone; worse {worse:.0%}", end="")
    assert unknown <= without + 0.05
    assert worse <= 0.05

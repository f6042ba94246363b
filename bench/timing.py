"""Timing work within a budget."""

import statistics
import time
from collections.abc import Callable, Mapping

# A row of a printed table, by its headings.
Row = dict[str, str]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medians_ms(
    works: Mapping[str, Callable[[], object]], *, runs: int, budget_seconds: float, least_rounds: int = 1
) -> dict[str, float]:
    """Each one's median, after two rounds that warm caches and plans. They take turns, so a slow spell falls on all.

    No round starts once the budget is spent. Slow work thus gets fewer of both kinds, down to `least_rounds` in all.
    """
    rounds: list[dict[str, float]] = []
    deadline = time.monotonic() + budget_seconds
    while len(rounds) < least_rounds or (len(rounds) < runs + 2 and time.monotonic() < deadline):
        rounds.append({name: seconds(work) for name, work in works.items()})
    warm = rounds[min(2, (len(rounds) + 1) // 3) :]
    return {name: 1000 * statistics.median(times[name] for times in warm) for name in works}

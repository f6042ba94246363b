"""From the API's decisions and the user's limits to an exit code."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum

from tallymark.gate.comparisons import Comparison, Fields


class Outcome(IntEnum):
    """Each value is the exit code."""

    PASS = 0
    FAIL = 1
    COULD_NOT_ASK = 2
    TOO_LITTLE_DATA = 3


@dataclass
class Verdict:
    comparisons: list[Comparison]
    failures: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    limits_kept: list[str] = field(default_factory=list)

    @property
    def outcome(self) -> Outcome:
        return Outcome.FAIL if self.failures else Outcome.TOO_LITTLE_DATA if self.doubts else Outcome.PASS


def judge(comparisons: list[Comparison], min_pass_rate: int | None, max_session_cost: Decimal | None) -> Verdict:
    verdict = Verdict(comparisons)
    for comparison in comparisons:
        own = _judged(comparison, min_pass_rate, max_session_cost)
        swapped = comparison.other_way_round and _judged(comparison.other_way_round, min_pass_rate, max_session_cost)
        if swapped and {own.outcome, swapped.outcome} == {Outcome.PASS, Outcome.FAIL}:
            verdict.doubts.append(
                f"{comparison.title}: It {'fails' if own.failures else 'passes'} only this way round, and nothing says"
                " which of these two runs of one suite is the candidate. Name it with --b."
            )
        else:
            verdict.failures += own.failures
        verdict.doubts += own.doubts
        verdict.limits_kept += own.limits_kept
    return verdict


def _judged(comparison: Comparison, min_pass_rate: int | None, max_session_cost: Decimal | None) -> Verdict:
    verdict = Verdict([comparison])
    title = comparison.title
    reasons = [f"{title}: {reason}" for reason in comparison.reasons]
    if comparison.decision == "worse":
        verdict.failures += reasons
    elif comparison.decision not in ("better", "holds") and comparison.needs_data:
        verdict.doubts += reasons
    verdict.doubts += [f"{title}: {doubt}" for doubt in comparison.doubts]
    if min_pass_rate is not None and comparison.overall:
        _judge_rates(verdict, comparison, comparison.overall["b"], min_pass_rate)
    if max_session_cost is not None:
        cost, unpriced = comparison.cost_per_session_usd, comparison.unpriced_calls + comparison.partly_priced_calls
        _judge_cost(verdict, f"{title}: The cost per session", cost, unpriced, max_session_cost)
    return verdict


def _judge_rates(verdict: Verdict, comparison: Comparison, overall: Fields, limit: int) -> None:
    """Procedures that are thin still count together."""

    def under(rates: dict[str, Fields]) -> list[str]:
        return [
            f"{comparison.title}: The pass rate of {name}, {rate['pass_rate']}%, is under {limit}%."
            for name, rate in rates.items()
            if not rate["thin"] and rate["pass_rate"] < limit
        ]

    procedures = {row["procedure_id"]: row["b"] for row in comparison.rows if row["rule_id"] is None}
    verdict.failures += under(procedures) or under({"all checks": overall})
    if overall["thin"] and comparison.needs_data:
        verdict.doubts.append(f"{comparison.title}: There are too few checks to say if the pass rate is {limit}%.")


def judge_spend(verdict: Verdict, total: Fields, limit: Decimal) -> None:
    cost = total["cost_usd"] if total["calls"] else None
    _judge_cost(verdict, "The window's spend", cost, total["unpriced_calls"] + total["partly_priced_calls"], limit)


def _judge_cost(verdict: Verdict, what: str, cost: Decimal | None, unpriced_calls: int, limit: Decimal) -> None:
    if cost is not None and cost > limit:
        verdict.failures.append(f"{what}, {'at least ' if unpriced_calls else ''}${cost}, is over ${limit}.")
    elif unpriced_calls:
        verdict.doubts.append(f"{what} leaves out unpriced or partly priced calls ({unpriced_calls:,}): send prices.")
    elif cost is None:
        verdict.doubts.append(f"{what} is not known: there are no model calls.")
    else:
        verdict.limits_kept.append(f"{what}, ${cost}, is within ${limit}.")

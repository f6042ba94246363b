"""From the API's flags and the user's limits to pass, fail or too little data."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from typing import Any

from tallymark.gate.comparisons import Comparison, Row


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
        title = comparison.title
        for row in comparison.rows:
            name = row.procedure_id if row.rule_id is None else f"{row.procedure_id}, rule {row.rule_id}"
            verdict.failures += [f"{title}: {name}: {fault}" for fault in _faults(row, min_pass_rate)]
        verdict.doubts += [f"{title}: {doubt}" for doubt in comparison.doubts]
        if comparison.needs_data and not comparison.doubts and all(row.flag == "thin" for row in comparison.rows):
            verdict.doubts.append(f"{title}: no procedure or rule has enough results on both sides")
        if max_session_cost is not None:
            cost, unpriced = comparison.cost_per_session_usd, comparison.unpriced_calls
            _judge_cost(verdict, f"{title}: the cost per session", cost, unpriced, max_session_cost)
    return verdict


def _faults(row: Row, min_pass_rate: int | None) -> list[str]:
    found = []
    if row.flag == "regressed":
        found.append(f"regressed from {row.a['pass_rate']}% to {row.b['pass_rate']}%")
    if row.safety_regression:
        found.append("safety regression")
    if min_pass_rate is not None and row.rule_id is None and not row.b["thin"] and row.b["pass_rate"] < min_pass_rate:
        found.append(f"the pass rate, {row.b['pass_rate']}%, is under {min_pass_rate}%")
    return found


def judge_spend(verdict: Verdict, total: dict[str, Any], limit: Decimal) -> None:
    cost = total["cost_usd"] if total["calls"] else None
    _judge_cost(verdict, "The window's spend", cost, total["unpriced_calls"], limit)


def _judge_cost(verdict: Verdict, what: str, cost: Decimal | None, unpriced_calls: int, limit: Decimal) -> None:
    if cost is not None and cost > limit:
        verdict.failures.append(f"{what}, ${cost}, is over ${limit}")
    elif unpriced_calls:
        verdict.doubts.append(f"{what} leaves out unpriced calls ({unpriced_calls:,}): send their models' prices")
    elif cost is None:
        verdict.doubts.append(f"{what} is not known: there are no model calls")
    else:
        verdict.limits_kept.append(f"{what}, ${cost}, is within ${limit}")

"""What the gate prints: the decision, why, the rates with their intervals, the cases that changed, and the cost."""

from collections.abc import Iterator
from dataclasses import asdict
from decimal import Decimal

import msgspec

from tallymark.gate.comparisons import Comparison, Fields
from tallymark.gate.verdict import Outcome, Verdict
from tallymark.text_tables import Table, render

_HEADLINES = {Outcome.PASS: "passed", Outcome.FAIL: "failed", Outcome.TOO_LITTLE_DATA: "cannot tell"}
_RATE_COLUMNS = ("Procedure", "Rule", "Before", "After", "Points", "90% interval", "Decision")
_CASE_COLUMNS = ("Case", "Passed before", "Passed after", "Broke on", "A session that failed")
_NOT_RUN_COLUMNS = ("Case", "Passed before", "Now")
# A pull request's comment holds 65,536 characters.
_MOST_ROWS = 50
_LONGEST_RULE = 200


def as_json(verdict: Verdict) -> str:
    outcome = {"outcome": verdict.outcome.name.lower(), "exit_code": verdict.outcome}
    return msgspec.json.format(msgspec.json.Encoder(decimal_format="number").encode(outcome | asdict(verdict))).decode()


def as_tables(verdict: Verdict, *, markdown: bool) -> str:
    given = {f"{comparison.title}: {reason}" for comparison in verdict.comparisons for reason in comparison.reasons}
    others = [each for each in (*verdict.failures, *verdict.doubts, *verdict.limits_kept) if each not in given]
    tables = [Table("Limits and other checks", notes=others[:_MOST_ROWS])] if others else []
    details = [table for comparison in verdict.comparisons for table in _tables(comparison)]
    # Whatever settled the outcome comes first.
    ordered = [*tables, *details] if set(others) - set(verdict.limits_kept) else [*details, *tables]
    return render(f"Tallymark gate: {_HEADLINES[verdict.outcome]}", ordered, markdown=markdown)


def _tables(comparison: Comparison) -> Iterator[Table]:
    title, overall = f"{comparison.title}: {comparison.decision}", comparison.overall
    if not (overall and comparison.rows):
        yield Table(title, notes=comparison.reasons)
        return
    # Every procedure, and the rules that moved. What is worse comes first.
    rows = [row for row in comparison.rows if row["rule_id"] is None or row["decision"] in ("worse", "better")]
    rows.sort(key=lambda row: (row["decision"] != "worse", row["procedure_id"]))
    cells = [(row["procedure_id"], (row["text"] or "")[:_LONGEST_RULE], *_rates(row)) for row in rows[:_MOST_ROWS]]
    yield Table(title, _RATE_COLUMNS, [("All checks", "", *_rates(overall)), *cells], comparison.reasons)
    if len(rows) > _MOST_ROWS:
        yield Table(f"{len(rows) - _MOST_ROWS:,} more rows are in --format json.")
    if overall["paired_cases"] or overall["flaky"]:
        cases = [_case(each) for each in comparison.broken_cases]
        counts = "Cases: {broke:,} broke, {fixed:,} fixed, {flaky:,} flaky".format(**overall)
        cut = f". The first {len(cases)} that broke" if 0 < len(cases) < overall["broke"] else ""
        yield Table(counts + cut, _CASE_COLUMNS, cases)
    if missing := comparison.not_run_cases:
        cut = f". The first {len(missing)}" if len(missing) < overall["not_run"] else ""
        is_excusable = comparison.decision == "unknown" and any(c["cause"] in ("absent", "skipped") for c in missing)
        yield Table(
            f"Cases that passed before and did not run: {overall['not_run']:,}{cut}",
            _NOT_RUN_COLUMNS,
            [(case["case_id"], _passed(case["a"]), case["cause"]) for case in missing],
            ["If a subset was meant, --allow-missing excuses the absent and the skipped."] if is_excusable else [],
        )
    before = _dollars(
        comparison.baseline_cost_per_session_usd,
        comparison.baseline_unpriced_calls + comparison.baseline_partly_priced_calls,
    )
    after = _dollars(comparison.cost_per_session_usd, comparison.unpriced_calls + comparison.partly_priced_calls)
    yield Table(f"Cost per session: {before} before, {after} after")
    if cheapest := comparison.cheapest:
        name, cost = cheapest["label"] or cheapest["id"], _dollars(cheapest["cost_per_session_usd"])
        yield Table(f"The cheapest version that holds is {name}, at {cost} a session")


def _rates(row: Fields) -> tuple[str | None, ...]:
    points = None if row["delta_points"] is None else f"{row['delta_points']:+}"
    interval = row["delta_interval"] and "{:+} to {:+}".format(*row["delta_interval"])
    return _rate(row["a"]), _rate(row["b"]), points, interval, row["decision"]


def _rate(rate: Fields) -> str | None:
    score = "" if rate["mean_score"] is None else f", mean score {rate['mean_score']}"
    audited = (rate.get("audit") or {}).get("pass_rate")
    by_people = "" if audited is None else f", {audited}% by audits"
    return f"{rate['pass_rate']}% of {rate['n']:,}{score}{by_people}" if rate["n"] else None


def _case(case: Fields) -> tuple[str, ...]:
    failed = min(case["b"]["sessions"], key=lambda session: session["outcome"] not in ("deviated", "partial"))
    procedures = ", ".join(case["broken_procedures"])[:_LONGEST_RULE]
    return case["case_id"], _passed(case["a"]), _passed(case["b"]), procedures, failed["session_id"]


def _passed(side: Fields) -> str:
    return "{passes} of {n}".format(**side)


def _dollars(amount: Decimal | None, left_out: int = 0) -> str:
    calls = f" (unpriced or partly priced calls: {left_out:,})" if left_out else ""
    return f"not known{calls}" if amount is None else f"{'at least ' if left_out else ''}${amount}{calls}"

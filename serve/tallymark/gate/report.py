"""What the gate prints."""

from dataclasses import asdict
from typing import Any

import msgspec

from tallymark.gate.comparisons import Comparison, Row
from tallymark.gate.verdict import Outcome, Verdict
from tallymark.printing.text_tables import Table, render

_HEADLINES = {Outcome.PASS: "passed", Outcome.FAIL: "failed", Outcome.TOO_LITTLE_DATA: "too little data to tell"}
_COLUMNS = ("Procedure", "Rule", "Before", "After", "Points", "Flag")


def as_json(verdict: Verdict) -> str:
    outcome = {"outcome": verdict.outcome.name.lower(), "exit_code": verdict.outcome}
    return msgspec.json.format(msgspec.json.Encoder(decimal_format="number").encode(outcome | asdict(verdict))).decode()


def as_tables(verdict: Verdict, *, markdown: bool) -> str:
    reasons = [
        *(("fail", each) for each in verdict.failures),
        *(("unknown", each) for each in verdict.doubts),
        *(("ok", each) for each in verdict.limits_kept),
    ]
    tables = [_table(comparison) for comparison in verdict.comparisons if comparison.rows]
    if reasons:
        tables.append(Table("Reasons", ("Result", "Reason"), reasons))
    return render(f"Tallymark gate: {_HEADLINES[verdict.outcome]}", tables, markdown=markdown)


def _table(comparison: Comparison) -> Table:
    """Every procedure, each followed by those of its rules that moved."""
    shown = [
        row
        for row in comparison.rows
        if row.rule_id is None or row.safety_regression or row.flag in ("regressed", "improved")
    ]
    return Table(comparison.title, _COLUMNS, [_cells(row) for row in sorted(shown, key=lambda row: row.procedure_id)])


def _cells(row: Row) -> tuple[object, ...]:
    points = None if row.delta_points is None else f"{row.delta_points:+}"
    flag = "safety regression" if row.safety_regression else row.flag
    return row.procedure_id, row.text or "", _rate(row.a), _rate(row.b), points, flag


def _rate(rate: dict[str, Any]) -> str | None:
    return f"{rate['pass_rate']}% of {rate['n']:,}" if rate["n"] else None

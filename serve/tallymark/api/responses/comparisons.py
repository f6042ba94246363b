from datetime import datetime
from typing import Any, Literal

from tallymark.api.responses.common import (
    Comparison,
    Filtered,
    NamedProcedure,
    Percent,
    Rate,
    Release,
    RuleRate,
    RuleRow,
    Shape,
    Usd,
)


class SessionCost(Shape):
    cost_per_session_usd: Usd
    cost_per_followed_usd: Usd
    unpriced_calls: int


class Sides(Comparison):
    a: Rate
    b: Rate


class ProcedureChange(NamedProcedure, Sides):
    mix_adjusted_delta_points: int | None
    mix_reverses_sign: bool


class RuleChange(RuleRow, Sides):
    rule_change: Literal["new", "removed", "changed"] | None
    a_text: str | None


class ReleaseComparison(Filtered):
    releases: list[Release]
    a: Release | None
    b: Release | None
    sessions_a: int
    sessions_b: int
    cost_a: SessionCost
    cost_b: SessionCost
    procedures: list[ProcedureChange]
    rules: list[RuleChange]


class Version(SessionCost):
    id: str
    label: str
    agent: str | None
    release: Release | None
    config_hash: str | None
    config: dict[str, Any]
    prompt: Any
    sessions: int
    checked: int
    first_at: datetime
    last_at: datetime
    letter_order: int


class Test(Shape):
    name: str
    sessions: int


class Arm(Shape):
    config_hash: str | None
    label: str | None
    sessions: int
    weight: float
    expected: float


class SampleRatio(Shape):
    chi_squared: float
    degrees_of_freedom: int
    p_value: float | None
    flagged: bool
    arms: list[Arm]


class Cell(RuleRate, Comparison):
    version: str
    label: str | None
    triggered: int
    goal_n: int
    goal_rate: Percent


class ProcedureCells(NamedProcedure):
    cells: list[Cell]


class RuleCells(RuleRow):
    cells: list[Cell]


class VersionComparison(Filtered):
    versions: list[Version]
    tests: list[Test]
    untagged: int
    selected: list[str]
    baseline: str | None
    differs: list[str]
    sample_ratio: SampleRatio | None
    procedures: list[ProcedureCells]
    rules: list[RuleCells]

from datetime import datetime

from pydantic import BaseModel, ConfigDict

from tallymark.records.sessions import RuleKind

Release = int | str
Percent = int | None
Usd = float | None


class Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Span(Shape):
    start: datetime
    end: datetime


class Filters(Span):
    agent: str | None
    release: list[Release]
    channel: str | None
    test: str | None
    procedure: str | None


class Thresholds(Shape):
    min_n: int
    flag_points: float


class Windowed(Shape):
    filters: Span


class Filtered(Shape):
    filters: Filters
    thresholds: Thresholds


class Rate(Shape):
    n: int
    passes: int | None
    pass_rate: Percent
    interval: tuple[int, int] | None
    thin: bool


class RuleRate(Rate):
    """A warning sign has `present` and `present_rate`, and no passes."""

    present: int | None
    present_rate: Percent


class Comparison(Shape):
    delta_points: int | None
    flag: str | None
    p_value: float | None
    p_adjusted: float | None
    safety_regression: bool | None
    sessions_needed: int | None


class Wording(Shape):
    rule_id: str
    text: str
    from_release: Release | None


class RuleRow(Shape):
    procedure_id: str
    lineage_id: str
    rule_id: str
    text: str
    kind: RuleKind
    index: int
    wording_history: list[Wording]
    reworded_in: Release | None


class NamedProcedure(Shape):
    procedure_id: str
    procedure_name: str


class Evidence(Shape):
    turn: int | None
    quote: str | None

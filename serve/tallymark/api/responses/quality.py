from datetime import datetime
from typing import Literal

from tallymark.api.responses.common import (
    Comparison,
    Evidence,
    Filtered,
    NamedProcedure,
    Percent,
    Release,
    RuleRate,
    RuleRow,
    Shape,
    Wording,
)


class Outcomes(Shape):
    followed: int
    partial: int
    not_measurable: int
    measurable_sessions: int
    followed_pct: Percent
    measurable_checks: int
    pass_rate: Percent


class TileSet(Outcomes):
    sessions_checked: int
    need_attention: int
    need_attention_pct: Percent
    excluded: int
    in_progress: int
    failed: int
    unrated: int
    checks: int
    goal_n: int
    goal_rate: Percent
    never_violations: int
    suppressed: int
    multi_problem_sessions: int


class Tiles(Shape):
    current: TileSet
    prior: TileSet
    delta_points: dict[str, Percent]
    delta_pct: dict[str, Percent]


class Bucket(Outcomes):
    start: datetime
    deviated: int


class ReleaseMarker(Shape):
    release: Release
    first_session: datetime


class Trend(Shape):
    bucket: Literal["day", "week"]
    buckets: list[Bucket]
    releases: list[ReleaseMarker]


class FailingRule(Shape):
    rule_id: str
    text: str
    n: int
    fails: int
    fail_rate: int


class ScoreboardRow(NamedProcedure):
    checks: int
    measurable: int
    followed: int
    partial: int
    deviated: int
    not_measurable: int
    excluded: int
    pass_rate: Percent
    thin: bool
    prior_pass_rate: Percent
    prior_measurable: int
    prior_followed: int
    delta_points: int | None
    never_violations: int
    suppressed: int
    open_patterns: int
    top_failing_rules: list[FailingRule]


class Overview(Filtered):
    tiles: Tiles
    trend: Trend
    scoreboard: list[ScoreboardRow]


class LadderRow(RuleRow, RuleRate):
    total: int
    findings: int
    suppressed: int
    patterns: int
    fails: int
    fail_rate: Percent
    skip_rate: Percent
    not_counted: int
    not_counted_pct: Percent
    rule_order: int


class SplitRow(Comparison):
    rule_id: str
    text: str
    a_n: int
    a_pass_rate: Percent
    b_n: int
    b_pass_rate: Percent


class ReleaseSplit(Shape):
    a: Release
    b: Release
    rules: list[SplitRow]


class WarningImpact(Shape):
    rule_id: str
    text: str
    present_n: int
    present_pass_rate: Percent
    absent_n: int
    absent_pass_rate: Percent
    delta_points: int | None
    rule_order: int


class Example(Shape):
    quote: str
    session_id: str


class SubPattern(Shape):
    name: str
    verdict: str | None
    findings: int
    suppressed: int
    session_ids: list[str]
    examples: list[Example]


class PatternRule(Shape):
    rule_id: str
    kind: str
    index: int
    text: str


class Pattern(SubPattern):
    procedure_id: str
    lineage_id: str
    theme_name: str | None
    rule: PatternRule
    sub_patterns: list[SubPattern]


class Theme(Shape):
    name: str | None
    findings: int
    sessions: int
    patterns: list[Pattern]


class Procedure(Filtered, NamedProcedure):
    tiles: Tiles
    trend: Trend
    rules: list[LadderRow]
    release_split: ReleaseSplit | None
    warning_impact: list[WarningImpact]
    themes: list[Theme]


class WordingRun(Wording):
    first_seen: datetime
    last_seen: datetime
    results: int


class Link(Shape):
    rule_id: str
    previous_rule_id: str | None
    source: Literal["rule_link", "release", "similarity"]
    release: Release | None
    similarity: float | None


class ReleaseRate(RuleRate):
    release: Release | None


class AgentRate(RuleRate):
    agent: str | None


class Finding(Shape):
    session_id: str
    started_at: datetime
    status: str
    reason: str | None
    failure_mode: str | None
    evidence: list[Evidence]


class PastVerdict(Shape):
    rule_id: str
    failure_mode: str | None
    verdict: str
    note: str | None
    reviewer: str | None
    received_at: datetime


class Rule(Filtered, RuleRow):
    wordings: list[WordingRun]
    links: list[Link]
    overall: RuleRate
    releases: list[ReleaseRate]
    agents: list[AgentRate]
    patterns: list[Pattern]
    recent_findings: list[Finding]
    verdicts: list[PastVerdict]


class ReportSection(NamedProcedure):
    themes: list[Theme]


class Report(Filtered):
    headline: TileSet
    procedures: list[ReportSection]

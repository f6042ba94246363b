from datetime import datetime
from typing import Any

from tallymark.api.responses.common import Evidence, Filtered, NamedProcedure, Release, Shape, Usd
from tallymark.api.responses.spend import Call
from tallymark.records.sessions import CheckResult, RuleKind, RuleStatus, SessionStatus


class Session(Shape):
    session_id: str
    started_at: datetime
    ended_at: datetime | None
    status: SessionStatus
    agent: str | None
    release: Release | None
    channel: str | None
    test: str | None
    version: str
    config_hash: str | None
    result: CheckResult | None
    findings: int | None


class SessionPage(Filtered):
    items: list[Session]
    next_cursor: str | None


class RuleResult(Shape):
    rule_id: str
    lineage_id: str
    text: str
    kind: RuleKind
    index: int
    required: bool
    status: RuleStatus
    suppressed: bool
    reason: str | None
    evidence: list[Evidence]
    failure_mode: str | None
    verdict: str | None
    override_correct: bool | None


class Check(NamedProcedure):
    applicable: bool
    excluded_reason: str | None
    goal_reached: bool | None
    result: CheckResult | None
    checked_result: CheckResult | None
    rules: list[RuleResult]


class SessionDetail(Session):
    config: dict[str, Any]
    checks: list[Check]
    model_calls: int
    cost_usd: Usd
    unpriced_calls: int
    calls: list[Call]

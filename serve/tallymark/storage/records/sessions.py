"""A session, with its checks and their rule results."""

import hashlib
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from tallymark.storage.records.fields import (
    FieldError,
    Id,
    Instant,
    Key,
    Name,
    Part,
    Record,
    Text,
    check_amount,
    check_unique,
    checked_attributes,
    require,
)

MAX_CONFIG_BYTES = 128 * 1024
MAX_CONFIG_DEPTH = 8

RuleKind = Literal["step", "never", "warning"]
StepStatus = Literal["done", "skipped", "out_of_order", "not_reached", "not_applicable"]
NeverStatus = Literal["ok", "violated"]
WarningStatus = Literal["present", "unheeded", "absent"]
CheckResult = Literal["followed", "partial", "deviated", "not_measurable"]
SessionStatus = Literal["open", "received", "routed", "checked", "incomplete", "excluded", "failed"]

KIND_OF_STATUS: dict[str, RuleKind] = {
    **dict.fromkeys(get_args(StepStatus), "step"),
    **dict.fromkeys(get_args(NeverStatus), "never"),
    **dict.fromkeys(get_args(WarningStatus), "warning"),
}


class Rule(Part):
    """What a published rule and a rule result share. `identify_rules` fills in the id and the index."""

    rule_id: Name | None = None
    text: Text | None = None
    index: Annotated[int, Meta(ge=1, le=32767)] | None = None
    required: bool | None = None
    kind: RuleKind | None = None


class Evidence(Part):
    turn: Annotated[int, Meta(ge=0, le=2**31)] | None = None
    quote: Text | None = None


class RuleResult(Rule, kw_only=True):
    status: Literal[StepStatus, NeverStatus, WarningStatus]
    reason: Text | None = None
    evidence: Annotated[list[Evidence], Meta(max_length=500)] | None = None
    failure_mode: Name | None = None


class Check(Part):
    procedure_id: Id
    procedure_name: Name | None = None
    applicable: bool | None = None
    excluded_reason: Text | None = None
    goal_reached: bool | None = None
    result: CheckResult | None = None
    score: Decimal | None = None
    rules: Annotated[list[RuleResult], Meta(max_length=500)] | None = None

    def __post_init__(self) -> None:
        check_amount("score", self.score, most=1)
        if not self.rules:
            return
        for position, rule in enumerate(self.rules):
            kind = KIND_OF_STATUS[rule.status]
            if rule.kind is None:
                rule.kind = kind
            elif rule.kind != kind:
                raise FieldError(f"rules[{position}].status", f"{rule.status!r} is not a status of a {rule.kind} rule")
        identify_rules(self.rules)


class Session(Record):
    KEY = ("session_id",)
    session_id: Key
    started_at: Instant
    ended_at: Instant | None = None
    status: SessionStatus | None = None
    agent: Name | None = None
    release: Key | None = None
    channel: Name | None = None
    test: Name | None = None
    case_id: Key | None = None
    attributes: dict[str, Any] | None = None
    # Kept as bytes, so that its size is known before it is decoded.
    config: msgspec.Raw = msgspec.field(default_factory=lambda: msgspec.Raw(b"null"))
    config_hash: Name | None = None
    checks: Annotated[list[Check], Meta(max_length=100)] | None = None
    import_hashes: list[Annotated[int, Meta(ge=0, le=2**63 - 1)]] | None = None

    def __post_init__(self) -> None:
        require("session_id", self.session_id)
        check_unique("checks.procedure_id", [check.procedure_id for check in self.checks or ()])
        canonical_config(bytes(self.config))
        self.attributes = checked_attributes(self.attributes)


def identify_rules(rules: list[Any]) -> None:
    positions = {"step": 0, "never": 0, "warning": 0}
    for position, rule in enumerate(rules):
        positions[rule.kind] += 1
        if rule.index is None:
            rule.index = positions[rule.kind]
        if not rule.rule_id:
            if not rule.text:
                raise FieldError(f"rules[{position}].rule_id", "a rule needs a rule_id or a text")
            rule.rule_id = _default_rule_id(rule.kind, rule.text)
    check_unique("rules.rule_id", [rule.rule_id for rule in rules])


@lru_cache(maxsize=1024)
def _default_rule_id(kind: str, text: str) -> str:
    return hashlib.sha256(f"{kind}:{text}".encode()).hexdigest()[:12]


@lru_cache(maxsize=64)
def canonical_config(sent: bytes) -> str | None:
    """The config as compact JSON with sorted keys; None for no config or an empty one."""
    too_large = FieldError("config", f"larger than {MAX_CONFIG_BYTES // 1024} KiB")
    # Escapes and indentation can make what was sent several times longer than the config is.
    if len(sent) > 8 * MAX_CONFIG_BYTES:
        raise too_large
    try:
        config = msgspec.json.decode(sent, type=dict[str, Any] | None)
    except msgspec.ValidationError as error:
        raise FieldError("config", str(error).split(" - at ")[0]) from None
    if _deeper_than(config, MAX_CONFIG_DEPTH):
        raise FieldError("config", f"nested deeper than {MAX_CONFIG_DEPTH} levels")
    canonical = msgspec.json.encode(config, order="sorted")
    if len(canonical) > MAX_CONFIG_BYTES:
        raise too_large
    return canonical.decode() if config else None


def _deeper_than(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(child, levels - 1) for child in children)

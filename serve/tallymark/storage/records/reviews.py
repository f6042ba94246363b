"""What a team says about its procedures: releases, rule links, patterns, verdicts, overrides and audits."""

from typing import Annotated, Literal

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
    check_unique,
    require,
)
from tallymark.storage.records.sessions import Rule, RuleKind, identify_rules


class PublishedRule(Rule, kw_only=True):
    kind: RuleKind
    previous_rule_id: Name | None = None


class PublishedProcedure(Part):
    procedure_id: Id
    procedure_name: Name | None = None
    rules: Annotated[list[PublishedRule], Meta(max_length=500)] | None = None

    def __post_init__(self) -> None:
        identify_rules(rules := self.rules or [])
        check_unique("rules.previous_rule_id", [rule.previous_rule_id for rule in rules if rule.previous_rule_id])
        present = {rule.rule_id for rule in rules}
        for position, rule in enumerate(rules):
            if rule.previous_rule_id in present:
                reason = f"the release still has rule {rule.previous_rule_id!r}"
                raise FieldError(f"rules[{position}].previous_rule_id", reason)


class Release(Record):
    KEY = ("release",)
    release: Key
    released_at: Instant | None = None
    procedures: Annotated[list[PublishedProcedure], Meta(max_length=10_000)] | None = None

    def __post_init__(self) -> None:
        require("release", self.release)
        check_unique("procedures.procedure_id", [procedure.procedure_id for procedure in self.procedures or ()])


class AboutRule(Record):
    KEY = ("procedure_id", "rule_id")
    procedure_id: Id
    rule_id: Id


class RuleLink(AboutRule):
    previous_rule_id: Id | None


class Pattern(AboutRule):
    name: Name | None = None
    theme: Name | None = None


class Judgement(Record, kw_only=True):
    """Every one is kept, as history."""

    procedure_id: Id
    note: Text | None = None
    reviewer: Name | None = None


class Verdict(Judgement, kw_only=True):
    """On a pattern, or on one of its failure modes. A null verdict withdraws the one before."""

    KEY = ("procedure_id", "rule_id", "failure_mode")
    rule_id: Id
    verdict: Literal["real", "acceptable", "sop_wrong", "checker_wrong"] | None
    failure_mode: Name | None = None


class AboutCheck(Judgement, kw_only=True):
    session_id: Key

    def __post_init__(self) -> None:
        require("session_id", self.session_id)


class Override(AboutCheck, kw_only=True):
    """Whether the checker was right about one finding. A null withdraws the override before."""

    KEY = ("session_id", "procedure_id", "rule_id")
    rule_id: Id
    correct: bool | None


class Audit(AboutCheck, kw_only=True):
    """A person's own judgement of a whole check. A null withdraws the audit before."""

    KEY = ("session_id", "procedure_id")
    passed: bool | None

"""What a made-up workspace is built from."""

from dataclasses import dataclass
from typing import Any, NamedTuple

Record = dict[str, Any]


class Finding(NamedTuple):
    status: str
    failure_mode: str
    reason: str
    quote: str


class Rule(NamedTuple):
    rule_id: str
    kind: str
    text: str
    rate: float
    """How often it fails or, for a warning sign, is present."""
    findings: tuple[Finding, ...]
    pattern: str | None = None
    theme: str | None = None
    required: bool = False
    idle: float = 0
    """How often a step does not apply."""
    since: int = 1
    until: int | None = None
    previous: str | None = None
    regression: tuple[int, float] | None = None
    """The release that breaks the rule, and its rate there."""


class Procedure(NamedTuple):
    procedure_id: str
    name: str
    weight: float
    rules: tuple[Rule, ...]

    def rules_in(self, release: int) -> list[Rule]:
        return [rule for rule in self.rules if rule.since <= release <= (rule.until or release)]


@dataclass(frozen=True)
class Shape:
    procedures: list[Procedure]
    agents: dict[str, float]
    """Each agent's share of the traffic. The first one runs the A/B test."""
    verdicts: list[Record]
    has_eval_suite: bool = False
    prompt_variants: int = 1
    """How many hashes each system prompt has."""
    shuffled_rules: bool = False
    """Whether each check runs its own subset of the rules, in its own order."""

"""The two made-up workspaces, and what they are built from."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NamedTuple

Record = dict[str, Any]

REGRESSED_RULE = "confirm-amount"
FAILING_STATUS = {"step": "skipped", "never": "violated", "warning": "unheeded"}
_WIDE_RULES_AND_RATES = {"step": (14, 0.03), "never": (3, 0.005), "warning": (3, 0.06)}
_WIDE_ACCEPTED = ("step-1", "warning-1")


class Rule(NamedTuple):
    rule_id: str
    kind: str
    text: str
    rate: float
    """How often it fails or, for a warning sign, is present."""
    findings: Sequence[tuple[str, ...]]
    """Each is a status, a failure mode, a reason and a quote."""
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


def _rule(rule_id: str, written: Record) -> Rule:
    fields = dict(written)
    kind = next(kind for kind in FAILING_STATUS if kind in fields)
    text = fields.pop(kind)
    findings = [(FAILING_STATUS[kind], *finding) for finding in fields.pop("findings")]
    findings += [("out_of_order", *finding) for finding in fields.pop("late", [])]
    return Rule(rule_id, kind, text, findings=findings, **fields)


def _story() -> Shape:
    """A support team: one release breaks a refund rule, and the next rewords and mends it."""
    written = tomllib.loads(files("tallymark.sources.demo").joinpath("procedures.toml").read_text(encoding="utf-8"))
    procedures = []
    for procedure_id, fields in written["procedures"].items():
        rules = tuple(_rule(*rule) for rule in (fields["rules"] | written["common"]).items())
        procedures.append(Procedure(procedure_id, fields["name"], fields["weight"], rules))
    no_need = "There is no need to ask what the customer has already said."
    verdicts = [
        _verdict("order-status", "greet-by-name", "acceptable", note="Guests have not given a name yet."),
        _verdict("refund", REGRESSED_RULE, "real", note="Customers are writing back about the amounts."),
        _verdict("cancel-subscription", "offer-pause", "sop_wrong", note="Annual plans cannot be paused."),
        _verdict("return", "ask-condition", "checker_wrong", note=no_need, failure_mode="Already volunteered"),
    ]
    agents = {"storefront": 0.5, "mobile-app": 0.22, "marketplace": 0.16, "after-hours": 0.12}
    return Shape(procedures, agents, verdicts, has_eval_suite=True)


def _wide() -> Shape:
    """Many of everything, where few checks or prompts are alike."""
    procedures = [
        Procedure(f"procedure-{n:02}", f"Procedure {n}", 1 / (n + 10), tuple(_wide_rules(n))) for n in range(1, 51)
    ]
    agents = {f"agent-{n:03}": 1 / (n + 10) for n in range(1, 201)}
    verdicts = [_verdict(each.procedure_id, rule, "acceptable") for each in procedures for rule in _WIDE_ACCEPTED]
    return Shape(procedures, agents, verdicts, prompt_variants=25, shuffled_rules=True)


def _wide_rules(procedure: int) -> Iterator[Rule]:
    for kind, (count, rate) in _WIDE_RULES_AND_RATES.items():
        findings = [(FAILING_STATUS[kind], f"Mode {n}", f"Made-up reason {n}", f"Made-up quote {n}") for n in "123"]
        for n in range(1, count + 1):
            text, is_required = f"Made-up {kind} rule {n} of procedure {procedure}", kind == "step" and n % 2 == 1
            pattern, theme = f"Pattern of {kind} {n}", f"Theme {n % 5 + 1}"
            yield Rule(f"{kind}-{n}", kind, text, rate, findings, pattern, theme, is_required)


def _verdict(procedure_id: str, rule_id: str, verdict: str, **fields: str) -> Record:
    return {"procedure_id": procedure_id, "rule_id": rule_id, "verdict": verdict, **fields}


STORY, WIDE = _story(), _wide()

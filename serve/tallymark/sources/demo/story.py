"""A made-up support team: one release breaks a refund rule, and the next rewords and mends it."""

import tomllib
from importlib.resources import files

from tallymark.sources.demo.shape import Finding, Procedure, Record, Rule, Shape

REGRESSED_PROCEDURE = "refund"
REGRESSED_RULE = "confirm-amount"
MENDED_RULE = "state-amount"
SUPPRESSED_PROCEDURE = "order-status"
SUPPRESSED_RULE = "greet-by-name"
TEST_PROCEDURE = "order-status"
TEST_AGENT = "storefront"

FAILING_STATUS = {"step": "skipped", "never": "violated", "warning": "unheeded"}


def _rule(rule_id: str, written: Record) -> Rule:
    fields = dict(written)
    kind = next(kind for kind in FAILING_STATUS if kind in fields)
    text = fields.pop(kind)
    findings = [Finding(FAILING_STATUS[kind], *finding) for finding in fields.pop("findings")]
    findings += [Finding("out_of_order", *finding) for finding in fields.pop("late", [])]
    return Rule(rule_id, kind, text, findings=tuple(findings), **fields)


def _procedures() -> tuple[Procedure, ...]:
    written = tomllib.loads(files("tallymark.sources.demo").joinpath("procedures.toml").read_text(encoding="utf-8"))
    return tuple(
        Procedure(
            procedure_id,
            fields["name"],
            fields["weight"],
            tuple(_rule(*rule) for rule in (fields["rules"] | written["common"]).items()),
        )
        for procedure_id, fields in written["procedures"].items()
    )


def _verdict(procedure_id: str, rule_id: str, verdict: str, note: str, **fields: str) -> Record:
    return {"procedure_id": procedure_id, "rule_id": rule_id, "verdict": verdict, "note": note, **fields}


STORY = Shape(
    procedures=_procedures(),
    agents={TEST_AGENT: 0.5, "mobile-app": 0.22, "marketplace": 0.16, "after-hours": 0.12},
    has_eval_suite=True,
    verdicts=(
        _verdict(SUPPRESSED_PROCEDURE, SUPPRESSED_RULE, "acceptable", "Guests have not given a name yet."),
        _verdict(REGRESSED_PROCEDURE, REGRESSED_RULE, "real", "Customers are writing back about the amounts."),
        _verdict("cancel-subscription", "offer-pause", "sop_wrong", "Annual plans cannot be paused."),
        _verdict(
            "return",
            "ask-condition",
            "checker_wrong",
            "There is no need to ask what the customer has already said.",
            failure_mode="Already volunteered",
        ),
    ),
)

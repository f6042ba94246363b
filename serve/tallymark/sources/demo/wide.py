"""A made-up workspace with many of everything, where few checks or prompts are alike."""

from tallymark.sources.demo.shape import Finding, Procedure, Rule, Shape
from tallymark.sources.demo.story import FAILING_STATUS

RULES_AND_RATES = {"step": (14, 0.03), "never": (3, 0.005), "warning": (3, 0.06)}


def _procedure(number: int) -> Procedure:
    rules = tuple(
        Rule(
            f"{kind}-{index}",
            kind,
            f"Made-up {kind} rule {index} of procedure {number}",
            rate,
            findings=tuple(
                Finding(FAILING_STATUS[kind], f"Mode {mode}", f"Made-up reason {mode}", f"Made-up quote {mode}")
                for mode in range(1, 4)
            ),
            pattern=f"Pattern of {kind} {index}",
            theme=f"Theme {index % 5 + 1}",
            required=kind == "step" and index % 2 == 1,
        )
        for kind, (count, rate) in RULES_AND_RATES.items()
        for index in range(1, count + 1)
    )
    return Procedure(f"procedure-{number:02}", f"Procedure {number}", 1 / (number + 10), rules)


_PROCEDURES = tuple(_procedure(number) for number in range(1, 51))

WIDE = Shape(
    procedures=_PROCEDURES,
    agents={f"agent-{number:03}": 1 / (number + 10) for number in range(1, 201)},
    verdicts=tuple(
        {"procedure_id": procedure.procedure_id, "rule_id": rule_id, "verdict": "acceptable"}
        for procedure in _PROCEDURES
        for rule_id in ("step-1", "warning-1")
    ),
    prompt_variants=25,
    shuffled_rules=True,
)

"""Made-up audits, which show that the checker of one procedure misses what people see."""

from random import Random
from typing import NamedTuple

from tallymark.sources.demo.shape import Record

MISJUDGED_PROCEDURE = "billing-dispute"
_FAILING = {"skipped", "out_of_order", "not_reached", "violated"}
_MISSED = "The agent named the wrong charge, which no rule asks about."
_FALSE_ALARM = "The agent did this, in other words."


class _Pile(NamedTuple):
    """The checker's passes, or its fails: the share that is audited, and the share that it has wrong."""

    audited: float
    wrong: float


# By procedure and whether the checker passed the check. The last has too few audits for a rate.
_PILES = {
    (MISJUDGED_PROCEDURE, True): _Pile(0.15, 0.27),
    (MISJUDGED_PROCEDURE, False): _Pile(0.4, 0.04),
    ("refund", True): _Pile(0.04, 0.03),
    ("refund", False): _Pile(0.08, 0.05),
    ("damaged-item", True): _Pile(0.008, 0),
    ("damaged-item", False): _Pile(0.02, 0),
}


def audits_of(sessions: list[Record], rng: Random) -> list[Record]:
    audits = []
    for session in sessions:
        for check in filter(lambda check: "rules" in check, session["checks"]):
            is_pass = not any(rule["status"] in _FAILING for rule in check["rules"])
            pile = _PILES.get((check["procedure_id"], is_pass))
            if pile and rng.random() < pile.audited:
                is_wrong = rng.random() < pile.wrong
                note = (_MISSED if is_pass else _FALSE_ALARM) if is_wrong else None
                about = {"session_id": session["session_id"], "procedure_id": check["procedure_id"]}
                audits.append(about | {"passed": is_pass != is_wrong, "note": note, "reviewer": "quality-team"})
    return audits

"""Loading the made-up workspace, with audits which show that the checker of one procedure misses what people see."""

from datetime import UTC, datetime
from random import Random

import msgspec

from tallymark.sources.demo import STORY, generate
from tallymark.sources.demo.shape import Record
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.writer import writing

_FAILING = {"skipped", "out_of_order", "not_reached", "violated"}
_MISSED = "The agent named the wrong charge, which no rule asks about."
_FALSE_ALARM = "The agent did this, in other words."
# By procedure and whether the checker passed the check: the share that is audited, and the share that it has wrong.
# The last has too few audits for a rate.
_SHARES: dict[str, dict[bool, tuple[float, float]]] = {
    "billing-dispute": {True: (0.15, 0.27), False: (0.4, 0.04)},
    "refund": {True: (0.04, 0.03), False: (0.08, 0.05)},
    "damaged-item": {True: (0.008, 0), False: (0.02, 0)},
}


def load_story(connection: Connection, workspace: str, *, sessions: int, days: int) -> None:
    """All or nothing, through the same validation as any other records."""

    def store(kind: str, records: list[Record]) -> None:
        store_batch(connection, workspace, kind, parse_batch(kind, msgspec.json.encode(records)).records)

    rng = Random(1)
    with writing(connection, workspace):
        for kind, records in generate(STORY, sessions=sessions, days=days, end=datetime.now(UTC)):
            store(kind, records)
            if kind == "sessions":
                store("audits", audits_of(records, rng))


def audits_of(sessions: list[Record], rng: Random) -> list[Record]:
    audits = []
    for session in sessions:
        for check in (each for each in session["checks"] if "rules" in each and each["procedure_id"] in _SHARES):
            is_pass = not any(rule["status"] in _FAILING for rule in check["rules"])
            audited, wrong = _SHARES[check["procedure_id"]][is_pass]
            if rng.random() < audited:
                is_wrong = rng.random() < wrong
                note = (_MISSED if is_pass else _FALSE_ALARM) if is_wrong else None
                about = {"session_id": session["session_id"], "procedure_id": check["procedure_id"]}
                audits.append(about | {"passed": is_pass != is_wrong, "note": note, "reviewer": "quality-team"})
    return audits

"""Streams a made-up workspace as batches of records."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from operator import itemgetter
from random import Random

from tallymark.demo import calls, timeline
from tallymark.demo.sessions import SessionMaker
from tallymark.demo.shape import Procedure, Record, Shape
from tallymark.errors import TallymarkError

BATCH_SIZE = 2000
DAY = 86_400
OVERRIDES = 24

Batch = tuple[str, list[Record]]


def generate(shape: Shape, *, sessions: int, days: int, end: datetime, seed: int = 1) -> Iterator[Batch]:
    """Yield (record kind, batch) for `sessions` sessions spread over the `days` before `end`.

    Sessions come in time order, and so do calls. Records share their nested parts: copy one before changing it.
    """
    if sessions < 1 or days < 1:
        raise TallymarkError(f"Made-up data needs at least one session and one day, not {sessions} and {days}.")
    yield from _batches("releases", [_release(shape, release) for release in timeline.RELEASES])
    yield from _batches("patterns", _patterns(shape))
    yield from _batches("verdicts", [{**verdict, "reviewer": "quality-team"} for verdict in shape.verdicts])
    yield from _batches("prices", [calls.GATEWAY_PRICE])
    yield from _batches("model-roles", calls.ROLES)
    yield from _traffic(shape, sessions, days * DAY, int(end.timestamp()), Random(seed))


def _batches(kind: str, records: list[Record]) -> Iterator[Batch]:
    for first in range(0, len(records), BATCH_SIZE):
        yield kind, records[first : first + BATCH_SIZE]


def _release(shape: Shape, release: int) -> Record:
    return {"release": release, "procedures": [_published(procedure, release) for procedure in shape.procedures]}


def _published(procedure: Procedure, release: int) -> Record:
    rules = [
        {"rule_id": rule.rule_id, "kind": rule.kind, "text": rule.text}
        | ({"required": True} if rule.required else {})
        | ({"previous_rule_id": rule.previous} if rule.previous and rule.since == release else {})
        for rule in procedure.rules_in(release)
    ]
    return {"procedure_id": procedure.procedure_id, "procedure_name": procedure.name, "rules": rules}


def _patterns(shape: Shape) -> list[Record]:
    return [
        {"procedure_id": procedure.procedure_id, "rule_id": rule.rule_id, "name": rule.pattern, "theme": rule.theme}
        for procedure in shape.procedures
        for rule in procedure.rules
        if rule.pattern
    ]


def _traffic(shape: Shape, sessions: int, span: int, end: int, rng: Random) -> Iterator[Batch]:
    caller = calls.Caller(shape.prompt_variants, rng)
    maker = SessionMaker(shape, end, caller, rng)
    waiting = caller.mishaps(end - min(2 * DAY, span // 2))
    called_at = itemgetter("called_at")
    review_every = max(1, sessions // OVERRIDES)
    reviews = 0
    for first in range(0, sessions, BATCH_SIZE):
        batch, overrides = [], []
        for number in range(first, min(first + BATCH_SIZE, sessions)):
            progress = (number + rng.random()) / sessions
            session, made = maker.make(number + 1, progress, end - span + int(progress * span))
            batch.append(session)
            waiting += made
            if number >= reviews * review_every and (override := _override(session, correct=reviews % 3 == 2)):
                overrides.append(override)
                reviews += 1
        yield "sessions", batch
        yield from _batches("overrides", overrides)
        # Calls made after the last session began wait for the next batch, whose own calls may come first.
        waiting.sort(key=called_at)
        due = bisect_right(waiting, batch[-1]["started_at"], key=called_at)
        yield from _batches("model-calls", waiting[:due])
        del waiting[:due]
    yield from _batches("model-calls", waiting)


def _override(session: Record, *, correct: bool) -> Record | None:
    """A second opinion on the session's first skipped step, if it has one."""
    for check in session["checks"]:
        for rule in check.get("rules", ()):
            if rule["status"] == "skipped":
                return {
                    "session_id": session["session_id"],
                    "procedure_id": check["procedure_id"],
                    "rule_id": rule["rule_id"],
                    "correct": correct,
                    "note": "The transcript bears this out." if correct else "The agent did this, in other words.",
                    "reviewer": "quality-team",
                }
    return None

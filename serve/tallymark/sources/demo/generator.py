"""Streams a made-up workspace as batches of records."""

from bisect import bisect_right
from collections.abc import Iterator
from datetime import datetime
from math import ceil
from operator import itemgetter
from random import Random

from tallymark.errors import TallymarkError
from tallymark.sources.demo import calls, evals, timeline
from tallymark.sources.demo.sessions import SessionMaker
from tallymark.sources.demo.shape import Procedure, Record, Shape

BATCH_SIZE = 2000
DAY = 86_400
OVERRIDES = 240
# A little over what the last weeks cost, so that a month ends near its budget.
BUDGET_USD_A_SESSION = 0.05

Batch = tuple[str, list[Record]]


def generate(
    shape: Shape, *, sessions: int, days: int, end: datetime, seed: int = 1, customers: int = 400
) -> Iterator[Batch]:
    """Yield (record kind, batch) for `sessions` sessions spread over the `days` before `end`.

    Sessions have five attributes, of which `customer` has up to `customers` values. The eval suite is of one size,
    and is left out where it would be over half of the sessions.

    Sessions come in time order, and so do calls. Records share their nested parts: copy one before changing it.
    """
    if sessions < 1 or days < 1:
        raise TallymarkError(f"Made-up data needs at least one session and one day, not {sessions} and {days}.")
    published = {release: [_published(each, release) for each in shape.procedures] for release in timeline.RELEASES}
    patterns = [
        {"procedure_id": procedure.procedure_id, "rule_id": rule.rule_id, "name": rule.pattern, "theme": rule.theme}
        for procedure in shape.procedures
        for rule in procedure.rules
        if rule.pattern
    ]
    yield "releases", [{"release": release, "procedures": procedures} for release, procedures in published.items()]
    yield "patterns", patterns
    yield "verdicts", [{**verdict, "reviewer": "quality-team"} for verdict in shape.verdicts]
    yield "prices", [calls.GATEWAY_PRICE]
    yield "model-roles", calls.ROLES
    yield "settings", [{"monthly_budget_usd": ceil(BUDGET_USD_A_SESSION * sessions * 30 / days)}]
    yield from _traffic(shape, sessions, customers, days * DAY, int(end.timestamp()), Random(seed))


def _batches(kind: str, records: list[Record]) -> Iterator[Batch]:
    for first in range(0, len(records), BATCH_SIZE):
        yield kind, records[first : first + BATCH_SIZE]


def _published(procedure: Procedure, release: int) -> Record:
    rules = [
        {"rule_id": rule.rule_id, "kind": rule.kind, "text": rule.text}
        | ({"required": True} if rule.required else {})
        | ({"previous_rule_id": rule.previous} if rule.previous and rule.since == release else {})
        for rule in procedure.rules_in(release)
    ]
    return {"procedure_id": procedure.procedure_id, "procedure_name": procedure.name, "rules": rules}


def _traffic(shape: Shape, sessions: int, customers: int, span: int, end: int, rng: Random) -> Iterator[Batch]:
    incident = end - min(timeline.INCIDENT_DAYS * DAY, span // 2)
    caller = calls.Caller(shape.prompt_variants, incident, rng)
    maker = SessionMaker(shape, customers, incident, end, caller, rng)
    waiting_calls = caller.mishaps(end - min(2 * DAY, span // 2))
    waiting_evals: list[Record] = []
    if shape.has_eval_suite and sessions >= 2 * len(evals.RUNS):
        waiting_evals, eval_calls = evals.run_suite(end - min(3 * DAY, span // 20), caller, rng)
        waiting_calls += eval_calls
        sessions -= len(waiting_evals)
    review_every = max(10, sessions // OVERRIDES)
    reviews = 0
    for first in range(0, sessions, BATCH_SIZE):
        batch, overrides = [], []
        for number in range(first, min(first + BATCH_SIZE, sessions)):
            progress = (number + rng.random()) / sessions
            session, made = maker.make(number + 1, progress, end - span + int(progress * span))
            batch.append(session)
            waiting_calls += made
            if number >= reviews * review_every and (opinions := _overrides(session, reviews)):
                overrides += opinions
                reviews += 1
        # What comes after the last session's start waits for the next batch, whose own records may come first.
        until = batch[-1]["started_at"]
        batch += _take_due(waiting_evals, "started_at", until)
        yield from _batches("sessions", sorted(batch, key=itemgetter("started_at")))
        yield from _batches("overrides", overrides)
        yield from _batches("model-calls", _take_due(waiting_calls, "called_at", until))
    yield from _batches("sessions", waiting_evals)
    yield from _batches("model-calls", waiting_calls)


def _take_due(waiting: list[Record], time_field: str, until: str) -> list[Record]:
    waiting.sort(key=itemgetter(time_field))
    due = waiting[: bisect_right(waiting, until, key=itemgetter(time_field))]
    del waiting[: len(due)]
    return due


def _overrides(session: Record, number: int) -> list[Record]:
    """Opinions on the session's first skipped step, if it has one. Most agree with the checker, and a few differ."""
    agrees = {"correct": True, "note": "The transcript bears this out.", "reviewer": "quality-team"}
    objects = {"correct": False, "note": "The agent did this, in other words.", "reviewer": "support-leads"}
    opinions = {0: [objects], 6: [agrees, objects]}.get(number % 12, [agrees])
    for check in session["checks"]:
        for rule in check.get("rules", ()):
            if rule["status"] == "skipped":
                finding = {"procedure_id": check["procedure_id"], "rule_id": rule["rule_id"]}
                return [{"session_id": session["session_id"], **finding, **opinion} for opinion in opinions]
    return []

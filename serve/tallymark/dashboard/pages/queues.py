"""The queues of findings to review and of checks to audit."""

import random
import zlib
from dataclasses import replace

from pydantic import TypeAdapter

from tallymark.dashboard.address import Row
from tallymark.dashboard.searches import subject
from tallymark.dashboard.visit import Page, Visit

_JUMP = (20, 60)
_MOST_SKIPPED = 400


async def review(visit: Visit) -> Page:
    answer, place = await _next_in_queue(visit, "review_queue", "rule")
    table = visit.table("patterns", "Patterns to review", answer["patterns"])
    table.if_empty, table.usual_order = "None here.", "Largest first."
    table.add("Pattern", "name", "name lineage_id", visit.here.rule)
    table.add("Procedure", "text", "procedure_name")
    table.add("Verdict", "badge", "verdict")
    table.add("Findings", "count", "findings")
    table.add("To review", "count", "unreviewed", lambda row: visit.here.listed("/review", **subject(row)))
    titles = {"rule": place["item"]["name"]} if place["item"] else {}
    return Page("review", "Review", answer, search=("rule",), titles=titles, **place)


async def audit(visit: Visit) -> Page:
    """Nothing on the page depends on what the checker made of the check."""
    answer, place = await _next_in_queue(visit, "audit_queue")
    rules = []
    if check := place["item"]:
        # Those of its procedure and release. The check's own list could hold only what failed.
        query = visit.here.scope | {"release": check["release"]}
        rules = (await visit.get("procedure", query, procedure_id=check["procedure_id"]))["rules"]
    return Page("audit", "Audit", answer, rules=rules, answered=await _just_audited(visit), **place)


async def _just_audited(visit: Visit) -> Row | None:
    saved = visit.desk and visit.desk.saved
    if not (saved and saved.restores) or saved.kind != "audits" or saved.was["passed"] is None:
        return None
    session = await visit.find("get_session", session_id=str(saved.about["session_id"])) or {"checks": []}
    checks = (check for check in session["checks"] if check["procedure_id"] == saved.about["procedure_id"])
    return next((check | saved.about | saved.was for check in checks), None)


async def _next_in_queue(visit: Visit, model: str, *choices: str) -> tuple[Row, Row]:
    """One item at a time. Once answered it leaves the queue, so the same address then shows the next.

    Answers and new records reorder a queue, so the address names what was skipped, and does not just count it.
    """
    here = visit.here
    skipped = [mark for mark in (here.one("skipped") or "").split(".")[-_MOST_SKIPPED:] if mark]
    # After a clash, a colleague is at this place in the queue, and would be given the same item every time.
    jump = random.randint(*_JUMP) if visit.desk and visit.desk.refusal and visit.desk.refusal.standing else 0
    answer = await visit.get(model, here.scope | here.pick("offset", *choices) | {"limit": len(skipped) + 1 + jump})
    offset, items = TypeAdapter(int).validate_python(here.one("offset") or 0), answer["items"]
    if (jump := min(jump, len(items) - 1)) > 0:
        offset, items = offset + jump, items[jump:]
        here = replace(here, query=here.query | {"offset": (str(offset),)})
    number, item = next(((n, each) for n, each in enumerate(items, 1) if _mark(each) not in skipped), (0, None))

    def skipping(marks: list[str]) -> str:
        return here.but(offset=offset or None, skipped=".".join(marks) or None)

    return answer, {
        "item": item,
        "place": offset + number,
        "in_queue": here,
        "previous": skipping(skipped[:-1]) if skipped else here.but(offset=offset - 1 or None) if offset else None,
        "following": item and skipping([*skipped, _mark(item)]),
    }


def _mark(item: Row) -> str:
    return f"{zlib.crc32(repr((item['session_id'], item['procedure_id'], item.get('rule_id'))).encode()):x}"

import random
import zlib
from dataclasses import replace

from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.shared import at_finding, of_rule
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit

_FURTHEST_JUMP = 60
_MOST_SKIPPED = 400


async def queue(visit: Visit) -> Page:
    here = visit.here
    answer, place = await next_in_queue(visit, "review-queue")
    columns = [
        Column("Pattern", "name", "name lineage_id", lambda row: here.rule(row["procedure_id"], row["rule_id"])),
        Column("Procedure", "text", "procedure_name"),
        Column("Verdict", "badge", "verdict"),
        Column("Findings", "count", "findings"),
        Column("To review", "count", "unreviewed", lambda row: here.listed("/review", **of_rule(row))),
    ]
    table = Table(
        "patterns",
        "Patterns to review",
        answer["patterns"],
        columns,
        if_empty="None here.",
        usual_order="Largest first.",
    )
    finding = place["item"]
    extra = {
        "search": ("rule",),
        "titles": {"rule": finding["name"]} if finding else {},
        "its_session": finding and at_finding(place["in_queue"], finding["session_id"], finding),
    }
    return Page("review", "Review", answer, [table], extra=extra | place)


async def next_in_queue(visit: Visit, queue: str) -> tuple[Row, Row]:
    """One item at a time. Once answered it leaves the queue, so the same address then shows the next.

    Answers and new records reorder a queue, so the address names what was skipped, and does not just count it.
    """
    here = visit.here
    skipped = (here.one("skipped") or "").split(".")[-_MOST_SKIPPED:] if here.one("skipped") else []
    # After a clash, a colleague is at this place in the queue, and would be given the same item every time.
    has_clashed = bool(visit.desk and visit.desk.refusal and visit.desk.refusal.standing)
    jump = random.randint(20, _FURTHEST_JUMP) if has_clashed else 0
    query = here.scope | here.pick("offset", *(["rule"] if queue == "review-queue" else []))
    answer = await visit.get("insights", queue, query=query | {"limit": len(skipped) + 1 + jump})
    offset, items = int(here.one("offset") or 0), answer["items"]
    if has_clashed and (jump := min(jump, len(items) - 1)) > 0:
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

import random
from dataclasses import replace

from tallymark.dashboard.address import Address
from tallymark.dashboard.pages.shared import of_rule
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit

FURTHEST_JUMP = 60


async def queue(visit: Visit) -> Page:
    """One finding at a time. Once marked it leaves the queue, so the same address then shows the next."""
    here = visit.here
    query = here.scope | here.pick("rule") | {"limit": 1}
    answer = await visit.get("insights", "review-queue", query=query | here.pick("offset"))
    if visit.desk and visit.desk.refusal and visit.desk.refusal.standing:
        here = out_of_the_way(here, answer["total"])
        answer = await visit.get("insights", "review-queue", query=query | here.pick("offset"))
    columns = [
        Column("Pattern", "name", "name lineage_id", lambda row: here.rule(row["procedure_id"], row["rule_id"])),
        Column("Procedure", "text", "procedure_name"),
        Column("Verdict", "badge", "verdict"),
        Column("Findings", "count", "findings"),
        Column("To review", "count", "unreviewed", lambda row: here.listed("/review", **of_rule(row))),
    ]
    table = Table("patterns", "Patterns to review", answer["patterns"], columns, "Largest first.", "None here.")
    skipped = int(here.one("offset") or 0)
    extra = {
        "search": ("rule",),
        "titles": {"rule": answer["items"][0]["name"]} if answer["items"] else {},
        "place": skipped + 1,
        "in_queue": here,
        "previous": here.but(offset=skipped - 1 or None) if skipped else None,
    }
    return Page("review", "Review", answer, [table], extra=extra)


def out_of_the_way(here: Address, total: int) -> Address:
    """A colleague is at this place in the queue, and would be given the same item every time."""
    offset = int(here.one("offset") or 0)
    further = min(offset + random.randint(20, FURTHEST_JUMP), total - 1)
    return replace(here, query=here.query | {"offset": (str(further if further > offset else 0),)})

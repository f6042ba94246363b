import asyncio

from tallymark.dashboard.pages.overview import has_no_sessions, scoreboard
from tallymark.dashboard.pages.shared import pattern_table
from tallymark.dashboard.visit import Page, Visit


async def report(visit: Visit) -> Page:
    here = visit.here
    answer, overview = await asyncio.gather(
        visit.get("insights", "report", query=here.scope), visit.get("insights", "overview", query=here.scope)
    )
    sections = [
        pattern_table(
            here, f"patterns-{each['procedure_id']}", each["procedure_name"], each["themes"], with_quotes=True
        )
        for each in answer["procedures"]
    ]
    tables = [scoreboard(here, overview), *sections]
    extra = {"tiles": overview["tiles"], "sections": sections}
    return Page("report", "Report", answer, tables, has_no_sessions(answer["headline"]), extra=extra)

import asyncio
from itertools import accumulate

from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.overview import has_no_sessions, scoreboard
from tallymark.dashboard.pages.shared import pattern_table
from tallymark.dashboard.visit import Page, Visit

# Some eight printed pages. Past this, the patterns are those of the worst procedures, unless it is asked for `whole`.
MOST_ROWS = 90


async def report(visit: Visit) -> Page:
    here = visit.here
    answer, overview = await asyncio.gather(
        visit.get("insights", "report", query=here.scope), visit.get("insights", "overview", query=here.scope)
    )
    themes = {each["procedure_id"]: each["themes"] for each in answer["procedures"]}
    every = [row for row in overview["scoreboard"] if row["procedure_id"] in themes]
    sections = [
        pattern_table(
            here,
            f"patterns-{row['procedure_id']}",
            row["procedure_name"],
            themes[row["procedure_id"]],
            with_quotes=True,
        )
        for row in every
    ]
    shown = len(every if here.one("whole") else _first_few(every, themes))
    tables = [scoreboard(here, overview | {"scoreboard": every}), *sections]
    extra = {"tiles": overview["tiles"], "sections": sections[:shown]}
    return Page("report", "Report", answer, tables, has_no_sessions(answer["headline"]), extra)


def _first_few(procedures: list[Row], themes: dict[str, list[Row]]) -> list[Row]:
    rows = accumulate(1 + sum(len(theme["patterns"]) for theme in themes[each["procedure_id"]]) for each in procedures)
    return [each for each, so_far in zip(procedures, rows, strict=True) if so_far <= MOST_ROWS] or procedures[:1]

from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.shared import listing
from tallymark.dashboard.searches import MEASURABLE
from tallymark.dashboard.tables import Column
from tallymark.dashboard.visit import Page, Visit


async def cases(visit: Visit) -> Page:
    here = visit.here

    def trials(row: Row) -> str:
        return here.sessions(case_id=row["case_id"], outcome=MEASURABLE)

    columns = [
        Column("Case", "code", "case_id", lambda row: here.sessions(case_id=row["case_id"])),
        Column("Standing", "badge", "standing"),
        Column("Pass rate", "rate", "pass_rate trials", trials, min_n=1),
        Column("Followed", "count", "followed", lambda row: here.sessions(case_id=row["case_id"], outcome="followed")),
        Column("Followed, by release", "case_history", "releases", trials),
    ]
    answer, table = await listing(visit, ("insights", "cases"), here.scope | here.pick("standing"), "case", columns)
    table.note = "A flaky case has mixed results within one release."
    table.usual_order = "The lowest pass rate comes first."
    table.if_empty = "No case has this standing."
    return Page("cases", "Cases", answer, [table])

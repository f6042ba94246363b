from tallymark.dashboard.address import local_page
from tallymark.dashboard.pages.shared import listing
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


async def alerts(visit: Visit) -> Page:
    columns = [
        Column("What happened", "sentence", "text", lambda row: local_page(row["link"], "")),
        Column("Alert", "words", "alert"),
        Column("Raised", "instant", "raised_at"),
        Column("Delivery", "badge", "delivery"),
        Column("Cause", "prose", "failure"),
    ]
    answer, table = await listing(visit, ("alerts",), {}, "alert", columns)
    table.if_empty = "No alert has been raised."
    return Page("alerts", "Alerts", answer, [table], has_filters=False)


async def workspace(visit: Visit) -> Page:
    answer = await visit.get()
    columns = [
        Column("Input", "code", "input"),
        Column("Kind", "text", "kind"),
        Column("Rows", "count", "rows"),
        Column("Kept without a row", "count", "kept"),
        Column("Refused", "count", "refused"),
        Column("Last read", "instant", "last_read_at"),
        Column("Last read whole", "instant", "last_fully_read_at"),
    ]
    note = "Selects over the team's own tables, which the service keeps this workspace in step with."
    table = Table("inputs", "Inputs", answer["inputs"], columns, note, "No input feeds this workspace.")
    return Page("workspace", visit.workspace, answer, [table], has_filters=False)

from tallymark.dashboard.address import Address
from tallymark.dashboard.pages.shared import listing
from tallymark.dashboard.tables import Column
from tallymark.dashboard.visit import Page, Visit

SEARCH = ("purpose", "model", "input_hash", "session_id")


def call_column(here: Address, field: str = "call_id", title: str = "Call") -> Column:
    return Column(title, "code", field, lambda row: here.to("/call", id=row[field]))


def call_columns(here: Address) -> list[Column]:
    return [
        call_column(here),
        Column("Called (UTC)", "instant", "called_at"),
        Column("Purpose", "text", "purpose"),
        Column("Model", "text", "model"),
        Column("Tokens in", "count", "input_tokens"),
        Column("Tokens out", "count", "output_tokens"),
        Column("Cost", "usd", "cost_usd"),
    ]


async def calls(visit: Visit) -> Page:
    here = visit.here
    answer, table = await listing(
        visit, "model-calls", here.span | here.pick(*SEARCH), "Newest first", call_columns(here)
    )
    extra = {"search": SEARCH, "outcomes": ()}
    return Page("list", "Model calls", answer, [table], not answer["items"], "call", (), extra)


async def call(visit: Visit) -> Page:
    answer = await visit.get("model-calls", visit.required("id"))
    return Page("call", answer["call_id"], answer, [], about="call")

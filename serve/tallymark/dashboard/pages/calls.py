from tallymark.dashboard.address import Address
from tallymark.dashboard.pages.shared import listing
from tallymark.dashboard.tables import Column
from tallymark.dashboard.visit import Page, Visit

SEARCH = ("input_hash", "session_id", "is_shadow", "unpriced", "partly_priced", "scored", "suspect", "failed")


def call_column(here: Address, field: str = "call_id", title: str = "Call") -> Column:
    return Column(title, "code", field, lambda row: here.call(row[field]))


def brief_call_columns(here: Address) -> list[Column]:
    return [
        call_column(here),
        Column("Called", "instant", "called_at"),
        Column("Purpose", "text", "purpose"),
        Column("Model", "text", "model"),
        Column("Tokens in", "count", "input_tokens"),
        Column("Tokens out", "count", "output_tokens"),
        Column("Cost", "cost", "cost_usd input_tokens output_tokens"),
    ]


def call_columns(here: Address) -> list[Column]:
    return [
        *brief_call_columns(here),
        Column("Cache reads", "count", "cache_read_tokens"),
        Column("Cache writes", "count", "cache_write_tokens"),
        Column("Latency", "metric", "latency_ms", name="latency_ms"),
        Column("Notes", "call_notes", "error partly_priced is_shadow requests"),
    ]


async def calls(visit: Visit) -> Page:
    here = visit.here
    query = here.scope | here.pick(*SEARCH)
    answer, table = await listing(visit, ("model-calls",), query, "call", call_columns(here))
    if any((call["requests"] or 1) > 1 for call in answer["items"]):
        table.note = "A row of a provider's export stands for many requests, and counts as that many calls elsewhere."
    if here.one("suspect"):
        table.columns.append(Column("By the price list", "usd", "table_cost_usd"))
    return Page("list", "Model calls", answer, [table], not answer["items"], {"search": SEARCH})


async def call(visit: Visit) -> Page:
    answer = await visit.get("model-calls", visit.required("id"))
    session = await visit.find("sessions", answer["session_id"]) if answer["session_id"] else None
    return Page("call", answer["call_id"], answer, [], extra={"has_session": bool(session)}, has_filters=False)

from dataclasses import replace

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.shared import listing
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit
from tallymark.service.api.parameters import CALL_ORDERS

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
    ]


def suspect_columns() -> list[Column]:
    return [Column("As reported", "usd", "cost_usd"), Column("By the price list", "usd", "table_cost_usd")]


def call_columns(here: Address) -> list[Column]:
    return [
        *brief_call_columns(here),
        Column("Cost", "call_cost", "cost_usd partly_priced input_tokens output_tokens"),
        Column("Cache reads", "count", "cache_read_tokens"),
        Column("Cache writes", "count", "cache_write_tokens"),
        Column("Latency", "metric", "latency_ms", name="latency_ms"),
        Column("Notes", "call_notes", "error partly_priced is_shadow requests"),
    ]


async def calls(visit: Visit) -> Page:
    here = visit.here
    query = here.scope | here.pick(*SEARCH)
    if (order := here.order("list")) and order.removeprefix("-") in CALL_ORDERS:
        query["order"] = order
    answer, table = await listing(visit, ("model-calls",), query, "call", call_columns(here), count="true")
    table.rest = table.rest and replace(table.rest, sorts=CALL_ORDERS)
    if any((call["requests"] or 1) > 1 for call in answer["items"]):
        table.note = "A row of a provider's export stands for many requests, and counts as that many calls elsewhere."
    if here.one("suspect"):
        table.columns += suspect_columns()
    return Page("list", "Model calls", answer, [table], not answer["items"], {"search": SEARCH})


async def call(visit: Visit) -> Page:
    answer = await visit.get("model-calls", visit.required("id"))
    session = await visit.find("sessions", answer["session_id"]) if answer["session_id"] else None
    extra = {"has_session": bool(session)}
    return Page("call", answer["call_id"], answer, [_sum(answer)], extra=extra, has_filters=False)


def _sum(call: Row) -> Table:
    columns = [
        Column("Usage", "words", "unit"),
        Column("Count", "number", "count"),
        Column("Rate", "price", "rate_usd"),
        Column("Per", "number", "per"),
        Column("Cost", "product", "cost_usd rate_usd"),
    ]
    note = "A count leaves out its parts that have a rate of their own."
    if call["reported_cost_usd"] is not None:
        note = f"The call reported its own cost, and that is the one that counts. {note}"
    return Table(
        "sum", "By the price list", call["cost_lines"], columns, note, call["price_note"] or "It used nothing."
    )

from tallymark.dashboard import formats
from tallymark.dashboard.address import ATTRIBUTE, CALL_FILTERS, SESSION_FILTERS
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.breakdowns import key_names, page_of, rows_behind, title_of
from tallymark.dashboard.tables import Column, Table, change_column, cost_column
from tallymark.dashboard.visit import Visit


async def movers_table(visit: Visit, answer: Row) -> Table:
    here = visit.here
    is_spend = here.about == "call"
    if is_spend:
        subject, change, metrics = "spend", "change_usd", ["calls", "tokens_per_call", "cache_hit_pct"]
        costs = cost_column("Cost", "cost_usd"), cost_column("Prior", "prior.cost_usd", "prior.")
        changes = [change_column(title_of(change), "prior."), *costs]
    else:
        subject, change, metrics = "quality", "contribution_points", ["pass_rate", "measurable_checks"]
        changes = [Column(title_of(change), "metric", change, name=change)]

    def explored(row: Row) -> str:
        order = "highest" if (row[change] or 0) > 0 else "lowest"
        breakdown = here.to("/explore", about="spend" if is_spend else None, by=row["by"], metric=change, order=order)
        return page_of(here, row["by"], row["value"]) or breakdown

    def listed(row: Row) -> str | None:
        return rows_behind(here, answer["filters"], {row["by"]: row["value"]}, "calls" if is_spend else "not_followed")

    columns = [
        Column("Where", "part", "by value name", explored),
        *changes,
        *(Column(title_of(name), "since", [name, f"prior.{name}"], name=name) for name in metrics),
        Column("", "way_on", [], listed, label="Its calls" if is_spend else "Its sessions not followed"),
    ]
    names = await key_names(visit, answer["filters"], [row["by"] for row in answer[subject]])
    rows = [row | {"name": names.get((row["by"], row["value"]), row["value"])} for row in answer[subject]]
    note = "The parts of the traffic that best explain the change from the prior window."
    if not (searched := answer[f"{subject}_searched"]):
        lacking = "a known cost" if is_spend else "a measurable check"
        return Table(
            "movers", "What moved", [], columns, note, f"Nothing was compared: that needs {lacking} in both windows."
        )
    attributes = [ATTRIBUTE + each["name"] for each in (await visit.get())["attributes"] if each["has_more"]]
    every = (*SESSION_FILTERS, "version", *(CALL_FILTERS if is_spend else ["procedure"]), *attributes)
    if missed := [formats.words(by) for by in every if by not in searched and by not in here.chosen]:
        note += f" Not searched: {', '.join(missed)}. Explore can sort those by their change."
    among = ", ".join(by.removeprefix(ATTRIBUTE) for by in searched)
    return Table(
        "movers",
        "What moved",
        rows,
        columns,
        note,
        f"No part stands out beyond chance, by {among}.",
        usual_order="The best comes first." if rows else "",
    )

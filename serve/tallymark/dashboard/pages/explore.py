"""Any metric by anything, and the parts of the traffic that explain a change."""

from tallymark.dashboard import formats
from tallymark.dashboard.address import ATTRIBUTE, CALL_FILTERS, SESSION_FILTERS, Query, Row
from tallymark.dashboard.pages import breakdowns
from tallymark.dashboard.searches import PERIODS
from tallymark.dashboard.visit import Page, Visit

_MOST_SERIES = 8
_SHARED = (*SESSION_FILTERS, "version")
_DIMENSIONS = {"session": (*_SHARED, "procedure"), "call": (*_SHARED, *CALL_FILTERS)}


async def explore(visit: Visit) -> Page:
    here = visit.here
    usual_by, usual = ("model", "cost_usd") if here.about == "call" else ("agent", "pass_rate")
    by = tuple(dict.fromkeys(here.query.get("by", (usual_by,))))
    first, sign = (here.one("metric") or usual, usual), {"highest": "-", "lowest": ""}.get(here.one("order") or "")
    answer = await breakdowns.breakdown(visit, "breakdown", by, first, sign)
    metrics = breakdowns.metric_titles(answer)
    metric = next(each for each in first if each in metrics)
    over_time = await _time_chart(visit, answer, by, metric) if set(by) & set(PERIODS) else None
    context: Row = {
        "by": by,
        "shared_by": tuple(each for each in by if each not in ("procedure", *CALL_FILTERS)),
        "dimensions": (*PERIODS, *_DIMENSIONS[here.about]),
        "metrics": metrics,
        "metric": metric,
        "chart": lambda: over_time or breakdowns.bar_chart(visit.tables["breakdown"].shown()[0], by, metric),
        "needs": "model calls" if here.about == "call" else "checked sessions",
    }
    return Page("explore", "Explore", answer, is_empty=not answer["rows"], **context)


async def _time_chart(visit: Visit, answer: Row, by: tuple[str, ...], metric: str) -> Row:
    along, *others = sorted(by, key=lambda each: each not in PERIODS)
    if not others:
        return breakdowns.time_chart(answer["rows"], along, metric)
    across, query = others[0], visit.here.scope | {"by": others, "limit": _MOST_SERIES + 1}
    values = [row["key"][across] for row in (await visit.get(breakdowns.MODELS[visit.here.about], query))["rows"]]
    names = await breakdowns.key_names(visit, answer["filters"], others)
    drawn = {value: names.get((across, value), value) for value in values[:_MOST_SERIES]}
    note = f"The chart has only {_MOST_SERIES} of the values. The table has all." if values[_MOST_SERIES:] else ""
    return breakdowns.time_chart(answer["rows"], along, metric, across, drawn) | {"note": note}


async def movers(visit: Visit) -> Page:
    """It is the slowest answer, so Overview and Spend fetch this page's table once they are drawn."""
    here, is_spend = visit.here, visit.here.about == "call"
    subject, change = ("spend", "change_usd") if is_spend else ("quality", "contribution_points")
    answer = await visit.get("movers", here.scope)
    names = await breakdowns.key_names(visit, answer["filters"], [row["by"] for row in answer[subject]])
    rows = [row | {"name": names.get((row["by"], row["value"]), row["value"])} for row in answer[subject]]

    def explored(row: Row) -> str:
        order = "highest" if (row[change] or 0) > 0 else "lowest"
        breakdown = here.to("/explore", about=here.one("about"), by=row["by"], metric=change, order=order)
        return breakdowns.page_of(here, row["by"], row["value"]) or breakdown

    def behind(row: Row) -> Query | None:
        key = {row["by"]: row["value"]}
        return breakdowns.rows_behind(here, answer["filters"], key, "calls" if is_spend else "not_followed")

    note = "The parts of the traffic that best explain the change from the prior window."
    table = visit.table("movers", "What moved", rows, note, usual_order="The best comes first." if rows else "")
    table.add("Where", "part", "by value name", explored)
    if is_spend:
        table.add_cost_change(breakdowns.title_of(change), "prior.")
        table.add_cost("Cost", "cost_usd")
        table.add_cost("Prior", "prior.cost_usd", "prior.")
    else:
        table.add(breakdowns.title_of(change), "metric", change, name=change)
    for name in ("calls", "tokens_per_call", "cache_hit_pct") if is_spend else ("pass_rate", "measurable_checks"):
        table.add(breakdowns.title_of(name), "since", [name, f"prior.{name}"], name=name)
    table.add("", "way_on", link=behind, label="Its calls" if is_spend else "Its sessions not followed")

    if searched := answer[f"{subject}_searched"]:
        among = ", ".join(by.removeprefix(ATTRIBUTE) for by in searched)
        table.if_empty = f"No part stands out beyond chance, by {among}."
        attributes = (await visit.get("get_workspace"))["attributes"]
        every = (*_DIMENSIONS[here.about], *(ATTRIBUTE + each["name"] for each in attributes if each["has_more"]))
        if missed := [formats.words(by) for by in every if by not in searched and by not in here.chosen]:
            table.note += f" Not searched: {', '.join(missed)}. Explore can sort those by their change."
    else:
        lacking = "a known cost" if is_spend else "a measurable check"
        table.if_empty = f"Nothing was compared: that needs {lacking} in both windows."
    return Page("movers", "What moved", answer)

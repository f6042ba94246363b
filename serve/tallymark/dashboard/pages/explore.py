from tallymark.dashboard.address import CALL_FILTERS, SESSION_FILTERS
from tallymark.dashboard.client import RefusedError, Row
from tallymark.dashboard.pages import breakdowns
from tallymark.dashboard.searches import PERIODS
from tallymark.dashboard.visit import Page, Visit

_SIGNS = {"highest": "-", "lowest": ""}


async def explore(visit: Visit) -> Page:
    here = visit.here
    is_spend = here.about == "call"
    usual_by, usual = ("model", "cost_usd") if is_spend else ("agent", "pass_rate")
    by = tuple(dict.fromkeys(here.query.get("by", (usual_by,))))
    first, sign = (here.one("metric") or usual, usual), _SIGNS.get(here.one("order") or "")
    try:
        answer, table = await breakdowns.breakdown(visit, "breakdown", by, first, has_every_metric=True, sign=sign)
    except RefusedError as error:
        if error.field != "by":
            raise
        visit.problems["by"], by = error.reason, (usual_by,)
        answer, table = await breakdowns.breakdown(visit, "breakdown", by, first, has_every_metric=True, sign=sign)

    metrics = breakdowns.metric_titles(answer)
    metric = next(each for each in first if each in metrics)
    over_time = await _time_chart(visit, answer, by, metric) if set(by) & set(PERIODS) else None
    extra = {
        "by": by,
        "shared_by": tuple(each for each in by if each not in ("procedure", *CALL_FILTERS)),
        "dimensions": [*PERIODS, *SESSION_FILTERS, "version", *(CALL_FILTERS if is_spend else ("procedure",))],
        "metrics": metrics,
        "metric": metric,
        "chart": lambda: over_time or breakdowns.bar_chart(table.shown(here).rows, by, metric),
        "needs": "model calls" if is_spend else "checked sessions",
    }
    return Page("explore", "Explore", answer, [table], not answer["rows"], extra)


async def _time_chart(visit: Visit, answer: Row, by: tuple[str, ...], metric: str) -> Row:
    along, *others = sorted(by, key=lambda each: each not in PERIODS)
    if not others:
        return breakdowns.time_chart(answer["rows"], along, metric)
    across, most = others[0], breakdowns.MOST_SERIES
    path = ("usage" if visit.here.about == "call" else "insights", "breakdown")
    ranked = (await visit.get(*path, query=visit.here.scope | {"by": across, "limit": most + 1}))["rows"]
    names = await breakdowns.key_names(visit, answer["filters"], others)
    drawn = {value: names.get((across, value), value) for value in (row["key"][across] for row in ranked[:most])}
    note = f"The chart has only {most} of the values. The table has all." if ranked[most:] else ""
    return breakdowns.time_chart(answer["rows"], along, metric, across, drawn) | {"note": note}

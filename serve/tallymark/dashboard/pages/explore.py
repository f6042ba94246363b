from tallymark.dashboard.address import CALL_FILTERS, SESSION_FILTERS
from tallymark.dashboard.pages import breakdowns
from tallymark.dashboard.searches import PERIODS
from tallymark.dashboard.visit import Page, Visit


async def explore(visit: Visit) -> Page:
    here = visit.here
    is_spend = here.about == "call"
    path, usual_by, usual = ("usage", "model", "cost_usd") if is_spend else ("insights", "agent", "pass_rate")
    by = tuple(dict.fromkeys(here.query.get("by", (usual_by,))))
    choices = {"by": by} | here.pick("limit")
    answer = await visit.get_despite(choices, path, "breakdown", query=here.scope | {"by": usual_by})
    by = (usual_by,) if "by" in visit.problems else by

    metrics = breakdowns.metric_titles(answer)
    metric = asked if (asked := here.one("metric") or usual) in metrics else usual
    table = breakdowns.breakdown_table(here, "breakdown", answer, by, list(dict.fromkeys((metric, *metrics))))
    largest = []
    if across := breakdowns.along_and_across(by)[1]:
        ranked = await visit.get(path, "breakdown", query=here.scope | {"by": across, "limit": breakdowns.MOST_SERIES})
        largest = [row["key"][across] for row in ranked["rows"]]
    extra = {
        "by": by,
        "shared_by": tuple(each for each in by if each not in ("procedure", *CALL_FILTERS)),
        "dimensions": [*PERIODS, *SESSION_FILTERS, "version", *(CALL_FILTERS if is_spend else ("procedure",))],
        "metrics": metrics,
        "metric": metric,
        "chart": breakdowns.breakdown_chart(answer, by, metric, largest),
    }
    return Page("explore", "Explore", answer, [table], not answer["rows"], extra)

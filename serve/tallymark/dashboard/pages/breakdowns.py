"""Any breakdown as a table and a chart. They draw the metrics that the answer has, so a new one needs no code."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tallymark.dashboard import formats
from tallymark.dashboard.address import Address, Query, Row
from tallymark.dashboard.searches import BEHIND, CALLS_BEHIND, PERIODS, part_of_window
from tallymark.dashboard.tables import Rest, Table
from tallymark.dashboard.visit import Visit

MODELS = {"session": "quality_breakdown", "call": "spend_breakdown"}
_MOST_BARS = 20
_NOT_METRICS = ("key", "prior", "thin", "interval")
# A provider's sum can have a cost or tokens, and no calls.
_SIZES = ("sessions_checked", "calls", "cost_usd", "input_tokens", "output_tokens")
_NOT_RATED = ("failed", "in_progress", "excluded", "unrated")
# A wide table scrolls, so the most used come first.
_FIRST = (
    *("pass_rate", "measurable_checks", "contribution_points", "sessions_checked", "followed_pct", "mean_score"),
    *("never_violations", "cost_per_session_usd", "cost_per_followed_usd", "cost_usd", "change_usd", "calls"),
)
_TITLES = {
    "followed": "Followed sessions",
    "followed_pct": "Followed end to end",
    "goal_n": "Checks with a goal",
    "contribution_points": "Part in the change",
    "cost_per_followed_usd": "Cost per followed session",
    "input_tokens": "Tokens in",
    "output_tokens": "Tokens out",
    "cache_hit_pct": "Input from cache",
    "error_pct": "Error rate",
    "change_usd": "Change in cost",
}


def title_of(metric: str) -> str:
    return _TITLES.get(metric) or formats.words(metric.removesuffix("_usd").removesuffix("_ms")).replace(" pct", ", %")


def metric_titles(answer: Row) -> dict[str, str]:
    names = [name for row in (*answer["rows"][:1], answer["total"]) for name in row if name not in _NOT_METRICS]
    return {name: title_of(name) for name in (*_FIRST, *names) if name in names}


def rows_behind(here: Address, window: Row, key: Row | None, metric: str) -> Query | None:
    """The search for what a metric counted. No filter picks the rows that lack a value, or a version's calls."""
    counted = (CALLS_BEHIND if here.about == "call" else BEHIND).get(metric)
    if counted is None or key is None or None in key.values() or (here.about == "call" and "version" in key):
        return None
    search = {name: value for name, value in key.items() if name not in PERIODS} | counted
    # A week can straddle two months, and one search cannot be cut to both.
    if (periods := [period for period in PERIODS if period in key]) == ["week", "month"]:
        return None
    return search | part_of_window(window, periods[0], key[periods[0]]) if periods else search


def page_of(here: Address, by: str, value: str | None) -> str | None:
    """A version or a procedure is keyed by its id, and its own page says what it is."""
    if value is None or by not in ("version", "procedure"):
        return None
    return here.to("/tests", v=value) if by == "version" else here.to("/procedure", id=value)


async def key_names(visit: Visit, window: Row, by: Sequence[str]) -> dict[tuple[str, object], str]:
    """Words for the procedures and the versions of a window and its prior one, by their dimension and id."""
    procedures = (await visit.get("get_workspace"))["procedures"] if "procedure" in by else []
    names = {("procedure", each["procedure_id"]): each["procedure_name"] for each in procedures}
    for when in ("prior_", "") if "version" in by else ():
        query = visit.here.pick("agent", "test") | {"start": window[f"{when}start"], "end": window[f"{when}end"]}
        async for versions in Rest(partial(visit.get, "compare_versions"), query, None, "versions").read():
            for each in versions:
                release = None if each["release"] is None else f"release {each['release']}"
                name = ", ".join(filter(None, (each["label"], each["agent"], release)))
                names["version", each["id"]] = name or each["id"]
    return names


async def breakdown(visit: Visit, name: str, by: tuple[str, ...], first: Sequence[str], sign: str | None = None) -> Row:
    """Adds a table of the `first` metrics, or on Explore of all. `sign` is "" or "-" to sort by the very first."""
    here, query = visit.here, visit.here.scope | {"by": by}
    # With no times to keep together, the largest rows are also the first page.
    answer = await visit.get(MODELS[here.about], query | {"offset": None if set(by) & set(PERIODS) else 0})
    every = metric_titles(answer)
    metrics = [each for each in dict.fromkeys((*first, *(every if here.path == "/explore" else ()))) if each in every]
    names = await key_names(visit, answer["filters"], by)

    def flat(row: Row) -> Row:
        key, prior = row.get("key") or {}, row.get("prior") or {}
        named = {_name_field(each): names.get((each, value), value) for each, value in key.items()}
        before = {f"prior_{each}": prior.get(each) for each in (metrics[0], *formats.LEFT_OUT, "input_tokens")}
        return dict.fromkeys((*metrics, *by, "key")) | row | key | named | before

    async def get_flat(query: Query) -> Row:
        page = await visit.get(MODELS[here.about], query)
        return page | {"rows": list(map(flat, page["rows"]))}

    title = f"{title_of(metrics[0])} by {' and '.join(formats.words(each) if '.' in each else each for each in by)}"
    table = visit.table(name, title, list(map(flat, answer["rows"])))
    _add_columns(table, answer, by, metrics)
    if set(by) - set(PERIODS) and any(answer["total"][each] for each in metrics if each in _NOT_RATED):
        table.note = "A value with no rated check has no row, though its sessions are in the total."
    labels = {field: "" for each in by for field in (each, _name_field(each))} | {table.columns[0].fields[0]: "Total"}
    table.totals = [flat(answer["total"]) | {"key": {}} | labels]
    table.order = here.order(name) or (None if sign is None else sign + metrics[0])
    # Where `limit` cut any row, the table pages through them all instead.
    others = (answer["others"], answer["others"].get("prior") or {}) if answer["others"] else ()
    if answer["next_offset"] or any(row.get(count) for row in others for count in _SIZES):
        sorts = (*every, f"prior_{metrics[0]}")
        query |= {"offset": 0, "order": table.order if (table.order or "").removeprefix("-") in sorts else None}
        page = await get_flat(query) if others or query["order"] else answer | {"rows": table.rows}
        table.rows, table.rest = page["rows"], Rest(get_flat, query, page["rows_total"], "rows", 10_000, sorts)
    return answer


def _name_field(by: str) -> str:
    return f"{by}_name" if by in ("version", "procedure") else by


def _add_columns(table: Table, answer: Row, by: Sequence[str], metrics: Sequence[str]) -> None:
    """The first of the `metrics` is shown beside its value in the prior window."""

    def its_page(dimension: str, row: Row) -> str | None:
        return page_of(table.here, dimension, row[dimension]) if row["key"] else None

    def behind(metric: str, row: Row) -> Query | None:
        return rows_behind(table.here, answer["filters"], row["key"], metric)

    for each in by:
        fields = list(dict.fromkeys([_name_field(each), each]))
        table.add(formats.words(each), "dimension", fields, partial(its_page, each), by=each)
    for metric in metrics:
        used = "input_tokens output_tokens" if metric == "cost_usd" else ""
        if formats.is_cost(metric):
            table.add_cost(title_of(metric), metric, used=used)
        elif metric == "change_usd":
            table.add_cost_change(title_of(metric), "prior_")
        elif metric == "pass_rate":
            table.add("Pass rate", "rate_within", "pass_rate interval thin")
        else:
            table.add(title_of(metric), "metric", [metric], partial(behind, metric), name=metric)
        if metric == metrics[0] and any(metric in (row.get("prior") or ()) for row in answer["rows"]):
            if formats.is_cost(metric):
                table.add_cost("Prior", f"prior_{metric}", "prior_", used and "prior_input_tokens")
            else:
                table.add("Prior", "metric", [f"prior_{metric}"], name=metric)


def _point(row: Row, metric: str) -> Row:
    value = row.get(metric)
    return {"value": value, "text": formats.metric(value, metric, formats.left_out(row)), "thin": row.get("thin")}


def bar_chart(rows: list[Row], by: Sequence[str], metric: str) -> Row:
    """The first of a table's rows on the screen, in their order."""
    drawn = rows[:_MOST_BARS]
    series: list[Row] = [{"name": "This window", "points": [_point(row, metric) for row in drawn]}]
    if any(metric in row["prior"] for row in drawn):
        points = [_point(row["prior"], metric) for row in drawn]
        series.append({"name": "Prior window", "points": points, "is_prior": True})
    labels = [" · ".join(formats.key(row[_name_field(each)], each) for each in by) for row in drawn]
    note = f"The chart has the first {_MOST_BARS} rows of the table." if rows[_MOST_BARS:] else ""
    return {"is_time": False, "unit": formats.unit(metric), "labels": labels, "series": series, "note": note}


def time_chart(rows: list[Row], along: str, metric: str, across: str = "", names: dict[Any, Any] | None = None) -> Row:
    """A second dimension makes a series of each of its values that has one of the `names`."""
    found = {(row["key"].get(across), row["key"][along]): row for row in rows}
    times = sorted({time for _, time in found})
    series = [
        {"name": formats.key(name, across), "points": [_point(found.get((value, time), {}), metric) for time in times]}
        for value, name in (names or {None: "This window"}).items()
    ]
    labels = [formats.key(time, along) for time in times]
    return {"is_time": True, "unit": formats.unit(metric), "labels": labels, "series": series}

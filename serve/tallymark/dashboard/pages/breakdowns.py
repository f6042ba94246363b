"""Any breakdown as a table and a chart. They draw the metrics that the answer has, so a new one needs no code."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from tallymark.dashboard import formats
from tallymark.dashboard.address import Address, Value
from tallymark.dashboard.client import Row
from tallymark.dashboard.searches import BEHIND, CALLS_BEHIND, PERIODS, Search, part_of_window
from tallymark.dashboard.tables import Column, Table, change_column, cost_column
from tallymark.dashboard.visit import Visit

MOST_BARS = 20
MOST_SERIES = 8
_LARGEST_PAGE = 10_000
_NOT_METRICS = ("key", "prior", "thin", "interval")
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


def metric_titles(answer: Row) -> dict[str, str]:
    names = dict.fromkeys(name for row in (*answer["rows"][:1], answer["total"]) for name in row)
    # A wide table scrolls, so the most used come first.
    ordered = [name for name in _FIRST if name in names] + list(names)
    return {name: title_of(name) for name in ordered if name not in _NOT_METRICS}


def _is_cut(answer: Row) -> bool:
    """Whether `limit` cut any row."""
    others = answer["others"]
    return any(row.get(name) for row in (others, others.get("prior") or {}) for name in ("sessions_checked", "calls"))


def title_of(metric: str) -> str:
    return _TITLES.get(metric) or formats.words(metric.removesuffix("_usd").removesuffix("_ms")).replace(" pct", ", %")


def rows_behind(here: Address, window: Row, key: Row, metric: str) -> str | None:
    """The list of what a metric counted. No filter picks the rows that lack a value, or a version's calls."""
    is_spend = here.about == "call"
    counted = (CALLS_BEHIND if is_spend else BEHIND).get(metric)
    if counted is None or None in key.values() or (is_spend and "version" in key):
        return None
    search: Search = {name: value for name, value in key.items() if name not in PERIODS}
    if periods := [period for period in PERIODS if period in key]:
        # A week can straddle two months, and one search cannot be cut to both.
        if periods == ["week", "month"]:
            return None
        search |= part_of_window(window, periods[0], key[periods[0]])
    return (here.calls if is_spend else here.sessions)(**search, **counted)


def page_of(here: Address, by: str, value: str | None) -> str | None:
    """A version or a procedure is keyed by its id, and its own page says what it is."""
    if value is None or by not in ("version", "procedure"):
        return None
    return here.to("/tests", v=value) if by == "version" else here.to("/procedure", id=value)


async def key_names(visit: Visit, window: Row, by: Sequence[str]) -> dict[tuple[str, object], str]:
    """Words for the procedures and the versions of a window and its prior one, by their dimension and id."""
    names: dict[tuple[str, object], str] = {}
    if "procedure" in by:
        names = {
            ("procedure", each["procedure_id"]): each["procedure_name"] for each in (await visit.get())["procedures"]
        }
    for when in ("prior_", "") if "version" in by else ():
        query = visit.here.pick("agent", "test") | {"start": window[f"{when}start"], "end": window[f"{when}end"]}
        async for versions in visit.rest("insights", "versions", query=query, total=None, items="versions").read(None):
            names |= {("version", each["id"]): _version_name(each) for each in versions}
    return names


def _version_name(version: Row) -> str:
    release = None if version["release"] is None else f"release {version['release']}"
    return ", ".join(filter(None, (version["label"], version["agent"], release))) or version["id"]


async def breakdown(
    visit: Visit,
    name: str,
    by: tuple[str, ...],
    first: Sequence[str],
    *,
    has_every_metric: bool = False,
    sign: str | None = None,
) -> tuple[Row, Table]:
    """The table has the `first` metrics that the answer has. `sign` is "" or "-" to sort by the very first."""
    here = visit.here
    path = ("usage" if here.about == "call" else "insights", "breakdown")
    query: dict[str, Value] = here.scope | {"by": by}
    answer = await visit.get(*path, query=query)
    every = metric_titles(answer)
    metrics = [each for each in dict.fromkeys((*first, *(every if has_every_metric else ()))) if each in every]
    names = await key_names(visit, answer["filters"], by)
    blank = dict.fromkeys((*metrics, *by, "key"))
    kept = (metrics[0], *formats.LEFT_OUT, "input_tokens")

    def flat(row: Row) -> Row:
        key = row.get("key") or {}
        named = {f"{each}_name": names.get((each, value), value) for each, value in key.items()}
        return blank | row | key | named | {f"prior_{each}": (row.get("prior") or {}).get(each) for each in kept}

    title = f"{title_of(metrics[0])} by {' and '.join(formats.words(each) if '.' in each else each for each in by)}"
    labels = {field: "" for each in by for field in (each, f"{each}_name")} | dict.fromkeys(_fields(by[0])[:1], "Total")
    table = Table(name, title, list(map(flat, answer["rows"])), _columns(here, answer, by, metrics))
    table.last_rows = [flat(answer["total"]) | {"key": {}} | labels]
    table.order = here.order(name) or (None if sign is None else sign + metrics[0])
    if _is_cut(answer):
        sorts = (*every, f"prior_{metrics[0]}")
        query |= {"offset": 0, "order": table.order if (table.order or "").removeprefix("-") in sorts else None}
        page = await visit.get(*path, query=query)
        rest = visit.rest(*path, query=query, total=page["rows_total"], items="rows", largest=_LARGEST_PAGE)

        async def read(wanted: int | None) -> AsyncIterator[list[Row]]:
            async for rows in rest.read(wanted):
                yield list(map(flat, rows))

        table.rows, table.rest = list(map(flat, page["rows"])), replace(rest, read=read, sorts=sorts)
    return answer, table


def _fields(by: str) -> list[str]:
    return [f"{by}_name", by] if by in ("version", "procedure") else [by]


def _columns(here: Address, answer: Row, by: Sequence[str], metrics: Sequence[str]) -> list[Column]:
    """The first of the `metrics` is shown beside its value in the prior window."""

    def dimension(each: str) -> Column:
        def link(row: Row) -> str | None:
            return page_of(here, each, row[each]) if row["key"] else None

        return Column(formats.words(each), "dimension", _fields(each), link, by=each)

    def column(metric: str) -> Column:
        def link(row: Row) -> str | None:
            return None if row["key"] is None else rows_behind(here, answer["filters"], row["key"], metric)

        if metric == "cost_usd":
            return cost_column("Cost", metric, used="input_tokens output_tokens")
        if formats.is_cost(metric):
            return cost_column(title_of(metric), metric)
        if metric == "change_usd":
            return change_column(title_of(metric), "prior_")
        if metric == "pass_rate":
            return Column("Pass rate", "rate_within", "pass_rate interval thin")
        return Column(title_of(metric), "metric", [metric], link, name=metric)

    columns = [*map(dimension, by), *map(column, metrics)]
    if any(row.get("prior") and metrics[0] in row["prior"] for row in answer["rows"]):
        field = f"prior_{metrics[0]}"
        prior = Column("Prior", "metric", [field], name=metrics[0])
        if formats.is_cost(metrics[0]):
            prior = cost_column("Prior", field, "prior_", "prior_input_tokens" if metrics[0] == "cost_usd" else "")
        columns.insert(len(by) + 1, prior)
    return columns


def _point(row: Row, metric: str) -> Row:
    value = row.get(metric)
    return {"value": value, "text": formats.metric(value, metric, formats.left_out(row)), "thin": row.get("thin")}


def bar_chart(rows: list[Row], by: Sequence[str], metric: str) -> Row:
    """The first of a table's rows on the screen, in their order."""
    drawn = rows[:MOST_BARS]
    series: list[Row] = [{"name": "This window", "points": [_point(row, metric) for row in drawn]}]
    if any(metric in row["prior"] for row in drawn):
        series += [
            {"name": "Prior window", "points": [_point(row["prior"], metric) for row in drawn], "is_prior": True}
        ]
    return {
        "is_time": False,
        "unit": formats.unit(metric),
        "labels": [" · ".join(formats.key(row[f"{each}_name"], each) for each in by) for row in drawn],
        "series": series,
        "note": f"The chart has the first {MOST_BARS} rows of the table." if rows[MOST_BARS:] else "",
    }


def time_chart(
    rows: list[Row], along: str, metric: str, across: str = "", names: dict[object, object] | None = None
) -> Row:
    """A second dimension makes a series of each of its values that has one of the `names`."""
    found = {(row["key"].get(across), row["key"][along]): row for row in rows}
    places = sorted({place for _, place in found})
    return {
        "is_time": True,
        "unit": formats.unit(metric),
        "labels": [formats.key(place, along) for place in places],
        "series": [
            {
                "name": formats.key(name, across),
                "points": [_point(found.get((value, place), {}), metric) for place in places],
            }
            for value, name in (names or {None: "This window"}).items()
        ],
    }

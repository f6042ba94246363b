"""Any breakdown as a table and a chart. They draw the metrics that the answer has, so a new one needs no code."""

from collections.abc import Sequence

from tallymark.dashboard import formats
from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.searches import BEHIND, CALLS_BEHIND, PERIODS, Search, part_of_window
from tallymark.dashboard.tables import Column, Table, change_column, cost_column

MOST_BARS = 20
MOST_SERIES = 8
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
    return {name: _title(name) for name in ordered if name not in _NOT_METRICS}


def has_others(answer: Row) -> bool:
    """Whether `limit` cut any row."""
    others = answer["others"] or {}
    return any(row.get(name) for row in (others, others.get("prior") or {}) for name in ("sessions_checked", "calls"))


def _title(metric: str) -> str:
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


def _page_of(here: Address, by: str, value: str | None) -> str | None:
    """A version or a procedure is keyed by its id, and its own page says what it is."""
    if value is None or by not in ("version", "procedure"):
        return None
    return here.to("/tests", v=value) if by == "version" else here.to("/procedure", id=value)


def breakdown_table(here: Address, name: str, answer: Row, by: Sequence[str], metrics: Sequence[str]) -> Table:
    """The first of the `metrics` is shown beside its value in the prior window."""

    def dimension(each: str) -> Column:
        def link(row: Row) -> str | None:
            return _page_of(here, each, row[each]) if row["key"] else None

        return Column(formats.words(each), "dimension", [each], link, by=each)

    def column(metric: str) -> Column:
        def link(row: Row) -> str | None:
            return None if row["key"] is None else rows_behind(here, answer["filters"], row["key"], metric)

        if metric == "cost_usd":
            return cost_column("Cost", metric, used="input_tokens output_tokens")
        if formats.is_cost(metric):
            return cost_column(_title(metric), metric)
        if metric == "change_usd":
            return change_column(_title(metric), "prior_")
        if metric == "pass_rate":
            return Column("Pass rate", "rate_within", "pass_rate interval thin")
        return Column(_title(metric), "metric", [metric], link, name=metric)

    blank = dict.fromkeys((*metrics, *by, "key"))
    kept = (metrics[0], *formats.LEFT_OUT, "input_tokens")

    def flat(row: Row) -> Row:
        prior = {f"prior_{name}": (row.get("prior") or {}).get(name) for name in kept}
        return blank | row | (row.get("key") or {}) | prior

    rows = [flat(row) for row in answer["rows"]]
    columns = [*map(dimension, by), *map(column, metrics)]
    if any(row.get("prior") and metrics[0] in row["prior"] for row in rows):
        field = f"prior_{metrics[0]}"
        prior = Column("Prior", "metric", [field], name=metrics[0])
        if formats.is_cost(metrics[0]):
            prior = cost_column("Prior", field, "prior_", "prior_input_tokens" if metrics[0] == "cost_usd" else "")
        columns.insert(len(by) + 1, prior)
    sums = {"All others": answer["others"] | {"key": None}} if has_others(answer) else {}
    sums["Total"] = answer["total"] | {"key": {}}
    last_rows = [flat(row) | dict.fromkeys(by, "") | {by[0]: label} for label, row in sums.items()]
    title = f"{_title(metrics[0])} by {' and '.join(_dimension(each) for each in by)}"
    return Table(name, title, rows, columns, last_rows=last_rows)


def _dimension(by: str) -> str:
    return formats.words(by) if "." in by else by


def along_and_across(by: Sequence[str]) -> tuple[str, str | None]:
    """Time, or else the first dimension, runs along the chart. A second dimension makes a series of each value."""
    along, *across = sorted(by, key=lambda each: each not in PERIODS)
    return along, across[0] if across else None


def breakdown_chart(answer: Row, by: Sequence[str], metric: str, largest: Sequence[object] = ()) -> Row:
    """`largest` are the values of a second dimension, in the order in which they deserve a series."""
    along, across = along_and_across(by)
    is_time = along in PERIODS
    series: dict[object, dict[object, Row]] = {value: {} for value in largest}
    for row in answer["rows"]:
        series.setdefault(row["key"][across] if across else "This window", {})[row["key"][along]] = row
        if not across and metric in (row.get("prior") or ()):
            series.setdefault("Prior window", {})[row["key"][along]] = row["prior"]
    every_place = list(dict.fromkeys(row["key"][along] for row in answer["rows"]))
    places = sorted(every_place) if is_time else every_place[:MOST_BARS]

    def points(rows: dict[object, Row]) -> list[Row]:
        found = [rows.get(place, {}) for place in places]
        return [
            {
                "value": row.get(metric),
                "text": formats.metric(row.get(metric), metric, formats.left_out(row)),
                "thin": row.get("thin"),
            }
            for row in found
        ]

    return {
        "is_time": is_time,
        "unit": formats.unit(metric),
        "labels": [formats.key(place, along) for place in places],
        "series": [
            {"name": formats.key(name, across or ""), "points": points(rows), "is_prior": not across and place > 0}
            for place, (name, rows) in enumerate(list(series.items())[:MOST_SERIES])
        ],
        "is_cut": len(places) < len(every_place) or len(series) > MOST_SERIES or has_others(answer),
    }


def movers_table(here: Address, answer: Row) -> Table:
    is_spend = here.about == "call"

    def explored(row: Row) -> str:
        breakdown = here.to("/explore", about="spend" if is_spend else None, by=row["by"])
        return _page_of(here, row["by"], row["value"]) or breakdown

    def listed(row: Row) -> str | None:
        return rows_behind(here, answer["filters"], {row["by"]: row["value"]}, "calls" if is_spend else "deviated")

    changes = [Column(_title("contribution_points"), "metric", "contribution_points", name="contribution_points")]
    metrics = ["pass_rate", "measurable_checks"]
    if is_spend:
        costs = cost_column("Cost", "cost_usd"), cost_column("Prior", "prior.cost_usd", "prior.")
        changes = [change_column(_title("change_usd"), "prior."), *costs]
        metrics = ["calls", "tokens_per_call", "cache_hit_pct"]
    columns = [
        Column("Where", "part", "by value", explored),
        *changes,
        *(Column(_title(name), "since", [name, f"prior.{name}"], name=name) for name in metrics),
        Column("", "way_on", [], listed, label="Its calls" if is_spend else "Its sessions that deviated"),
    ]
    note = "The parts of the traffic that best explain the change from the prior window, the best first."
    rows = answer["spend" if is_spend else "quality"]
    return Table("movers", "What moved", rows, columns, note, "No part moved differently from the rest.")

"""Columns and tables that several pages have."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from tallymark.dashboard.address import Address, Value
from tallymark.dashboard.client import Row
from tallymark.dashboard.searches import BEHIND, COUNTED, MEASURABLE, Search
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Visit

STATISTICS_NOTE = (
    "Adjusted p allows for the many comparisons made at once. “Needs” is the n at which a 5-point change would show."
)
_MOST_RULES_IN_A_SEARCH = 100


def counted(here: Address, title: str, field: str, among: Callable[[Row], Search]) -> Column:
    """A count, linked to the sessions behind it."""
    return Column(title, "count", field, lambda row: here.sessions(**among(row), **BEHIND[field]))


def of_procedure(row: Row) -> Search:
    return {"procedure": row["procedure_id"]}


def of_rule(row: Row) -> Search:
    return {"procedure": row["procedure_id"], "rule": row["lineage_id"]}


def behind_rate(row: Row) -> Search:
    """The sessions in the n of a procedure's or a rule's rate."""
    if "lineage_id" in row:
        return of_rule(row) | {"rule_status": COUNTED[row["kind"]]}
    return of_procedure(row) | {"outcome": MEASURABLE}


def procedure_column(here: Address) -> Column:
    return Column(
        "Procedure", "name", "procedure_name procedure_id", lambda row: here.to("/procedure", id=row["procedure_id"])
    )


def rule_column(here: Address) -> Column:
    return Column("Rule", "rule", "text kind index rule_id", lambda row: here.rule(row["procedure_id"], row["rule_id"]))


def comparison_columns() -> list[Column]:
    return [
        Column("Change", "points", "delta_points"),
        Column("Verdict", "flag", "flag safety_regression sessions_needed"),
        Column("Adjusted p", "p_values", "p_adjusted p_value"),
    ]


def stands_out(comparison: Row) -> bool:
    return comparison["flag"] in ("improved", "regressed") or bool(comparison["safety_regression"])


def with_procedure_names(rules: list[Row], procedures: list[Row]) -> list[Row]:
    names = {each["procedure_id"]: each["procedure_name"] for each in procedures}
    for rule in rules:
        rule["procedure_name"] = names.get(rule["procedure_id"], rule["procedure_id"])
    return rules


def part_of_window(answer: Row, start: str, days: int) -> Search:
    """A day or a week, less what lies outside the answer's window."""
    first = datetime.fromisoformat(f"{start[:10]}T00:00Z")
    last = first + timedelta(days) - timedelta.resolution
    window = answer["filters"]
    return {
        "start": max(first, datetime.fromisoformat(window["start"])).isoformat(),
        "end": min(last, datetime.fromisoformat(window["end"])).isoformat(),
    }


def trend_table(here: Address, answer: Row, **among: Value) -> Table:
    bucket = answer["trend"]["bucket"]

    def of_bucket(row: Row) -> Search:
        return among | part_of_window(answer, row["start"], 7 if bucket == "week" else 1)

    min_n = answer["thresholds"]["min_n"]
    columns = [
        Column("Week of" if bucket == "week" else "Day", "day", "start"),
        Column("Pass rate", "rate", "pass_rate measurable_checks", min_n=min_n),
        counted(here, "Followed", "followed", of_bucket),
        counted(here, "Partial", "partial", of_bucket),
        counted(here, "Deviated", "deviated", of_bucket),
        counted(here, "Not measurable", "not_measurable", of_bucket),
    ]
    return Table("trend", f"Pass rate by {bucket}", answer["trend"]["buckets"], columns)


def pattern_table(here: Address, name: str, title: str, themes: list[Row], *, with_quotes: bool = False) -> Table:
    rows = [
        pattern | {"theme_findings": theme["findings"], "theme_sessions": theme["sessions"], "theme": theme}
        for theme in themes
        for pattern in theme["patterns"]
    ]

    def theme_sessions(row: Row) -> str | None:
        rules = tuple(pattern["lineage_id"] for pattern in row["theme"]["patterns"])
        if len(rules) > _MOST_RULES_IN_A_SEARCH:
            return None
        return here.sessions(procedure=row["procedure_id"], rule=rules, **BEHIND["findings"])

    columns = [
        Column(
            "Pattern",
            "pattern",
            "name rule.text verdict",
            lambda row: here.rule(row["procedure_id"], row["rule"]["rule_id"]),
        ),
        Column("Failure modes", "modes", "sub_patterns", lambda row: here.sessions(**of_rule(row))),
        *([Column("Examples", "examples", "examples", lambda _: here.to("/session"))] if with_quotes else []),
        counted(here, "Findings", "findings", of_rule),
        counted(here, "Suppressed", "suppressed", of_rule),
    ]
    group = Column("Theme", "theme", "theme_name theme_findings theme_sessions", theme_sessions)
    return Table(name, title, rows, columns, group=group, if_empty="No findings in this window.")


async def listing(visit: Visit, path: str, query: Search, title: str, columns: list[Column]) -> tuple[Row, Table]:
    """One page of a list that the API pages. Its CSV is the whole list."""
    answer = await visit.get(path, query=query | visit.here.pick("cursor"))
    every_page = partial(visit.api.every_page, "workspaces", visit.workspace, path, query=query)
    return answer, Table("list", title, answer["items"], columns, every_page=every_page)


def cost_columns() -> list[Column]:
    return [
        Column("Cost per session", "usd", "cost_per_session_usd"),
        Column("Per followed session", "usd", "cost_per_followed_usd"),
        Column("Unpriced calls", "count", "unpriced_calls"),
    ]

"""Columns and tables that several pages have."""

from collections.abc import Callable
from urllib.parse import quote

from tallymark.dashboard import formats
from tallymark.dashboard.address import Address, Value, finding_anchor
from tallymark.dashboard.client import Row
from tallymark.dashboard.searches import BEHIND, COUNTED, MEASURABLE, Search, part_of_window
from tallymark.dashboard.tables import Column, Controls, Table, cost_column
from tallymark.dashboard.visit import Visit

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


def decision_columns() -> list[Column]:
    return [Column("Decision", "badge", "decision"), Column("Change", "difference", "delta_points delta_interval")]


def stands_out(comparison: Row) -> bool:
    return comparison["decision"] in ("better", "worse")


def if_any(rows: list[Row], *columns: Column) -> list[Column]:
    """Columns about something that many teams never send, such as scores, show only where it has a value."""
    return [column for column in columns if any(_is_given(column.values(row)[0]) for row in rows)]


def _is_given(value: object) -> bool:
    return value is not None and value is not False


def if_reviewing(visit: Visit, title: str, look: str, **options: object) -> list[Column]:
    return [Controls(title, look, desk=visit.desk, here=visit.here, **options)] if visit.desk else []


def with_procedure_names(rules: list[Row], procedures: list[Row]) -> list[Row]:
    names = {each["procedure_id"]: each["procedure_name"] for each in procedures}
    for rule in rules:
        rule["procedure_name"] = names.get(rule["procedure_id"], rule["procedure_id"])
    return rules


def trend_table(here: Address, answer: Row, **among: Value) -> Table:
    bucket = answer["trend"]["bucket"]
    outcomes = {name: f"{name}_sessions" for name in (*MEASURABLE, "not_measurable")}

    def sessions(outcome: str) -> Column:
        return Column(
            f"Sessions: {outcome.replace('_', ' ')}",
            "count",
            outcomes[outcome],
            lambda row: here.sessions(
                **among, **part_of_window(answer["filters"], bucket, row["start"]), **BEHIND[outcome]
            ),
        )

    columns = [
        Column("Week of" if bucket == "week" else "Day", "day", "start"),
        Column("Pass rate of checks", "rate", "pass_rate measurable_checks", min_n=answer["thresholds"]["min_n"]),
        *map(sessions, outcomes),
    ]
    rows = [row | {named: row[name] for name, named in outcomes.items()} for row in answer["trend"]["buckets"]]
    return Table("trend", f"Pass rate by {bucket}", rows, columns)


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
        *([Column("Examples", "examples", "examples", lambda row: at_finding(here, None, row))] if with_quotes else []),
        counted(here, "Findings", "findings", of_rule),
        counted(here, "Suppressed", "suppressed", of_rule),
    ]
    group = Column("Theme", "theme", "theme_name theme_findings theme_sessions", theme_sessions)
    return Table(name, title, rows, columns, group=group, if_empty="No findings in this window.")


async def listing(
    visit: Visit, path: tuple[str, ...], query: Search, noun: str, columns: list[Column], **first: Value
) -> tuple[Row, Table]:
    """A list that the API pages. `first` is asked of its first page alone."""
    answer = await visit.get(*path, query=query | first)
    total = answer["total"]
    title = f"Over 1,000 {noun}s" if total is None else formats.counted(total, noun)
    return answer, Table("list", title, answer["items"], columns, rest=visit.rest(*path, query=query, total=total))


def at_finding(here: Address, session_id: str | None, rule: Row) -> str:
    """A session, at its result for a rule."""
    return f"{here.session(session_id)}#{quote(finding_anchor(rule['procedure_id'], rule['lineage_id']))}"


def cost_columns() -> list[Column]:
    return [
        cost_column("Cost per session", "cost_per_session_usd"),
        cost_column("Per followed session", "cost_per_followed_usd"),
    ]

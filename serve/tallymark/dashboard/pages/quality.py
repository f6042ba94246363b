"""How well procedures are followed: all of them, one of them, and the report to send."""

import asyncio
from functools import partial
from itertools import accumulate

from tallymark.dashboard import formats, searches
from tallymark.dashboard.address import Query, Row
from tallymark.dashboard.pages.shared import INTERVAL, PASS_RATE, PROCEDURE, RULE, add_decision, audit_table
from tallymark.dashboard.searches import BEHIND, MEASURABLE, OUTCOMES, PRESENT, behind_count, behind_rate, subject
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit

# Some eight printed pages. Past this, a report has the patterns of the worst procedures, unless it is asked for whole.
_MOST_REPORTED_ROWS = 90
_MOST_RULES_IN_A_SEARCH = 100
_PRECISION = ("Checker's precision", "rate", "checker_precision.pass_rate checker_precision.n")


async def overview(visit: Visit) -> Page:
    answer = await visit.get("overview", visit.here.scope)
    _trend(visit, answer)
    _scoreboard(visit, answer["scoreboard"])
    audit_table(visit, answer["scoreboard"])
    return Page("overview", "Overview", answer, is_empty=_has_no_sessions(answer["tiles"]["current"]))


async def procedure(visit: Visit) -> Page:
    here = visit.here
    answer = await visit.get("procedure", here.scope, procedure_id=here.required("id"))
    tiles, rules = answer["tiles"]["current"], {rule["rule_id"]: rule for rule in answer["rules"]}
    audit_table(visit, [answer | {"pass_rate": tiles["pass_rate"], "measurable": tiles["measurable_checks"]}])
    _trend(visit, answer, procedure=answer["procedure_id"])
    _patterns(visit, "patterns", "Patterns by theme", answer["themes"])

    table = visit.table("ladder", "Rule ladder", [rule for rule in answer["rules"] if rule["kind"] != "warning"])
    table.note = "Precision is the share of reviewed findings that were right."
    table.usual_order = "Steps come in their order, then never rules."
    table.add(*RULE, here.rule)
    table.add(*PASS_RATE, behind_rate)
    table.add(*INTERVAL)
    _add_counts(table, "findings", "suppressed", "not_counted")
    table.add(*_PRECISION)
    table.add_if_any("Reworded in", "text", "reworded_in")

    table = visit.table("warnings", "Warning signs", [rules[row["rule_id"]] | row for row in answer["warning_impact"]])
    table.note = "The procedure's pass rate with and without each sign."
    table.if_empty = "This procedure has no warning signs here."
    table.add(*RULE, here.rule)
    table.add("Present", "rate", "present_rate n", behind_rate)
    table.add("Unheeded", "count", "findings", behind_count("findings"))
    table.add(*_PRECISION)
    for name, statuses in (("present", PRESENT), ("absent", "absent")):
        behind = partial(behind_rate, rule_status=statuses, outcome=MEASURABLE)
        table.add(f"Pass rate when {name}", "rate", f"{name}_pass_rate {name}_n", behind)
    table.add("Impact", "points", "delta_points")

    if split := answer["release_split"]:
        rows = [rules[row["rule_id"]] | row for row in split["rules"]]
        table = visit.table("split", "Release {b} against {a}".format(**split), rows)
        table.note = "For this procedure's rules alone."
        table.add(*RULE, here.rule)
        add_decision(table)
        for side in "ab":
            behind = partial(behind_rate, release=split[side])
            table.add(f"Release {split[side]}", "rate", f"{side}_pass_rate {side}_n", behind)
    return Page("procedure", answer["procedure_name"], answer, is_empty=_has_no_sessions(tiles))


async def report(visit: Visit) -> Page:
    answer, whole = await asyncio.gather(*(visit.get(model, visit.here.scope) for model in ("report", "overview")))
    themes = {each["procedure_id"]: each["themes"] for each in answer["procedures"]}
    _scoreboard(visit, rows := [row for row in whole["scoreboard"] if row["procedure_id"] in themes])
    names = {row["procedure_id"]: row["procedure_name"] for row in rows}
    sections = [_patterns(visit, f"patterns-{each}", name, themes[each]) for each, name in names.items()]
    if not visit.here.one("whole"):
        fitting = sum(so_far <= _MOST_REPORTED_ROWS for so_far in accumulate(1 + len(each.rows) for each in sections))
        sections = sections[: fitting or 1]
    is_empty = _has_no_sessions(answer["headline"])
    return Page("report", "Report", answer, is_empty=is_empty, tiles=whole["tiles"], sections=sections)


def _has_no_sessions(tiles: Row) -> bool:
    return not any(tiles[name] for name in ("sessions_checked", "excluded", "in_progress", "failed", "unrated"))


def _add_counts(table: Table, *names: str) -> None:
    for name in names:
        table.add(formats.words(name), "count", name, behind_count(name))


def _scoreboard(visit: Visit, rows: list[Row]) -> None:
    note = "The counts are of checks: one session judged on one procedure."
    table = visit.table("scoreboard", "Procedures", rows, note, usual_order="The lowest pass rate comes first.")
    table.add(*PROCEDURE, visit.here.procedure)
    table.add("Pass rate", "rate", "pass_rate measurable", behind_rate)
    table.add_if_any("Mean score", "number", "mean_score")
    table.add("Prior", "rate", "prior_pass_rate prior_measurable")
    table.add("Change", "points", "delta_points")
    _add_counts(table, *MEASURABLE)
    table.add("Violations", "count", "never_violations", behind_count("never_violations"))
    table.add("Rules that fail most", "failing_rules", "top_failing_rules", visit.here.rule)


def _trend(visit: Visit, answer: Row, **among: str) -> None:
    bucket = answer["trend"]["bucket"]

    def behind(outcome: str, row: Row) -> Query:
        return among | searches.part_of_window(answer["filters"], bucket, row["start"]) | BEHIND[outcome]

    rows = [row | {f"{name}_sessions": row[name] for name in OUTCOMES} for row in answer["trend"]["buckets"]]
    table = visit.table("trend", f"Pass rate by {bucket}", rows)
    table.add("Week of" if bucket == "week" else "Day", "day", "start")
    table.add("Pass rate of checks", "rate", "pass_rate measurable_checks")
    for name in OUTCOMES:
        table.add(f"Sessions: {name.replace('_', ' ')}", "count", f"{name}_sessions", partial(behind, name))


def _patterns(visit: Visit, name: str, title: str, themes: list[Row]) -> Table:
    def behind_theme(row: Row) -> Query | None:
        rules = tuple(pattern["lineage_id"] for pattern in row["theme"]["patterns"])
        return subject(row) | {"rule": rules} | BEHIND["findings"] if len(rules) <= _MOST_RULES_IN_A_SEARCH else None

    rows = [
        pattern | {"theme_findings": theme["findings"], "theme_sessions": theme["sessions"], "theme": theme}
        for theme in themes
        for pattern in theme["patterns"]
    ]
    table = visit.table(name, title, rows, if_empty="No findings in this window.")
    table.group = Column("Theme", "theme", "theme_name theme_findings theme_sessions", behind_theme)
    table.add("Pattern", "pattern", "name rule.text verdict", lambda row: visit.here.rule(row | row["rule"]))
    table.add("Failure modes", "modes", "sub_patterns", subject)
    if visit.here.path == "/report":
        table.add("Examples", "examples", "examples", partial(visit.here.finding, None))
    _add_counts(table, "findings", "suppressed")
    return table

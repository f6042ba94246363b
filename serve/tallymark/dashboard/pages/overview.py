import asyncio

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.audits import audit_row, audit_table
from tallymark.dashboard.pages.movers import movers_table
from tallymark.dashboard.pages.shared import behind_rate, counted, if_any, of_procedure, procedure_column, trend_table
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit

_SESSION_TILES = ("sessions_checked", "excluded", "in_progress", "failed", "unrated")


async def overview(visit: Visit) -> Page:
    here = visit.here
    answer, movers = await asyncio.gather(
        visit.get("insights", "overview", query=here.scope), visit.get("insights", "movers", query=here.scope)
    )
    tables = [trend_table(here, answer), await movers_table(visit, movers), scoreboard(here, answer)]
    audited = [row for row in answer["scoreboard"] if row["audit"]]
    rows = [audit_row(row, row["pass_rate"], row["measurable"], row["audit"]) for row in audited]
    tables.append(audit_table(here, answer, rows))
    return Page("overview", "Overview", answer, tables, is_empty=has_no_sessions(answer["tiles"]["current"]))


def has_no_sessions(tiles: Row) -> bool:
    return not any(tiles[name] for name in _SESSION_TILES)


def scoreboard(here: Address, answer: Row) -> Table:
    min_n = answer["thresholds"]["min_n"]
    columns = [
        procedure_column(here),
        Column("Pass rate", "rate", "pass_rate measurable", lambda row: here.sessions(**behind_rate(row)), min_n=min_n),
        *if_any(answer["scoreboard"], Column("Mean score", "number", "mean_score")),
        Column("Prior", "rate", "prior_pass_rate prior_measurable", min_n=min_n),
        Column("Change", "points", "delta_points"),
        counted(here, "Followed", "followed", of_procedure),
        counted(here, "Partial", "partial", of_procedure),
        counted(here, "Deviated", "deviated", of_procedure),
        counted(here, "Violations", "never_violations", of_procedure),
        Column(
            "Rules that fail most",
            "failing_rules",
            "top_failing_rules",
            lambda row: here.rule(row["procedure_id"], None),
        ),
    ]
    note = "The counts are of checks: one session judged on one procedure."
    return Table(
        "scoreboard", "Procedures", answer["scoreboard"], columns, note, usual_order="The lowest pass rate comes first."
    )

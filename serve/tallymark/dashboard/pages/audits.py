"""The audit queue, and the table of audited rates that other pages show."""

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.review import FURTHEST_JUMP, out_of_the_way
from tallymark.dashboard.pages.shared import if_any, procedure_column
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


async def queue(visit: Visit) -> Page:
    """One check at a time. Nothing on the page depends on what the checker made of it."""

    async def ask(here: Address, limit: int) -> Row:
        return await visit.get("insights", "audit-queue", query=here.scope | here.pick("offset") | {"limit": limit})

    here = visit.here
    if visit.desk and visit.desk.refusal and visit.desk.refusal.standing:
        ahead = await ask(here, FURTHEST_JUMP)
        here = out_of_the_way(here, int(here.one("offset") or 0) + len(ahead["items"]))
    answer = await ask(here, 1)
    skipped = int(here.one("offset") or 0)
    extra = {
        "in_queue": here,
        "previous": here.but(offset=skipped - 1 or None) if skipped else None,
        "rules": await _rules(visit, answer["items"][0]) if answer["items"] else [],
        "answered": await _just_answered(visit),
    }
    return Page("audit", "Audit", answer, [], extra=extra)


async def _rules(visit: Visit, check: Row) -> list[Row]:
    """Those of its procedure and release. The check's own list could hold only what failed."""
    query = visit.here.scope | {"release": check["release"]}
    procedure = await visit.get("insights", "procedures", check["procedure_id"], query=query)
    return [rule for rule in procedure["rules"] if rule["kind"] != "warning"]


async def _just_answered(visit: Visit) -> Row | None:
    undo = visit.desk.saved.undo if visit.desk and visit.desk.saved else None
    if not undo or undo.kind != "audits" or undo.was["passed"] is None:
        return None
    session = await visit.find("sessions", str(undo.about["session_id"])) or {"checks": []}
    checks = (check for check in session["checks"] if check["procedure_id"] == undo.about["procedure_id"])
    return next((check | undo.about | undo.was for check in checks), None)


def audit_row(about: Row, pass_rate: int | None, measurable: int, audit: Row) -> Row:
    names = {name: about.get(name) for name in ("procedure_id", "procedure_name", "release")}
    return names | {"checker_pass_rate": pass_rate, "measurable": measurable} | audit


def audit_table(here: Address, answer: Row, rows: list[Row]) -> Table:
    def more(row: Row) -> str:
        release = {} if row["release"] is None else {"release": row["release"]}
        return here.listed("/audit", procedure=row["procedure_id"], **release)

    columns = [
        procedure_column(here),
        *if_any(rows, Column("Release", "text", "release")),
        Column("By the checker", "rate", "checker_pass_rate measurable", min_n=answer["thresholds"]["min_n"]),
        Column("By people", "audited", "pass_rate interval n disagrees reason needed", more),
        Column("Checker's recall", "metric", "recall", name="recall_pct"),
        Column("Missed", "out_of", "missed passed_n", among="passed"),
        Column("False alarms", "out_of", "false_alarms failed_n", among="failed"),
        Column("Audited checks ran", "period", "first_at last_at"),
    ]
    note = (
        "The pass rate that people would find, estimated from the checks that they audited, with its 95% interval."
        " Recall is the share of the failures that the checker finds."
    )
    return Table("audits", "Audited pass rate", rows, columns, note)

"""The audit queue, and the table of audited rates that other pages show."""

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.review import next_in_queue
from tallymark.dashboard.pages.shared import if_any, procedure_column
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


async def queue(visit: Visit) -> Page:
    """One check at a time. Nothing on the page depends on what the checker made of it."""
    answer, place = await next_in_queue(visit, "audit-queue")
    rules = await _rules(visit, place["item"]) if place["item"] else []
    return Page("audit", "Audit", answer, [], extra=place | {"rules": rules, "answered": await _just_answered(visit)})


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

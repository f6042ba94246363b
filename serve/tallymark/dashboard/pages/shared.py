"""Columns and tables that several pages have."""

from tallymark.dashboard.address import Row
from tallymark.dashboard.tables import Table
from tallymark.dashboard.visit import Visit

# Each is a column's title, look and fields.
PROCEDURE = ("Procedure", "name", "procedure_name procedure_id")
RULE = ("Rule", "rule", "text kind index rule_id")
PASS_RATE = ("Pass rate", "rate", "pass_rate n")
INTERVAL = ("95% interval", "interval", "pass_rate interval thin")


def add_decision(table: Table) -> None:
    table.add("Decision", "badge", "decision")
    table.add("Change", "difference", "delta_points delta_interval")


def add_session_costs(table: Table) -> None:
    table.add_cost("Cost per session", "cost_per_session_usd")
    table.add_cost("Per followed session", "cost_per_followed_usd")


def stands_out(comparison: Row) -> bool:
    return comparison["decision"] in ("better", "worse")


def with_procedure_names(rules: list[Row], procedures: list[Row]) -> list[Row]:
    names = {each["procedure_id"]: each["procedure_name"] for each in procedures}
    return [rule | {"procedure_name": names.get(rule["procedure_id"], rule["procedure_id"])} for rule in rules]


def audit_table(visit: Visit, checked: list[Row]) -> None:
    """Each of the `checked` names a procedure, and has the checker's `pass_rate` of `measurable`, and an `audit`."""
    audited = [row for row in checked if row["audit"]]
    rows = [{"release": None, "checker_pass_rate": row["pass_rate"]} | row | row["audit"] for row in audited]

    def its_queue(row: Row) -> str:
        release = {} if row["release"] is None else {"release": row["release"]}
        return visit.here.listed("/audit", procedure=row["procedure_id"], **release)

    note = "The pass rate that people would find, estimated from the checks that they audited, with its 95% interval."
    table = visit.table("audits", "Audited pass rate", rows, note)
    table.note += " Recall is the share of the failures that the checker finds."
    table.add(*PROCEDURE, visit.here.procedure)
    table.add_if_any("Release", "text", "release")
    table.add("By the checker", "rate", "checker_pass_rate measurable")
    table.add("By people", "audited", "pass_rate interval n disagrees reason needed", its_queue)
    table.add("Checker's recall", "metric", "recall", name="recall_pct")
    table.add("Missed", "out_of", "missed passed_n", among="passed")
    table.add("False alarms", "out_of", "false_alarms failed_n", among="failed")
    table.add("Audited checks ran", "period", "first_at last_at")

from typing import get_args

from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.calls import call_columns
from tallymark.dashboard.pages.shared import listing, rule_column
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit
from tallymark.records.sessions import CheckResult

SEARCH = ("status", "outcome", "rule", "rule_status", "failure_mode", "suppressed", "version")


async def sessions(visit: Visit) -> Page:
    here = visit.here
    columns = [
        Column("Session", "code", "session_id", lambda row: here.session(row["session_id"])),
        Column("Started (UTC)", "instant", "started_at"),
        Column("Outcome", "badge", "result"),
        Column("Findings", "count", "findings"),
        Column("Status", "words", "status"),
        Column("Agent", "text", "agent"),
        Column("Release", "text", "release"),
        Column("Channel", "text", "channel"),
        Column("Test", "text", "test"),
    ]
    answer, table = await listing(visit, "sessions", here.scope | here.pick(*SEARCH), "Newest first", columns)
    extra = {"search": SEARCH, "outcomes": get_args(CheckResult)}
    return Page("list", "Sessions", answer, [table], not answer["items"], extra=extra)


async def session(visit: Visit) -> Page:
    answer = await visit.get("sessions", visit.required("id"))
    checks = [(check, _rule_results(visit, check)) for check in answer["checks"]]
    config = [{"setting": name, "value": value} for name, value in answer["config"].items()]
    tables = [
        *(table for _, table in checks),
        Table(
            "calls", "Model calls", answer["calls"], call_columns(visit.here), if_empty="No call names this session."
        ),
        Table("config", "Config", config, [Column("Setting", "text", "setting"), Column("Value", "setting", "value")]),
    ]
    return Page("session", answer["session_id"], answer, tables, extra={"checks": checks})


def _rule_results(visit: Visit, check: Row) -> Table:
    columns = [
        rule_column(visit.here),
        Column("Result", "rule_result", "status suppressed required verdict override_correct"),
        Column("Evidence", "evidence", "evidence reason failure_mode"),
    ]
    rows = [rule | {"procedure_id": check["procedure_id"]} for rule in check["rules"]]
    name = f"check-{check['procedure_id']}"
    return Table(name, check["procedure_name"], rows, columns, if_empty="This check has no rule results.")

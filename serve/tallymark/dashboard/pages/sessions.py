from datetime import datetime, timedelta

from tallymark.dashboard.address import finding_anchor
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.calls import call_columns
from tallymark.dashboard.pages.shared import if_reviewing, listing, rule_column
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit

SEARCH = ("status", "outcome", "rule", "rule_status", "failure_mode", "suppressed", "version", "config_hash", "case_id")


async def sessions(visit: Visit) -> Page:
    here = visit.here
    columns = [
        Column("Session", "code", "session_id", lambda row: here.session(row["session_id"])),
        Column("Started", "instant", "started_at"),
        Column("Outcome", "badge", "result"),
        Column("Findings", "count", "findings"),
        Column("Status", "words", "status"),
        *(Column(name.capitalize(), "text", name) for name in ("agent", "release", "channel", "test")),
    ]
    query = here.scope | here.pick(*SEARCH)
    # A large search is slow to count, so that waits until the visitor pages or sorts.
    count = "true" if here.one("page") else None
    answer, table = await listing(visit, ("sessions",), query, "session", columns, count=count)
    if here.pick("rule", "rule_status", "failure_mode", "suppressed"):
        table.note = "A session is listed once, however many of its results were counted."
    extra = {"search": SEARCH, "titles": await _titles(visit, answer)}
    return Page("list", "Sessions", answer, [table], not answer["items"], extra)


async def _titles(visit: Visit, answer: Row) -> dict[str, str]:
    """Words for what the search names by a hash."""
    here, titles = visit.here, {}
    rules, procedures = here.query.get("rule", ()), here.chosen.get("procedure")
    if len(rules) > 1:
        titles["rule"] = f"any of {len(rules)}"
    elif rules and procedures:
        no_time = {"start": here.at, "end": here.at}
        if rule := await visit.find("insights", "procedures", procedures[0], "rules", rules[0], query=no_time):
            titles["rule"] = rule["text"]
    for first in answer["items"][:1]:
        named = [f"{name} {first[name]}" for name in ("agent", "release", "config_hash") if first[name] is not None]
        titles["version"] = ", ".join(named).replace("config_hash", "config") or "with no agent, release or config"
    return titles


async def session(visit: Visit) -> Page:
    answer = await visit.get("sessions", visit.required("id"))
    checks = [(check, _rule_results(visit, answer, check)) for check in answer["checks"]]
    config = [{"setting": name, "value": value} for name, value in answer["config"].items()]
    tables = [
        *(table for _, table in checks),
        _calls(visit, answer),
        Table("config", "Config", config, [Column("Setting", "text", "setting"), Column("Value", "setting", "value")]),
    ]
    return Page("session", answer["session_id"], answer, tables, extra={"checks": checks}, has_filters=False)


def _calls(visit: Visit, answer: Row) -> Table:
    rows = answer["calls"]
    table = Table("calls", "Model calls", rows, call_columns(visit.here), if_empty="No call names this session.")
    if sum(row["requests"] or 1 for row in rows) < answer["model_calls"]:
        first = min(datetime.fromisoformat(row["called_at"]) for row in rows)
        year = {"start": first.isoformat(), "end": (first + timedelta(days=365)).isoformat()}
        query = year | {"session_id": answer["session_id"], "order": "called_at"}
        table.rest = visit.rest("model-calls", query=query, total=answer["model_calls"])
    return table


def _rule_results(visit: Visit, answer: Row, check: Row) -> Table:
    columns = [
        rule_column(visit.here),
        Column("Result", "rule_result", "status suppressed required"),
        Column("Evidence", "evidence", "evidence reason failure_mode"),
        Column("Reviews", "reviews", "overrides verdicts"),
        *if_reviewing(visit, "Was the checker right?", "mark", procedure_id=check["procedure_id"]),
    ]
    about = {"procedure_id": check["procedure_id"], "session_id": answer["session_id"]}
    rows = [rule | about for rule in check["rules"]]
    name = f"check-{check['procedure_id']}"
    table = Table(name, check["procedure_name"], rows, columns, if_empty="This check has no rule results.")
    table.anchor = lambda row: finding_anchor(row["procedure_id"], row["lineage_id"])
    return table

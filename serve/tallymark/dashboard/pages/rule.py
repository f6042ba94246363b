from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.procedure import FILTERS
from tallymark.dashboard.pages.shared import behind_rate, of_rule
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


async def rule(visit: Visit) -> Page:
    here = visit.here
    path = ("insights", "procedures", visit.required("in"), "rules", visit.required("id"))
    answer = await visit.get(*path, query=here.span | here.pick(*FILTERS))
    tables = [
        _quotes(here, answer),
        _rates(here, answer, "release"),
        _rates(here, answer, "agent"),
        _failure_modes(here, answer),
        _wordings(answer),
        _verdicts(answer),
    ]
    extra = {"of_rule": of_rule(answer), "behind_rate": behind_rate(answer)}
    return Page("rule", answer["text"], answer, tables, not answer["releases"], filters=FILTERS, extra=extra)


def _rates(here: Address, answer: Row, by: str) -> Table:
    def sessions(row: Row) -> str | None:
        # No filter picks the sessions that lack a release or an agent.
        return None if row[by] is None else here.sessions(**behind_rate(answer), **{by: row[by]})

    is_warning, min_n = answer["kind"] == "warning", answer["thresholds"]["min_n"]
    columns = [Column(by.capitalize(), "text", by)]
    if is_warning:
        columns += [Column("Present", "rate", "present_rate n", sessions, min_n=min_n)]
    else:
        columns += [
            Column("Pass rate", "rate", "pass_rate n", sessions, min_n=min_n),
            Column("95% interval", "interval", "pass_rate interval thin"),
        ]
    return Table(f"{by}s", f"By {by}", answer[f"{by}s"], columns)


def _quotes(here: Address, answer: Row) -> Table:
    columns = [
        Column("What was said, and why it is a finding", "evidence", "evidence reason failure_mode"),
        Column("Status", "badge", "status"),
        Column("Started (UTC)", "instant", "started_at"),
        Column("Session", "code", "session_id", lambda row: here.session(row["session_id"])),
    ]
    return Table(
        "quotes", "Recent findings", answer["recent_findings"], columns, if_empty="No findings in this window."
    )


def _failure_modes(here: Address, answer: Row) -> Table:
    def sessions(row: Row, suppressed: str | None = None) -> str:
        return here.sessions(**of_rule(answer), failure_mode=row["name"], suppressed=suppressed)

    columns = [
        Column("Failure mode", "text", "name"),
        Column("Verdict", "badge", "verdict"),
        Column("Findings", "count", "findings", sessions),
        Column("Suppressed", "count", "suppressed", lambda row: sessions(row, "true")),
    ]
    rows = [mode for pattern in answer["patterns"] for mode in pattern["sub_patterns"]]
    return Table("modes", "Failure modes", rows, columns)


def _wordings(answer: Row) -> Table:
    columns = [
        Column("Wording", "prose", "text"),
        Column("Rule id", "code", "rule_id"),
        Column("From release", "number", "from_release"),
        Column("First run", "day", "first_seen"),
        Column("Last run", "day", "last_seen"),
        Column("Results", "count", "results"),
    ]
    return Table("wordings", "Wordings", answer["wordings"], columns, "Over all time. They count as one rule.")


def _verdicts(answer: Row) -> Table:
    columns = [
        Column("Note", "prose", "note"),
        Column("Verdict", "badge", "verdict"),
        Column("Failure mode", "text", "failure_mode"),
        Column("Reviewer", "text", "reviewer"),
        Column("Given", "day", "received_at"),
    ]
    return Table("verdicts", "Verdicts", answer["verdicts"], columns)

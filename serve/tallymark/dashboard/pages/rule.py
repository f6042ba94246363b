from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.shared import at_finding, behind_rate, if_reviewing, of_rule
from tallymark.dashboard.tables import Column, Rest, Table
from tallymark.dashboard.visit import Page, Visit


async def rule(visit: Visit) -> Page:
    here = visit.here
    path = ("insights", "procedures", visit.required("in"), "rules", visit.required("id"))
    answer = await visit.get(*path, query=here.scope)
    tables = [
        _quotes(visit, answer),
        _rates(here, answer, "release"),
        _rates(here, answer, "agent"),
        _failure_modes(here, answer),
        _wordings(answer),
        _links(visit, answer),
        _verdicts(answer),
        _overrides(
            here, answer, visit.rest(*path, query=here.scope, total=answer["overrides_total"], items="overrides")
        ),
    ]
    if visit.desk:
        tables.append(_targets(visit, answer, await visit.get(*path, "verdict-effects", query=here.scope)))
    extra = {
        "of_rule": of_rule(answer),
        "behind_rate": behind_rate(answer),
        "newest": max((wording["last_seen"] for wording in answer["wordings"]), default=None),
        "earlier": await _earlier_rules(visit, answer) if visit.desk and here.one("linking") else None,
    }
    return Page("rule", answer["text"], answer, tables, not answer["releases"], extra)


async def _earlier_rules(visit: Visit, answer: Row) -> dict[str, str]:
    """What this rule could be a rewording of: the others of its kind that ran in the year up to its first run."""
    first_run = min((wording["first_seen"] for wording in answer["wordings"]), default=visit.here.at)
    year = {"window": "365d", "end": first_run[: len("YYYY-MM-DD")], "tz": "UTC"}
    ladder = (await visit.get("insights", "procedures", answer["procedure_id"], query=year))["rules"]
    return {
        rule["rule_id"]: rule["text"]
        for rule in ladder
        if rule["kind"] == answer["kind"] and rule["lineage_id"] != answer["lineage_id"]
    }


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


def _quotes(visit: Visit, answer: Row) -> Table:
    columns = [
        Column("What was said, and why it is a finding", "evidence", "evidence reason failure_mode"),
        Column("Status", "badge", "status"),
        Column("Started", "instant", "started_at"),
        Column("Session", "code", "session_id", lambda row: at_finding(visit.here, row["session_id"], answer)),
        *if_reviewing(visit, "Was the checker right?", "mark", procedure_id=answer["procedure_id"], anchor="quotes"),
    ]
    return Table("quotes", "Newest findings", answer["recent_findings"], columns)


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
        Column("From release", "text", "from_release"),
        Column("First run", "day", "first_seen"),
        Column("Last run", "day", "last_seen"),
        Column("Results", "count", "results"),
    ]
    return Table("wordings", "Wordings", answer["wordings"], columns, "Over all time. They count as one rule.")


def _links(visit: Visit, answer: Row) -> Table:
    texts = {wording["rule_id"]: wording["text"] for wording in answer["wordings"]}
    rows = [
        link | {"text": texts.get(link["rule_id"], link["rule_id"]), "previous_text": texts.get(previous, previous)}
        for link in answer["links"]
        if (previous := link["previous_rule_id"])
    ]
    columns = [
        Column("Wording", "prose", "text"),
        Column("Is a rewording of", "prose", "previous_text"),
        Column("Linked by", "words", "source"),
        *if_reviewing(visit, "", "unlink", procedure_id=answer["procedure_id"]),
    ]
    return Table("links", "Rewordings", rows, columns, if_empty="This rule is linked to no other.")


def _targets(visit: Visit, answer: Row, effects: Row) -> Table:
    columns = [
        Column("Findings of", "target", "failure_mode"),
        Column("Findings ever", "count", "findings"),
        Column("Verdict in force", "badge", "verdict"),
        *if_reviewing(visit, "", "judge", rule=answer),
    ]
    note = "A verdict holds for past and future findings. A failure mode's own verdict outranks the pattern's."
    return Table("review", "Give a verdict", effects["targets"], columns, note)


def _signature() -> list[Column]:
    return [
        Column("Why", "prose", "note"),
        Column("Reviewer", "text", "reviewer"),
        Column("Given", "instant", "received_at"),
    ]


def _verdicts(answer: Row) -> Table:
    columns = [Column("Verdict", "past_verdict", "verdict in_force"), Column("On", "target", "failure_mode")]
    return Table("verdicts", "Verdicts", answer["verdicts"], columns + _signature(), usual_order="Newest first.")


def _overrides(here: Address, answer: Row, rest: Rest) -> Table:
    columns = [
        Column("The checker was", "past_mark", "correct in_force"),
        Column("Session", "code", "session_id", lambda row: at_finding(here, row["session_id"], answer)),
    ]
    return Table(
        "overrides",
        "Findings reviewed",
        answer["overrides"],
        columns + _signature(),
        usual_order="Newest first.",
        rest=rest,
    )

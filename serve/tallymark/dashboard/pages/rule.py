"""One rule: its rates and findings, and who decided what about it."""

from functools import partial

from tallymark.dashboard.address import Query, Row
from tallymark.dashboard.pages.shared import INTERVAL, PASS_RATE
from tallymark.dashboard.searches import behind_rate, subject
from tallymark.dashboard.tables import Rest
from tallymark.dashboard.visit import Page, Visit


async def rule(visit: Visit) -> Page:
    here, desk = visit.here, visit.desk
    ids = {"procedure_id": here.required("in"), "rule_id": here.required("id")}
    answer = await visit.get("rule", here.scope, **ids)
    _rates(visit, answer, "release")
    _rates(visit, answer, "agent")
    _findings(visit, answer)
    _wordings(visit, answer)
    _reviews(visit, answer, Rest(partial(visit.get, "rule", **ids), here.scope, answer["overrides_total"], "overrides"))
    if desk:
        effects = await visit.get("preview_verdicts", here.scope, **ids)
        note = "A verdict holds for past and future findings. A failure mode's own verdict outranks the pattern's."
        table = visit.table("review", "Give a verdict", effects["targets"], note)
        table.add("Findings of", "target", "failure_mode")
        table.add("Findings ever", "count", "findings")
        table.add("Verdict in force", "badge", "verdict")
        table.add("", "judge", desk=desk, here=here, rule=answer)
    newest = max((wording["last_seen"] for wording in answer["wordings"]), default=None)
    earlier = await _earlier_rules(visit, answer) if desk and here.one("linking") else None
    return Page("rule", answer["text"], answer, is_empty=not answer["releases"], newest=newest, earlier=earlier)


def _rates(visit: Visit, answer: Row, by: str) -> None:
    def behind(row: Row) -> Query | None:
        # No filter picks the sessions that lack a release or an agent.
        return None if row[by] is None else behind_rate(answer, **{by: row[by]})

    table = visit.table(f"{by}s", f"By {by}", answer[f"{by}s"])
    table.add_named("text", by)
    if answer["kind"] == "warning":
        table.add("Present", "rate", "present_rate n", behind)
    else:
        table.add(*PASS_RATE, behind)
        table.add(*INTERVAL)


def _findings(visit: Visit, answer: Row) -> None:
    rows = [row | {"procedure_id": answer["procedure_id"]} for row in answer["recent_findings"]]
    table = visit.table("quotes", "Newest findings", rows)
    table.add("What was said, and why it is a finding", "evidence", "evidence reason failure_mode")
    table.add("Status", "badge", "status")
    table.add("Started", "instant", "started_at")
    table.add("Session", "code", "session_id", lambda row: visit.here.finding(row["session_id"], answer))
    if visit.desk:
        table.add("Was the checker right?", "mark", desk=visit.desk, here=visit.here, anchor="quotes")

    def behind(row: Row, **more: str) -> Query:
        return subject(answer) | {"failure_mode": row["name"]} | more

    modes = [mode for pattern in answer["patterns"] for mode in pattern["sub_patterns"]]
    table = visit.table("modes", "Failure modes", modes)
    table.add("Failure mode", "text", "name")
    table.add("Verdict", "badge", "verdict")
    table.add("Findings", "count", "findings", behind)
    table.add("Suppressed", "count", "suppressed", partial(behind, suppressed="true"))


def _wordings(visit: Visit, answer: Row) -> None:
    table = visit.table("wordings", "Wordings", answer["wordings"], "Over all time. They count as one rule.")
    table.add("Wording", "prose", "text")
    table.add("Rule id", "code", "rule_id")
    table.add("From release", "text", "from_release")
    table.add("First run", "day", "first_seen")
    table.add("Last run", "day", "last_seen")
    table.add("Results", "count", "results")

    texts = {wording["rule_id"]: wording["text"] for wording in answer["wordings"]}
    rows = [
        link | {"text": texts.get(link["rule_id"], link["rule_id"]), "previous_text": texts.get(previous, previous)}
        for link in answer["links"]
        if (previous := link["previous_rule_id"])
    ]
    table = visit.table("links", "Rewordings", rows, if_empty="This rule is linked to no other.")
    table.add("Wording", "prose", "text")
    table.add("Is a rewording of", "prose", "previous_text")
    table.add("Linked by", "words", "source")
    if visit.desk:
        table.add("", "unlink", desk=visit.desk, here=visit.here, procedure_id=answer["procedure_id"])


def _reviews(visit: Visit, answer: Row, every_mark: Rest) -> None:
    verdicts = visit.table("verdicts", "Verdicts", answer["verdicts"])
    verdicts.add("Verdict", "past_verdict", "verdict in_force")
    verdicts.add("On", "target", "failure_mode")
    marks = visit.table("overrides", "Findings reviewed", answer["overrides"], rest=every_mark)
    marks.add("The checker was", "past_mark", "correct in_force")
    marks.add("Session", "code", "session_id", lambda row: visit.here.finding(row["session_id"], answer))
    for table in (verdicts, marks):
        table.usual_order = "Newest first."
        table.add("Why", "prose", "note")
        table.add("Reviewer", "text", "reviewer")
        table.add("Given", "instant", "received_at")


async def _earlier_rules(visit: Visit, answer: Row) -> dict[str, str]:
    """What this rule could be a rewording of: the others of its kind that ran in the year up to its first run."""
    first_run = min((wording["first_seen"] for wording in answer["wordings"]), default=visit.here.at)
    year = {"window": "365d", "end": first_run[: len("YYYY-MM-DD")], "tz": "UTC"}
    ladder = (await visit.get("procedure", year, procedure_id=answer["procedure_id"]))["rules"]
    others = (rule for rule in ladder if rule["lineage_id"] != answer["lineage_id"])
    return {rule["rule_id"]: rule["text"] for rule in others if rule["kind"] == answer["kind"]}

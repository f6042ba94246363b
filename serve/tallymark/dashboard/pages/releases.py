"""One release against another, and each case across releases."""

from functools import partial
from typing import Any

from anyio import from_thread, to_thread

from tallymark.dashboard.address import Query, Row
from tallymark.dashboard.pages import shared
from tallymark.dashboard.searches import MEASURABLE, OUTCOMES, behind_rate
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit
from tallymark.gate.comparisons import MODELS, compare_releases
from tallymark.gate.verdict import Verdict, judge


async def releases(visit: Visit) -> Page:
    here = visit.here
    answer = await visit.get("compare_releases", here.scope | here.pick("a", "b", "tolerance", "allow_missing"))

    table = visit.table("procedures", "Procedures", answer["procedures"])
    table.note = "Same mix is the change with both releases reweighted to one mix of agents and channels."
    table.add(*shared.PROCEDURE, here.procedure)
    _add_comparison(table, answer)
    table.add_if_any("Mean score before", "number", "a.mean_score")
    table.add_if_any("Mean score after", "number", "b.mean_score")
    table.add("Same mix", "mix", "mix_adjusted_delta_points mix_reverses_sign")

    rules = shared.with_procedure_names(answer["rules"], answer["procedures"])
    changes = visit.table("changes", "What changed", [r for r in rules if shared.stands_out(r) or r["rule_change"]])
    changes.note = "Rules that got better or worse, and rules that are new, reworded or removed."
    changes.if_empty = "No rule is clearly better or worse, and none has changed its wording."
    for table in (changes, visit.table("rules", "Every rule", rules)):
        table.group = Column(*shared.PROCEDURE, here.procedure)
        table.add("Rule", "rule_change", "text kind index rule_id rule_change a_text", here.rule)
        _add_comparison(table, answer)

    sides = [side for side in "ab" if answer[side] is not None]
    rows = [answer[f"cost_{s}"] | {"release": answer[s], "sessions": answer[f"sessions_{s}"]} for s in sides]
    table = visit.table("sides", "Sessions and cost", rows)
    table.add("Release", "text", "release")
    table.add("Sessions checked", "count", "sessions", lambda row: {"release": row["release"], "outcome": OUTCOMES})
    shared.add_session_costs(table)

    rates = [(row | row[side], answer[side]) for row in answer["procedures"] for side in sides]
    shared.audit_table(visit, [rate | {"release": release, "measurable": rate["n"]} for rate, release in rates])
    await _changed_cases(visit, answer)
    gate, needs = await _gate(visit, answer), "checked sessions that have a release"
    return Page("releases", "Releases", answer, is_empty=not answer["releases"], gate=gate, needs=needs)


def _add_comparison(table: Table, answer: Row) -> None:
    shared.add_decision(table)
    for side in "ab":
        behind = None if answer[side] is None else partial(behind_rate, release=answer[side])
        table.add(f"Release {answer[side]}" if behind else "No release", "rate", f"{side}.pass_rate {side}.n", behind)
    table.add("95% intervals", "intervals", "a.pass_rate a.interval a.thin b.pass_rate b.interval b.thin")


async def _changed_cases(visit: Visit, answer: Row) -> None:
    here, overall = visit.here, answer["overall"]
    if not overall or not any(overall[change] for change in ("broke", "fixed", "flaky", "not_run")):
        visit.table("list", "Cases", [], if_empty="No case broke, was fixed, is flaky or did not run.")
        return

    def paired_with(other: str, row: Row) -> str:
        return here.detail("/session", None, pair=next((each["session_id"] for each in row[other]["sessions"]), None))

    query = here.scope | here.pick("change") | {"a": answer["a"], "b": answer["b"]}
    _, table = await visit.listing("release_cases", query, "case", limit=10)
    table.if_empty = "No such case."
    table.add("Case", "code", "case_id", _of_case)
    table.add("Change", "case_change", "change cause broken_procedures")
    for side, other in (("a", "b"), ("b", "a")):
        fields = f"{side}.passes {side}.n {side}.sessions"
        table.add(f"Release {answer[side]}", "case_side", fields, partial(paired_with, other))


async def _gate(visit: Visit, answer: Row) -> Verdict | None:
    """What `tallymark gate` says of this window, where that is more than the page's own comparison."""
    here = visit.here
    if here.one("a") or here.one("b") or visit.problems or not answer["releases"]:
        return None

    def get(path: str, /, **query: Any) -> Row:
        return from_thread.run(visit.get, MODELS[path], {"end": here.at} | query if path else {})

    scope = {**here.chosen, "window": here.scope["window"], "agent": here.one("agent")}
    compare = partial(compare_releases, get, scope, here.pick("tolerance", "allow_missing"), answer=answer)
    verdict = judge(comparisons := await to_thread.run_sync(compare), None, None)
    own = {f"{comparisons[0].title}: {reason}" for reason in answer["reasons"]}
    return verdict if {*verdict.failures, *verdict.doubts} - own else None


async def cases(visit: Visit) -> Page:
    answer, table = await visit.listing("list_cases", visit.here.scope | visit.here.pick("standing"), "case")
    table.note = "A flaky case has mixed results within one release."
    table.usual_order, table.if_empty = "The lowest pass rate comes first.", "No case has this standing."
    table.add("Case", "code", "case_id", _of_case)
    table.add("Standing", "badge", "standing")
    table.add("Pass rate", "rate", "pass_rate trials", partial(_of_case, outcome=MEASURABLE), can_be_thin=False)
    table.add("Followed", "count", "followed", partial(_of_case, outcome="followed"))
    table.add("Followed, by release", "case_history", "releases", partial(_of_case, outcome=MEASURABLE))
    return Page("cases", "Cases", answer)


def _of_case(row: Row, **narrower: object) -> Query:
    return {"case_id": row["case_id"], **narrower}

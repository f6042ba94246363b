from typing import Any

from anyio import from_thread, to_thread

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages import shared
from tallymark.dashboard.pages.audits import audit_row, audit_table
from tallymark.dashboard.searches import BEHIND
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit
from tallymark.gate.comparisons import compare_releases
from tallymark.gate.verdict import Verdict, judge

_WHEN = {"a": "before", "b": "after"}


async def releases(visit: Visit) -> Page:
    here = visit.here
    choices = here.pick("a", "b", "tolerance", "allow_missing")
    answer = await visit.get_despite(choices, "insights", "releases", "compare", query=here.scope)

    def side(name: str) -> Column:
        release = answer[name]
        return Column(
            "No release" if release is None else f"Release {release}",
            "rate",
            f"{name}.pass_rate {name}.n",
            lambda row: None if release is None else here.sessions(**shared.behind_rate(row), release=release),
            min_n=answer["thresholds"]["min_n"],
        )

    intervals = Column("95% intervals", "intervals", "a.pass_rate a.interval a.thin b.pass_rate b.interval b.thin")
    compared = [*shared.decision_columns(), side("a"), side("b"), intervals]
    procedure = shared.procedure_column(here)
    scores = [Column(f"Mean score {when}", "number", f"{name}.mean_score") for name, when in _WHEN.items()]
    mix = Column("Same mix", "mix", "mix_adjusted_delta_points mix_reverses_sign")
    rule = Column(
        "Rule",
        "rule_change",
        "text kind index rule_id rule_change a_text",
        lambda row: here.rule(row["procedure_id"], row["rule_id"]),
    )
    rules = shared.with_procedure_names(answer["rules"], answer["procedures"])
    audited = [
        audit_row(row | {"release": answer[name]}, row[name]["pass_rate"], row[name]["n"], row[name]["audit"])
        for row in answer["procedures"]
        for name in _WHEN
        if row[name]["audit"]
    ]
    tables = [
        audit_table(here, answer, audited),
        _sides(here, answer),
        await _cases(visit, answer),
        Table(
            "changes",
            "What changed",
            [row for row in rules if shared.stands_out(row) or row["rule_change"]],
            [rule, *compared],
            "Rules that got better or worse, and rules that are new, reworded or removed.",
            "No rule is clearly better or worse, and none has changed its wording.",
            procedure,
        ),
        Table(
            "procedures",
            "Procedures",
            answer["procedures"],
            [procedure, *compared, *shared.if_any(answer["procedures"], *scores), mix],
            "Same mix is the change with both releases reweighted to one mix of agents and channels.",
        ),
        Table("rules", "Every rule", rules, [rule, *compared], group=procedure),
    ]
    extra = {
        "reversed": [row for row in answer["procedures"] if row["mix_reverses_sign"] and row["decision"] != "holds"],
        "gate": await _gate(visit, answer) if answer["releases"] else None,
        "needs": "checked sessions that have a release",
    }
    return Page("releases", "Releases", answer, tables, not answer["releases"], extra)


async def _gate(visit: Visit, answer: Row) -> Verdict | None:
    """What `tallymark gate` says of this window, where that is more than the page's own comparison."""
    here = visit.here
    if here.one("a") or here.one("b") or visit.problems:
        return None
    scope = {**here.chosen, "window": here.scope["window"], "agent": here.one("agent")}
    method = here.pick("tolerance", "allow_missing")

    class Answers:
        def get(self, path: str, /, **query: Any) -> Row:
            if query == scope | method | {"a": None, "b": None}:
                return answer
            query = {"end": here.at} | query if path else {}
            return from_thread.run(lambda: visit.get(*filter(None, path.split("/")), query=query))

    comparisons = await to_thread.run_sync(compare_releases, Answers(), scope, method, None, None)
    verdict = judge(comparisons, None, None)
    own = {f"{comparisons[0].title}: {reason}" for reason in answer["reasons"]}
    return verdict if {*verdict.failures, *verdict.doubts} - own else None


async def _cases(visit: Visit, answer: Row) -> Table:
    here, overall = visit.here, answer["overall"]
    if not overall or not any(overall[change] for change in ("broke", "fixed", "flaky", "not_run")):
        return Table("list", "Cases", [], [], if_empty="No case broke, was fixed, is flaky or did not run.")

    def side(name: str, other: str) -> Column:
        def link(row: Row) -> str:
            return here.session(None, pair=next((each["session_id"] for each in row[other]["sessions"]), None))

        return Column(f"Release {answer[name]}", "case_side", f"{name}.passes {name}.n {name}.sessions", link)

    columns = [
        Column("Case", "code", "case_id", lambda row: here.sessions(case_id=row["case_id"])),
        Column("Change", "case_change", "change cause broken_procedures"),
        side("a", "b"),
        side("b", "a"),
    ]
    query = here.scope | here.pick("change") | {"a": answer["a"], "b": answer["b"]}
    _, table = await shared.listing(visit, ("insights", "releases", "cases"), query, "case", columns, limit=10)
    table.if_empty = "No such case."
    return table


def _sides(here: Address, answer: Row) -> Table:
    rows = [
        {"release": answer[side], "sessions": answer[f"sessions_{side}"], **answer[f"cost_{side}"]}
        for side in _WHEN
        if answer[side] is not None
    ]
    columns = [
        Column("Release", "text", "release"),
        Column(
            "Sessions checked",
            "count",
            "sessions",
            lambda row: here.sessions(release=row["release"], **BEHIND["sessions_checked"]),
        ),
        *shared.cost_columns(),
    ]
    return Table("sides", "Sessions and cost", rows, columns)

from tallymark.dashboard.client import Row
from tallymark.dashboard.pages import shared
from tallymark.dashboard.searches import BEHIND
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


async def releases(visit: Visit) -> Page:
    here = visit.here
    answer = await visit.get("insights", "releases", "compare", query=here.scope | here.pick("a", "b"))

    def sessions(row: Row, release: str | int | None) -> str | None:
        return None if release is None else here.sessions(**shared.behind_rate(row), release=release)

    def side(name: str) -> Column:
        return Column(
            "No release" if answer[name] is None else f"Release {answer[name]}",
            "rate",
            f"{name}.pass_rate {name}.n",
            lambda row: sessions(row, answer[name]),
            min_n=answer["thresholds"]["min_n"],
        )

    intervals = "a.pass_rate a.interval a.thin b.pass_rate b.interval b.thin"
    compared = [
        side("a"),
        side("b"),
        Column("95% intervals", "intervals", intervals, labels=(answer["a"], answer["b"])),
        *shared.comparison_columns(),
    ]
    procedure = shared.procedure_column(here)
    mix = Column("Same mix", "mix", "mix_adjusted_delta_points mix_reverses_sign")
    rule = Column(
        "Rule",
        "rule_change",
        "text kind index rule_id rule_change a_text",
        lambda row: here.rule(row["procedure_id"], row["rule_id"]),
    )
    rules = shared.with_procedure_names(answer["rules"], answer["procedures"])
    tables = [
        _sides(visit, answer),
        Table(
            "changes",
            "What changed",
            [row for row in rules if shared.stands_out(row) or row["rule_change"]],
            [rule, *compared],
            "Rules that improved or regressed, and rules that are new, reworded or removed.",
            "No rule is flagged, and none has changed its wording.",
            procedure,
        ),
        Table(
            "procedures",
            "Procedures",
            answer["procedures"],
            [procedure, *compared, mix],
            shared.STATISTICS_NOTE,
        ),
        Table("rules", "Every rule", rules, [rule, *compared], group=procedure),
    ]
    extra = {
        "unsafe": [row for row in rules if row["safety_regression"]],
        "reversed": [row for row in answer["procedures"] if row["mix_reverses_sign"]],
    }
    return Page("releases", "Releases", answer, tables, not answer["releases"], extra=extra)


def _sides(visit: Visit, answer: Row) -> Table:
    rows = [
        {"release": answer[side], "sessions": answer[f"sessions_{side}"], **answer[f"cost_{side}"]}
        for side in "ab"
        if answer[side] is not None
    ]
    columns = [
        Column("Release", "text", "release"),
        Column(
            "Sessions checked",
            "count",
            "sessions",
            lambda row: visit.here.sessions(release=row["release"], **BEHIND["sessions_checked"]),
        ),
        *shared.cost_columns(),
    ]
    return Table("sides", "Sessions and cost", rows, columns)

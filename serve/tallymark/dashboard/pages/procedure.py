from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages import shared
from tallymark.dashboard.pages.audits import audit_row, audit_table
from tallymark.dashboard.pages.overview import has_no_sessions
from tallymark.dashboard.searches import MEASURABLE, PRESENT
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


async def procedure(visit: Visit) -> Page:
    here, procedure_id = visit.here, visit.required("id")
    answer = await visit.get("insights", "procedures", procedure_id, query=here.scope)
    tiles, audit = answer["tiles"]["current"], answer["audit"]
    audited = [audit_row(answer, tiles["pass_rate"], tiles["measurable_checks"], audit)] if audit else []
    tables = [
        audit_table(here, answer, audited),
        shared.trend_table(here, answer, procedure=procedure_id),
        _ladder(here, answer),
        _warning_signs(here, answer),
        shared.pattern_table(here, "patterns", "Patterns by theme", answer["themes"]),
        *([_release_split(here, answer)] if answer["release_split"] else []),
    ]
    is_empty = has_no_sessions(tiles)
    compared = _with_rule(answer, answer["release_split"]["rules"]) if answer["release_split"] else []
    extra = {"unsafe": [row for row in compared if row["safety_regression"]]}
    return Page("procedure", answer["procedure_name"], answer, tables, is_empty, extra)


def _with_rule(answer: Row, rows: list[Row]) -> list[Row]:
    ladder = {rule["rule_id"]: rule for rule in answer["rules"]}
    return [ladder[row["rule_id"]] | row for row in rows]


def _precision(min_n: int) -> Column:
    return Column("Checker's precision", "rate", "checker_precision.pass_rate checker_precision.n", min_n=min_n)


def _ladder(here: Address, answer: Row) -> Table:
    min_n = answer["thresholds"]["min_n"]
    rules = [rule for rule in answer["rules"] if rule["kind"] != "warning"]
    columns = [
        shared.rule_column(here),
        Column("Pass rate", "rate", "pass_rate n", lambda row: here.sessions(**shared.behind_rate(row)), min_n=min_n),
        Column("95% interval", "interval", "pass_rate interval thin"),
        shared.counted(here, "Findings", "findings", shared.of_rule),
        shared.counted(here, "Suppressed", "suppressed", shared.of_rule),
        shared.counted(here, "Not counted", "not_counted", shared.of_rule),
        _precision(min_n),
        *shared.if_any(rules, Column("Reworded in", "text", "reworded_in")),
    ]
    note = "Precision is the share of reviewed findings that were right."
    return Table(
        "ladder", "Rule ladder", rules, columns, note, usual_order="Steps come in their order, then never rules."
    )


def _release_split(here: Address, answer: Row) -> Table:
    split = answer["release_split"]

    def side(name: str) -> Column:
        return Column(
            f"Release {split[name]}",
            "rate",
            f"{name}_pass_rate {name}_n",
            lambda row: here.sessions(**shared.behind_rate(row), release=split[name]),
            min_n=answer["thresholds"]["min_n"],
        )

    columns = [shared.rule_column(here), *shared.decision_columns(), side("a"), side("b")]
    title = f"Release {split['b']} against {split['a']}"
    return Table("split", title, _with_rule(answer, split["rules"]), columns, "For this procedure's rules alone.")


def _warning_signs(here: Address, answer: Row) -> Table:
    min_n = answer["thresholds"]["min_n"]

    def side(name: str, statuses: tuple[str, ...]) -> Column:
        return Column(
            f"Pass rate when {name}",
            "rate",
            f"{name}_pass_rate {name}_n",
            lambda row: here.sessions(**shared.of_rule(row), rule_status=statuses, outcome=MEASURABLE),
            min_n=min_n,
        )

    columns = [
        shared.rule_column(here),
        Column("Present", "rate", "present_rate n", lambda row: here.sessions(**shared.behind_rate(row)), min_n=min_n),
        shared.counted(here, "Unheeded", "findings", shared.of_rule),
        _precision(min_n),
        side("present", PRESENT),
        side("absent", ("absent",)),
        Column("Impact", "points", "delta_points"),
    ]
    note = "The procedure's pass rate with and without each sign."
    rows = _with_rule(answer, answer["warning_impact"])
    return Table("warnings", "Warning signs", rows, columns, note, "This procedure has no warning signs here.")

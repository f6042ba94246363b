from typing import TypedDict

import msgspec

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages import shared
from tallymark.dashboard.tables import Column, Table
from tallymark.dashboard.visit import Page, Visit


class _Version(msgspec.Struct):
    """Quicker to read than a dict, and leaves the config and prompt unread unless the version is compared."""

    id: str
    label: str | None
    agent: str | None
    release: int | str | None
    config_hash: str | None
    config: msgspec.Raw
    prompt: msgspec.Raw
    sessions: int
    cost_per_session_usd: float | None
    cost_per_followed_usd: float | None
    unpriced_calls: int

    def __getitem__(self, name: str) -> object:
        return getattr(self, name)


class _Rule(TypedDict):
    procedure_id: str
    lineage_id: str
    rule_id: str
    text: str
    kind: str
    index: int
    cells: list[Row]


class _Answer(TypedDict):
    """What the page uses. With thousands of versions and rules, reading all of the JSON is its main cost."""

    filters: Row
    thresholds: Row
    versions: list[_Version]
    tests: list[Row]
    untagged: int
    selected: list[str]
    baseline: str | None
    differs: list[str]
    sample_ratio: Row | None
    procedures: list[Row]
    rules: list[_Rule]


async def versions(visit: Visit) -> Page:
    here = visit.here
    # Weights mean nothing once the test filter is taken off.
    choices = here.pick("v", "split") if here.one("test") else here.pick("v")
    answer = await visit.get("insights", "versions", query=here.scope | choices, shape=_Answer)
    rules = shared.with_procedure_names(answer["rules"], answer["procedures"])
    changed = [rule for rule in rules if any(map(shared.stands_out, rule["cells"]))]
    tables = [
        _versions(here, answer),
        _differences(answer),
        _cells(here, answer, "procedures", "Procedures", answer["procedures"], shared.procedure_column(here)),
        _cells(here, answer, "changes", "Rules that differ", changed, _rule_heading(here)),
        _every_rule(here, answer, rules),
        *([_sample_ratio(answer["sample_ratio"])] if answer["sample_ratio"] else []),
    ]
    extra = {"unsafe": [rule for rule in changed if any(cell["safety_regression"] for cell in rule["cells"])]}
    return Page("versions", "A/B tests", answer, tables, not answer["versions"], extra=extra)


def _rule_heading(here: Address) -> Column:
    fields = "text kind index rule_id procedure_name"
    return Column("Rule", "rule", fields, lambda row: here.rule(row["procedure_id"], row["rule_id"]))


def _compared(answer: Row) -> list[Row]:
    by_id = {version["id"]: version for version in answer["versions"]}
    return [by_id[each] for each in answer["selected"] if each in by_id]


def _versions(here: Address, answer: Row) -> Table:
    columns = [
        Column("Version", "version", "label id", selected=answer["selected"]),
        Column("Agent", "text", "agent"),
        Column("Release", "text", "release"),
        Column("Config", "code", "config_hash"),
        Column("Sessions", "count", "sessions", lambda row: here.sessions(version=row["id"], procedure=None)),
        *shared.cost_columns(),
    ]
    rows = _compared(answer) + [each for each in answer["versions"] if each["id"] not in answer["selected"]]
    note = "A version is one agent, release and config. Tick up to five; the first is the baseline."
    return Table("versions", "Versions", rows, columns, note)


def _differences(answer: Row) -> Table:
    def settings(version: Row) -> Row:
        config, prompt = (msgspec.json.decode(version[name]) for name in ("config", "prompt"))
        own = {name: version[name] for name in ("agent", "release") if version[name] is not None}
        return {**config, **own, "prompt": prompt}

    compared = {version["label"] or version["id"]: settings(version) for version in _compared(answer)}
    rows = [
        {"setting": name} | {label: each.get(name) for label, each in compared.items()} for name in answer["differs"]
    ]
    columns = [Column("Setting", "text", "setting"), *(Column(label, "setting", label) for label in compared)]
    return Table("differs", "What differs", rows, columns, if_empty="Nothing differs between these versions.")


def _cells(here: Address, answer: Row, name: str, title: str, subjects: list[Row], heading: Column) -> Table:
    columns = [
        Column("Version", "arm", "label version", baseline=answer["baseline"]),
        Column(
            "Pass rate",
            "rate",
            "pass_rate n",
            lambda row: here.sessions(**shared.behind_rate(row), version=row["version"]),
            min_n=answer["thresholds"]["min_n"],
        ),
        Column("95% interval", "interval", "pass_rate interval thin"),
        *shared.comparison_columns(),
    ]
    rows = [subject | cell for subject in subjects for cell in subject["cells"]]
    note = f"Each version against the baseline. {shared.STATISTICS_NOTE}"
    return Table(name, title, rows, columns, note, "Nothing is flagged against the baseline.", heading)


def _every_rule(here: Address, answer: Row, rules: list[Row]) -> Table:
    def column(cell: Row) -> Column:
        label = cell["label"] or cell["version"]
        names = ("pass_rate", "present_rate", "n", "delta_points", "flag", "safety_regression", "p_adjusted")
        return Column(
            label,
            "rule_cell",
            " ".join(f"{label}.{name}" for name in names),
            lambda row: here.sessions(**shared.behind_rate(row), version=cell["version"]),
            min_n=answer["thresholds"]["min_n"],
        )

    for rule in rules:
        for cell in rule["cells"]:
            rule[cell["label"] or cell["version"]] = cell
    columns = [shared.rule_column(here), *map(column, rules[0]["cells"] if rules else [])]
    note = "Pass rates; for a warning sign, how often it is present."
    return Table("rules", "Every rule", rules, columns, note, group=shared.procedure_column(here))


def _sample_ratio(ratio: Row) -> Table:
    columns = [
        Column("First version", "text", "label"),
        Column("Config", "code", "config_hash"),
        Column("Weight", "number", "weight"),
        Column("Expected", "number", "expected"),
        Column("Sessions", "count", "sessions"),
    ]
    return Table("split", "Traffic split", ratio["arms"], columns)

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.formats import plain
from tallymark.dashboard.pages import shared
from tallymark.dashboard.searches import Search
from tallymark.dashboard.tables import Column, Controls, Table
from tallymark.dashboard.visit import Page, Visit

VERSIONS_A_PAGE = 12
MOST_COMPARED = 5


async def versions(visit: Visit) -> Page:
    here = visit.here
    # A test is about its arms, whatever releases they ran on, and is looked at while it runs.
    is_test = "test" in here.chosen
    is_pooled = (here.one("pool") or ("true" if is_test and not here.one("v") else "false")) == "true"
    query = here.scope | {"pool": str(is_pooled).lower(), "sequential": "true" if is_test else None}
    choices = here.pick("v", *(["split"] if is_test else []))
    answer = await visit.get_despite(choices, "insights", "versions", query=query | {"limit": VERSIONS_A_PAGE})
    # With one config, it is the agents or the releases that are tested.
    if is_pooled and not here.one("pool") and answer["versions_total"] == 1:
        is_pooled, query["pool"] = False, "false"
        answer = await visit.get_despite(choices, "insights", "versions", query=query | {"limit": VERSIONS_A_PAGE})

    rules = shared.with_procedure_names(answer["rules"], answer["procedures"])
    changed = [rule for rule in rules if any(map(shared.stands_out, rule["cells"]))]
    rule_heading = Column(
        "Rule",
        "rule",
        "text kind index rule_id procedure_name",
        lambda row: here.rule(row["procedure_id"], row["rule_id"]),
    )
    picker = Controls("", "pick", here=here, selected=answer["selected"], pool=query["pool"], most=MOST_COMPARED)
    noun = "Arms" if is_pooled else "Versions"
    tables = [
        Table("compared", f"{noun} compared", answer["compared"], _version_columns(here, answer, picker)),
        Table(
            "versions",
            f"All {noun.lower()}",
            answer["versions"],
            _version_columns(here, answer, picker),
            "An arm is one config, on any agent and release." if is_pooled else "One agent, release and config each.",
            rest=visit.rest("insights", "versions", query=query, total=answer["versions_total"], items="versions"),
        ),
        _differences(answer),
        _cells(here, answer, "procedures", "Procedures", answer["procedures"], shared.procedure_column(here)),
        _cells(here, answer, "changes", "Rules that differ", changed, rule_heading),
        _every_rule(here, answer, rules),
        *([_sample_ratio(answer["sample_ratio"])] if answer["sample_ratio"] else []),
    ]
    extra = {
        "is_pooled": is_pooled,
        "names": {version["id"]: _name(answer, version) for version in answer["compared"]},
        "has_others": answer["versions_total"] > sum(bool(version["sessions"]) for version in answer["compared"]),
    }
    return Page("versions", "A/B tests", answer, tables, not answer["versions_total"], extra)


def _differing(answer: Row, version: Row) -> Row:
    own = {name: version[name] for name in ("agent", "release") if version[name] is not None}
    settings = {**version["config"], **own, "prompt": version["prompt"]}
    return {name: settings.get(name) for name in answer["differs"]}


def _name(answer: Row, version: Row) -> Row:
    """A version's letter, and the first few settings that set it apart from the baseline."""
    baseline = _differing(answer, answer["compared"][0])
    brief = [
        f"no {name}" if value is None else f"{name} {text}" if len(text := plain(value)) < 50 else f"another {name}"
        for name, value in _differing(answer, version).items()
        if value != baseline[name]
    ]
    return {"label": version["label"] or version["id"], "brief": ", ".join(brief[:3] + ["and more"] * bool(brief[3:]))}


def _sessions(here: Address, version: Row | None, among: Search) -> str | None:
    if version and len(version["version_ids"]) == 1:
        return here.sessions(**among, version=version["id"])
    return here.sessions(**among, config_hash=version["config_hash"]) if version and version["config_hash"] else None


def _rate_link(here: Address, answer: Row, row: Row, version_id: str) -> str | None:
    version = next((each for each in answer["compared"] if each["id"] == version_id), None)
    return _sessions(here, version, shared.behind_rate(row))


def _version_columns(here: Address, answer: Row, picker: Column) -> list[Column]:
    return [
        Column("Version", "arm", "label id", baseline=answer["baseline"]),
        Column("Agent", "text", "agent"),
        Column("Release", "text", "release"),
        Column("Config", "code", "config_hash"),
        Column("Sessions", "count", "sessions", lambda row: _sessions(here, row, {"procedure": None})),
        *shared.cost_columns(),
        picker,
    ]


def _differences(answer: Row) -> Table:
    compared = {each["label"] or each["id"]: _differing(answer, each) for each in answer["compared"]}
    rows = [{"setting": name} | {label: each[name] for label, each in compared.items()} for name in answer["differs"]]
    columns = [Column("Setting", "text", "setting"), *(Column(label, "setting", label) for label in compared)]
    return Table("differs", "What differs", rows, columns, if_empty="No agent, release or setting differs.")


def _cells(here: Address, answer: Row, name: str, title: str, subjects: list[Row], heading: Column) -> Table:
    rows = [{"mean_score": None} | subject | cell for subject in subjects for cell in subject["cells"]]
    columns = [
        Column("Version", "arm", "label version", baseline=answer["baseline"]),
        *shared.decision_columns(),
        Column(
            "Pass rate",
            "rate",
            "pass_rate n",
            lambda row: _rate_link(here, answer, row, row["version"]),
            min_n=answer["thresholds"]["min_n"],
        ),
        *shared.if_any(rows, Column("Mean score", "number", "mean_score")),
        Column("95% interval", "interval", "pass_rate interval thin"),
    ]
    if_empty = "No rule is clearly better or worse than in the baseline." if name == "changes" else "No check here."
    return Table(name, title, rows, columns, "Each against the baseline.", if_empty, heading)


def _every_rule(here: Address, answer: Row, rules: list[Row]) -> Table:
    def column(cell: Row) -> Column:
        label = cell["label"] or cell["version"]
        return Column(
            label,
            "rule_cell",
            [f"{label}.{name}" for name in ("pass_rate", "present_rate", "n", "delta_points", "decision")],
            lambda row: _rate_link(here, answer, row, cell["version"]),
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

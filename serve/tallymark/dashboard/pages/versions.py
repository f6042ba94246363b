"""Versions, or a test's arms, against a baseline."""

from functools import partial

from tallymark.dashboard.address import Query, Row
from tallymark.dashboard.formats import plain
from tallymark.dashboard.pages import shared
from tallymark.dashboard.searches import behind_rate
from tallymark.dashboard.tables import Column, Rest
from tallymark.dashboard.visit import Page, Visit

VERSIONS_A_PAGE = 12
MOST_COMPARED = 5


async def versions(visit: Visit) -> Page:
    here = visit.here
    # A test is about its arms, whatever releases they ran on, and is looked at while it runs.
    is_test = "test" in here.chosen
    pool = here.one("pool") == "true" if here.one("pool") else is_test and not here.one("v")
    query = here.scope | {"sequential": is_test or None}
    first_page = query | here.pick("v", *(["split"] if is_test else [])) | {"limit": VERSIONS_A_PAGE}
    answer = await visit.get("compare_versions", first_page | {"pool": pool})
    # With one config, it is the agents or the releases that are tested.
    if pool and not here.one("pool") and answer["versions_total"] == 1:
        pool, answer = False, await visit.get("compare_versions", first_page)

    noun, total, compared = "Arms" if pool else "Versions", answer["versions_total"], answer["compared"]
    note = "An arm is one config, on any agent and release." if pool else "One agent, release and config each."
    every = visit.table("versions", f"All {noun.lower()}", answer["versions"], note)
    every.rest = Rest(partial(visit.get, "compare_versions"), query | {"pool": pool}, total, "versions")
    for table in (visit.table("compared", f"{noun} compared", compared), every):
        table.add("Version", "arm", "label id", baseline=answer["baseline"])
        table.add_named("text", "agent", "release")
        table.add("Config", "code", "config_hash")
        table.add("Sessions", "count", "sessions", lambda row: _of_version(row, {"procedure": None}))
        shared.add_session_costs(table)
        table.add("", "pick", here=here, selected=answer["selected"], pool=str(pool).lower(), most=MOST_COMPARED)

    settings = {each["label"] or each["id"]: _differing(answer, each) for each in compared}
    rows = [{"setting": name} | {label: each[name] for label, each in settings.items()} for name in answer["differs"]]
    table = visit.table("differs", "What differs", rows, if_empty="No agent, release or setting differs.")
    table.add("Setting", "text", "setting")
    table.columns += [Column(label, "setting", label) for label in settings]

    if answer["sample_ratio"]:
        table = visit.table("split", "Traffic split", answer["sample_ratio"]["arms"])
        table.add("First version", "text", "label")
        table.add("Config", "code", "config_hash")
        table.add_named("number", "weight", "expected")
        table.add("Sessions", "count", "sessions")

    _rates(visit, answer)
    names = {version["id"]: _name(answer, version) for version in compared}
    return Page("versions", "A/B tests", answer, is_empty=not total, is_pooled=pool, names=names)


def _rates(visit: Visit, answer: Row) -> None:
    compared = {version["id"]: version for version in answer["compared"]}

    def behind(row: Row, version_id: str | None = None) -> Query | None:
        return _of_version(compared.get(version_id or row["version"]), behind_rate(row))

    def against_baseline(name: str, title: str, subjects: list[Row], group: Column, if_empty: str) -> None:
        rows = [{"mean_score": None} | subject | cell for subject in subjects for cell in subject["cells"]]
        table = visit.table(name, title, rows, "Each against the baseline.", group=group, if_empty=if_empty)
        table.add("Version", "arm", "label version", baseline=answer["baseline"])
        shared.add_decision(table)
        table.add(*shared.PASS_RATE, behind)
        table.add_if_any("Mean score", "number", "mean_score")
        table.add(*shared.INTERVAL)

    procedure = Column(*shared.PROCEDURE, visit.here.procedure)
    against_baseline("procedures", "Procedures", answer["procedures"], procedure, "No check here.")
    rules = shared.with_procedure_names(answer["rules"], answer["procedures"])
    changed = [rule for rule in rules if any(map(shared.stands_out, rule["cells"]))]
    heading = Column("Rule", "rule", "text kind index rule_id procedure_name", visit.here.rule)
    if_empty = "No rule is clearly better or worse than in the baseline."
    against_baseline("changes", "Rules that differ", changed, heading, if_empty)

    rows = [rule | {cell["label"] or cell["version"]: cell for cell in rule["cells"]} for rule in rules]
    note = "Pass rates; for a warning sign, how often it is present."
    table = visit.table("rules", "Every rule", rows, note, group=procedure)
    table.add(*shared.RULE, visit.here.rule)
    for cell in rules[0]["cells"] if rules else []:
        label = cell["label"] or cell["version"]
        fields = [f"{label}.{name}" for name in ("pass_rate", "present_rate", "n", "delta_points", "decision")]
        table.add(label, "rule_cell", fields, partial(behind, version_id=cell["version"]))


def _of_version(version: Row | None, search: Query) -> Query | None:
    if version and len(version["version_ids"]) == 1:
        return search | {"version": version["id"]}
    return search | {"config_hash": version["config_hash"]} if version and version["config_hash"] else None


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

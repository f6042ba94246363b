"""Storing releases, and noting which of their rules reword earlier ones."""

from collections import defaultdict
from collections.abc import Sequence

from psycopg.types.json import Jsonb

from tallymark.storage.records.reviews import PublishedProcedure, Release
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.links import accept_links
from tallymark.storage.store.release_dates import note_arrivals
from tallymark.storage.store.rewording import Wording, match_rewordings
from tallymark.storage.store.writer import Row, Writer


class _Past:
    """What a procedure's earlier releases published."""

    def __init__(self) -> None:
        self.rule_ids: set[str] = set()
        self.id_of_text: dict[tuple[str, str | None], str] = {}

    def add(self, rules: list[Wording]) -> None:
        self.rule_ids.update(rule.rule_id for rule in rules)
        self.id_of_text.update(((rule.kind, rule.text), rule.rule_id) for rule in rules if rule.text)


def store_releases(writer: Writer, releases: Sequence[Release]) -> None:
    names = [str(release.release) for release in releases]
    note_arrivals(writer, names)
    withdrawn = writer.delete("published_rules", "release", names, returning="rule_id")
    writer.delete("published_procedures", "release", names)
    order, rules_of = _published(writer)
    sequences = dict(zip(names, writer.sequence(len(names)), strict=True))
    # A release that is sent again keeps its place among the others.
    order = sequences | order
    sent = dict(zip(names, releases, strict=True))

    procedure_rows: list[Row] = []
    rule_rows: list[Row] = []
    previous: dict[str, list[Wording]] = {}
    ever: dict[str, _Past] = defaultdict(_Past)
    for name in sorted(order, key=order.__getitem__):
        for procedure in (sent[name].procedures or ()) if name in sent else ():
            procedure_id, rules = procedure.procedure_id, _wordings(procedure)
            rules_of[name][procedure_id] = rules
            similar = _similar_rules(procedure, rules, previous.get(procedure_id, []), ever[procedure_id])
            procedure_rows.append((name, procedure_id, procedure.procedure_name or None, sequences[name]))
            rule_rows += [
                (
                    name, key_of(procedure_id, rule.rule_id), procedure_id, *rule, bool(record.required),
                    record.previous_rule_id or None, *similar.get(rule.rule_id, (None, None)), sequences[name],
                )
                for rule, record in zip(rules, procedure.rules or (), strict=True)
            ]  # fmt: skip
        previous = rules_of[name] or previous
        for procedure_id, rules in rules_of[name].items():
            ever[procedure_id].add(rules)

    writer.replace(
        "releases",
        "release, released_at, has_procedures, first_sequence, sequence",
        [(name, each.released_at, bool(each.procedures), order[name], sequences[name]) for name, each in sent.items()],
    )
    writer.insert("published_procedures", "release, procedure_id, procedure_name, sequence", procedure_rows)
    writer.insert(
        "published_rules",
        "release, rule_key, procedure_id, rule_id, kind, index, text, required,"
        " previous_rule_id, similar_rule_id, similarity, sequence",
        rule_rows,
    )
    _tally_wordings(writer, {rule_id for (rule_id,) in withdrawn} | {row[3] for row in rule_rows})
    accept_links(writer)


def _tally_wordings(writer: Writer, rule_ids: set[str]) -> None:
    writer.delete("published_wordings", "rule_id", rule_ids)
    writer.run(
        """
        insert into tallymark_raw.published_wordings (workspace, procedure_id, rule_id, text, releases, last_sequence)
        select workspace, procedure_id, rule_id, text, array_agg(release order by sequence), max(sequence)
        from tallymark_raw.published_rules where workspace = %(workspace)s and %(rule_ids)s::jsonb ? rule_id
        group by workspace, procedure_id, rule_id, text
        """,
        # As an object's keys, which are searched by halves. An array would be read through for every row.
        rule_ids=Jsonb(dict.fromkeys(rule_ids)),
    )


def _published(writer: Writer) -> tuple[dict[str, int], dict[str, dict[str, list[Wording]]]]:
    """When each stored release was first published, and its rules by procedure."""
    order = writer.run("select release, first_sequence from tallymark_raw.releases where workspace = %(workspace)s")
    rules_of: dict[str, dict[str, list[Wording]]] = defaultdict(lambda: defaultdict(list))
    for release, procedure_id, *rule in writer.run(
        "select release, procedure_id, rule_id, kind, index, text from tallymark_raw.published_rules"
        " where workspace = %(workspace)s order by index, rule_id"
    ):
        rules_of[release][procedure_id].append(Wording(*rule))
    return dict(order.fetchall()), rules_of


def _wordings(procedure: PublishedProcedure) -> list[Wording]:
    return [Wording(r.rule_id or "", r.kind, r.index or 0, r.text or None) for r in procedure.rules or ()]


def _similar_rules(
    procedure: PublishedProcedure, rules: list[Wording], previous: list[Wording], ever: _Past
) -> dict[str, tuple[str, float]]:
    declared = {rule.rule_id: rule.previous_rule_id for rule in procedure.rules or () if rule.previous_rule_id}
    spoken_for = {rule.rule_id for rule in rules} | set(declared.values())
    # An id that was published before has its lineage already.
    come = [rule for rule in rules if rule.rule_id not in ever.rule_ids and rule.rule_id not in declared]
    returned = {}
    for rule in come:
        if (old_id := ever.id_of_text.get((rule.kind, rule.text))) and old_id not in spoken_for:
            returned[rule.rule_id] = (old_id, 1.0)
            spoken_for.add(old_id)
    gone = [rule for rule in previous if rule.rule_id not in spoken_for]
    return returned | match_rewordings(gone, [rule for rule in come if rule.rule_id not in returned])

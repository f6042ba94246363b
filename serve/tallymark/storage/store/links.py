"""Deciding which links between rules are accepted, so that each rule has one previous rule and there is no cycle."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from psycopg import sql

from tallymark.errors import ConflictError
from tallymark.storage.records.reviews import RuleLink
from tallymark.storage.store.changes import mark_all_time
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.writer import Writer

_COLUMNS = "procedure_id, rule_id, previous_rule_id, source, release, similarity"


class CycleError(ConflictError):
    def __init__(self, procedure_id: str, rule_id: str, previous_rule_id: str | None) -> None:
        super().__init__(f"linking rule {rule_id!r} to {previous_rule_id!r} in {procedure_id!r} makes a cycle")
        self.key = procedure_id, rule_id


class Link(NamedTuple):
    procedure_id: str
    rule_id: str
    previous_rule_id: str | None
    source: str = "rule_link"
    release: str | None = None
    similarity: float | None = None


def store_links(writer: Writer, records: Sequence[RuleLink]) -> None:
    sent = [Link(record.procedure_id, record.rule_id, record.previous_rule_id) for record in records]
    # A guess gives way to a rule link, so it cannot be part of a cycle.
    stated = {link[:2]: link for link in (*accepted_links(writer), *sent) if link.source != "similarity"}
    lineages = Lineages()
    for link in sorted(stated.values(), key=set(sent).__contains__):
        if not lineages.join(link):
            raise CycleError(*link[:3])
    rows = [(key_of(*link[:2]), *link[:3]) for link in sent]
    writer.replace("rule_links", "rule_key, procedure_id, rule_id, previous_rule_id", rows)
    accept_links(writer)


def has_link(writer: Writer, rule: tuple[str | None, ...]) -> bool:
    return writer.has("rule_links", "and rule_key = %(key)s", key=key_of(*rule))


def withdraw_links(writer: Writer, rules: Sequence[tuple[str | None, ...]]) -> None:
    """Releases decide these rules' links again, which they do not after a link that says a rule is new."""
    writer.delete("rule_links", "rule_key", [key_of(*rule) for rule in rules])
    accept_links(writer)


def accept_links(writer: Writer) -> None:
    """Go through every link, strongest first: rule links, then those that releases state, then guesses."""
    by_hand = [Link(*row) for row in writer.select("rule_links", "procedure_id, rule_id, previous_rule_id")]
    settled = {link[:2] for link in by_hand}
    claimed = {(link.procedure_id, link.previous_rule_id) for link in by_hand}
    lineages = Lineages(by_hand)
    for link in _published_links(writer):
        is_outranked_guess = link.source == "similarity" and (
            link[:2] in lineages.links or (link.procedure_id, link.previous_rule_id) in claimed
        )
        if link[:2] not in settled and not is_outranked_guess:
            lineages.join(link, settled)

    accepted = lineages.links.values()
    changed = {link[:3] for link in accepted} != {link[:3] for link in accepted_links(writer)}
    writer.clear("accepted_links")
    writer.insert("accepted_links", f"rule_key, {_COLUMNS}", [(key_of(*link[:2]), *link) for link in accepted])
    if changed:
        mark_all_time(writer, "links")


def accepted_links(writer: Writer) -> list[Link]:
    return [Link(*row) for row in writer.select("accepted_links", _COLUMNS)]


def _published_links(writer: Writer) -> list[Link]:
    """Oldest release first, so that of two links that undo each other, the later one is the revert."""
    rows = writer.select(
        "published_rules join tallymark_raw.releases using (workspace, release)",
        "procedure_id, rule_id, coalesce(previous_rule_id, similar_rule_id),"
        " case when previous_rule_id is null then 'similarity' else 'release' end, release, similarity",
        "and coalesce(previous_rule_id, similar_rule_id) is not null order by first_sequence, rule_id",
    )
    links = [Link(*row) for row in rows]
    if not (order := _release_order(writer) if links else {}):
        # Between an upgrade and its first build, what the last build's order decided must stand.
        accepted = set(accepted_links(writer))
        links.sort(key=lambda link: link not in accepted)
    return sorted(links, key=lambda link: (link.source == "similarity", order.get(link.release, 0)))


def _release_order(writer: Writer) -> dict[str | None, int]:
    """As the live build defines it. Before the first build there is none, and links stay in the order they came."""
    if (live := writer.run("select schema_name from tallymark_raw.live_build").fetchone()) is None:
        return {}
    releases = sql.Identifier(live[0], "int_releases").as_string()
    return dict(writer.run(f"select release, release_order from {releases} where workspace = %(workspace)s").fetchall())


class Lineages:
    def __init__(self, links: Sequence[Link] = ()) -> None:
        self.links: dict[tuple[str, str], Link] = {}
        self._shortcuts: dict[str, dict[str, str]] = defaultdict(dict)
        for link in links:
            self.join(link)

    def join(self, link: Link, settled: set[tuple[str, str]] | None = None) -> bool:
        """False, with nothing changed, for a link back into the rule's own lineage."""
        if link.previous_rule_id is not None:
            _, first = self.first(link.procedure_id, link.rule_id)
            _, previous_first = self.first(link.procedure_id, link.previous_rule_id)
            if first == previous_first:
                return False
            if link[:2] in self.links:
                # The rule has a previous rule already, so the other lineage is hung below it.
                if (link.procedure_id, previous_first) in (settled or ()):
                    return False
                link = link._replace(rule_id=previous_first, previous_rule_id=link.rule_id)
                first, previous_first = previous_first, first
            self._shortcuts[link.procedure_id][first] = previous_first
        self.links[link[:2]] = link
        return True

    def rules(self, procedure_id: str, rule_id: str) -> list[str]:
        """Every rule of this one's lineage."""
        first = self.first(procedure_id, rule_id)
        return [first[1], *(rule[1] for rule in self.links if self.first(*rule) == first)]

    def first(self, procedure_id: str, rule_id: str) -> tuple[str, str]:
        """The procedure, and the first rule of this one's lineage."""
        shortcuts, first = self._shortcuts[procedure_id], rule_id
        while first in shortcuts:
            first = shortcuts[first]
        while rule_id != first:
            shortcuts[rule_id], rule_id = first, shortcuts[rule_id]
        return procedure_id, first

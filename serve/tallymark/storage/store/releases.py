"""Storing releases: their rules, which of those reword earlier ones, and the dates that `int_releases` orders by."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain
from typing import NamedTuple

from psycopg import sql
from psycopg.types.json import Jsonb

from tallymark.storage.records.reviews import PublishedRule, Release
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.links import accept_links
from tallymark.storage.store.writer import Row, Writer

_IdOfText = dict[tuple[str, str | None], str]
_LEAST_AT_SAME_INDEX = 0.35
_LEAST_ANYWHERE = 0.5

_FUNCTION_WORDS = frozenset(
    """
    a about after all also always an and any are as at be been before being but by can could did do does don each
    every for from had has have he her him his how i if in into is it its may me might must my never no nor not of on
    onto or our s shall she should so some t than that the their them then there these they this those to us was we
    were what when where whether which while who whom whose why will with would you your
    """.split()  # noqa: SIM905
)


class Wording(NamedTuple):
    rule_id: str
    kind: str
    position: int
    text: str | None


def store_releases(writer: Writer, releases: Sequence[Release]) -> None:
    names = [str(release.release) for release in releases]
    note_arrivals(writer, names)
    withdrawn = writer.delete("published_rules", "release", names, returning="rule_id")
    writer.delete("published_procedures", "release", names)
    rules_of: dict[str, dict[str, list[Wording]]] = defaultdict(lambda: defaultdict(list))
    columns = "release, procedure_id, rule_id, kind, index, text"
    for release, procedure_id, *wording in writer.select("published_rules", columns, "order by index, rule_id"):
        rules_of[release][procedure_id].append(Wording(*wording))
    sequences = dict(zip(names, writer.sequence(len(names)), strict=True))
    # A release that is sent again keeps its place among the others.
    order = sequences | dict(writer.select("releases", "release, first_sequence").fetchall())
    sent = dict(zip(names, releases, strict=True))

    procedure_rows: list[Row] = []
    rule_rows: list[Row] = []
    previous: dict[str, list[Wording]] = {}
    # By procedure, the ids that earlier releases published, and the last id of each kind and text.
    old_ids: dict[str, set[str]] = defaultdict(set)
    old_texts: dict[str, _IdOfText] = defaultdict(dict)
    for name in sorted(order, key=order.__getitem__):
        for procedure in (sent[name].procedures or ()) if name in sent else ():
            procedure_id, published = procedure.procedure_id, procedure.rules or []
            rules = [Wording(rule.rule_id or "", rule.kind, rule.index or 0, rule.text or None) for rule in published]
            rules_of[name][procedure_id] = rules
            # An id that was published before has its lineage already.
            new = [rule for rule in rules if rule.rule_id not in old_ids[procedure_id]]
            similar = _similar_rules(published, new, previous.get(procedure_id, []), old_texts[procedure_id])
            procedure_rows.append((name, procedure_id, procedure.procedure_name or None, sequences[name]))
            rule_rows += [
                (
                    name, key_of(procedure_id, rule.rule_id), procedure_id, *rule, bool(record.required),
                    record.previous_rule_id or None, *similar.get(rule.rule_id, (None, None)), sequences[name],
                )
                for rule, record in zip(rules, published, strict=True)
            ]  # fmt: skip
        previous = rules_of[name] or previous
        for procedure_id, rules in rules_of[name].items():
            old_ids[procedure_id].update(rule.rule_id for rule in rules)
            old_texts[procedure_id].update(((rule.kind, rule.text), rule.rule_id) for rule in rules if rule.text)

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


def _similar_rules(
    published: list[PublishedRule], new: list[Wording], previous: list[Wording], old_texts: _IdOfText
) -> dict[str, tuple[str, float]]:
    declared = {rule.rule_id: rule.previous_rule_id for rule in published if rule.previous_rule_id}
    spoken_for = {rule.rule_id for rule in published} | set(declared.values())
    come = [rule for rule in new if rule.rule_id not in declared]
    returned = {}
    for rule in come:
        if (old_id := old_texts.get((rule.kind, rule.text))) and old_id not in spoken_for:
            returned[rule.rule_id] = (old_id, 1.0)
            spoken_for.add(old_id)
    gone = [rule for rule in previous if rule.rule_id not in spoken_for]
    return returned | _match_rewordings(gone, [rule for rule in come if rule.rule_id not in returned])


def _match_rewordings(gone: Sequence[Wording], come: Sequence[Wording]) -> dict[str, tuple[str, float]]:
    """For each new rule that plainly rewords one that has gone: that rule's id, and the similarity. One to one."""
    old_words, new_words = ([_content_words(rule.text) for rule in rules] for rules in (gone, come))
    users_of: dict[str, list[int]] = defaultdict(list)
    for place, words in enumerate(new_words):
        for word in words:
            users_of[word].append(place)
    candidates = []
    for old, words in zip(gone, old_words, strict=True):
        for place, shared in Counter(chain.from_iterable(users_of[word] for word in words)).items():
            new = come[place]
            similarity = shared / (len(words) + len(new_words[place]) - shared)
            distance = abs(old.position - new.position)
            if old.kind == new.kind and similarity >= (_LEAST_ANYWHERE if distance else _LEAST_AT_SAME_INDEX):
                candidates.append((-similarity, distance, new.position, new.rule_id, old.rule_id))
    matches: dict[str, tuple[str, float]] = {}
    taken: set[str] = set()
    for negated, _, _, new_id, old_id in sorted(candidates):
        if new_id not in matches and old_id not in taken:
            matches[new_id] = (old_id, -negated)
            taken.add(old_id)
    return matches


def _content_words(text: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", (text or "").casefold())) - _FUNCTION_WORDS


def note_arrivals(writer: Writer, releases: Iterable[str]) -> None:
    """Number those that are new, in the order given."""
    if named := list(dict.fromkeys(releases)):
        known = set(writer.values("release_dates", "release", "and release = any(%(named)b)", named=named))
        if new := [release for release in named if release not in known]:
            writer.insert("release_dates", "release, arrival", list(zip(new, writer.sequence(len(new)), strict=True)))


def forget_unnamed_releases(writer: Writer) -> None:
    """A release that only deleted sessions named is gone with them. Call once their tallies have been replaced."""
    unnamed = """
        select release from tallymark_raw.release_dates where workspace = %(workspace)s and pruned_first_at is null
        except select release from tallymark_raw.releases where workspace = %(workspace)s
        except select release from tallymark_raw.version_runs where workspace = %(workspace)s
    """
    writer.clear("release_dates", f"and release = any(array({unnamed}))")


def keep_release_dates(writer: Writer, before: date, build_schema: str) -> None:
    """Call before the sessions before a UTC day are pruned, so that no date moves. The build says what is rated."""
    writer.run(
        f"""
        update tallymark_raw.release_dates as dates set
            pruned_first_at = least(pruned_first_at, runs.first_at),
            pruned_first_rated_at = least(pruned_first_rated_at, rated.first_at)
        from (
            select release, min(first_at) as first_at from tallymark_raw.version_runs
            where workspace = %(workspace)s and first_at < %(before)s::timestamp at time zone 'utc' group by release
        ) as runs
        left join (
            select release, min(started_at) as first_at from {sql.Identifier(build_schema, "int_checks").as_string()}
            where workspace = %(workspace)s and day < %(before)s and is_rated group by release
        ) as rated using (release)
        where dates.workspace = %(workspace)s and dates.release = runs.release
        """,
        before=before,
    )

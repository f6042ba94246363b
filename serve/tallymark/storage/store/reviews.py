"""Storing patterns, verdicts, overrides and audits."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime
from operator import attrgetter, itemgetter

from tallymark.storage.records.reviews import Audit, Override, Pattern, Verdict
from tallymark.storage.store.changes import mark, mark_all_time
from tallymark.storage.store.keys import grouped, key_of
from tallymark.storage.store.links import Lineages, accepted_links
from tallymark.storage.store.writer import Row, Writer

_Key = Callable[[Row], Hashable]

_OF_PROCEDURES = "and procedure_id = any(%(ids)b)"
_OF_SESSIONS = "and session_id = any(%(ids)b)"
_GIVING_STARTS = f"{_OF_SESSIONS} returning session_id, started_at"
_VERDICT = attrgetter("rule_id", "verdict", "note", "reviewer")
_OVERRIDE = attrgetter("procedure_id", "rule_id", "correct", "note", "reviewer")
_LATEST_OVERRIDE = """
    select correct from tallymark_raw.overrides
    where overrides.workspace = %(workspace)s and overrides.session_id = findings.session_id
        -- Compared as one value, so that the session's index is used and never the rule's.
        and array[overrides.procedure_id, overrides.rule_id] = array[findings.procedure_id, findings.rule_id]
    order by sequence desc limit 1
"""
_LATEST_AUDIT = """
    select passed from tallymark_raw.audits
    where workspace = %(workspace)s and session_id = checks.session_id and procedure_id = checks.procedure_id
    order by sequence desc limit 1
"""
_MODES_WITH_FINDINGS = """
    select asked.* from unnest(%(keys)s::bigint[], %(modes)s::text[]) as asked (wording_key, failure_mode)
    cross join lateral (
        select from tallymark_raw.findings
        where workspace = %(workspace)s and findings.wording_key = asked.wording_key
            and coalesce(findings.failure_mode, '') = asked.failure_mode
        limit 1
    ) as finding
"""


def store_patterns(writer: Writer, patterns: Sequence[Pattern]) -> None:
    rows = [
        (key_of(*pattern.key), *pattern.key, pattern.name or None, pattern.theme or None, sequence)
        for pattern, sequence in zip(patterns, writer.sequence(len(patterns)), strict=True)
    ]
    writer.replace("patterns", "rule_key, procedure_id, rule_id, name, theme, sequence", rows)
    mark_all_time(writer, "patterns")


def store_verdicts(writer: Writer, verdicts: Sequence[Verdict]) -> None:
    columns = "procedure_id, failure_mode, rule_id, verdict, note, reviewer"
    sent = [(each.procedure_id, each.failure_mode or None, *_VERDICT(each)) for each in verdicts]
    ids = list({each.procedure_id for each in verdicts})
    stored = writer.select("verdicts", columns, f"{_OF_PROCEDURES} order by sequence", ids=ids).fetchall()
    lineages = Lineages(accepted_links(writer))
    writer.replaced += _count_replaced(stored, sent, key=lambda row: (lineages.first(row[0], row[2]), row[1]))
    writer.unmatched += _count_unmatched(writer, verdicts, lineages)
    # However rules are linked later, a verdict only gives way to a later one of its procedure and failure mode.
    if _append(writer, "verdicts", columns, stored, sent, subject=itemgetter(0, 1)):
        mark_all_time(writer, "verdicts")


def store_overrides(writer: Writer, overrides: Sequence[Override]) -> None:
    sent = [(str(each.session_id), *_OVERRIDE(each), key_of(each.procedure_id, each.rule_id)) for each in overrides]
    if _append_to_sessions(writer, "overrides", Override.KEY, "correct, note, reviewer, rule_key", sent, "findings"):
        mark(writer, "sessions", apply_overrides(writer, [row[0] for row in sent]))


def store_audits(writer: Writer, audits: Sequence[Audit]) -> None:
    sent = [(str(each.session_id), each.procedure_id, each.passed, each.note, each.reviewer) for each in audits]
    if _append_to_sessions(writer, "audits", Audit.KEY, "passed, note, reviewer", sent, "checks"):
        mark(writer, "audits", apply_audits(writer, [row[0] for row in sent]))


def apply_overrides(writer: Writer, session_ids: list[str]) -> list[tuple[str, datetime]]:
    """Copy each latest override onto its finding. Returns the ids and starts of the sessions that have any."""
    if not (ids := writer.values("overrides", "distinct session_id", _OF_SESSIONS, ids=session_ids)):
        return []
    writer.update("findings", f"override_correct = ({_LATEST_OVERRIDE})", _OF_SESSIONS, ids=ids)
    return writer.update("checks", "has_override = true", _GIVING_STARTS, ids=ids).fetchall()


def apply_audits(writer: Writer, session_ids: list[str]) -> list[tuple[str, datetime]]:
    """Flag the checks that have an audit in force. Returns the ids and starts of the sessions that ever had one."""
    if not (ids := writer.values("audits", "distinct session_id", _OF_SESSIONS, ids=session_ids)):
        return []
    return writer.update("checks", f"has_audit = ({_LATEST_AUDIT}) is not null", _GIVING_STARTS, ids=ids).fetchall()


def _append_to_sessions(writer: Writer, table: str, keys: Row, others: str, sent: Sequence[Row], about: str) -> bool:
    """For judgements of a part of a session. Their first columns, the `keys`, name a row of the table `about`."""
    key, columns, ids = itemgetter(slice(len(keys))), ", ".join([*keys, others]), list({row[0] for row in sent})
    stored = writer.select(table, columns, f"{_OF_SESSIONS} order by sequence", ids=ids).fetchall()
    known = set(writer.select(about, ", ".join(keys), _OF_SESSIONS, ids=ids))
    writer.replaced += _count_replaced(stored, sent, key)
    writer.unmatched += sum(key(row) not in known for row in sent)
    return _append(writer, table, columns, stored, sent, subject=key)


def _append(writer: Writer, table: str, columns: str, stored: list[Row], sent: Sequence[Row], subject: _Key) -> bool:
    """Add to each subject's history, unless it already ends with just what is sent: a retry adds nothing."""
    histories = grouped(stored, subject)
    repeated = {key for key, rows in grouped(sent, subject).items() if histories[key][-len(rows) :] == rows}
    if new := [row for row in sent if subject(row) not in repeated]:
        rows = [(*row, sequence) for row, sequence in zip(new, writer.sequence(len(new)), strict=True)]
        writer.insert(table, f"{columns}, sequence", rows)
    return bool(new)


def _count_replaced(stored: Sequence[Row], sent: Sequence[Row], key: _Key) -> int:
    return len(sent) - len(set(map(key, sent)) - set(map(key, stored)))


def _count_unmatched(writer: Writer, verdicts: Sequence[Verdict], lineages: Lineages) -> int:
    """Those on a lineage that was neither run nor published, or on a failure mode that none of its findings has."""
    wordings, ids = defaultdict(set), list({each.procedure_id for each in verdicts})
    for table, key in (("wordings", "wording_key"), ("published_rules", "null")):
        for *rule, found in writer.select(table, f"distinct procedure_id, rule_id, {key}", _OF_PROCEDURES, ids=ids):
            wordings[lineages.first(*rule)].add(found)
    named = [(wordings[lineages.first(each.procedure_id, each.rule_id)], each.failure_mode) for each in verdicts]
    asked = list({(key, mode) for keys, mode in named if mode for key in keys})
    found = set(writer.run(_MODES_WITH_FINDINGS, keys=[key for key, _ in asked], modes=[mode for _, mode in asked]))
    return sum(not any(not mode or (key, mode) in found for key in keys) for keys, mode in named)

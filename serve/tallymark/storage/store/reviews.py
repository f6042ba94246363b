"""Storing patterns, verdicts, overrides and audits."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import datetime
from operator import itemgetter

from tallymark.storage.records.reviews import Audit, Override, Pattern, Verdict
from tallymark.storage.store.changes import mark_all_time, mark_audited, mark_sessions
from tallymark.storage.store.keys import key_of
from tallymark.storage.store.links import Lineages, stored_lineages
from tallymark.storage.store.writer import Row, Writer

_OF_PROCEDURES = "workspace = %(workspace)s and procedure_id = any(%(ids)b)"
_OF_SESSIONS = "workspace = %(workspace)s and session_id = any(%(ids)b)"


def store_patterns(writer: Writer, patterns: Sequence[Pattern]) -> None:
    rows = [
        (key_of(*pattern.key), *pattern.key, pattern.name or None, pattern.theme or None, sequence)
        for pattern, sequence in zip(patterns, writer.sequence(len(patterns)), strict=True)
    ]
    writer.replace("patterns", "rule_key, procedure_id, rule_id, name, theme, sequence", rows)
    mark_all_time(writer, "patterns")


def store_verdicts(writer: Writer, verdicts: Sequence[Verdict]) -> None:
    columns = "procedure_id, failure_mode, rule_id, verdict, note, reviewer"
    sent = [
        (each.procedure_id, each.failure_mode or None, each.rule_id, each.verdict, each.note, each.reviewer)
        for each in verdicts
    ]
    procedure_ids = list({each.procedure_id for each in verdicts})
    stored = writer.run(
        f"select {columns} from tallymark_raw.verdicts where {_OF_PROCEDURES} order by sequence", ids=procedure_ids
    ).fetchall()
    lineages = stored_lineages(writer)
    writer.replaced += _count_replaced(stored, sent, key=lambda row: (lineages.first(row[0], row[2]), row[1]))
    writer.unmatched += _count_unmatched(writer, verdicts, lineages)
    # However rules are linked later, a verdict only gives way to a later one of its procedure and failure mode.
    if _append(writer, "verdicts", columns, stored, sent, subject=itemgetter(0, 1)):
        mark_all_time(writer, "verdicts")


def store_overrides(writer: Writer, overrides: Sequence[Override]) -> None:
    columns = "session_id, procedure_id, rule_id, rule_key, correct, note, reviewer"
    sent = [
        (
            str(each.session_id), each.procedure_id, each.rule_id,
            key_of(each.procedure_id, each.rule_id), each.correct, each.note, each.reviewer,
        )
        for each in overrides
    ]  # fmt: skip
    if _append_to_sessions(writer, "overrides", columns, sent, about="findings", key_length=3):
        mark_sessions(writer, apply_overrides(writer, [row[0] for row in sent]))


def store_audits(writer: Writer, audits: Sequence[Audit]) -> None:
    columns = "session_id, procedure_id, passed, note, reviewer"
    sent = [(str(each.session_id), each.procedure_id, each.passed, each.note, each.reviewer) for each in audits]
    if _append_to_sessions(writer, "audits", columns, sent, about="checks", key_length=2):
        mark_audited(writer, apply_audits(writer, [row[0] for row in sent]))


def apply_overrides(writer: Writer, session_ids: list[str]) -> list[tuple[str, datetime]]:
    """Copy each latest override onto its finding. Returns the ids and starts of the sessions that have any."""
    if not (ids := _sessions_with(writer, "overrides", session_ids)):
        return []
    writer.run(
        f"""
        update tallymark_raw.findings set override_correct = (
            select correct from tallymark_raw.overrides
            where overrides.workspace = %(workspace)s and overrides.session_id = findings.session_id
                -- Compared as one value, so that the session's index is used and never the rule's.
                and array[overrides.procedure_id, overrides.rule_id] = array[findings.procedure_id, findings.rule_id]
            order by sequence desc limit 1
        )
        where {_OF_SESSIONS}
        """,
        ids=ids,
    )
    return writer.run(
        f"update tallymark_raw.checks set has_override = true where {_OF_SESSIONS} returning session_id, started_at",
        ids=ids,
    ).fetchall()


def apply_audits(writer: Writer, session_ids: list[str]) -> list[tuple[str, datetime]]:
    """Flag the checks that have an audit in force. Returns the ids and starts of the sessions that ever had one."""
    if not (ids := _sessions_with(writer, "audits", session_ids)):
        return []
    return writer.run(
        f"""
        update tallymark_raw.checks set has_audit = (
            select passed from tallymark_raw.audits
            where audits.workspace = %(workspace)s and audits.session_id = checks.session_id
                and audits.procedure_id = checks.procedure_id
            order by sequence desc limit 1
        ) is not null
        where {_OF_SESSIONS}
        returning session_id, started_at
        """,
        ids=ids,
    ).fetchall()


def _sessions_with(writer: Writer, table: str, session_ids: list[str]) -> list[str]:
    found = writer.run(f"select distinct session_id from tallymark_raw.{table} where {_OF_SESSIONS}", ids=session_ids)
    return [session_id for (session_id,) in found]


def _append_to_sessions(
    writer: Writer, table: str, columns: str, sent: Sequence[Row], *, about: str, key_length: int
) -> bool:
    """For judgements of a part of a session. Their first columns name a row of the table `about`."""
    key, key_columns = itemgetter(slice(key_length)), ",".join(columns.split(",")[:key_length])
    ids = list({row[0] for row in sent})
    stored = writer.run(
        f"select {columns} from tallymark_raw.{table} where {_OF_SESSIONS} order by sequence", ids=ids
    ).fetchall()
    known = set(writer.run(f"select {key_columns} from tallymark_raw.{about} where {_OF_SESSIONS}", ids=ids))
    writer.replaced += _count_replaced(stored, sent, key)
    writer.unmatched += sum(key(row) not in known for row in sent)
    return _append(writer, table, columns, stored, sent, subject=key)


def _append(
    writer: Writer,
    table: str,
    columns: str,
    stored: Sequence[Row],
    sent: Sequence[Row],
    subject: Callable[[Row], Hashable],
) -> bool:
    """Add to each subject's history, unless it already ends with just what is sent: a retry adds nothing."""

    def by_subject(rows: Iterable[Row]) -> dict[Hashable, list[Row]]:
        histories = defaultdict(list)
        for row in rows:
            histories[subject(row)].append(row)
        return histories

    histories = by_subject(stored)
    repeated = {key for key, rows in by_subject(sent).items() if histories[key][-len(rows) :] == rows}
    if new := [row for row in sent if subject(row) not in repeated]:
        rows = [(*row, sequence) for row, sequence in zip(new, writer.sequence(len(new)), strict=True)]
        writer.insert(table, f"{columns}, sequence", rows)
    return bool(new)


def _count_replaced(stored: Sequence[Row], sent: Sequence[Row], key: Callable[[Row], Hashable]) -> int:
    return len(sent) - len(set(map(key, sent)) - set(map(key, stored)))


def _count_unmatched(writer: Writer, verdicts: Sequence[Verdict], lineages: Lineages) -> int:
    """Those on a lineage that was neither run nor published, or on a failure mode that none of its findings has."""
    rules = writer.run(
        f"select procedure_id, rule_id, wording_key from tallymark_raw.wordings where {_OF_PROCEDURES}"
        f" union select procedure_id, rule_id, null from tallymark_raw.published_rules where {_OF_PROCEDURES}",
        ids=list({each.procedure_id for each in verdicts}),
    )
    wordings = defaultdict(set)
    for procedure_id, rule_id, wording_key in rules:
        wordings[lineages.first(procedure_id, rule_id)].add(wording_key)
    named = [(wordings[lineages.first(each.procedure_id, each.rule_id)], each.failure_mode) for each in verdicts]
    asked = list({(key, mode) for keys, mode in named if mode for key in keys})
    found = set(
        writer.run(
            """
            select asked.* from unnest(%(keys)s::bigint[], %(modes)s::text[]) as asked (wording_key, failure_mode)
            cross join lateral (
                select from tallymark_raw.findings
                where workspace = %(workspace)s and findings.wording_key = asked.wording_key
                    and coalesce(findings.failure_mode, '') = asked.failure_mode
                limit 1
            ) as finding
            """,
            keys=[key for key, _ in asked],
            modes=[mode for _, mode in asked],
        )
    )
    return sum(not any(not mode or (key, mode) in found for key in keys) for keys, mode in named)

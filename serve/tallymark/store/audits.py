"""Storing audits."""

from collections.abc import Sequence
from datetime import datetime
from operator import itemgetter

from tallymark.records.reviews import Audit
from tallymark.store.changes import mark_audited
from tallymark.store.reviews import _OF_SESSIONS, _append, _count_replaced
from tallymark.store.writer import Writer


def store_audits(writer: Writer, audits: Sequence[Audit]) -> None:
    columns = "session_id, procedure_id, passed, note, reviewer"
    sent = [(str(each.session_id), each.procedure_id, each.passed, each.note, each.reviewer) for each in audits]
    check = itemgetter(0, 1)
    ids = list({row[0] for row in sent})
    stored = writer.run(
        f"select {columns} from tallymark_raw.audits where {_OF_SESSIONS} order by sequence", ids=ids
    ).fetchall()
    checks = set(writer.run(f"select session_id, procedure_id from tallymark_raw.checks where {_OF_SESSIONS}", ids=ids))
    writer.replaced += _count_replaced(stored, sent, key=check)
    writer.unmatched += sum(check(row) not in checks for row in sent)
    if _append(writer, "audits", columns, stored, sent, subject=check):
        mark_audited(writer, apply_audits(writer, ids))


def apply_audits(writer: Writer, session_ids: list[str]) -> list[tuple[str, datetime]]:
    """Flag the checks that have an audit in force. Returns the ids and starts of the sessions that ever had one."""
    audited = writer.run(f"select distinct session_id from tallymark_raw.audits where {_OF_SESSIONS}", ids=session_ids)
    if not (ids := [session_id for (session_id,) in audited]):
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

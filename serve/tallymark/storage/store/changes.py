"""The log of which times each write bears on. The dbt project reads no rollup of a time that has changed since."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from tallymark.storage.store.writer import Writer

_MARK = """
    with changed as materialized ({changed})
    insert into tallymark_raw.changes (workspace, topic, slot, sequence)
    select distinct %(workspace)s, topic, date_bin('15 minutes', instant, '2000-01-01Z'), %(sequence)s from changed
    on conflict (workspace, slot, topic) do update set sequence = excluded.sequence
"""
_SESSIONS = """
    select 'sessions' as topic, unnest(%(instants)b::timestamptz[]) as instant
    union all
    select 'sessions at their calls', called_at from tallymark_raw.model_calls
    where workspace = %(workspace)s and session_id = any(%(ids)b::text[]) and session_id is not null
"""
_CALLS = """
    select 'calls' as topic, unnest(%(instants)b::timestamptz[]) as instant
    union all
    select 'calls', called_at from tallymark_raw.model_calls
    where workspace = %(workspace)s and session_id = any(%(ids)b::text[]) and session_id is not null
        and called_at > %(first)s::timestamptz
    union all
    select 'calls at their sessions', started_at from tallymark_raw.sessions
    where workspace = %(workspace)s and session_id = any(%(ids)b::text[])
"""
_PRICES = """
    select 'prices' as topic, unnest(%(instants)b::timestamptz[]) as instant
    union all
    select 'prices', started_at from tallymark_raw.sessions
    where workspace = %(workspace)s and session_id = any(%(ids)b::text[])
"""
_AUDITS = "select 'audits' as topic, unnest(%(instants)b::timestamptz[]) as instant"


def mark_sessions(writer: Writer, ids_and_starts: Iterable[tuple[str, datetime]]) -> None:
    """Sessions that were written, deleted or reviewed. They also bear on their calls, which take their dimensions."""
    _mark(writer, _SESSIONS, ids_and_starts)


def mark_calls(writer: Writer, sessions_and_times: Iterable[tuple[str | None, datetime]]) -> None:
    """Calls that were written or deleted. They bear on their session's cost, and on which of its calls was first."""
    _mark(writer, _CALLS, sessions_and_times)


def mark_repriced(writer: Writer, sessions_and_times: Iterable[tuple[str | None, datetime]]) -> None:
    """Calls whose price may have changed. They bear on their session's cost."""
    _mark(writer, _PRICES, sessions_and_times)


def mark_audited(writer: Writer, ids_and_starts: Iterable[tuple[str, datetime]]) -> None:
    """Sessions whose audits changed. That bears on none of the checker's own counts."""
    _mark(writer, _AUDITS, ids_and_starts)


def mark_all_time(writer: Writer, topic: Literal["verdicts", "patterns", "prices", "links"]) -> None:
    """A record that can bear on any session or call."""
    writer.run(
        "insert into tallymark_raw.changes (workspace, topic, slot, sequence)"
        " values (%(workspace)s, %(topic)s, '-infinity', %(sequence)s)"
        " on conflict (workspace, slot, topic) do update set sequence = excluded.sequence",
        topic=topic,
        sequence=writer.sequence(1)[0],
    )


def _mark(writer: Writer, changed: str, ids_and_times: Iterable[tuple[str | None, datetime]]) -> None:
    if pairs := list(ids_and_times):
        instants = {instant for _, instant in pairs}
        writer.run(
            _MARK.format(changed=changed),
            ids=list({session_id for session_id, _ in pairs if session_id}),
            # One instant stands for its whole minute.
            instants=list({instant.timestamp() // 60: instant for instant in instants}.values()),
            first=min(instants),
            sequence=writer.sequence(1)[0],
        )

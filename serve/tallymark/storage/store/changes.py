"""The log of which times each write bears on. The dbt project reads no rollup of a time that has changed since."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from tallymark.storage.store.writer import Writer

_MARK = """
    with changed (topic, instant) as materialized (select %(topic)s::text, {instants} {others})
    insert into tallymark_raw.changes (workspace, topic, slot, sequence)
    select distinct %(workspace)s, topic, date_bin('15 minutes', instant, '2000-01-01Z'), %(sequence)s from changed
    on conflict (workspace, slot, topic) do update set sequence = excluded.sequence
"""
_OF_SESSIONS = "where workspace = %(workspace)s and session_id = any(%(ids)b::text[]) and session_id is not null"
_CALLS = f"called_at from tallymark_raw.model_calls {_OF_SESSIONS}"
_SESSIONS = f"started_at from tallymark_raw.sessions {_OF_SESSIONS}"
# The other times that a topic's records bear on. Calls take their session's dimensions. A call bears on its session's
# cost, and on which of its calls was first. An audit bears on none of the checker's own counts.
_OTHERS = {
    "sessions": f"union all select 'sessions at their calls', {_CALLS}",
    "calls": f"union all select 'calls', {_CALLS} and called_at > %(first)s::timestamptz"
    f" union all select 'calls at their sessions', {_SESSIONS}",
    "prices": f"union all select 'prices', {_SESSIONS}",
    "audits": "",
}


def mark(writer: Writer, topic: str, sessions_and_times: Iterable[tuple[str | None, datetime]]) -> None:
    """Sessions or calls that were written, deleted, reviewed or priced anew."""
    if pairs := list(sessions_and_times):
        instants = {instant for _, instant in pairs}
        writer.run(
            _MARK.format(instants="unnest(%(instants)b::timestamptz[])", others=_OTHERS[topic]),
            topic=topic,
            ids=list({session_id for session_id, _ in pairs if session_id}),
            # One instant stands for its whole minute.
            instants=list({instant.timestamp() // 60: instant for instant in instants}.values()),
            first=min(instants),
            sequence=writer.sequence(1)[0],
        )


def mark_all_time(writer: Writer, topic: Literal["verdicts", "patterns", "prices", "links"]) -> None:
    """A record that can bear on any session or call."""
    writer.run(_MARK.format(instants="timestamptz '-infinity'", others=""), topic=topic, sequence=writer.sequence(1)[0])

"""Deleting a workspace, and pruning its past."""

from datetime import date

from psycopg import sql

from tallymark.answering.live import LIVE_SCHEMA
from tallymark.errors import NotFoundError
from tallymark.store.changes import mark_calls
from tallymark.store.citus import workspace_tables
from tallymark.store.connect import Connection
from tallymark.store.locks import Lock, holding
from tallymark.store.release_dates import keep_release_dates
from tallymark.store.removals import has_had_input, note_removal
from tallymark.store.sessions import delete_sessions
from tallymark.store.tokens import list_tokens
from tallymark.store.writer import Writer, writing

_SESSIONS_AT_ONCE = 10_000


def has_workspace(connection: Connection, workspace: str) -> bool:
    found = connection.execute("select from tallymark_raw.workspaces where workspace = %s", [workspace])
    return found.fetchone() is not None


def delete_workspace(connection: Connection, workspace: str) -> None:
    """Its records, rollups and tokens, in one transaction."""
    if not list_tokens(connection, workspace):
        _require(connection, workspace)
    raw = [f"tallymark_raw.{table}" for table in (*workspace_tables(connection), "tokens")]
    # A build under way would go live with rollups of what is deleted here.
    with holding(connection, Lock.BUILD), holding(connection, Lock.SYNC), writing(connection, workspace) as writer:
        is_followed = has_had_input(writer)
        for table in (*raw, *_held_rollups(writer)):
            writer.run(f"delete from {table} where workspace = %(workspace)s")
        if is_followed:
            note_removal(writer)


def prune(connection: Connection, workspace: str, before: date) -> tuple[int, int]:
    """Delete the sessions and calls before a UTC day, and return how many. Each day is one transaction."""
    _require(connection, workspace)
    days = connection.execute(
        "select distinct (slot at time zone 'utc')::date from tallymark_raw.changes"
        " where workspace = %s and isfinite(slot) and slot < %s::timestamp at time zone 'utc' order by 1",
        [workspace, before],
    )
    with holding(connection, Lock.SYNC), writing(connection, workspace) as writer:
        note_removal(writer, before)
        keep_release_dates(writer, before)
    sessions = calls = 0
    of_the_day = "where workspace = %(workspace)s and day = %(day)s"
    for (day,) in days.fetchall():
        with writing(connection, workspace) as writer:
            listing = f"select session_id from tallymark_raw.sessions {of_the_day} limit {_SESSIONS_AT_ONCE}"
            while ids := [session_id for (session_id,) in writer.run(listing, day=day)]:
                delete_sessions(writer, ids)
                sessions += len(ids)
            gone = writer.run(
                f"delete from tallymark_raw.model_calls {of_the_day} returning session_id, called_at", day=day
            )
            calls += gone.rowcount
            mark_calls(writer, gone)
    with writing(connection, workspace) as writer:
        writer.run("delete from tallymark_raw.spans where workspace = %(workspace)s and day < %(day)s", day=before)
        # A config can hold a prompt, so it must not outlive its sessions.
        writer.run(
            """
            delete from tallymark_raw.configs where workspace = %(workspace)s and config_key not in (
                select distinct config_key from tallymark_raw.sessions
                where workspace = %(workspace)s and config_key is not null
            )
            """
        )
    return sessions, calls


def _require(connection: Connection, workspace: str) -> None:
    if not has_workspace(connection, workspace):
        raise NotFoundError(f"no workspace {workspace!r}")


def rollup_tables(connection: Connection) -> list[str]:
    """The live build's, quoted."""
    tables = connection.execute(
        f"""
        select table_schema::text, table_name::text from information_schema.columns
        where table_schema = ({LIVE_SCHEMA}) and column_name = 'workspace' and starts_with(table_name, 'rollup_')
        order by table_name
        """
    )
    return [sql.Identifier(*table).as_string() for table in tables]


def _held_rollups(writer: Writer) -> list[str]:
    """Takes the locks that a refresh takes, so that none under way stores counts of deleted rows afterwards."""
    tables = rollup_tables(writer.connection)
    writer.run(
        f"select pg_advisory_xact_lock(hashtext(schema_name), hashtext(%(workspace)s)) from ({LIVE_SCHEMA}) as live"
    )
    return tables

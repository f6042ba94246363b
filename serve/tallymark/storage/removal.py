"""Deleting a workspace, and pruning its past."""

from datetime import date

from tallymark.errors import NotFoundError
from tallymark.storage.live import require_live_build
from tallymark.storage.planner import routing
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.store.alert_texts import erase_alerts
from tallymark.storage.store.changes import mark_calls
from tallymark.storage.store.citus import workspace_tables
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.release_dates import keep_release_dates
from tallymark.storage.store.removals import LEDGER_TABLES, has_had_input, note_deleted_workspace, note_removal
from tallymark.storage.store.sessions import delete_sessions
from tallymark.storage.store.tokens import list_tokens
from tallymark.storage.store.writer import Writer, writing, writing_in_bulk

_SESSIONS_AT_ONCE = 10_000


def has_workspace(connection: Connection, workspace: str) -> bool:
    found = connection.execute("select from tallymark_raw.workspaces where workspace = %s", [workspace])
    return found.fetchone() is not None


def delete_workspace(connection: Connection, workspace: str) -> None:
    """Its records, rollups and tokens, in one transaction."""
    if not list_tokens(connection, workspace):
        _require(connection, workspace)
    raw = [
        f"tallymark_raw.{table}" for table in (*workspace_tables(connection), "tokens") if table not in LEDGER_TABLES
    ]
    # A build under way would go live with rollups of what is deleted here.
    with holding(connection, Lock.BUILD), holding(connection, Lock.SYNC), writing(connection, workspace) as writer:
        is_followed = has_had_input(writer)
        for table in raw:
            writer.run(f"delete from {table} where workspace = %(workspace)s")
        _delete_rollups(writer)
        if is_followed:
            note_deleted_workspace(writer)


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
        connection.execute(routing(workspace))
        keep_release_dates(writer, before, require_live_build(connection).schema)
    sessions = calls = 0
    of_the_day = "where workspace = %(workspace)s and day = %(day)s"
    for (day,) in days.fetchall():
        with writing_in_bulk(connection, workspace) as writer:
            listing = f"select session_id from tallymark_raw.sessions {of_the_day} limit {_SESSIONS_AT_ONCE}"
            while ids := [session_id for (session_id,) in writer.run(listing, day=day)]:
                delete_sessions(writer, ids)
                sessions += len(ids)
            gone = writer.run(
                f"delete from tallymark_raw.model_calls {of_the_day} returning session_id, called_at", day=day
            )
            calls += gone.rowcount
            mark_calls(writer, gone)
    # No build changes or drops a rollup meanwhile.
    with holding(connection, Lock.BUILD):
        build = require_live_build(connection)
        with writing(connection, workspace) as writer:
            _prune_the_rest(writer, before)
            _delete_rollups(writer, but=build.schema)
        refresh(connection, build, workspace)
    return sessions, calls


def _prune_the_rest(writer: Writer, before: date) -> None:
    of_workspace = "where workspace = %(workspace)s"
    writer.run(f"delete from tallymark_raw.spans {of_workspace} and day < %(day)s", day=before)
    models = writer.run(f"select distinct model from tallymark_raw.models {of_workspace}").fetchall()
    writer.delete_unused("models", "model", [model for (model,) in models], used_in="model_calls")
    older = writer.run(f"select alert_id from tallymark_raw.alerts {of_workspace} and raised_at < %(day)s", day=before)
    erase_alerts(writer, [alert_id for (alert_id,) in older])


def _require(connection: Connection, workspace: str) -> None:
    if not has_workspace(connection, workspace):
        raise NotFoundError(f"no workspace {workspace!r}")


def rollup_tables(connection: Connection) -> dict[str, list[str]]:
    """Quoted, by schema: those of every build, and those that dbt made for a developer."""
    tables = connection.execute(
        """
        select nspname::text, array_agg(format('%I.%I', nspname, relname) order by relname)
        from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
        where relkind = 'r' and starts_with(relname, 'rollup_') and has_table_privilege(pg_class.oid, 'delete')
            and has_schema_privilege(relnamespace, 'usage')
            and exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'workspace')
            and relnamespace in (select relnamespace from pg_class where relname = 'stored_measures')
        group by nspname order by nspname
        """
    )
    return dict(tables.fetchall())


def _delete_rollups(writer: Writer, *, but: str | None = None) -> None:
    for schema, tables in rollup_tables(writer.connection).items():
        if schema != but:
            # The lock that a refresh takes, so that none under way stores counts of deleted rows afterwards.
            writer.run("select pg_advisory_xact_lock(hashtext(%(schema)s), hashtext(%(workspace)s))", schema=schema)
            for table in tables:
                writer.run(f"delete from {table.replace('%', '%%')} where workspace = %(workspace)s")

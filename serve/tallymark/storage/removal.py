"""Deleting a workspace, and pruning its past."""

from datetime import date

from tallymark.errors import NotFoundError
from tallymark.storage.live import require_live_build
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.store.alert_texts import erase_alerts
from tallymark.storage.store.changes import mark
from tallymark.storage.store.citus import workspace_tables
from tallymark.storage.store.connect import Connection, routing
from tallymark.storage.store.locks import Lock, holding
from tallymark.storage.store.ownership import LEDGER_TABLES, note_deleted_reviews, note_deleted_workspace, note_removal
from tallymark.storage.store.releases import keep_release_dates
from tallymark.storage.store.sessions import delete_sessions
from tallymark.storage.store.tokens import list_tokens
from tallymark.storage.store.writer import Writer, writing, writing_in_bulk


def has_workspace(connection: Connection, workspace: str) -> bool:
    return Writer(connection, workspace).has("workspaces")


def delete_workspace(connection: Connection, workspace: str) -> None:
    """Its records, rollups and tokens, in one transaction."""
    if not list_tokens(connection, workspace):
        require_workspace(connection, workspace)
    # A build under way would go live with rollups of what is deleted here.
    with holding(connection, Lock.BUILD), holding(connection, Lock.SYNC), writing(connection, workspace) as writer:
        for table in (*workspace_tables(connection), "tokens"):
            if table not in LEDGER_TABLES:
                writer.clear(table)
        _delete_rollups(writer)
        note_deleted_workspace(writer)


def prune(connection: Connection, workspace: str, before: date) -> tuple[int, int]:
    """Delete the sessions and calls before a UTC day, and return how many. Each day is one transaction."""
    require_workspace(connection, workspace)
    with holding(connection, Lock.SYNC), writing(connection, workspace) as writer:
        older = "and isfinite(slot) and slot < %(day)s::timestamptz order by 1"
        days = writer.values("changes", "distinct slot::date", older, day=before)
        note_removal(writer, before)
        connection.execute(routing(workspace))
        keep_release_dates(writer, before, require_live_build(connection).schema)
    sessions = calls = 0
    for day in days:
        with writing_in_bulk(connection, workspace) as writer:
            while ids := writer.values("sessions", "session_id", "and day = %(day)s limit 10000", day=day):
                sessions += delete_sessions(writer, ids)
                note_deleted_reviews(writer, ids)
            gone = writer.clear("model_calls", "and day = %(day)s returning session_id, called_at", day=day)
            calls += gone.rowcount
            mark(writer, "calls", gone)
    # No build changes or drops a rollup meanwhile.
    with holding(connection, Lock.BUILD):
        build = require_live_build(connection)
        with writing(connection, workspace) as writer:
            writer.clear("spans", "and day < %(day)s", day=before)
            writer.delete_unused("models", "model", writer.values("models", "model"), used_in="model_calls")
            erase_alerts(writer, writer.values("alerts", "alert_id", "and raised_at < %(day)s", day=before))
            _delete_rollups(writer, but=build.schema)
        refresh(connection, build, workspace)
    return sessions, calls


def require_workspace(connection: Connection, workspace: str) -> None:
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

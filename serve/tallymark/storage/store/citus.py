"""Spreading the raw tables over a Citus cluster, by workspace."""

from tallymark.storage.store.connect import Connection

SHARED_TABLES = ("deployment", "inputs")
# Read before a workspace is known, so they stay on the coordinator.
LOCAL_TABLES = ("alembic_version", "live_build", "passes", "revoked_tokens", "tokens")


def is_installed(connection: Connection) -> bool:
    return connection.execute("select from pg_extension where extname = 'citus'").fetchone() is not None


def is_distributed(connection: Connection) -> bool:
    return is_installed(connection) and "workspaces" in _distributed_tables(connection)


def distribute(connection: Connection) -> None:
    """Call inside a transaction: either every table moves, with its rows, or none does."""
    connection.execute("set local citus.multi_shard_modify_mode = sequential")
    done = _distributed_tables(connection)
    for table in (*SHARED_TABLES, *workspace_tables(connection)):
        name, beside = f"tallymark_raw.{table}", "none" if table == "workspaces" else "tallymark_raw.workspaces"
        if table in SHARED_TABLES and table not in done:
            connection.execute("select create_reference_table(%s)", [name])
        elif table not in done:
            connection.execute("select create_distributed_table(%s, 'workspace', colocate_with => %s)", [name, beside])
            connection.execute("select truncate_local_data_after_distributing_table(%s)", [name])


def workspace_tables(connection: Connection) -> list[str]:
    """The raw tables that hold a workspace's data, `workspaces` first."""
    rows = connection.execute(
        "select tablename from pg_tables where schemaname = 'tallymark_raw' and tablename <> all(%s)"
        " order by tablename <> 'workspaces', tablename",
        [[*SHARED_TABLES, *LOCAL_TABLES]],
    )
    return [table for (table,) in rows]


def _distributed_tables(connection: Connection) -> set[str]:
    rows = connection.execute(
        "select relname from pg_dist_partition join pg_class on pg_class.oid = logicalrelid"
        " where relnamespace = 'tallymark_raw'::regnamespace"
    )
    return {table for (table,) in rows}

"""Building, loading and refreshing, and the disk that it takes. What an earlier run loaded is not loaded again."""

from collections import Counter
from functools import partial

import msgspec

from bench.timing import Row, seconds
from bench.workspaces import Workspace
from tallymark.storage.live import require_live_build
from tallymark.storage.records import parse_batch
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.schema import migrate
from tallymark.tooling.building.build import build_and_switch
from tallymark.tooling.building.project import find_project, fingerprint

_TABLES = """
    select oid::regclass::text, relname like 'rollup%%', pg_total_relation_size(oid) from pg_class
    where relkind = 'r' and relnamespace::regnamespace::text in ('tallymark_raw', %s)
        and exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'workspace')
"""


def load(url: str, workspaces: dict[str, Workspace]) -> None:
    migrate(url)
    project = find_project(None)
    with connect(url) as connection:
        # With nothing live, a build leaves the rollups to the refresh that is timed.
        connection.execute("delete from tallymark_raw.live_build where fingerprint <> %s", [fingerprint(project)])
        build_and_switch(url, project, only_if_changed=True, test=False)
        connection.execute("create table if not exists public.loaded (workspace text primary key)")
        loaded = {name for (name,) in connection.execute("table public.loaded")}
        for workspace in (each for each in workspaces.values() if each.name not in loaded):
            for kind, records in workspace.batches():
                store_batch(connection, workspace.name, kind, parse_batch(kind, msgspec.json.encode(records)).records)
            connection.execute("insert into public.loaded values (%s)", [workspace.name])
            connection.execute("vacuum analyze")


def storage(url: str, workspaces: dict[str, Workspace]) -> list[Row]:
    """Each table's size on disk is shared out among the workspaces by the size of their rows."""
    with connect(url) as connection:
        build = require_live_build(connection)
        took = {label: seconds(partial(refresh, connection, build, each.name)) for label, each in workspaces.items()}
        connection.execute("vacuum analyze")
        sizes: Counter[tuple[str, bool]] = Counter()
        for table, is_rollup, size in connection.execute(_TABLES, [build.schema]).fetchall():
            rows = f"select workspace, sum(pg_column_size(stored.*)) from {table} as stored group by workspace"
            shares = dict(connection.execute(rows).fetchall())
            sizes.update({(name, is_rollup): size * share // sum(shares.values()) for name, share in shares.items()})
    return [
        {
            "Workspace": label,
            "Records, MB": f"{(records := sizes[workspaces[label].name, False]) / 1e6:,.0f}",
            "Rollups, MB": f"{(rollups := sizes[workspaces[label].name, True]) / 1e6:,.0f}",
            "Share": f"{rollups / records:.2f}",
            "First refresh, s": f"{took[label]:,.0f}",
        }
        for label in ("large", "small", "wide", "quiet")
    ]

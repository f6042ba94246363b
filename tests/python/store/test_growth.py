"""A write or a refresh reads rows in proportion to its job, whatever the planner's statistics say about the tables."""

import json
from collections import Counter

import pytest

from support.records import call, check, on, rule, session
from tallymark.storage.live import live_build
from tallymark.storage.records import parse_batch
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.removal import delete_workspace
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.schema import migrate
from tallymark.storage.store.writer import writing

BATCH, BATCHES = 300, 8
TABLES = ("sessions", "checks", "findings", "model_calls")
ROWS_READ = "select relname, seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relname = any(%s)"


def rows_read(connection):
    return Counter(dict(connection.execute(ROWS_READ, [list(TABLES)]).fetchall()))


def send(connection, workspace, numbers, day=1):
    sessions = [session(f"s{n}", check(rule("skipped")), started_at=on(day)) for n in numbers]
    calls = [call(f"c{n}", session_id=f"s{n}", called_at=on(day)) for n in numbers]
    for kind, records in (("sessions", sessions), ("model-calls", calls)):
        store_batch(connection, workspace, kind, parse_batch(kind, json.dumps(records).encode()).records)


def never_analyzed(connection):
    pass


def a_first_try(connection):
    send(connection, "big", range(-3, 0))
    connection.execute("analyze")


def a_deleted_workspace(connection):
    send(connection, "mistake", range(3000))
    send(connection, "kept", range(1))
    delete_workspace(connection, "mistake")
    connection.execute("vacuum analyze")


def another_workspace(connection):
    send(connection, "other", range(3000))
    connection.execute("analyze")


def many_small_workspaces(connection):
    for n in range(150):
        send(connection, f"small-{n}", range(3))
    connection.execute("analyze")


@pytest.mark.parametrize(
    "history", [never_analyzed, a_first_try, a_deleted_workspace, another_workspace, many_small_workspaces]
)
def test_a_long_import_does_not_read_what_it_has_stored(new_database, history):
    migrate(url := new_database(built=False))
    with connect(url) as connection:
        history(connection)
    with connect(url) as connection, writing(connection, "big"):
        for first in range(0, BATCH * BATCHES, BATCH):
            send(connection, "big", range(first, first + BATCH))
        before = rows_read(connection)
        # Half of these replace stored records.
        send(connection, "big", range(BATCH * BATCHES - 10, BATCH * BATCHES + 10))
        read = rows_read(connection) - before
    assert all(10 <= read[table] <= 100 for table in TABLES), read


def test_refreshing_a_new_workspace_reads_only_its_own_rows(new_database):
    with connect(new_database()) as connection, connection.transaction():
        for day in range(1, 11):
            send(connection, "other", range(1000 * day, 1000 * day + 1000), day)
        connection.execute("analyze")
        send(connection, "new", range(50))
        before = rows_read(connection)
        assert refresh(connection, live_build(connection), "new") == 1
        read = rows_read(connection) - before
    assert all(50 <= read[table] <= 50 * 40 for table in TABLES), read

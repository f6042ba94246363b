import json
import threading

import psycopg
import pytest

from faults.support import is_fresh, live_schema
from postgres.support import query
from support.records import session
from support.service import environment, serving, wait_for
from tallymark.service.operations.jobs import Job, running
from tallymark.storage.records import parse_batch
from tallymark.storage.refreshing.refresher import Refresher
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch


def test_a_job_outlives_any_error_and_is_stopped_in_mid_statement(new_database):
    url, is_mended, connections = new_database(built=False), threading.Event(), []

    def work(connection):
        connections.append(connection)
        if not is_mended.is_set():
            raise NotImplementedError
        if connections[-2] is connection:
            connection.execute("select pg_sleep(600)")

    with running(url, [Job("made-up", work, seconds=0.01, longest_seconds=0.2)]) as [job]:
        wait_for(lambda: len(connections) > 2 and job.trouble == "failing")
        is_mended.set()
        wait_for(lambda: query(url, "select count(*) from pg_stat_activity where wait_event = 'PgSleep'"))
        wait_for(lambda: job.trouble == "stalled")
    assert "made-up" not in [thread.name for thread in threading.enumerate()]
    assert all(each.closed for each in connections)


def test_healthz_names_a_job_until_it_works_again(new_database, tmp_path):
    url = new_database()
    with serving(environment(database_url=url, refresh_seconds=0.05), tmp_path / "log") as service:
        service.workspace().send("sessions", session())
        query(url, "alter table tallymark_raw.workspaces rename to away")
        wait_for(lambda: service.http.get("/healthz").json().get("jobs", {}).get("refresh") == "failing")
        assert service.http.get("/healthz").json()["status"] == "degraded"
        query(url, "alter table tallymark_raw.away rename to workspaces")
        wait_for(lambda: service.http.get("/healthz").json() == {"status": "ok"})


def test_a_workspace_whose_refresh_fails_holds_up_no_other(new_database):
    url, refresher = new_database(), Refresher()
    query(url, f"alter table {live_schema(url)}.rollup_state add check (workspace <> 'bad')")
    with connect(url) as connection:
        for workspace in ("a", "bad", "c"):
            store_batch(
                connection, workspace, "sessions", parse_batch("sessions", json.dumps(session()).encode()).records
            )
        refresher(connection)
        for _ in range(2):
            with pytest.raises(psycopg.errors.CheckViolation):
                refresher(connection)
            assert [is_fresh(url, workspace) for workspace in ("a", "bad", "c")] == [True, None, True]

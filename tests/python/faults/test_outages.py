"""kill -9, a database that is away or full, and writers that cross."""

import errno
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from faults.support import (
    build_schemas,
    copy_cluster,
    is_fresh,
    live_schema,
    locked,
    repeating,
    small_project,
    waiting_on,
)
from postgres.support import has_ended, kill, postmaster_of, query
from support.records import MARCH, call, check, on, rule, session
from support.service import ADMIN_TOKEN, COMMAND, environment, serving, wait_for
from tallymark.storage.postgres import PrivateServer

pytestmark = pytest.mark.slow
SIZE = 50


@pytest.fixture
def data_dir(cluster, built_template, tmp_path):
    yield copy_cluster(cluster.url, tmp_path / "data")
    with PrivateServer(tmp_path / "data"):
        pass  # The last to leave stops a server that a killed service left running.
    shutil.rmtree(tmp_path / "data")


def url_of(data_dir):
    with PrivateServer(data_dir) as server:
        return server.url


def batch(number):
    judged = check(rule("skipped"))
    return [session(f"{number}-{i}", judged, agent=str(number), started_at=on(1 + i % 20)) for i in range(SIZE)]


def send(workspace, number):
    try:
        return workspace.post("sessions", batch(number)).status_code
    except httpx.TransportError:
        return None


def assert_whole(workspace, url, statuses):
    with psycopg.connect(url) as connection:
        counts = "select agent::int, count(*) from tallymark_raw.sessions where workspace = %s group by 1"
        stored = dict(connection.execute(counts, [workspace.name]))
    assert set(stored.values()) == {SIZE}
    assert {number for number, status in enumerate(statuses) if status == 200} <= set(stored)
    tiles = workspace.get("insights/overview", **MARCH)["tiles"]["current"]
    assert tiles["sessions_checked"] == tiles["need_attention"] == SIZE * len(stored)


def kill_postgres(data_dir):
    postmaster = postmaster_of(data_dir)
    postmaster.suspend()
    for process in (*postmaster.children(), postmaster):
        kill(process)


@pytest.mark.parametrize("victim", ["service", "postgres"])
def test_a_kill_in_mid_ingest_and_mid_refresh(data_dir, tmp_path, victim):
    env = environment(data_dir=data_dir, refresh_seconds=0.1)
    with serving(env, tmp_path / "log") as service, ExitStack() as locks:
        url, busy = url_of(data_dir), service.workspace("busy")
        rollup, changes = f"{live_schema(url)}.rollup_state", "tallymark_raw.changes"
        locks.enter_context(locked(url, rollup))
        assert send(service.workspace("quiet"), 0) == 200
        wait_for(lambda: waiting_on(url, rollup))
        with repeating(lambda number: send(busy, number)) as [statuses]:
            wait_for(lambda: len(statuses) >= 3)
            locks.enter_context(locked(url, changes))
            wait_for(lambda: waiting_on(url, changes))
            cut_short = len(statuses)
            if victim == "service":
                kill(psutil.Process(service.process.pid))
            else:
                kill_postgres(data_dir)
                wait_for(lambda: 200 in statuses[cut_short + 1 :])
        assert set(statuses) == {200, None if victim == "service" else 503}
    with serving(env, tmp_path / "log") as service:
        url = url_of(data_dir)
        assert_whole(service.workspace("busy"), url, statuses)
        wait_for(lambda: is_fresh(url, "busy") and is_fresh(url, "quiet"))
        assert_whole(service.workspace("busy"), url, statuses)
        assert_whole(service.workspace("quiet"), url, [200])


def test_kills_in_mid_build(data_dir, tmp_path):
    table = "tallymark_raw.prices"
    project = small_project(tmp_path / "project", models__held=f"select model from {table}")

    @contextmanager
    def in_mid_build(url, env, *arguments):
        with (
            locked(url, table, "access exclusive"),
            subprocess.Popen([*COMMAND, *arguments], env=env, stderr=subprocess.PIPE, text=True) as start,
        ):
            try:
                wait_for(lambda: waiting_on(url, table), 120)
                yield start
            finally:
                start.kill()

    with PrivateServer(data_dir) as server:
        before, password = live_schema(server.url), conninfo_to_dict(server.url)["password"]
        env = environment(database_url=server.url, project_dir=project)
        with in_mid_build(server.url, env, "serve", "--port", "0") as start:
            parent = psutil.Process(start.pid)
            children = parent.children(recursive=True)
            listed = " ".join(word for process in (parent, *children) for word in process.cmdline())
            assert ("dbt_job" in listed, password in listed, ADMIN_TOKEN in listed) == (True, False, False)
            kill(parent)
            wait_for(lambda: all(map(has_ended, children)), 20)
        wait_for(lambda: not waiting_on(server.url, table))
        with in_mid_build(server.url, env, "build") as start:
            kill_postgres(data_dir)
            said = start.communicate(timeout=120)[1]
            assert (start.returncode, "Traceback" in said, password in said) == (1, False, False)
        server.ensure_running()
        assert live_schema(server.url) == before
        assert len(build_schemas(server.url)) > 1
    with serving(environment(data_dir=data_dir, project_dir=project), tmp_path / "log"):
        url = url_of(data_dir)
        wait_for(lambda: build_schemas(url) == [live_schema(url)] != [before], 120)


def assert_unavailable(response):
    assert (response.status_code, "Retry-After" in response.headers) == (503, True), response.text


def test_a_database_that_is_away(cluster, new_database, tmp_path):
    url = make_conninfo(new_database(), password="made-up-password")
    name, admin = conninfo_to_dict(url)["dbname"], make_conninfo(cluster.url, dbname="postgres")
    with serving(environment(database_url=url), tmp_path / "log") as service, ThreadPoolExecutor(90) as threads:
        workspace = service.workspace()

        def ask(number):
            # Were each to wait for the database in its turn, the last would take over half a minute.
            if number % 2:
                return workspace.request("POST", "model-calls", json=call(str(number)), timeout=20)
            return workspace.request("GET", "usage", timeout=20)

        assert ask(1).is_success
        assert all(response.is_success for response in threads.map(ask, range(40)))
        end_all = "select count(pg_terminate_backend(pid, 5000)) from pg_stat_activity where datname = %s"
        query(admin, end_all, [name])
        assert [ask(0).status_code, ask(1).status_code] == [200, 200]

        query(admin, f"alter database {name} allow_connections false")
        query(admin, end_all, [name])
        for response in threads.map(ask, range(90)):
            assert_unavailable(response)
        assert_unavailable(service.http.get("/healthz"))
        query(admin, f"alter database {name} allow_connections true")
        wait_for(lambda: ask(0).is_success and ask(1).is_success)
    assert "made-up-password" not in service.log.read_text()


@pytest.fixture
def small_disk(cluster, built_template, tmp_path):
    (disk := tmp_path / "disk").mkdir()
    size = query(cluster.url, "select sum(pg_database_size(oid))::bigint from pg_database") + 200 * 2**20
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("this user cannot mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk(cluster, small_disk, tmp_path):
    data_dir, ballast = copy_cluster(cluster.url, small_disk / "data"), small_disk / "ballast"
    with serving(environment(data_dir=data_dir), tmp_path / "log") as service:
        workspace, url = service.workspace(), url_of(data_dir)
        statuses = [send(workspace, 0)]
        with ballast.open("wb", buffering=0) as file, pytest.raises(OSError, check=lambda e: e.errno == errno.ENOSPC):
            while True:
                file.write(bytes(2**20))
        while (response := workspace.post("sessions", batch(len(statuses)))).is_success:
            statuses.append(200)
        assert_unavailable(response)
        assert "disk is full" in response.text
        statuses.append(503)
        # With no room for the next file of its log either, PostgreSQL stops altogether.
        with pytest.raises(psycopg.OperationalError):
            for _ in range(20):
                query(url, "select pg_logical_emit_message(true, '', ''), pg_switch_wal()")
        assert_unavailable(workspace.post("sessions", batch(len(statuses) - 1)))
        ballast.unlink()
        wait_for(lambda: send(workspace, len(statuses)) == 200 and service.http.get("/healthz").is_success)
        assert_whole(workspace, url, [*statuses, 200])


def test_writers_with_the_same_keys_in_opposite_orders(workspace):
    kinds = {"sessions": batch(0), "model-calls": [call(str(i), called_at=on(1 + i % 20)) for i in range(SIZE)]}
    sent = [(kind, records[::step]) for kind, records in kinds.items() for step in (1, -1)] * 10
    with ThreadPoolExecutor(8) as threads:
        assert set(threads.map(lambda each: workspace.post(*each).status_code, sent)) == {200}
    assert_whole(workspace, workspace.service.database_url, [200])
    assert workspace.get("usage", **MARCH)["total"]["calls"] == SIZE

"""Two services on the primary and one that reads from a standby, while the build changes under them."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import groupby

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
from postgres.support import query
from support.hosting import ROLE, as_superuser
from support.records import MARCH, on, sessions
from support.service import COMMAND, environment, serving, wait_for
from tallymark.settings import load_settings
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.connect import connect
from tallymark.storage.store.tokens import create_token, revoke_token
from tallymark.tooling.building.project import copy_project, find_project

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def url(new_database):
    return as_superuser(new_database())


@pytest.fixture(scope="module")
def standby(url, tmp_path_factory):
    data_dir = copy_cluster(url, tmp_path_factory.mktemp("standby"), "--write-recovery-conf")
    with PrivateServer(data_dir, load_settings().postgres_bin) as server:
        yield make_conninfo(server.url, dbname=conninfo_to_dict(url)["dbname"])


@pytest.fixture(scope="module")
def services(url, standby, tmp_path_factory):
    logs = tmp_path_factory.mktemp("logs")
    chosen = [{"refresh_seconds": 0.1}, {"refresh_seconds": 0.1}, {"read_database_url": standby}]
    with ExitStack() as stack:
        yield [
            stack.enter_context(serving(environment(database_url=url, **settings), logs / str(number)))
            for number, settings in enumerate(chosen)
        ]


@pytest.fixture
def bi_tool(url):
    role = f"bi_{conninfo_to_dict(url)['dbname']}"
    query(url, f"create role {role} login; grant usage on schema tallymark to {role}")
    query(url, f"grant select on all tables in schema tallymark to {role}")
    yield make_conninfo(url, user=role)
    query(url, f"drop owned by {role}; drop role {role}")


def catch_up(url, standby):
    position = query(url, "select pg_current_wal_flush_lsn()")
    wait_for(lambda: query(standby, "select pg_last_wal_replay_lsn() >= %s", [position]))


@contextmanager
def paused(standby):
    query(standby, "select pg_wal_replay_pause()")
    try:
        wait_for(lambda: query(standby, "select pg_get_wal_replay_pause_state()") == "paused")
        yield
    finally:
        query(standby, "select pg_wal_replay_resume()")


def checked(workspace):
    return workspace.get("insights/overview", **MARCH)["tiles"]["current"]["sessions_checked"]


def test_a_start_with_nothing_changed_skips_dbt(services):
    assert not any("building" in service.log.read_text() for service in services)


def test_two_refreshers_catch_up_and_count_each_day_once(services, url):
    for day in range(1, 21):
        services[day % 2].workspace("days").send("sessions", sessions(1, 3, started_at=on(day)))
    wait_for(lambda: is_fresh(url, "days"))
    assert [checked(service.workspace("days")) for service in services[:2]] == [60, 60]
    assert not any("tried again" in service.log.read_text() for service in services)


def test_reads_go_to_the_standby_and_writes_and_tokens_to_the_primary(services, url, standby):
    workspace = services[2].workspace()
    workspace.send("sessions", sessions(1, 1, agent="early"))
    catch_up(url, standby)
    with paused(standby), connect(url) as primary:
        workspace.send("sessions", sessions(1, 1, agent="late"))
        assert [checked(services[0].workspace(workspace.name)), checked(workspace)] == [2, 1]
        token = create_token(primary, workspace.name, "read")
        for status in (200, 401):
            for service in services:
                headers = {"Authorization": f"Bearer {token}"}
                assert service.workspace(workspace.name).request("GET", "usage", headers=headers).status_code == status
            if status == 200:
                revoke_token(primary, token)
    wait_for(lambda: checked(workspace) == 2)


@pytest.fixture
def impatient(standby):
    query(standby, "alter system set max_standby_streaming_delay = 0")
    query(standby, "select pg_reload_conf()")
    yield
    query(standby, "alter system reset max_standby_streaming_delay")
    query(standby, "select pg_reload_conf()")


def test_a_read_that_the_standby_cancels_or_cuts_off_is_run_again(services, url, standby, impatient):
    workspace, held = services[2].workspace(), "tallymark_raw.sessions"
    workspace.send("sessions", sessions(1, 1))
    catch_up(url, standby)
    conflicts = "select sum(confl_lock + confl_deadlock) from pg_stat_database_conflicts"
    before = query(standby, conflicts)
    with ThreadPoolExecutor() as threads:
        with locked(url, held, "access exclusive"):
            query(url, "select pg_switch_wal()")
            catch_up(url, standby)
            asked = threads.submit(workspace.request, "GET", "sessions/-0")
            wait_for(lambda: waiting_on(standby, held))
            # The read holds its views by now, so replaying a lock on one of them has to cancel it.
            view = query(
                standby,
                "select min(relation::regclass::text) from pg_locks"
                " where mode = 'AccessShareLock' and granted and relation::regclass::text ~ '^tallymark_build_'",
            )
            query(url, f"alter view {view} set (security_barrier = false)")
            catch_up(url, standby)
            wait_for(lambda: waiting_on(standby, held))
            query(standby, "select pg_terminate_backend(pid, 5000) from pg_locks where not granted")
        assert asked.result().status_code == 200, asked.result().text
    wait_for(lambda: checked(workspace) == 1 and query(standby, conflicts) > before)


def test_an_edit_goes_live_under_load(services, url, standby, bi_tool, tmp_path):
    # 20 of 20 against 5 of 20: the intervals are 84 to 100 and 11 to 47.
    services[0].workspace("edit").send("sessions", sessions(20, 20, release=1) + sessions(5, 20, release=2))
    catch_up(url, standby)
    old, new = (10, frozenset({"regressed"})), (30, frozenset({"thin"}))
    copy_project(find_project(load_settings().project_dir), project := tmp_path / "project")
    settings = project / "dbt_project.yml"
    settings.write_text(settings.read_text().replace("min_n: 10", "min_n: 30"))
    before, log = live_schema(url), tmp_path / "log"

    def asker(service):
        def ask(_):
            flags = set()
            response = service.workspace("edit").request("GET", "insights/releases/compare", params=MARCH)
            assert response.status_code == 200, response.text
            answer = json.loads(response.text, object_hook=lambda each: flags.add(each.get("flag")) or each)
            return answer["thresholds"]["min_n"], frozenset(flags - {None})

        return ask

    command = [*COMMAND, "build", "--project-dir", project]
    as_owner = services[0].env | {"TALLYMARK_DATABASE_URL": make_conninfo(url, user=ROLE)}
    with (
        repeating(*map(asker, services)) as seen,
        log.open("w") as output,
        subprocess.Popen(command, env=as_owner, stdout=output, stderr=output) as build,
    ):
        with psycopg.connect(bi_tool) as long_report:
            long_report.execute("select count(*) from tallymark.sessions")
            wait_for(lambda: "waiting for the queries" in log.read_text() or build.poll() is not None, 300)
            assert build.poll() is None, log.read_text()
            # While the switch waits for that report, the API and other reports are answered.
            assert [asker(service)(0) for service in services] == [old] * 3
            other_report = make_conninfo(bi_tool, options="-c lock_timeout=20s")
            assert query(other_report, "select count(*) from tallymark.checks where workspace = 'edit'") == 40
        assert build.wait(120) == 0, log.read_text()
        wait_for(lambda: all(each[-1] == new for each in seen), 20)
    assert [[answer for answer, _ in groupby(each)] for each in seen] == [[old, new]] * 3
    assert build_schemas(url) == [live_schema(url)] != [before]
    marts = query(url, "select array_agg(viewname::text) from pg_views where schemaname = 'tallymark'")
    counts = {
        mart: query(bi_tool, f"select count(m) from tallymark.{mart} m where workspace = 'edit'") for mart in marts
    }
    assert counts["sessions"] == counts["rule_results"] == 40


def test_a_failing_model_and_a_failing_test_leave_the_old_build(services, url, tmp_path):
    workspace, before = services[0].workspace(), live_schema(url)
    workspace.send("sessions", sessions(1, 2))
    project = small_project(tmp_path, models__broken="select no_such_column", tests__never_passes="select 1 as found")
    done = services[0].run("build", "--project-dir", project, check=False)
    assert done.returncode == 1
    for cause in ("nothing was changed", "broken: ", '"no_such_column" does not exist', "never_passes: Got 1 result"):
        assert cause in done.stderr
    assert build_schemas(url) == [live_schema(url)] == [before]
    assert checked(workspace) == 2

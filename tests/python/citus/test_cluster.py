import re
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from support.conformance import CHECK, Conformance
from support.history import History, apply
from support.rollup_property import check_rollups, comparable, questions
from support.service import environment, serving, tallymark, wait_for
from support.shapes import CheckedWorkspace
from tallymark.answering.live import require_live_build
from tallymark.refreshing.refresh import storing_statement

pytestmark = pytest.mark.slow

SESSION = {
    "session_id": "s",
    "started_at": "2026-03-02T10:00Z",
    "checks": [{"procedure_id": "p", "result": "followed"}],
}


@pytest.fixture(scope="module")
def cluster(new_cluster):
    cluster = new_cluster()
    cluster.join(cluster.workers[:2])
    return cluster


@pytest.fixture(scope="module")
def service(cluster, tmp_path_factory):
    folder = tmp_path_factory.mktemp("citus")
    env = environment(database_url=cluster.url, data_dir=folder)
    # With rows there first, the build's data tests have something to look at.
    tallymark("migrate", "--sample", env=env)
    with serving(env, folder / "log") as running:
        yield running


def test_every_table_with_a_workspace_is_distributed_together(cluster, service):
    placed = cluster.run(
        """
        select table_name, colocationid from information_schema.columns
        join information_schema.tables using (table_schema, table_name)
        left join pg_dist_partition on logicalrelid = format('%I.%I', table_schema, table_name)::regclass
        where table_schema ~ '^tallymark' and table_type = 'BASE TABLE' and column_name = 'workspace'
            and table_name !~ '^tokens$|[0-9]$'
        """
    )
    assert {"sessions", "model_calls", "daily_rules"} <= dict(placed).keys()
    [group] = {group for _, group in placed}
    assert group is not None


def test_each_query_and_refresh_is_one_task_on_the_workspaces_worker(cluster, service):
    now, workspace = datetime.now(UTC), "tallymark-sample"
    values = {"workspace": workspace, "start": now - timedelta(days=7), "end": now, "today": now.date(), "limit": 5}
    values |= dict.fromkeys(("procedure", "rule_id", "session_id", "call_id"), "any")
    values |= {"refresh_workspace": workspace, "refresh_days": [now.date()]}
    with psycopg.connect(cluster.url, autocommit=True) as connection:
        build = require_live_build(connection)
        for name in build.compiled.keys() - {"health", "list_workspaces"}:
            statement = build.with_literals(name, values)
            if name.startswith("daily_"):
                statement = storing_statement(build, name, statement)
            plan = "\n".join(line for (line,) in connection.execute(f"explain {statement}"))
            assert re.findall(r"Task Count: (\d+)", plan) == ["1"], name
            assert re.findall(r"Node: host=(\S+) port=(\d+)", plan) == [tuple(map(str, cluster.worker_of(workspace)))]


def test_the_marts_answer_bi_tools(cluster, service):
    for mart, rows in (("sessions", 600), ("checks", 600), ("rule_results", 6000), ("model_calls", 600)):
        [(count,)] = cluster.run(f"select count(*) from tallymark.{mart} where workspace = 'tallymark-sample'")
        assert count >= rows


def test_answers_hold_before_and_after_a_third_worker_joins(cluster, service):
    conformance = Conformance(service) if CHECK.exists() else None
    for seed in (1, 2):
        if conformance:
            assert conformance.failures() == 0
            conformance.workspace.refresh()
            assert conformance.failures() == 0
        check_rollups(service, seed)
        if seed == 1:
            cluster.join(cluster.workers[2:])
            cluster.run("select rebalance_table_shards(rebalance_strategy => 'by_shard_count')")
            [(shards,)] = cluster.run("select count(*) from citus_shards where nodeport = %s", cluster.workers[2][1])
            assert shards > 100


def test_with_a_worker_away_only_its_workspaces_get_a_503(cluster, service):
    by_worker = {cluster.worker_of(name): service.workspace(name) for name in (f"team-{n}" for n in range(40))}
    for workspace in by_worker.values():
        workspace.send("sessions", [SESSION])
    for worker, lost in by_worker.items():
        with cluster.without(worker):
            for workspace in by_worker.values():
                expected = 503 if workspace is lost else 200
                for path in ("insights/overview", "usage"):
                    assert workspace.request("GET", path).status_code == expected
                assert workspace.post("sessions", [SESSION]).status_code == expected
            assert service.http.get("/healthz").status_code == 200
        wait_for(lambda lost=lost: lost.request("GET", "usage").is_success)


def test_a_plain_database_is_converted_in_place(new_cluster, tmp_path):
    cluster, history = new_cluster(), History(7, 240)
    env = environment(database_url=cluster.url, data_dir=tmp_path)
    asked = questions(history)
    with serving(env, tmp_path / "log") as service:
        workspace = CheckedWorkspace(service, "team")
        for write in history.opening():
            apply(workspace, *write)
        before = [comparable(workspace, *question) for question in asked]
    cluster.join(cluster.workers[:2])
    tallymark("distribute", env=env)
    assert cluster.worker_of("team") in cluster.workers
    with serving(env, tmp_path / "log") as service:
        assert [comparable(CheckedWorkspace(service, "team"), *question) for question in asked] == before

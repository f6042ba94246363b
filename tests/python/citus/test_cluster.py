import re
from datetime import UTC, datetime

import psycopg
import pytest

from support.conformance import CHECK, Conformance
from support.history import KINDS, History, apply
from support.rollup_property import Twins, comparable, questions
from support.service import environment, serving, tallymark, wait_for
from support.shapes import CheckedWorkspace
from tallymark.service.alerts.raising import raise_alerts
from tallymark.service.api.endpoints import IN_WORKSPACE
from tallymark.sources.demo import STORY, generate
from tallymark.storage.live import require_live_build
from tallymark.storage.store.connect import connect, routing

pytestmark = pytest.mark.slow

SESSION = {
    "session_id": "s",
    "started_at": "2026-03-02T10:00Z",
    "checks": [{"procedure_id": "p", "result": "followed"}],
}


@pytest.fixture(scope="module")
def citus(new_cluster):
    citus = new_cluster()
    citus.join(citus.workers[:2])
    return citus


@pytest.fixture(scope="module")
def service(citus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("citus")
    env = environment(database_url=citus.url, data_dir=folder)
    # With rows there first, the build's data tests have something to look at.
    tallymark("migrate", "--sample", env=env)
    with serving(env, folder / "log") as running:
        yield running


def test_every_table_with_a_workspace_is_distributed_together(citus, service):
    placed = citus.run(
        """
        select table_name, colocationid from information_schema.columns
        join information_schema.tables using (table_schema, table_name)
        left join pg_dist_partition on logicalrelid = format('%I.%I', table_schema, table_name)::regclass
        where table_schema ~ '^tallymark' and table_type = 'BASE TABLE' and column_name = 'workspace'
            and table_name !~ '^tokens$|[0-9]$'
        """
    )
    assert {"sessions", "model_calls", "rollup_rule_measures", "rollup_state"} <= dict(placed).keys()
    [group] = {group for _, group in placed}
    assert group is not None


def test_each_query_is_one_task_on_the_workspaces_worker(citus, service):
    workspace = "tallymark-sample"
    values = {"workspace": workspace, "now": (now := datetime.now(UTC)), "today": now.date(), "limit": 5}
    values |= dict.fromkeys(("procedure", "rule_id", "session_id", "call_id"), "any")
    with psycopg.connect(citus.url, cursor_factory=psycopg.RawCursor) as connection:
        connection.execute(routing(workspace))
        for name, model in require_live_build(connection).models.items():
            if name not in ("health", "list_workspaces"):
                statement, arguments = model.bind(values | {"endpoint": name})
                plan = "\n".join(line for (line,) in connection.execute(f"explain {statement}", arguments))
                assert re.findall(r"Task Count: (\d+)", plan) == ["1"], name
                [node] = re.findall(r"Node: host=(\S+) port=(\d+)", plan)
                assert node == tuple(map(str, citus.worker_of(workspace)))


def test_every_endpoint_answers_as_on_plain_postgresql(service, new_database, tmp_path):
    end, window = datetime(2026, 3, 20, tzinfo=UTC), {"start": "2026-03-12", "end": "2026-03-19T14:23Z"}
    batches = list(generate(STORY, sessions=700, days=14, end=end))
    session = next(records[0] for kind, records in batches if kind == "sessions" and records[0]["checks"])
    ids = {"session_id": session["session_id"], "procedure_id": "refund", "rule_id": "none", "call_id": "none"}

    def answers(workspace):
        described = workspace.service.http.get("/openapi.json").json()["paths"]
        for route, model in IN_WORKSPACE.items():
            takes = {each["name"] for each in described["/v1/workspaces/{ws}" + route]["get"]["parameters"]}
            asked = {name: value for name, value in (window | {"by": "agent"}).items() if name in takes}
            path = f"/v1/workspaces/{workspace.name}{route.format(**ids)}"
            response = workspace.service.http.get(path, params=asked)
            assert response.status_code in (200, 404), (path, response.text)
            if model != "list_alerts":
                yield model, re.sub(r'"received_at" ?: ?"[^"]+"', "", response.text)

    with serving(environment(database_url=new_database()), tmp_path / "log") as plain:
        both = [each.workspace("twin") for each in (plain, service)]
        for workspace in both:
            for batch in batches:
                workspace.send(*batch)
            workspace.refresh()
        assert dict(answers(both[1])) == dict(answers(both[0]))
        for each in (plain, service):
            each.run("prune", "--workspace", "twin", "--before", "2026-03-14", "--yes")
        assert dict(answers(both[1])) == dict(answers(both[0]))
    with connect(service.database_url) as connection:
        assert raise_alerts(connection, require_live_build(connection), "twin", end) == ""
    service.run("backup", tmp_path / "backup.zip")
    service.run("delete-workspace", "--workspace", "twin", "--yes")
    assert service.http.get("/v1/workspaces/twin").status_code == 404


def test_the_marts_answer_bi_tools(citus, service):
    for mart, rows in (("sessions", 600), ("checks", 600), ("rule_results", 6000), ("model_calls", 600)):
        [(count,)] = citus.run(f"select count(*) from tallymark.{mart} where workspace = 'tallymark-sample'")
        assert citus.run(f"select count(*) from tallymark.{mart}")[0][0] >= count >= rows


def test_answers_hold_before_and_after_a_third_worker_joins(citus, service):
    twins = Twins(service, seed=1)
    twins.refresh()
    asked = questions(twins.history)
    before = [comparable(twins.pure, *question) for question in asked]
    assert [comparable(twins.rolled, *question) for question in asked] == before

    citus.join(citus.workers[2:])
    citus.run("select rebalance_table_shards(rebalance_strategy => 'by_shard_count')")
    [(shards,)] = citus.run("select count(*) from citus_shards where nodeport = %s", citus.workers[2][1])
    assert shards > 100

    assert [comparable(twins.rolled, *question) for question in asked] == before
    for kind in KINDS:
        twins.write(*twins.history.write(kind))
    twins.refresh_some()
    assert twins.differences() == []
    if CHECK.exists():
        conformance = Conformance(service)
        conformance.workspace.refresh()
        assert conformance.failures() == 0


def test_with_a_worker_away_only_its_workspaces_get_a_503(citus, service):
    by_worker = {citus.worker_of(name): service.workspace(name) for name in (f"team-{n}" for n in range(40))}
    for workspace in by_worker.values():
        workspace.send("sessions", [SESSION])
    for worker, lost in by_worker.items():
        with citus.without(worker):
            for workspace in by_worker.values():
                expected = 503 if workspace is lost else 200
                for path in ("insights/overview", "usage"):
                    assert workspace.request("GET", path).status_code == expected
                assert workspace.post("sessions", [SESSION]).status_code == expected
            assert service.http.get("/healthz").status_code == 200
        wait_for(lambda lost=lost: lost.request("GET", "usage").is_success)


def test_a_plain_database_is_converted_in_place(new_cluster, tmp_path):
    citus, history = new_cluster(), History(7, 240)
    env = environment(database_url=citus.url, data_dir=tmp_path)
    asked = questions(history)
    with serving(env, tmp_path / "log") as service:
        workspace = CheckedWorkspace(service, "team")
        for write in history.opening():
            apply(workspace, *write)
        before = [comparable(workspace, *question) for question in asked]
    citus.join(citus.workers[:2])
    tallymark("distribute", env=env)
    assert citus.worker_of("team") in citus.workers
    with serving(env, tmp_path / "log") as service:
        assert [comparable(CheckedWorkspace(service, "team"), *question) for question in asked] == before

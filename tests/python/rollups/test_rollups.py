"""Stored days change how fast an answer comes, and never the answer."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.conformance import CHECK, run_check
from support.history import KINDS, History, apply
from support.records import MARCH, about, call, check, on, rule, session
from support.rollup_property import Twins, check_rollups, comparable, questions
from support.service import environment, serving, wait_for
from support.shapes import CheckedWorkspace
from tallymark.answering.live import require_live_build
from tallymark.building.project import copy_project, find_project
from tallymark.settings import load_settings
from tallymark.store.connect import connect


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 6))])
def test_rollups_never_change_an_answer(service, seed):
    check_rollups(service, seed)


@pytest.mark.parametrize(
    ("kind", "table", "stamp", "path"),
    [
        ("sessions", "days", "sessions_stamp", "insights/overview"),
        ("model-calls", "days", "calls_stamp", "usage"),
        ("overrides", "days", "sessions_stamp", "insights/report"),
        ("verdicts", "workspaces", "verdicts_stamp", "insights/report"),
        ("patterns", "workspaces", "patterns_stamp", "insights/report"),
        ("prices", "workspaces", "prices_stamp", "insights/costs"),
    ],
)
def test_a_write_that_left_its_stamp_alone_would_be_caught(service, kind, table, stamp, path):
    twins = Twins(service, seed=1, sessions=40)
    asked = [(path, MARCH)]

    def set_stamp():
        with connect(service.database_url) as connection:
            connection.execute(
                f"update tallymark_raw.{table} set {stamp} = 'stuck' where workspace = %s", [twins.rolled.name]
            )

    set_stamp()
    twins.rolled.refresh()
    twins.write(*twins.history.write(kind, 12))
    assert twins.differences(asked) == []
    set_stamp()
    assert twins.differences(asked) == asked


def test_a_write_between_counting_a_day_and_committing_it(service):
    twins = Twins(service, seed=2, sessions=40)
    with connect(service.database_url) as blocker, connect(service.database_url) as watcher:
        table = f"{require_live_build(watcher).schema}.daily_checks"
        # Each row that the refresh inserts waits here, by which time its statement has its snapshot.
        watcher.execute(
            f"alter table {table} add constraint pause"
            f" check (workspace <> '{twins.rolled.name}' or pg_advisory_xact_lock_shared(1) is not null) not valid"
        )
        blocker.execute("select pg_advisory_lock(1)")
        with ThreadPoolExecutor(1) as pool:
            refreshed = pool.submit(twins.rolled.refresh)
            try:
                waiting = "select from pg_locks where locktype = 'advisory' and objid = 1 and not granted"
                wait_for(lambda: watcher.execute(waiting).rowcount)
                twins.write(*twins.history.write("sessions", 20))
            finally:
                blocker.execute("select pg_advisory_unlock(1)")
            refreshed.result()
        watcher.execute(f"alter table {table} drop constraint pause")
    assert twins.differences([("insights/overview", MARCH), *questions(twins.history)]) == []
    assert twins.rolled.refresh() > 0


def test_workspaces_with_the_same_ids_never_mix(service):
    history, mine, other = History(3, 60), CheckedWorkspace(service), CheckedWorkspace(service)
    for write in history.opening():
        apply(mine, *write)
    asked = [*questions(history), ("", {}), (f"sessions/{min(history.stored)}", {})]
    alone = [comparable(mine, *question) for question in asked]
    noise = History(4, 60)
    for write in noise.opening() + [noise.write(kind, 9) for kind in KINDS]:
        apply(other, *write)
    other.send("prices", {"model": "mystery", "input": 1, "output": 1})
    for refreshed in (other, mine):
        refreshed.refresh()
        assert [comparable(mine, *question) for question in asked] == alone


def test_a_write_makes_only_its_own_days_stale(service):
    workspace = CheckedWorkspace(service)
    days = [f"2026-03-0{n}" for n in range(1, 6)]
    workspace.send("sessions", [session(day, check(rule("skipped")), started_at=day) for day in days])
    assert workspace.refresh() == 5
    for kind, record, stale in [
        ("sessions", session(days[0], started_at=days[1]), 2),
        ("overrides", about(session_id=days[2], correct=False), 1),
        ("model-calls", call(session_id=days[3], called_at=days[4]), 2),
        ("model-roles", {"role": "r", "model": "m"}, 0),
    ]:
        workspace.send(kind, record)
        assert workspace.refresh() == stale


def test_a_call_leaves_its_sessions_earlier_days_alone(workspace):
    workspace.send("model-calls", [call(f"c{day}", session_id="long", called_at=on(day)) for day in range(1, 6)])
    workspace.refresh()
    workspace.send("model-calls", call("late", session_id="long", called_at=on(4)))
    assert workspace.refresh() == 2


@pytest.mark.parametrize(
    ("kind", "record", "change"),
    [
        ("prices", {"model": "m", "input": 1, "output": 2}, {"output": 3}),
        ("patterns", about(theme="a"), {"theme": "b"}),
    ],
)
def test_sending_a_record_again_makes_nothing_stale(workspace, kind, record, change):
    workspace.send("sessions", session())
    workspace.send("model-calls", call(model="m", called_at=session()["started_at"]))
    for sent, stale in ((record, 1), (record, 0), (record | change, 1)):
        workspace.send(kind, sent)
        assert workspace.refresh() == stale


@pytest.mark.slow
def test_a_build_without_rollups_gives_the_same_answers(service, new_database, tmp_path):
    project = tmp_path / "project"
    copy_project(find_project(load_settings().project_dir), project)
    settings = project / "dbt_project.yml"
    settings.write_text(settings.read_text().replace("rollups: true", "rollups: false"))
    url = new_database(built=False)
    env = service.env | environment(database_url=url, data_dir=tmp_path, project_dir=project)
    with serving(env, tmp_path / "log") as plain:
        history, rolled, pure = History(5), CheckedWorkspace(service), CheckedWorkspace(plain)
        for write in history.opening():
            apply(rolled, *write)
            apply(pure, *write)
        assert (rolled.refresh() > 0, pure.refresh()) == (True, 0)
        for question in [each for _ in range(4) for each in questions(history)]:
            assert comparable(rolled, *question) == comparable(pure, *question), question
        if CHECK.exists():
            run_check(plain)
    with psycopg.connect(url) as connection:
        assert not connection.execute("select from pg_tables where starts_with(tablename, 'daily_')").rowcount

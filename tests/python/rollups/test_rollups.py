"""Stored days change how fast an answer comes, and never the answer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from random import Random

import psycopg
import pytest

from support.conformance import CHECK, run_check
from support.history import KINDS, History, apply
from support.records import MARCH, about, call, check, on, release, rule, session
from support.rollup_property import Twins, check_rollups, comparable, questions
from support.service import environment, serving, wait_for
from support.shapes import CheckedWorkspace
from tallymark.settings import load_settings
from tallymark.storage.live import require_live_build
from tallymark.storage.removal import rollup_tables
from tallymark.storage.store.connect import connect
from tallymark.tooling.building.project import copy_project, find_project


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3))])
def test_rollups_never_change_an_answer(service, seed):
    check_rollups(service, seed)


@pytest.mark.parametrize(
    ("kind", "path"), [("sessions", "insights/overview"), ("model-calls", "usage"), ("overrides", "insights/report")]
)
def test_a_write_that_was_not_logged_would_be_caught(service, kind, path):
    twins = Twins(service, seed=1, sessions=40)
    asked = [(path, MARCH)]
    twins.rolled.refresh()
    twins.write(*twins.history.write(kind, 12))
    assert twins.differences(asked) == []
    with connect(service.database_url) as connection:
        connection.execute("update tallymark_raw.changes set sequence = 0 where workspace = %s", [twins.rolled.name])
    assert twins.differences(asked) == asked


@contextmanager
def paused_refresh(service, workspace):
    """A refresh that has read the checks of its first stretch, and goes on when the block ends."""
    with connect(service.database_url) as blocker, connect(service.database_url) as watcher:
        table = f"{require_live_build(watcher).schema}.rollup_check_measures"
        # Each row that the refresh inserts waits here, by which time its statement has its snapshot.
        is_refresh = f"workspace = '{workspace.name}' and current_setting('synchronous_commit') = 'off'"
        watcher.execute(
            f"alter table {table} add constraint pause"
            f" check (not ({is_refresh}) or pg_advisory_xact_lock_shared(1) is not null) not valid"
        )
        blocker.execute("select pg_advisory_lock(1)")
        with ThreadPoolExecutor(1) as pool:
            refreshed = pool.submit(workspace.refresh)
            try:
                waiting = "select from pg_locks where locktype = 'advisory' and objid = 1 and not granted"
                wait_for(lambda: watcher.execute(waiting).rowcount)
                yield
            finally:
                blocker.execute("select pg_advisory_unlock(1)")
            refreshed.result()
        watcher.execute(f"alter table {table} drop constraint pause")


def test_a_write_between_packing_a_stretch_and_committing_it(service):
    twins = Twins(service, seed=2, sessions=40)
    with paused_refresh(service, twins.rolled):
        twins.write(*twins.history.write("sessions", 20))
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
    ("kind", "record"),
    [
        ("verdicts", about(verdict="real")),
        ("verdicts", about("never run", verdict="acceptable")),
        ("patterns", about(name="Forgets")),
        ("patterns", about("never run", theme="Manners")),
        ("rule-links", about(previous_rule_id="older")),
        ("releases", release(2, {"rule_id": "r2", "previous_rule_id": "r"})),
        ("prices", {"model": "never called", "input": 1, "output": 2}),
    ],
)
def test_a_write_that_changes_no_number_makes_nothing_stale(workspace, kind, record):
    workspace.send("sessions", session("s", check(rule("skipped"))))
    workspace.send("model-calls", call(model="m", input_tokens=1, session_id="s"))
    workspace.refresh()
    workspace.send(kind, record)
    assert workspace.refresh() == 0


def test_a_verdict_corrects_the_rollups_and_leaves_them_in_use(service):
    workspace = CheckedWorkspace(service)
    workspace.send(
        "sessions", [session(n, check(rule("skipped" if n < 3 else "done")), started_at=on(n + 1)) for n in range(4)]
    )
    workspace.refresh()
    with connect(service.database_url) as connection:
        # Behind the log's back, so that the fourth check is still counted only if its day is read from the rollup.
        connection.execute(
            "delete from tallymark_raw.checks where workspace = %s and session_id = '3'", [workspace.name]
        )
    for verdict, expected in [("acceptable", (4, 100, 3)), (None, (4, 25, 0)), ("checker_wrong", (4, 100, 3))]:
        workspace.send("verdicts", about(verdict=verdict))
        tiles = workspace.get("insights/overview", **MARCH)["tiles"]["current"]
        assert (tiles["checks"], tiles["pass_rate"], tiles["suppressed"]) == expected


def test_verdicts_that_come_and_go_leave_nothing_stored(service):
    workspace = CheckedWorkspace(service)
    workspace.send("sessions", [session(n, check(rule("skipped")), started_at=on(n + 1)) for n in range(4)])

    def stored_rows():
        workspace.refresh()
        with connect(service.database_url) as connection:
            tables = rollup_tables(connection)[require_live_build(connection).schema]
            counting = "select from {} where workspace = %s"
            return [connection.execute(counting.format(table), [workspace.name]).rowcount for table in tables]

    before = stored_rows()
    for verdict in ["acceptable", None] * 2:
        workspace.send("verdicts", about(verdict=verdict))
    assert stored_rows() == before


def test_a_stretch_that_was_packed_across_a_verdict_is_packed_again(service):
    twins = Twins(service, seed=2, sessions=40)
    twins.rolled.refresh()
    twins.write(*twins.history.write("sessions", 5))
    with paused_refresh(service, twins.rolled):
        twins.write(*twins.history.write("verdicts", 12))
    assert twins.differences([("insights/overview", MARCH), ("insights/report", MARCH)]) == []


def test_any_decimals_are_summed_exactly(workspace):
    draw = Random(7)
    costs = [draw.choice([0, 1e-30, 0.1 + 0.2, 9990.01, draw.random() / 1e5, None]) for _ in range(500)]
    teams = [draw.choice("abc") for _ in costs]
    calls = [
        call(n, cost_usd=cost, called_at=on(1 + n % 20), attributes={"team": team})
        for n, (cost, team) in enumerate(zip(costs, teams, strict=True))
    ]
    workspace.send("model-calls", calls)
    workspace.refresh()
    for team in "abc":
        exact = sum(Fraction(str(cost or 0)) for cost, its in zip(costs, teams, strict=True) if its == team)
        assert workspace.get("usage", **MARCH, **{"attr.team": team})["total"]["cost_usd"] == float(round(exact, 6))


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
        assert not connection.execute(f"select from {require_live_build(connection).schema}.rollup_state").rowcount

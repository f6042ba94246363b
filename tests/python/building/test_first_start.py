from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest

from faults.support import build_schemas, live_schema, small_project
from postgres.support import query
from support.hosting import as_superuser
from support.service import USERS_DBT_SETTINGS, environment, serving, tallymark
from tallymark.errors import ConflictError
from tallymark.storage.live import Build
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.connect import connect
from tallymark.storage.store.schema import migrate
from tallymark.tooling.building.switch import switch

pytestmark = pytest.mark.slow


def test_two_first_starts_make_one_server_one_build_and_one_admin_token(tmp_path):
    data_dir = tmp_path / "data"
    env = environment(data_dir=data_dir, project_dir=small_project(tmp_path / "project"), admin_token=None)
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        services = list(threads.map(lambda name: stack.enter_context(serving(env, tmp_path / name)), "ab"))
        logs = "".join(service.log.read_text() for service in services)
        assert logs.count("building and testing") == 1
        token = (data_dir / "admin-token").read_text().strip()
        assert (token in logs, (data_dir / "admin-token").stat().st_mode & 0o777) == (False, 0o600)
        for service in services:
            headers = {"Authorization": f"Bearer {token}"}
            assert service.workspace().request("POST", "sessions", json=[], headers=headers).status_code == 200
        with PrivateServer(data_dir) as server:
            assert build_schemas(server.url) == [live_schema(server.url)]


def test_a_mart_with_other_columns_keeps_its_grants_and_the_views_on_it(new_database):
    migrate(url := as_superuser(new_database(built=False)))
    builds = (f"tallymark_build_{number}" for number in count())

    def switch_to(columns):
        schema = next(builds)
        query(url, f"create schema {schema}; create view {schema}.mart as select {columns}")
        with connect(url) as connection:
            switch(connection, Build(schema, "", {}), {"mart": ("", {})})

    def report():
        return query(url + " options='-c role=pg_monitor'", "table public.report")

    switch_to("1 as a, 0 as b")
    query(url, "grant select on tallymark.mart to pg_monitor; grant select (b) on tallymark.mart to pg_signal_backend")
    switch_to("1 as b, 'x' as unused")
    query(
        url, "create view public.report as select b from tallymark.mart; alter view public.report owner to pg_monitor"
    )
    for wider in (2, 3):
        switch_to(f"{wider} as new_{wider}, {wider}::bigint as b")
        assert report() == wider
    assert query(url, "select pg_typeof(b)::text || new_3 from tallymark.mart") == "bigint3"
    assert query(url, "select has_table_privilege('pg_monitor', 'tallymark.mart', 'select')")
    granted = "select has_column_privilege('pg_signal_backend', 'tallymark.mart', %s, 'select')"
    assert [query(url, granted, [column]) for column in ("b", "new_3")] == [True, False]
    for lossy in ("4 as c", "4.5 as b"):
        with pytest.raises(ConflictError, match="depends on"):
            switch_to(lossy)
    assert report() == 3
    query(url, "drop view public.report")
    switch_to("4.5 as b")
    assert query(url, "select count(*) from pg_views where schemaname = 'tallymark_kept'") == 0


def test_a_users_dbt_settings_do_not_reach_a_build(new_database, tmp_path):
    project = small_project(tmp_path, tests__fails="select 1 where '{{ env_var('DBT_THEIR_OWN') }}' = 'read'")
    theirs = {"DBT_ENGINE_TARGET": "prod", "DBT_ENGINE_PROFILES_DIR": "/", "DBT_THEIR_OWN": "read"}
    env = environment(database_url=new_database(built=False), project_dir=project) | USERS_DBT_SETTINGS | theirs
    done = tallymark("build", env=env, check=False)
    assert (done.returncode, "fails: Got 1 result" in done.stderr) == (1, True), done.stderr


def test_a_failed_build_after_an_upgrade_leaves_the_views_of_bi_tools(new_database, tmp_path):
    before = build_schemas(url := new_database())
    query(url, "create view tallymark.report as select count(*) from tallymark.sessions")
    query(url, "delete from tallymark_raw.live_build")
    env = environment(database_url=url, project_dir=small_project(tmp_path, models__broken="select no_such_column"))
    assert tallymark("build", env=env, check=False).returncode == 1
    assert (build_schemas(url), query(url, "table tallymark.report")) == (before, 0)


def test_a_build_says_why_a_step_does_not_compile(new_database, tmp_path):
    step = "{{ config(materialized='ephemeral') }} {{ exceptions.raise_compiler_error('no such word') if execute }}"
    project = small_project(tmp_path, models__step=step, models__user="select * from {{ ref('step') }}")
    done = tallymark("build", env=environment(database_url=new_database(built=False), project_dir=project), check=False)
    assert (done.returncode, "no such word" in done.stderr) == (1, True), done.stderr

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from faults.support import build_schemas, live_schema, small_project
from postgres.support import query
from support.service import environment, serving
from tallymark.answering.live import Build
from tallymark.building.switch import switch
from tallymark.errors import ConflictError
from tallymark.postgres import PrivateServer
from tallymark.store.connect import connect
from tallymark.store.schema import migrate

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


def test_a_mart_with_other_columns_keeps_its_grants_and_spares_views_on_it(new_database):
    migrate(url := new_database(built=False))

    def switch_to(column):
        schema = f"tallymark_build_{column}"
        query(url, f"create schema {schema}; create view {schema}.mart as select 1 as {column}")
        with connect(url) as connection:
            switch(connection, Build(schema, "", {}), ["mart"])

    switch_to("a")
    query(url, "grant select on tallymark.mart to pg_monitor")
    switch_to("b")
    assert query(url, "select has_table_privilege('pg_monitor', 'tallymark.mart', 'select')")
    query(url, "create view own_report as select b from tallymark.mart")
    with pytest.raises(ConflictError, match="own_report depends on"):
        switch_to("c")
    assert (live_schema(url), query(url, "select b from own_report")) == ("tallymark_build_b", 1)

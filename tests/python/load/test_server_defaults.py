"""Whatever a database's administrator has set, and whatever stands in front of it."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from faults.support import copy_cluster, is_fresh, locked, small_project, waiting_on
from postgres.support import query, socket_folder
from support.hosting import administer
from support.records import MARCH, call, sessions
from support.service import COMMAND, environment, serving, tallymark, wait_for
from tallymark.settings import load_settings
from tallymark.storage.backup import read_manifest
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.postgres.programs import Account, find_server

pytestmark = pytest.mark.slow

ODD = {
    "datestyle": "SQL, DMY",
    "intervalstyle": "sql_standard",
    "timezone": "Pacific/Chatham",
    "extra_float_digits": "-13",
    "standard_conforming_strings": "off",
    "transform_null_equals": "on",
    "array_nulls": "off",
    "bytea_output": "escape",
    "synchronous_commit": "off",
    "default_transaction_isolation": "serializable",
    "idle_session_timeout": "500ms",
    "idle_in_transaction_session_timeout": "500ms",
}


def set_defaults(url, settings):
    name, user = map(conninfo_to_dict(url).get, ("dbname", "user"))
    administer(url, *(f"alter role {user} in database {name} set {key} = '{value}'" for key, value in settings.items()))


def test_odd_defaults_change_no_answer_on_a_primary_or_a_standby(service, new_database, tmp_path):
    set_defaults(url := new_database(), ODD)
    standby_dir = copy_cluster(url, tmp_path / "standby", "--write-recovery-conf")
    with PrivateServer(standby_dir, load_settings().postgres_bin) as server:
        standby = make_conninfo(url, host=socket_folder(server.url).as_posix())
        env = environment(database_url=url, read_database_url=standby, refresh_seconds=0.05)
        with serving(env, tmp_path / "log") as odd:
            usual = service.workspace()
            for workspace in (usual, odd.workspace(usual.name)):
                workspace.send("sessions", sessions(2, 3, agent="back\\slash"))
                workspace.send("model-calls", call(cost_usd=0.123456, latency_ms=1234.5678))
            wait_for(lambda: is_fresh(url, usual.name))
            position = query(url, "select pg_current_wal_flush_lsn()")
            wait_for(lambda: query(server.url, "select pg_last_wal_replay_lsn() >= %s", [position]))
            for path in ("insights/overview", "usage", "model-calls", "sessions"):
                assert workspace.get(path, **MARCH) == usual.get(path, **MARCH)
            assert odd.http.get("/healthz").json() == {"status": "ok"}
    assert "tried again" not in odd.log.read_text()
    shutil.rmtree(standby_dir)


@contextmanager
def pooler(url, data_dir):
    """The URL of PgBouncer, which knows the database as `alias`."""
    if not (program := shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    folder, password = socket_folder(url), conninfo_to_dict(url)["password"]
    (settings := folder / "pgbouncer.ini").write_text(
        f"[databases]\nalias = host={folder} dbname=tallymark user=tallymark password={password}\n"
        f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 6432\nauth_type = any\npool_mode = session\n"
    )
    with Account.for_cluster(data_dir / "postgres").spawn([program, "--quiet", settings]) as process:
        try:
            wait_for((folder / ".s.PGSQL.6432").exists)
            yield make_conninfo(url, port=6432, dbname="alias")
        finally:
            process.terminate()


def test_a_first_start_and_a_backup_through_an_alias_and_past_short_timeouts(tmp_path):
    # Since PostgreSQL 17 there is a transaction timeout.
    newest = find_server(Account.for_cluster(tmp_path), None, tmp_path, 18)
    slow = {"models__slow": "{{ config(materialized='table') }} select pg_sleep(0.7)::text as slept"}
    project, file = small_project(tmp_path / "project", **slow), tmp_path / "backup.zip"
    with PrivateServer(tmp_path / "data", newest) as server, pooler(server.url, tmp_path / "data") as alias:
        timeouts = dict.fromkeys(("transaction_timeout", "statement_timeout", "lock_timeout"), "500ms")
        direct = make_conninfo(server.url, options=" ".join(f"-c {name}=0" for name in (*timeouts, *list(ODD)[-2:])))
        set_defaults(server.url, ODD | timeouts)
        env = environment(database_url=alias, project_dir=project, data_dir=tmp_path / "data")
        with serving(env, tmp_path / "log") as service:
            service.workspace().send("sessions", sessions(1, 2))
        assert "slept" in tallymark("dbt", "show", "--select", "slow", env=env).stdout
        with locked(direct, table := "tallymark_raw.sessions", "access exclusive"):
            backup = subprocess.Popen([*COMMAND, "backup", file], env=env)
            wait_for(lambda: waiting_on(direct, table))
            query(direct, "select pg_sleep(0.6)")
        assert backup.wait(60) == 0
    assert read_manifest(file).tables["sessions"].rows == 2

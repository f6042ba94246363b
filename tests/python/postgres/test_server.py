import os
import shutil
import stat

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from postgres.support import has_ended, postmaster_of, query, socket_folder
from tallymark.errors import TallymarkError
from tallymark.storage.postgres import PrivateServer, settings
from tallymark.storage.postgres.server import MAX_LOG_BYTES


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_first_start_in_a_long_closed_path_is_private_and_keeps_its_data(tmp_path):
    tmp_path.chmod(0o700)
    data_dir = tmp_path / ("long " * 30) / 'it\'s "$data" é'
    with PrivateServer(data_dir) as server:
        assert conninfo_to_dict(server.url).keys() == {"host", "port", "user", "dbname", "password"}
        assert query(server.url, "select array[current_user, current_database()]") == ["tallymark", "tallymark"]
        assert query(server.url, "select datcollate from pg_database where datname = 'tallymark'") == "C"
        assert query(server.url, "show server_encoding") == "UTF8"
        assert query(server.url, "show listen_addresses") == ""
        assert [mode(path) for path in (tmp_path, data_dir, socket_folder(server.url))] == [0o700] * 3
        assert postmaster_of(data_dir).uids().real != 0
        query(server.url, "create table kept as select 7 as n")
        process = postmaster_of(data_dir)
    assert has_ended(process)
    assert not socket_folder(server.url).exists()
    with PrivateServer(data_dir) as server:
        assert query(server.url, "select n from kept") == 7


@pytest.mark.parametrize("had_none", [False, True])
def test_it_asks_for_a_password_that_only_the_owner_can_read(copied_data_dir, had_none):
    file = copied_data_dir / "postgres.password"
    lost = file.read_text()
    file.unlink()
    if had_none:
        (copied_data_dir / "postgres/pg_hba.conf").write_text("local all all trust\n")
    with PrivateServer(copied_data_dir) as server:
        assert (query(server.url, "select 1"), mode(file), file.stat().st_uid) == (1, 0o600, os.geteuid())
        for wrong in ("", lost):
            with pytest.raises(psycopg.OperationalError, match="password"):
                query(make_conninfo(server.url, password=wrong), "select 1")


def test_the_last_to_leave_stops_it(copied_data_dir):
    first = PrivateServer(copied_data_dir).__enter__()
    process = postmaster_of(copied_data_dir)
    with PrivateServer(copied_data_dir) as second:
        first.__exit__()
        second.ensure_running()
        assert second.url == first.url
        assert query(second.url, "select 1") == 1
        assert not has_ended(process)
    second.ensure_running()
    assert has_ended(process)
    assert not (copied_data_dir / "postgres/postmaster.pid").exists()


def test_settings_win_over_the_folder_and_the_environment(copied_data_dir, monkeypatch):
    (copied_data_dir / "postgres/postgresql.auto.conf").write_text("fsync = off\nwork_mem = 1MB\n")
    monkeypatch.setenv("PGDATESTYLE", "German")
    expected = {"fsync": "on", "work_mem": "64MB", "jit": "off", "timezone": "UTC", "datestyle": "ISO, MDY"}
    with PrivateServer(copied_data_dir) as server:
        monkeypatch.delenv("PGDATESTYLE")
        assert {name: query(server.url, f"show {name}") for name in expected} == expected


def test_it_runs_with_the_settings_of_a_small_container(copied_data_dir, monkeypatch):
    small = settings.settings_for(512 * 2**20, 64 * 2**20)
    monkeypatch.setattr("tallymark.storage.postgres.server.machine_settings", lambda: small)
    with PrivateServer(copied_data_dir) as server:
        assert query(server.url, "show shared_buffers") == "128MB"
        assert query(server.url, "show dynamic_shared_memory_type") == "sysv"


def test_the_log_holds_no_values_and_is_kept_small(copied_data_dir):
    log_file = copied_data_dir / "postgres.log"
    with PrivateServer(copied_data_dir) as server:
        with pytest.raises(psycopg.DataError, match="confidential"):
            query(server.url, "select %s::int", ["confidential"])
        assert "confidential" not in log_file.read_text()
        query(
            server.url, "do $$ begin for i in 1..2000 loop raise log '% line %', repeat('x', 999), i; end loop; end $$"
        )
        assert log_file.stat().st_size > MAX_LOG_BYTES
        server.ensure_running()
    assert log_file.stat().st_size < MAX_LOG_BYTES
    assert "line 2000\n" in log_file.read_text()
    assert log_file.read_text().endswith("database system is shut down\n")


def test_a_copy_of_a_running_folder_gets_a_server_of_its_own(copied_data_dir, tmp_path):
    with PrivateServer(copied_data_dir) as original:
        with PrivateServer(shutil.copytree(copied_data_dir, tmp_path / "copy")) as copy:
            query(copy.url, "create table only_in_the_copy ()")
        assert query(original.url, "select to_regclass('only_in_the_copy')") is None


def test_a_failed_start_names_its_cause(copied_data_dir):
    (copied_data_dir / "postgres/pg_hba.conf").write_text("nonsense\n")
    with pytest.raises(TallymarkError, match=r"^PostgreSQL did not start: .*pg_hba.conf.*$"):
        PrivateServer(copied_data_dir).__enter__()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [("PG_VERSION", "12\n", "made by PostgreSQL 12"), ("notes.txt", "mine", "not a PostgreSQL data folder")],
)
def test_a_folder_it_cannot_use_is_left_alone(tmp_path, name, text, message):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / name).write_text(text)
    with pytest.raises(TallymarkError, match=message):
        PrivateServer(tmp_path).__enter__()
    assert {path.name: path.read_text() for path in (tmp_path / "postgres").iterdir()} == {name: text}


def test_a_file_in_place_of_the_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TallymarkError, match="File exists"):
        PrivateServer(tmp_path / "file").__enter__()

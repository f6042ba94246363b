import os
import shutil
import signal
import subprocess

import psutil
import psycopg
import pytest

from postgres.support import has_ended, kill, postmaster_of, query, socket_folder, wait_until
from tallymark.errors import TallymarkError
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.postgres.cluster import major_of
from tallymark.storage.postgres.programs import Account, find_server

pytestmark = pytest.mark.slow


def test_restart_after_kill_with_a_busy_backend_left_over(copied_data_dir):
    with PrivateServer(copied_data_dir) as server:
        url = server.url
        query(url, "create table kept as select 7 as n")
        busy = psycopg.connect(url)
        backend = psutil.Process(busy.info.backend_pid)
        busy.pgconn.send_query(b"do $$ begin insert into kept values (8); loop end loop; end $$")
        wait_until(lambda: query(url, "select count(*) from pg_stat_activity where backend_xid is not null"))
        kill(postmaster_of(copied_data_dir))
        assert not has_ended(backend)
        server.ensure_running()
        busy.close()
        assert has_ended(backend)
        assert query(url, "select array_agg(n) from kept") == [7]


def test_restart_when_the_postmaster_is_a_zombie(copied_data_dir, attach):
    parent = attach(copied_data_dir)
    url = parent.stdout.readline().strip()
    with PrivateServer(copied_data_dir) as server:
        zombie = postmaster_of(copied_data_dir)
        parent.send_signal(signal.SIGSTOP)
        try:
            os.waitpid(parent.pid, os.WUNTRACED)
            kill(zombie)
            server.ensure_running()
            assert zombie.status() == psutil.STATUS_ZOMBIE
        finally:
            parent.send_signal(signal.SIGCONT)
        assert query(url, "select 1") == 1


def test_a_reused_pid_is_neither_trusted_nor_signalled(copied_data_dir, tmp_path):
    with PrivateServer(copied_data_dir) as server, PrivateServer(tmp_path / "other") as other:
        bystander = postmaster_of(tmp_path / "other")
        kill(postmaster_of(copied_data_dir))
        for file in (copied_data_dir / "postgres/postmaster.pid", *socket_folder(server.url).glob("*.lock")):
            file.write_text(f"{bystander.pid}\n" + file.read_text().partition("\n")[2])
        server.ensure_running()
        assert query(server.url, "select 1") == query(other.url, "select 1") == 1
        assert not has_ended(bystander)


def test_restart_when_the_socket_folder_is_cleaned_away(copied_data_dir):
    with PrivateServer(copied_data_dir) as server:
        shutil.rmtree(socket_folder(server.url))
        server.ensure_running()
        assert query(server.url, "select 1") == 1


def test_a_socket_folder_that_is_no_longer_private_is_refused(copied_data_dir):
    with PrivateServer(copied_data_dir) as server:
        kill(postmaster_of(copied_data_dir))
        socket_folder(server.url).chmod(0o777)
        with pytest.raises(TallymarkError, match="no longer a private folder"):
            server.ensure_running()


def test_the_server_of_a_killed_process_is_taken_over_and_stopped(copied_data_dir, attach):
    killed = attach(copied_data_dir)
    url = killed.stdout.readline().strip()
    orphan = postmaster_of(copied_data_dir)
    killed.kill()
    killed.wait()
    with PrivateServer(copied_data_dir) as server:
        assert server.url == url
        assert not has_ended(orphan)
    assert has_ended(orphan)


def test_a_kill_during_the_first_start_needs_no_repair(tmp_path, attach):
    killed = attach(tmp_path)
    wait_until(lambda: any(tmp_path.glob(".postgres-draft-*/PG_VERSION")))
    killed.kill()
    killed.wait()
    with PrivateServer(tmp_path) as server:
        assert query(server.url, "select 1") == 1


def test_first_starts_at_once_share_one_server(tmp_path, attach):
    processes = [attach(tmp_path / "data") for _ in range(4)]
    (url,) = {process.stdout.readline().strip() for process in processes}
    assert query(url, "select 1") == 1
    shared = postmaster_of(tmp_path / "data")
    for process in processes:
        process.stdin.close()
    assert [process.wait(60) for process in processes] == [0] * 4
    assert has_ended(shared)


def test_ctrl_c_reaches_the_service_but_not_the_server(copied_data_dir, attach):
    service = attach(copied_data_dir)
    service.stdout.readline()
    process = postmaster_of(copied_data_dir)
    os.killpg(service.pid, signal.SIGINT)
    assert service.stdout.readline() == "still serving\n"
    assert service.wait(60) == 0
    assert has_ended(process)


def test_a_server_started_by_hand_is_left_alone(public_dir):
    cluster = public_dir / "postgres"
    with PrivateServer(public_dir):
        program = find_server(Account.for_cluster(cluster), None, cluster, major_of(cluster)) / "postgres"
    command = [program, "-D", cluster, "-k", cluster, "--listen_addresses="]
    with Account.for_cluster(cluster).spawn(command, stderr=subprocess.DEVNULL) as by_hand:
        try:
            wait_until((cluster / ".s.PGSQL.5432").exists)
            with pytest.raises(TallymarkError, match="that Tallymark did not start"):
                PrivateServer(public_dir).__enter__()
            assert postmaster_of(public_dir).pid == by_hand.pid
        finally:
            by_hand.terminate()

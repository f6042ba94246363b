import os
import time
from pathlib import Path

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


def query(url, statement, parameters=None):
    """The first value of the answer, if there is one."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, parameters)
        return cursor.fetchone()[0] if cursor.description else None


def postmaster_of(data_dir):
    return psutil.Process(int((data_dir / "postgres/postmaster.pid").read_text().split()[0]))


def socket_folder(url):
    return Path(conninfo_to_dict(url)["host"])


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def kill(process):
    process.kill()
    wait_until(lambda: has_ended(process))

"""Every wait has an end, and waiting bodies take no memory."""

import json
import re
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from faults.support import copy_cluster
from postgres.support import postmaster_of
from support.records import session
from support.service import ADMIN_TOKEN, environment, serving, wait_for
from tallymark.settings import load_settings
from tallymark.storage.postgres import PrivateServer

pytestmark = pytest.mark.slow
MIB = 2**20

# The service as it is, but for its patience.
IMPATIENT = """
from tallymark.service.api import intake, pools
from tallymark.cli import main
from tallymark.service.operations import server
intake.PAUSE_SECONDS, server.STALLED_SECONDS, pools.SILENT_SECONDS = 5, 5, 4
main()
"""


@pytest.fixture(scope="module")
def data_dir(cluster, built_template, tmp_path_factory):
    yield (folder := copy_cluster(cluster.url, tmp_path_factory.mktemp("bounds")))
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def impatient(data_dir):
    with PrivateServer(data_dir, load_settings().postgres_bin) as server:
        command = (sys.executable, "-c", IMPATIENT, "serve")
        with serving(environment(database_url=server.url), data_dir / "log", command=command) as service:
            yield service


def test_a_client_that_stalls_is_cut_off(impatient):
    head = "POST /v1/workspaces/w/sessions HTTP/1.1\r\nHost: tallymark\r\nContent-Length: 9\r\n"
    token = f"Authorization: Bearer {ADMIN_TOKEN}\r\n"

    def status(sent):
        with socket.create_connection(("127.0.0.1", httpx.URL(impatient.url).port), timeout=60) as client:
            client.sendall(sent.encode())
            return client.makefile("rb").read()[9:12]

    with ThreadPoolExecutor() as threads:
        assert list(threads.map(status, ["", head, f"{head}\r\n[", f"{head}{token}\r\n["])) == [
            b"",
            b"",
            b"401",
            b"408",
        ]


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")
def test_many_large_bodies_at_once_take_the_memory_of_one(impatient):
    body = json.dumps(session(ignored="x" * 31 * MIB)).encode()
    workspaces = [impatient.workspace(f"large-{number % 8}") for number in range(24)]
    with ThreadPoolExecutor(len(workspaces)) as threads:
        assert set(threads.map(lambda each: each.post("sessions", body).status_code, workspaces)) == {200}
    peak = int(re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{impatient.process.pid}/status").read_text())[1]) * 1024
    assert peak < 400 * MIB < len(workspaces) * len(body)


@contextmanager
def frozen(data_dir):
    postmaster = postmaster_of(data_dir)
    postmaster.suspend()
    processes = [postmaster, *postmaster.children()]
    try:
        for process in processes:
            process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def test_a_frozen_database_is_a_503_until_it_thaws(impatient, data_dir):
    workspace = impatient.workspace()
    requests = [
        lambda: workspace.post("sessions", session()),
        lambda: workspace.request("GET", "usage"),
        lambda: impatient.http.get("/healthz"),
    ]
    assert [ask().status_code for ask in requests] == [200] * 3
    with ThreadPoolExecutor(60) as threads, frozen(data_dir):
        for response in threads.map(lambda ask: ask(), requests * 20):
            assert (response.status_code, "Retry-After" in response.headers) == (503, True)
    wait_for(lambda: all(ask().is_success for ask in requests))

"""Writes keep their order, and one workspace takes nothing that another needs."""

import asyncio
import json
import random
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, contextmanager
from types import SimpleNamespace

import httpx
import pytest

from faults.support import replace_endpoint
from postgres.support import query
from support.records import session
from support.service import ADMIN_TOKEN, environment, serving, wait_for
from tallymark.errors import UnavailableError
from tallymark.service.api.turns import Turns
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_records
from tallymark.storage.store.standing import keep_order
from tallymark.storage.store.writer import writing, writing_in_bulk

WAITING = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"


@pytest.fixture(scope="module")
def pair(new_database, tmp_path_factory):
    """Two services on one database. Their `usage` waits while a test holds advisory lock 7."""
    url, logs = new_database(), tmp_path_factory.mktemp("logs")
    replace_endpoint(url, "usage", "select 200, to_json(pg_advisory_xact_lock_shared(7)::text)")
    with ExitStack() as stack, ThreadPoolExecutor() as threads:
        yield list(
            threads.map(lambda log: stack.enter_context(serving(environment(database_url=url), logs / log)), "ab")
        )


@contextmanager
def busy(*workspaces):
    """As an import holds a workspace."""
    with connect(workspaces[0].service.database_url) as connection, ExitStack() as held:
        for workspace in workspaces:
            held.enter_context(writing(connection, workspace.name))
        yield


def begin(workspace, method, path, record=None):
    """Sends a request, and returns its socket once the service has read it."""
    body = json.dumps(record) if record else ""
    client = socket.create_connection(("127.0.0.1", httpx.URL(workspace.service.url).port), timeout=60)
    head = f"{method} /v1/workspaces/{workspace.name}/{path} HTTP/1.1\r\nHost: tallymark\r\n"
    client.sendall(f"{head}Authorization: Bearer {ADMIN_TOKEN}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
    assert workspace.service.http.get("/healthz").is_success
    return client


def status_of(client):
    with client:
        return int(client.recv(100).split()[1])


def stored_status(workspace):
    return workspace.request("GET", "sessions/s").json().get("status")


@pytest.mark.parametrize("second", [0, 1], ids=["one service", "two services"])
@pytest.mark.parametrize("later", ["checked", None], ids=["sent again", "deleted"])
def test_an_abandoned_write_never_lands(pair, second, later):
    first = pair[0].workspace()
    again = pair[second].workspace(first.name)
    first.send("sessions", session(status="received"))
    with busy(first):
        for _ in range(3):
            begin(first, "POST", "sessions", session(status="open")).close()
        request = ("POST", "sessions", session(status=later)) if later else ("DELETE", "sessions/s")
        acknowledged = begin(again, *request)
    assert status_of(acknowledged) in (200, 204)
    first.send("sessions", [])
    assert stored_status(first) == later


def test_waiting_writes_land_in_the_order_of_their_arrival(pair):
    workspace = pair[0].workspace()
    with busy(workspace):
        sent = [begin(workspace, "POST", "sessions", session(agent=str(n))) for n in range(12)]
    assert {status_of(each) for each in sent} == {200}
    assert workspace.get("sessions/s")["agent"] == "11"


@pytest.mark.parametrize("later", ["checked", None], ids=["sent again", "deleted"])
def test_a_write_that_another_service_overtook_is_refused(pair, later):
    """As behind a proxy that keeps the connection of a client that has gone."""
    first = pair[0].workspace()
    again, url = pair[1].workspace(first.name), pair[0].database_url
    first.send("sessions", [session(status="received"), session("other")])
    with connect(url) as connection, connection.transaction():
        connection.execute("lock tallymark_raw.model_roles")
        ahead = begin(first, "POST", "model-roles", {"role": "r", "model": "m"})
        stale = begin(first, "POST", "sessions", session(status="open"))
        unrelated = begin(first, "POST", "sessions", session("other"))
        time.sleep(1.1)
        response = again.post("sessions", session(status=later)) if later else again.request("DELETE", "sessions/s")
        assert response.is_success
    assert ([*map(status_of, (ahead, stale, unrelated))], stored_status(first)) == ([200, 503, 200], later)


RULE = {"procedure_id": "p", "rule_id": "r"}
CHECK = {"procedure_id": "p", "session_id": "s"}


@pytest.mark.parametrize(
    ("kind", "later", "overtaken", "unrelated"),
    [
        ("verdicts", RULE | {"verdict": "real"}, {"verdict": "acceptable"}, {"failure_mode": "curt"}),
        ("overrides", RULE | CHECK | {"correct": True}, {"correct": False}, {"session_id": "other"}),
        ("audits", CHECK | {"passed": True}, {"passed": None}, {"procedure_id": "other"}),
        ("settings", {"timezone": "Asia/Tokyo"}, {"monthly_budget_usd": 5}, None),
    ],
)
def test_an_older_review_or_setting_does_not_undo_a_later_one(workspace, kind, later, overtaken, unrelated):
    def store(record, seconds_waited):
        with connect(workspace.service.database_url) as connection, writing(connection, workspace.name) as writer:
            store_records(writer, kind, parse_batch(kind, json.dumps(record).encode()).records)
            keep_order(writer, seconds_waited)

    store(later, 0)
    with pytest.raises(UnavailableError, match="overtook"):
        store(later | overtaken, 60)
    store(later | unrelated if unrelated else overtaken, 60)


def test_busy_workspaces_hold_up_no_other(pair):
    service = pair[0]
    held, free = [service.workspace() for _ in range(5)], service.workspace()
    with connect(service.database_url) as connection, connection.transaction(), busy(*held):
        connection.execute("select pg_advisory_xact_lock(7)")
        waiting = [begin(each, "POST", "sessions", session()) for each in held for _ in range(4)]
        waiting += [begin(held[0], "GET", "usage") for _ in range(16)]
        wait_for(lambda: query(service.database_url, WAITING + " and wait_event = 'advisory'") == 8)
        free.send("sessions", session())
        assert stored_status(free) == "checked"
        assert service.http.get("/healthz").json() == {"status": "ok"}
    assert {status_of(each) for each in waiting} == {200}


def test_a_wait_for_a_busy_workspace_ends(pair, tmp_path):
    with serving(pair[0].env | {"TALLYMARK_STATEMENT_TIMEOUT_SECONDS": "0.3"}, tmp_path / "log") as service:
        with busy(workspace := service.workspace()), ThreadPoolExecutor() as threads:
            for response in threads.map(workspace.post, ["sessions"] * 3, [session()] * 3):
                assert (response.status_code, "busy" in response.text) == (503, True)
        workspace.send("sessions", session())


@pytest.mark.parametrize("seed", range(5))
def test_turns_stay_within_their_places_whatever_is_cancelled(seed):
    chance, turns = random.Random(seed), Turns(shared=3, spare=2, longest_wait_seconds=60)
    running, order = Counter(), {name: [] for name in "abcdefg"}

    async def request(workspace, number):
        async with turns.turn(workspace):
            running[workspace] += 1
            try:
                order[workspace].append(number)
                assert running.total() <= 5 and running[workspace] <= 3
                for _ in range(chance.randrange(9)):
                    await asyncio.sleep(0)
            finally:
                running[workspace] -= 1

    async def crowd():
        tasks = []
        for number in range(300):
            tasks.append(asyncio.create_task(request(chance.choice("aaaabbcdefg"), number)))
            if chance.random() < 0.3:
                await asyncio.sleep(0)
                chance.choice(tasks[-30:]).cancel()
        results = await asyncio.gather(*tasks, return_exceptions=True)
        assert not any(isinstance(each, AssertionError | UnavailableError) for each in results)
        async with AsyncExitStack() as all_free, asyncio.timeout(5):
            for workspace in "aaabc":
                await all_free.enter_async_context(turns.turn(workspace))

    asyncio.run(crowd())
    assert len(order["a"]) > 50


@pytest.mark.parametrize("is_awaited", [True, False])
def test_a_bulk_writer_pauses_only_after_keeping_another_waiting(pair, monkeypatch, is_awaited):
    workspace, pauses = pair[0].workspace(), []
    workspace.send("sessions", [])
    url = workspace.service.database_url
    monkeypatch.setattr(
        "tallymark.storage.store.writer.time", SimpleNamespace(monotonic=time.monotonic, sleep=pauses.append)
    )
    with ThreadPoolExecutor() as threads, connect(url) as connection, writing_in_bulk(connection, workspace.name):
        if is_awaited:
            threads.submit(query, url, "select 1 from tallymark_raw.workspaces for share")
            wait_for(lambda: query(url, WAITING))
    assert len(pauses) == is_awaited

"""Reads change nothing, and do not outlast their limit or their client."""

import socket

import httpx
import pytest

from faults.support import locked, replace_endpoint, waiting_on
from support.records import session
from support.service import ADMIN_TOKEN, environment, serving, wait_for
from tallymark.storage.store.connect import connect


def test_a_query_cannot_write_or_run_past_the_timeout(new_database, tmp_path):
    url = new_database()
    write = "update tallymark_raw.live_build set fingerprint = 'written' returning '{}'::json"
    replace_endpoint(url, "usage", "select 200, to_json(pg_sleep(100)::text)")
    replace_endpoint(url, "list_calls", "select 200, public.write()")
    with connect(url) as connection:
        connection.execute(f"create function public.write() returns json language sql as $${write}$$")
        with serving(environment(database_url=url, statement_timeout_seconds=0.5), tmp_path / "log") as service:
            slow, writing = (service.workspace().request("GET", path) for path in ("usage", "model-calls"))
        assert (slow.status_code, "statement timeout" in slow.json()["detail"]) == (503, True)
        assert (writing.status_code, "read-only transaction" in service.log.read_text()) == (503, True)
        assert connection.execute("select fingerprint from tallymark_raw.live_build").fetchone() != ("written",)


@pytest.mark.parametrize("address", ["/v1/workspaces/{}/insights/overview", "/?workspace={}"])
def test_a_query_stops_when_its_client_goes_away(service, workspace, address):
    workspace.send("sessions", session())
    headers = f"Host: tallymark\r\nAuthorization: Bearer {ADMIN_TOKEN}\r\nCookie: tallymark_pass={ADMIN_TOKEN}"
    url, table = service.database_url, "tallymark_raw.workspaces"
    with locked(url, table, "access exclusive"):
        with socket.create_connection(("127.0.0.1", httpx.URL(service.url).port)) as client:
            client.sendall(f"GET {address.format(workspace.name)} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            wait_for(lambda: waiting_on(url, table))
        wait_for(lambda: not waiting_on(url, table), 20)
    assert workspace.get("insights/overview")["tiles"]

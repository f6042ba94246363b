import json
from datetime import UTC, datetime
from decimal import Decimal

import httpx
import numpy
import pytest

from tallymark import Client
from tallymark.client import Received, RefusedError
from tallymark.errors import InvalidError, UnavailableError

STORED = {"received": 1, "ignored_fields": []}


@pytest.fixture
def asked(monkeypatch):
    """Give it the replies to come. It returns a client, and the list of the requests made."""
    monkeypatch.setattr("time.sleep", lambda seconds: None)

    def script(*replies, **options):
        requests, waiting = [], list(replies)

        def reply(transport, request):
            requests.append(request)
            status, body = waiting.pop(0)
            return httpx.Response(status, text=body if isinstance(body, str) else json.dumps(body))

        monkeypatch.setattr(httpx.HTTPTransport, "handle_request", reply)
        return Client("http://127.0.0.1:1/", workspace="a/b", token="made-up", **options), requests

    return script


def test_times_decimals_and_numpy_numbers_are_sent_as_json(asked):
    client, requests = asked((200, STORED))
    record = {"called_at": datetime(2026, 3, 2, tzinfo=UTC), "cost_usd": Decimal("0.10"), "n": numpy.int64(3)}
    assert client.send("model-calls", record) == Received(1)
    assert requests[0].url.raw_path == b"/v1/workspaces/a%2Fb/model-calls"
    assert requests[0].content == b'[{"called_at":"2026-03-02T00:00:00Z","cost_usd":0.10,"n":3}]'
    with pytest.raises(InvalidError, match="record 2: a object cannot be sent"):
        client.send("model-calls", [record, {"n": object()}])


def test_an_empty_id_does_not_ask_for_the_whole_list(asked):
    client, requests = asked((200, {"items": []}))
    with pytest.raises(InvalidError, match="empty"):
        client.get("sessions", "")
    assert not requests


def test_many_records_are_split_and_the_answers_added_up(asked):
    first = {"received": 10_000, "replaced": 2, "ignored_fields": ["b"]}
    client, requests = asked((200, first), (200, STORED | {"replaced": 1, "ignored_fields": ["a"]}))
    assert client.send("sessions", ({"n": n} for n in range(10_001))) == Received(10_001, 3, 0, ["a", "b"])
    assert [len(json.loads(request.content)) for request in requests] == [10_000, 1]


def test_a_bad_record_is_counted_among_all_that_were_sent(asked):
    refusal = {"detail": "record 2: started_at: is required", "position": 2}
    client, _ = asked((200, STORED | {"received": 10_000}), (422, refusal))
    with pytest.raises(RefusedError, match="record 10002: started_at: is required; 10,000 records were") as raised:
        client.send("sessions", [{}] * 10_005)
    assert (raised.value.status, raised.value.position) == (422, 10_002)


def test_only_a_busy_service_is_asked_again(asked):
    client, requests = asked((503, {}), (200, STORED), (429, {}), (502, "Bad Gateway"), (404, {}), attempts=2)
    assert client.send("sessions", {}).received == 1
    with pytest.raises(UnavailableError, match="502"):
        client.get("usage")
    with pytest.raises(RefusedError, match="404"):
        client.get("usage")
    assert len(requests) == 5


def test_a_sign_in_page_is_no_answer_and_an_echoed_token_is_hidden(asked):
    client, _ = asked((200, "<html>"), (200, {"ok": True}), (401, {"detail": "made-up is not valid"}))
    for expected in ("not a Tallymark reply", "not a Tallymark reply", r"401: \[token\] is not valid"):
        with pytest.raises(RefusedError, match=expected):
            client.send("sessions", {})


def test_ids_are_escaped_and_parameters_spelled_as_the_api_has_them(asked):
    client, requests = asked((200, '{"cost_usd": 0.10}'), parse_float=Decimal)
    start = datetime(2026, 3, 2, tzinfo=UTC)
    answer = client.get("sessions", "..", "a/b", release=[4, 5], test=None, start=start, attr={"paid": True})
    assert answer == {"cost_usd": Decimal("0.10")}
    assert requests[0].url.raw_path == (
        b"/v1/workspaces/a%2Fb/sessions/%2E%2E/a%2Fb?release=4&release=5&start=2026-03-02T00%3A00%3A00Z&attr.paid=true"
    )


def test_items_follows_the_cursor(asked):
    client, requests = asked((200, {"items": [1], "next_cursor": "c"}), (200, {"items": [2], "next_cursor": None}))
    assert list(client.items("sessions", agent="a")) == [1, 2]
    assert requests[1].url.query == b"agent=a&cursor=c"


@pytest.mark.parametrize("url", ["127.0.0.1:1", "http://me:secret@127.0.0.1", "http://127.0.0.1?secret", "http://[:x"])
def test_a_malformed_url_is_refused_without_being_shown(url):
    with pytest.raises(InvalidError, match="TALLYMARK_URL") as raised:
        Client(url, token="made-up")
    assert "secret" not in str(raised.value)

"""From a recorded alert to a mock receiver."""

import logging
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from email.utils import formatdate

import pytest
from typer.testing import CliRunner

from tallymark.cli import app
from tallymark.errors import ConflictError, InvalidError
from tallymark.service.alerts import posting
from tallymark.service.alerts.delivering import deliver
from tallymark.service.alerts.posting import Message, body_for
from tallymark.service.alerts.raising import Alert, record
from tallymark.service.alerts.webhooks import Webhook, add_webhook, delivery_state, list_webhooks
from tallymark.storage.removal import delete_workspace
from tallymark.storage.store.connect import connect

ORIGIN = "https://tallymark.example"


@pytest.fixture
def webhook(connection, workspace, receiver):
    return add_webhook(connection, workspace.name, receiver.url)


def raise_alerts(connection, workspace, *keys, text="It happened."):
    record(connection, workspace.name, "mine", keys, [Alert(key, text, "/?a=1&b=2") for key in keys])


def time_passes(connection, interval="1 minute"):
    connection.execute(
        "update tallymark_raw.deliveries"
        " set due_at = due_at - %(by)s::interval, queued_at = queued_at - %(by)s::interval",
        {"by": interval},
    )
    connection.execute("update tallymark_raw.webhooks set waits_until = waits_until - %s::interval", [interval])


def keys(receiver):
    return [body["key"] for body in receiver.accepted]


def test_each_key_is_posted_once_however_many_services_raise_and_deliver_it(service, workspace, webhook, receiver):
    raised = [f"key-{number:02}" for number in range(12)]

    def a_service(_):
        with connect(service.database_url) as own:
            raise_alerts(own, workspace, *raised)
            deliver(own, ORIGIN)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(a_service, range(4)))
    with connect(service.database_url) as connection:
        time_passes(connection)
    a_service("after a restart")
    assert sorted(keys(receiver)) == raised


def test_it_is_tried_again_until_the_receiver_is_back(connection, workspace, webhook, receiver, caplog):
    caplog.set_level(logging.INFO)
    raise_alerts(connection, workspace, "k")
    for status in (503, 307, 307):
        receiver.answer = lambda _, status=status: status
        deliver(connection, ORIGIN)
        deliver(connection, ORIGIN)
        time_passes(connection)
    assert delivery_state(connection, webhook) == (1, "it answered 307, and redirects are not followed")
    receiver.answer = lambda _: 200
    deliver(connection, ORIGIN)
    assert (keys(receiver), delivery_state(connection, webhook)) == (["k"], (0, None))
    assert receiver.paths == [f"/services/{receiver.secret}"] * 4
    assert (caplog.text.count(webhook.webhook_id), receiver.secret in caplog.text) == (2, False)


@pytest.mark.parametrize(
    ("status", "retry_after", "seconds"), [(429, "300", 300), (503, "a date", 600), (500, "", 30), (429, "soon", 30)]
)
def test_a_webhook_that_fails_is_left_alone(connection, workspace, webhook, receiver, status, retry_after, seconds):
    receiver.answer = lambda _: status
    receiver.headers["Retry-After"] = retry_after.replace("a date", formatdate(time.time() + 600, usegmt=True))
    raise_alerts(connection, workspace, "a", "b")
    deliver(connection, ORIGIN)
    raise_alerts(connection, workspace, "c")
    time_passes(connection, f"{seconds - 20} seconds")
    deliver(connection, ORIGIN)
    assert len(receiver.paths) == 1
    causes = [alert["failure"] for alert in workspace.get("alerts")["items"]]
    assert [cause.partition(",")[0] for cause in causes] == [f"webhook {webhook.webhook_id}: it answered {status}"] * 3
    receiver.answer = lambda _: 200
    time_passes(connection, "21 seconds")
    deliver(connection, ORIGIN)
    assert sorted(keys(receiver)) == ["a", "b", "c"]
    assert {alert["failure"] for alert in workspace.get("alerts")["items"]} == {None}


@pytest.mark.parametrize("status", [429, 503])
def test_alerts_keep_their_order_in_an_outage_and_a_late_one_is_dated(connection, workspace, webhook, receiver, status):
    receiver.answer = lambda _: status
    raise_alerts(connection, workspace, "first")
    raise_alerts(connection, workspace, "second")
    backdate = (
        "update tallymark_raw.alerts set raised_at = '2026-03-02 10:05+01' where workspace = %s and key = 'first'"
    )
    connection.execute(backdate, [workspace.name])
    deliver(connection, ORIGIN)
    time_passes(connection)
    receiver.answer = lambda _: 200
    deliver(connection, ORIGIN)
    assert [body["text"].splitlines()[0].partition(" ")[2] for body in receiver.accepted] == [
        "As of 2026-03-02 09:05 UTC: It happened.",
        "It happened.",
    ]


def test_alerts_keep_their_order_while_the_receiver_takes_no_connection(connection, workspace, webhook, receiver):
    move = "update tallymark_raw.webhooks set url = %s where workspace = %s"
    raise_alerts(connection, workspace, "a", "b")
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        connection.execute(move, [f"http://127.0.0.1:{not_listening.getsockname()[1]}", workspace.name])
        deliver(connection, ORIGIN)
    connection.execute(move, [receiver.url, workspace.name])
    time_passes(connection)
    deliver(connection, ORIGIN)
    assert keys(receiver) == ["a", "b"]


@pytest.mark.parametrize("status", [400, 403, 500, 502])
def test_a_message_that_always_fails_holds_up_no_other_and_is_given_up(
    connection, workspace, webhook, receiver, status
):
    receiver.answer = lambda body: status if body["key"] == "a" else 200
    raise_alerts(connection, workspace, "a", "b")
    for interval in ("1 minute", "4 days", "1 minute"):
        deliver(connection, ORIGIN)
        time_passes(connection, interval)
    assert (keys(receiver), delivery_state(connection, webhook)) == (["b"], (0, None))


def test_a_receiver_that_never_answers_is_left_waiting(connection, workspace, webhook, receiver, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.2)
    released = threading.Event()
    receiver.answer = lambda _: released.wait(60) and 500
    raise_alerts(connection, workspace, "k")
    deliver(connection, ORIGIN)
    released.set()
    assert delivery_state(connection, webhook) == (1, "it gave no answer in 0.2 seconds")


def test_a_new_webhook_hears_only_of_what_is_still_the_case(connection, workspace, receiver):
    workspace.send("settings", {})
    raise_alerts(connection, workspace, "over", "lasting")
    add_webhook(connection, workspace.name, receiver.url)
    record(connection, workspace.name, "mine", ["lasting"], [])
    deliver(connection, ORIGIN)
    assert keys(receiver) == ["lasting"]


def test_text_stays_text(connection, workspace, webhook, receiver):
    raise_alerts(connection, workspace, "k", text="<!channel> & <http://a|*b*>\n@name a@b [c](d)")
    deliver(connection, ORIGIN)
    [body] = receiver.accepted
    assert body["text"].splitlines() == [
        f"[{workspace.name}] &lt;!channel&gt; &amp; &lt;http://a|*b*&gt; @\u2060name a@b [c]\u2060(d)",
        f"{ORIGIN}/?a=1&amp;b=2",
    ]
    assert (body["mrkdwn"], body["link"], body["alert"]) == (False, f"{ORIGIN}/?a=1&b=2", "mine")


def test_each_chat_gets_its_own_form():
    def body(path, text="*a* @b <@1>"):
        message = Message("mine", "k", text, f"{ORIGIN}/?a=1&b=2", datetime.now(UTC))
        return body_for(Webhook("w", "id", f"http://127.0.0.1{path}"), message)

    discord = body("/api/webhooks/1/token")
    assert discord["content"] == f"\\[w\\] \\*a\\* @\u2060b \\<@\u20601>\n{ORIGIN}/?a=1&b=2"
    assert discord["allowed_mentions"] == {"parse": []}
    assert len(body("/api/webhooks/1/token", "*" * 5000)["content"]) == 2000
    assert body("/hooks/key")["text"] == f"\\[w\\] \\*a\\* @\u2060b &lt;@\u20601&gt;\n{ORIGIN}/?a=1&b=2"
    card = body("/workflows/1/triggers/manual/paths/invoke?sig=x")["attachments"][0]["content"]
    assert card["body"][0]["inlines"] == [{"type": "TextRun", "text": "[w] *a* @b <@1>"}]
    assert card["actions"][0]["url"] == f"{ORIGIN}/?a=1&b=2"


@pytest.mark.parametrize("url", ["", "hooks.example/secret", "ftp://a/secret", "http:///secret", "http://a:secret/"])
def test_what_is_no_web_address_is_refused_without_being_quoted(connection, workspace, url):
    with pytest.raises(InvalidError, match="http:// or https://") as refusal:
        add_webhook(connection, workspace.name, url)
    assert "secret" not in str(refusal.value)


def test_a_url_is_added_once_and_goes_with_its_workspace(connection, workspace, webhook, receiver):
    with pytest.raises(ConflictError, match=webhook.webhook_id):
        add_webhook(connection, workspace.name, f" {receiver.url}\n")
    raise_alerts(connection, workspace, "before")
    delete_workspace(connection, workspace.name)
    raise_alerts(connection, workspace, "after")
    assert list_webhooks(connection, workspace.name) == []
    assert not connection.execute("select from tallymark_raw.alerts where workspace = %s", [workspace.name]).rowcount


def test_the_commands(service, connection, workspace, receiver):
    def run(*arguments, **options):
        command = ["webhook", *arguments, "--workspace", workspace.name]
        result = CliRunner().invoke(app, command, env=service.env, **options)
        assert receiver.secret not in result.output
        return result.exit_code, result.stdout.strip()

    _, webhook_id = run("add", "-", input=f"{receiver.url}\n")
    assert run("list") == (0, f"{webhook_id}\t{workspace.name}\t127.0.0.1\t0")
    assert run("test") == (0, f"{webhook_id} accepted the test message")
    assert "This is a test" in receiver.accepted[0]["text"]
    receiver.answer = lambda _: 404
    assert run("test", webhook_id) == (1, f"{webhook_id} failed: it answered 404")
    assert run("remove", receiver.url) == (0, f"Removed {webhook_id}.")
    assert run("list") == (0, "")

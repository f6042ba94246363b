"""Where a workspace's alerts go. A webhook's URL is a secret, so it is in no message, listing or repr."""

import secrets
from dataclasses import dataclass, field

import httpx

from tallymark.errors import ConflictError, InvalidError, NotFoundError
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.writer import writing

MAX_URL_LENGTH = 2048


@dataclass(frozen=True)
class Webhook:
    workspace: str
    webhook_id: str
    url: str = field(repr=False)

    @property
    def host(self) -> str:
        return httpx.URL(self.url).host


def add_webhook(connection: Connection, workspace: str, url: str) -> Webhook:
    webhook = Webhook(workspace, secrets.token_hex(6), _checked(url.strip()))
    with writing(connection, workspace) as writer:
        for other in list_webhooks(connection, workspace):
            if other.url == webhook.url:
                raise ConflictError(f"the workspace has that URL already, as the webhook {other.webhook_id}")
        writer.insert("webhooks", "webhook_id, url", [(webhook.webhook_id, webhook.url)])
    return webhook


def list_webhooks(connection: Connection, workspace: str | None = None) -> list[Webhook]:
    rows = connection.execute(
        "select workspace, webhook_id, url from tallymark_raw.webhooks"
        " where workspace = coalesce(%s, workspace) order by workspace, created_at",
        [workspace],
    )
    return [Webhook(*row) for row in rows]


def find_webhooks(connection: Connection, workspace: str | None, id_or_url: str | None) -> list[Webhook]:
    """At least one. With no id or URL, all of the workspace's."""
    found = [each for each in list_webhooks(connection, workspace) if id_or_url in (None, each.webhook_id, each.url)]
    if not found:
        raise NotFoundError("no such webhook: `tallymark webhook list` shows their ids")
    return found


def remove_webhook(connection: Connection, webhook: Webhook) -> None:
    """With what was still to be posted to it."""
    with writing(connection, webhook.workspace) as writer:
        for table in ("webhooks", "deliveries"):
            writer.delete(table, "webhook_id", [webhook.webhook_id])


def delivery_state(connection: Connection, webhook: Webhook) -> tuple[int, str | None]:
    """How many alerts wait for it, and why one of them could not be posted."""
    [(waiting, failure)] = connection.execute(
        "select count(*), max(last_failure) from tallymark_raw.deliveries"
        " where workspace = %s and webhook_id = %s and due_at is not null",
        [webhook.workspace, webhook.webhook_id],
    )
    return waiting, failure


def _checked(url: str) -> str:
    try:
        parsed = httpx.URL(url)
        is_valid = parsed.scheme in ("http", "https") and parsed.host and (parsed.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        is_valid = False
    if not is_valid or " " in url or len(url) > MAX_URL_LENGTH:
        raise InvalidError(f"a webhook is an http:// or https:// URL of at most {MAX_URL_LENGTH:,} characters")
    return url

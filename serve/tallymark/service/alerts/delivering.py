"""Working through the queue of deliveries. Several services can do so at once."""

import asyncio
import logging
import time
from datetime import UTC, datetime, timedelta

from tallymark.service.alerts.posting import TIMEOUT_SECONDS, Message, post
from tallymark.service.alerts.webhooks import Webhook
from tallymark.storage.store.connect import Connection

log = logging.getLogger("tallymark")

# Taking a delivery puts its next attempt off, so no other service takes it while it is being posted.
RETRY_AFTER = timedelta(seconds=3 * TIMEOUT_SECONDS)
GIVE_UP_AFTER = timedelta(days=3)
_ROUND_SECONDS = 10
# These refuse one message. After any other failure the webhook's other alerts wait too.
_BAD_MESSAGE = (400, 413, 422)
_LATE_AFTER = timedelta(minutes=2)

_WAITING = """
    select workspace, webhook_id, url from tallymark_raw.webhooks
    where exists (
        select from tallymark_raw.deliveries
        where deliveries.workspace = webhooks.workspace and deliveries.webhook_id = webhooks.webhook_id
            and due_at <= now()
    )
"""
_OF_WEBHOOK = "workspace = %(workspace)s and webhook_id = %(webhook_id)s"
_NEXT = f"""
    select alert_id, due_at, queued_at < now() - %(give_up_after)s, last_failure, alert, key, text, link, raised_at
    from tallymark_raw.deliveries inner join tallymark_raw.alerts using (workspace, alert_id)
    where {_OF_WEBHOOK} and due_at <= now()
        and not exists (select from tallymark_raw.webhooks where {_OF_WEBHOOK} and waits_until > now())
    order by due_at, raised_at, key limit 1
"""
_UPDATE = f"update tallymark_raw.deliveries set {{}} where {_OF_WEBHOOK} and alert_id = %(alert_id)s"
_TAKE = _UPDATE.format("due_at = now() + %(retry_after)s") + " and due_at = %(due_at)s"
_DELIVERED = _UPDATE.format("due_at = null, delivered_at = now(), last_failure = null")
_FAILED = _UPDATE.format(
    "due_at = case when not %(is_last)s then coalesce(%(due_at)s, due_at) end, last_failure = %(failure)s"
)
_WAIT = f"update tallymark_raw.webhooks set waits_until = greatest(waits_until, now() + %(wait)s) where {_OF_WEBHOOK}"


def deliver(connection: Connection, public_url: str) -> None:
    """One round. Webhooks are posted to side by side, so one that is slow or away does not hold up the others."""

    async def to_all(webhooks: list[Webhook]) -> None:
        # Every post is seen to its end, whatever happens to another.
        each = (_deliver_to(connection, webhook, public_url) for webhook in webhooks)
        for error in filter(None, await asyncio.gather(*each, return_exceptions=True)):
            raise error

    if waiting := [Webhook(*row) for row in connection.execute(_WAITING)]:
        asyncio.run(to_all(waiting))


async def _deliver_to(connection: Connection, webhook: Webhook, public_url: str) -> None:
    """Oldest first, until one fails."""
    deadline = time.monotonic() + _ROUND_SECONDS
    of_webhook = {"workspace": webhook.workspace, "webhook_id": webhook.webhook_id}
    while time.monotonic() < deadline:
        if (row := connection.execute(_NEXT, of_webhook | {"give_up_after": GIVE_UP_AFTER}).fetchone()) is None:
            return
        alert_id, due_at, is_last, last_failure, alert, key, text, link, raised_at = row
        delivery = of_webhook | {"alert_id": alert_id}
        if not connection.execute(_TAKE, delivery | {"due_at": due_at, "retry_after": RETRY_AFTER}).rowcount:
            continue
        if datetime.now(UTC) - raised_at > _LATE_AFTER:
            text = f"As of {raised_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC: {text}"
        if failure := await post(webhook, Message(alert, key, text, public_url + link, raised_at)):
            if failure.status not in _BAD_MESSAGE or failure.retry_after:
                connection.execute(_WAIT, of_webhook | {"wait": failure.retry_after or RETRY_AFTER})
            # It keeps its place in the queue, unless the fault may be its own.
            place = {"due_at": due_at if failure.is_away or failure.retry_after else None, "is_last": is_last}
            connection.execute(_FAILED, delivery | place | {"failure": failure.reason})
            if is_last or failure.reason != last_failure:
                outcome = "is given up" if is_last else "will be tried again"
                log.warning("an alert for the webhook %s %s: %s", webhook.webhook_id, outcome, failure.reason)
            return
        connection.execute(_DELIVERED, delivery)

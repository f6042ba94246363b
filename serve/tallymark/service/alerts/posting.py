"""Posting one message to one webhook."""

import asyncio
import logging
import time
from datetime import timedelta
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import httpx

from tallymark.service.alerts.messages import Message, body_for
from tallymark.service.alerts.webhooks import Webhook

TIMEOUT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 24 * 3600

# It logs each request's URL.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Failure(NamedTuple):
    """The reason never quotes the error or the answer, since either can hold the URL."""

    reason: str
    status: int | None = None
    retry_after: timedelta | None = None


async def post(webhook: Webhook, message: Message) -> Failure | None:
    try:
        # One limit for the whole exchange, and the answer's body is never read: a receiver cannot hold this up.
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            httpx.AsyncClient(follow_redirects=False, timeout=None) as client,
            client.stream("POST", webhook.url, json=body_for(webhook, message)) as response,
        ):
            status = response.status_code
    except TimeoutError:
        return Failure(f"it gave no answer in {TIMEOUT_SECONDS} seconds")
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        return Failure(f"it could not be reached ({type(error).__name__})")
    if httpx.codes.is_success(status):
        return None
    if httpx.codes.is_redirect(status):
        return Failure(f"it answered {status}, and redirects are not followed", status)
    if wait := _asked_wait(response.headers.get("Retry-After", "")):
        return Failure(f"it answered {status}, and asked for a wait of {wait.total_seconds():.0f} s", status, wait)
    return Failure(f"it answered {status}", status)


def _asked_wait(header: str) -> timedelta | None:
    """The header is a number of seconds, or a date."""
    try:
        seconds = float(header) if header[:1].isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=min(max(seconds, 1), _LONGEST_WAIT_SECONDS))

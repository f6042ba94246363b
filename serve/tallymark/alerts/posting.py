"""Posting one message to one webhook."""

import asyncio
import html
import logging
import re
from datetime import datetime
from typing import NamedTuple

import httpx

from tallymark.alerts.webhooks import Webhook

TIMEOUT_SECONDS = 10
_LONGEST_TEXT = 3000
# Slack pings only for `<!channel>`, but Mattermost and Discord read its messages too, and ping for these.
_MENTION = re.compile(r"@(?=(?:all|channel|everyone|here)\b)", re.IGNORECASE)

# It logs each request's URL.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Message(NamedTuple):
    alert: str
    key: str
    text: str
    link: str | None
    raised_at: datetime


def as_plain_text(text: str) -> str:
    """One line that Slack shows as written, and that pings nobody."""
    line = " ".join(text.split())
    if len(line) > _LONGEST_TEXT:
        line = line[:_LONGEST_TEXT] + "…"
    return _MENTION.sub("@\N{WORD JOINER}", html.escape(line, quote=False))


async def post(webhook: Webhook, message: Message) -> str | None:
    """Why it failed, or None. The reason never quotes the error or the answer, since either can hold the URL."""
    line = as_plain_text(f"[{webhook.workspace}] {message.text}")
    body = message._asdict() | {
        "workspace": webhook.workspace,
        "text": f"{line}\n{html.escape(message.link, quote=False)}" if message.link else line,
        "raised_at": message.raised_at.isoformat(timespec="seconds"),
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }
    try:
        # One limit for the whole exchange, and the answer's body is never read: a receiver cannot hold this up.
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            httpx.AsyncClient(follow_redirects=False, timeout=None) as client,
            client.stream("POST", webhook.url, json=body) as response,
        ):
            status = response.status_code
    except TimeoutError:
        return f"it gave no answer in {TIMEOUT_SECONDS} seconds"
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        return f"it could not be reached ({type(error).__name__})"
    if httpx.codes.is_success(status):
        return None
    return f"it answered {status}" + (", and redirects are not followed" if httpx.codes.is_redirect(status) else "")

"""Posting one message to one webhook, as the JSON that its chat shows, in which users' text stays text."""

import asyncio
import html
import logging
import re
import time
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple

import httpx

from tallymark.service.alerts.webhooks import Webhook

TIMEOUT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 24 * 3600
_LONGEST_TEXT = 3000
_LONGEST_ON_DISCORD = 2000
# Each is known by its URL's path, since Mattermost can be on any host, and the others are on several.
_DISCORD = re.compile(r"/api(/v\d+)?/webhooks/\d+/")
_MATTERMOST = re.compile(r"/hooks/\w+/?$")
_TEAMS = re.compile(r"/triggers/manual/paths/invoke|/IncomingWebhook/")
# Where a mention or a Markdown link can be broken by a character that does not show. Slack's own need a "<".
_BREAKS = re.compile(r"(?<=@)(?<![^\W_]@)(?=\w)|(?<=\])(?=\()")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]$]")

# It logs each request's URL.
logging.getLogger("httpx").setLevel(logging.WARNING)


class Message(NamedTuple):
    alert: str
    key: str
    text: str
    link: str | None
    raised_at: datetime


class Failure(NamedTuple):
    """The reason never quotes the error or the answer, since either can hold the URL."""

    reason: str
    status: int | None = None
    retry_after: timedelta | None = None
    # The receiver is down or busy, so the message cannot be the cause.
    is_away: bool = False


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
        return Failure(
            f"it could not be reached ({type(error).__name__})", is_away=isinstance(error, httpx.ConnectError)
        )
    if httpx.codes.is_success(status):
        return None
    if httpx.codes.is_redirect(status):
        return Failure(f"it answered {status}, and redirects are not followed", status)
    if wait := _asked_wait(response.headers.get("Retry-After", "")):
        return Failure(f"it answered {status}, and asked for a wait of {wait.total_seconds():.0f} s", status, wait)
    return Failure(f"it answered {status}", status, is_away=status in (429, 503))


def _asked_wait(header: str) -> timedelta | None:
    """The header is a number of seconds, or a date."""
    try:
        seconds = float(header) if header[:1].isdigit() else parsedate_to_datetime(header).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=min(max(seconds, 1), _LONGEST_WAIT_SECONDS))


def body_for(webhook: Webhook, message: Message) -> dict[str, Any]:
    """The same fields for every receiver, and those that its chat needs besides."""
    path = httpx.URL(webhook.url).path
    line = _cut(" ".join(f"[{webhook.workspace}] {message.text}".split()), _LONGEST_TEXT)
    inert = _BREAKS.sub("\N{WORD JOINER}", line)
    markdown = _MARKDOWN.sub(r"\\\g<0>", inert)
    link = f"\n{message.link}" if message.link else ""
    body = message._asdict() | {
        "workspace": webhook.workspace,
        "text": html.escape(inert + link, quote=False),
        "raised_at": message.raised_at.isoformat(timespec="seconds"),
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }
    if _DISCORD.search(path):
        link = link if len(link) < _LONGEST_ON_DISCORD // 2 else ""
        content = _cut(markdown.replace("<", "\\<"), _LONGEST_ON_DISCORD - len(link)) + link
        # `text` is read at its address for Slack's format, which ends in /slack.
        return body | {"content": content, "text": content, "allowed_mentions": {"parse": []}}
    if _MATTERMOST.search(path):
        return body | {"text": html.escape(markdown, quote=False) + link}
    if _TEAMS.search(path):
        return body | _card(line, message.link)
    return body


def _card(line: str, link: str | None) -> dict[str, Any]:
    """An Adaptive Card, the only form that a Teams workflow posts. A TextRun reads no Markdown."""
    card = {
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [{"type": "RichTextBlock", "inlines": [{"type": "TextRun", "text": line}]}],
        "actions": [{"type": "Action.OpenUrl", "title": "Open", "url": link}] if link else [],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
    return {"type": "message", "attachments": [attachment]}


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"

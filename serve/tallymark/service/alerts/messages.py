"""An alert as the JSON that a webhook's chat shows, in which users' text stays text."""

import html
import re
from datetime import datetime
from typing import Any, NamedTuple

import httpx

from tallymark.service.alerts.webhooks import Webhook

_LONGEST_TEXT = 3000
_LONGEST_ON_DISCORD = 2000
# Each is known by its URL's path, since Mattermost can be on any host, and the others are on several.
_DISCORD = re.compile(r"/api(/v\d+)?/webhooks/\d+/")
_MATTERMOST = re.compile(r"/hooks/\w+/?$")
_TEAMS = re.compile(r"/triggers/manual/paths/invoke|/IncomingWebhook/")
# Where a mention or a Markdown link can be broken by a character that does not show. Slack's own need a "<".
_BREAKS = re.compile(r"(?<=@)(?<![^\W_]@)(?=\w)|(?<=\])(?=\()")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]$]")


class Message(NamedTuple):
    alert: str
    key: str
    text: str
    link: str | None
    raised_at: datetime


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

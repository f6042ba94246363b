"""Made-up records for the dashboard's tests, and ways to read its pages."""

import csv
import html
import io
import re
from datetime import UTC, datetime, timedelta

from tallymark.storage.store.connect import connect
from tallymark.storage.store.tokens import create_token

YESTERDAY = (datetime.now(UTC) - timedelta(days=1)).isoformat()


def session(session_id, *rules, procedure="p", **fields):
    check = {"procedure_id": procedure, "rules": list(rules)}
    return {"session_id": session_id, "started_at": YESTERDAY, "checks": [check], **fields}


def step(status, **fields):
    return {"rule_id": "r", "text": "Greet", "status": status, **fields}


def call(call_id, **fields):
    return {"call_id": call_id, "called_at": YESTERDAY, **fields}


def token_for(service, workspace, scope, name="a test"):
    with connect(service.database_url) as connection:
        return create_token(connection, workspace, scope, name)


def links(page):
    return [html.unescape(href) for href in re.findall(r'href="(/[^"#]*)', page) if not href.startswith("/assets")]


def link(page, text):
    """The address of the first link with this text."""
    return next(
        html.unescape(url)
        for url, inner in re.findall(r'href="([^"#]*)[^>]*>(.*?)</a>', page, re.S)
        if words(inner) == text
    )


def submit(client, page, button, headers=None, **typed):
    """Sends the first form that has the button, as a browser would."""
    form = next(each for each in re.findall(r"<form class=\"review.*?</form>", page, re.S) if f">{button}" in each)
    filled = re.findall(r'<input (?:type="hidden" )?name="(\w+)" value="([^"]*)"', form)
    action = html.unescape(re.search(r'action="([^"#]*)', form)[1])
    data = {name: html.unescape(value) for name, value in filled} | typed
    return client.post(action, data=data, headers=headers, follow_redirects=True)


def section(page, name):
    return page.partition(f'id="{name}">')[2].partition("</section>")[0]


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


def rows(response):
    assert response.headers["content-type"].startswith("text/csv"), response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def counts_and_lists(client, *pages):
    """Each linked count on the pages, and how many rows its link lists, both by the link."""
    counts = {
        re.sub(r"&at=[^&]*", "", html.unescape(href)): int(count)
        for page in pages
        for href, count in re.findall(r'href="(/(?:sessions|calls)\?[^"]*)">(?:n = )?(\d+)<', page.text)
    }
    return counts, {url: len(rows(client.get(f"{url}&csv=list"))) for url in counts}

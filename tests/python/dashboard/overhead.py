"""Prints the CPU time that each page adds to its API calls: python overhead.py WORKSPACE [WINDOW].

It reads the database that `tallymark serve` would. The API's answers are recorded once and then replayed, so what
is timed is the dashboard's own work, reading their JSON included.
"""

import asyncio
import statistics
import sys
import time

import httpx

from tallymark.service.operations.server import admin_token, assemble
from tallymark.settings import load_settings
from tallymark.storage.database import open_database

RUNS = 9


def replay_answers(backend):
    answer, answers = backend.answer, {}

    async def recorded(endpoint, values):
        key = endpoint, repr(values | {"now": None})
        if key not in answers:
            answers[key] = await answer(endpoint, values)
        return answers[key]

    backend.answer = recorded


async def measure(app, token, workspace, window="365d"):
    replay_answers(app.state.backend)
    client = httpx.AsyncClient(
        transport=httpx.ASGITransport(app), base_url="http://localhost", headers={"Authorization": f"Bearer {token}"}
    )
    async with app.router.lifespan_context(app), client:
        await client.get("/sign-in", params={"token": token})
        api = f"/v1/workspaces/{workspace}"
        worst = (await client.get(f"{api}/insights/overview?window={window}")).json()["scoreboard"][0]
        session = (await client.get(f"{api}/sessions?window={window}&outcome=deviated")).json()["items"][0]
        pages = {
            path: {} for path in ("/", "/explore", "/releases", "/tests", "/spend", "/calls", "/report", "/sessions")
        } | {
            "/releases?of": {"of": "rules"},
            "/tests?of": {"of": "rules"},
            "/report?whole": {"whole": "true"},
            "/procedure": {"id": worst["procedure_id"]},
            "/rule": {"in": worst["procedure_id"], "id": worst["top_failing_rules"][0]["rule_id"]},
            "/session": {"id": session["session_id"]},
        }
        common = {"workspace": workspace, "window": window, "at": int(time.time())}
        for path, query in pages.items():
            spent = []
            for _ in range(1 + RUNS):
                began = time.process_time()
                response = (await client.get(path, params=common | query)).raise_for_status()
                spent.append(1000 * (time.process_time() - began))
            print(f"{path:14}{statistics.median(spent[1:]):6.1f} ms{len(response.content) // 1024:6} KiB")


if __name__ == "__main__":
    settings = load_settings()
    with open_database(settings) as database:
        asyncio.run(measure(assemble(database.url, settings), admin_token(settings), *sys.argv[1:]))

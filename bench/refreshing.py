"""What a refresh costs, and whether answers hold while one runs."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import msgspec

from bench.reads import reads
from bench.service import Service, seconds
from bench.workspaces import END, Workspace
from tallymark.answering.live import require_live_build
from tallymark.demo import generate
from tallymark.refreshing.refresh import refresh
from tallymark.store.connect import Connection
from tallymark.store.writer import writing

READERS = 16
BATCHES_SENT_AGAIN = 60


def time_refresh(connection: Connection, workspace: Workspace) -> dict[str, float]:
    """Seconds to count every day, and to count one. A day is marked as a write to it would mark it."""
    build = require_live_build(connection)
    times = {}
    for label, ages in (("full", range(workspace.days + 1)), ("one day", [3])):
        with writing(connection, workspace.name) as writer:
            days = [END.date() - timedelta(days=age) for age in ages]
            writer.mark_days("sessions", days)
            writer.mark_days("calls", days)
        times[label] = seconds(lambda: refresh(connection, build, workspace.name))
    return times


def read_under_load(service: Service, workspace: Workspace) -> dict[str, int]:
    """Records are sent again as they were, so their days go stale and are refreshed, and no answer may change."""
    asked = reads(service, workspace)
    expected = [service.get(workspace.name, read.path, read.parameters).content for read in asked]
    done = threading.Event()

    def read_until_done(first: int) -> list[str]:
        outcomes = []
        for turn in itertools.takewhile(lambda _: not done.is_set(), itertools.count(first)):
            read, answer = asked[turn % len(asked)], expected[turn % len(asked)]
            try:
                is_same = service.get(workspace.name, read.path, read.parameters).content == answer
                outcomes.append("right" if is_same else "wrong")
            except httpx.HTTPError:
                outcomes.append("errors")
        return outcomes

    batches = generate(workspace.shape, sessions=workspace.sessions, days=workspace.days, end=END)
    bulk = (batch for batch in batches if batch[0] in ("sessions", "model-calls"))
    with ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(read_until_done, reader * len(asked) // READERS) for reader in range(READERS)]
        try:
            for kind, records in itertools.islice(bulk, BATCHES_SENT_AGAIN):
                service.post(workspace.name, kind, msgspec.json.encode(records))
        finally:
            done.set()
    outcomes = [outcome for reader in readers for outcome in reader.result()]
    return {name: outcomes.count(name) for name in ("right", "wrong", "errors")}

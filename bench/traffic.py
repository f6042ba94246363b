"""Live traffic. It arrives after the loaded data's end, so that no other measurement sees it."""

import itertools
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta

from bench.service import Service
from bench.workspaces import END, Workspace
from tallymark.demo import MENDED_RELEASE, generate
from tallymark.demo.shape import Record

SESSIONS_A_SECOND = 3


@contextmanager
def live_traffic(service: Service, workspace: Workspace) -> Iterator[Callable[[], datetime]]:
    """Yields the clock by which the sessions and their calls arrive."""
    sessions: list[Record] = []
    calls: dict[str, list[Record]] = defaultdict(list)
    for kind, records in generate(workspace.shape, sessions=1000, days=30, end=END, seed=4):
        for record in records:
            if kind == "sessions" and record["release"] == MENDED_RELEASE and "case_id" not in record:
                sessions.append(record)
            elif kind == "model-calls":
                calls[record["session_id"]].append(record)
    began, done = time.monotonic(), threading.Event()

    def now() -> datetime:
        return END + timedelta(seconds=1 + time.monotonic() - began)

    def send() -> None:
        for number, session in enumerate(itertools.cycle(sessions)):
            own, at = {"session_id": f"live-{number}"}, now()
            made = [
                call | own | {"call_id": f"live-{number}-{place}", "called_at": at}
                for place, call in enumerate(calls[session["session_id"]])
            ]
            service.send(workspace.name, "sessions", [session | own | {"started_at": at, "ended_at": at}])
            service.send(workspace.name, "model-calls", made)
            if done.wait(began + (number + 1) / SESSIONS_A_SECOND - time.monotonic()):
                return

    with ThreadPoolExecutor(1) as pool:
        sender = pool.submit(send)
        try:
            yield now
        finally:
            done.set()
        sender.result()

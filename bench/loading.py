"""Building, loading, refreshing and exporting, on two processes. What an earlier run did is not done again."""

import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import msgspec

from bench.export import TABLES, export
from bench.run import Results, Run
from bench.service import Service
from bench.workspaces import OWN_PRICES, Workspace
from tallymark.answering.live import require_live_build
from tallymark.building.build import build_and_switch
from tallymark.building.project import find_project, fingerprint
from tallymark.settings import load_settings
from tallymark.store.connect import connect
from tallymark.store.schema import migrate


def prepare(run: Run) -> Results:
    migrate(run.url)
    project, large = find_project(load_settings().project_dir), run.workspaces["large"]
    with connect(run.url) as connection, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        # With nothing live, a build leaves the counting to the refresh below, which is timed.
        connection.execute("delete from tallymark_raw.live_build where fingerprint <> %s", [fingerprint(project)])
        build_and_switch(run.url, project, only_if_changed=True)
        connection.execute("create table if not exists public.loaded (workspace text primary key)")
        counted = f"select from {require_live_build(connection).schema}.rollup_state where workspace = %s"
        is_first = not connection.execute(f"{counted} and pending <> '{{(,)}}'", [large.name]).rowcount
        loaded = {name for (name,) in connection.execute("table public.loaded")}
        missing = [workspace for workspace in run.workspaces.values() if workspace.name not in loaded]
        with run.serving() as service:
            # This also puts back the prices that an earlier run changed.
            service.send(large.name, "prices", list(OWN_PRICES.values()))
            for workspace, loading in [(each, pool.submit(load, service, each)) for each in missing]:
                loading.result()
                connection.execute("insert into public.loaded values (%s)", [workspace.name])
        if missing:
            connection.execute("vacuum analyze")

        refreshes = {label: pool.submit(_refresh, run, workspace) for label, workspace in run.workspaces.items()}
        exports = [
            pool.submit(export, run, run.workspaces[label], table)
            for label in ("large", "wide", "small")
            for table in TABLES
        ]
        if is_first:
            yield "full refresh", refreshes["large"].result()[1]
        for work in exports:
            work.result()
        if max(work.result()[0] for work in refreshes.values()) > 7:
            connection.execute("vacuum analyze")
            connection.execute("checkpoint")


def load(service: Service, workspace: Workspace) -> None:
    """Over HTTP. The next batch is made while one is stored."""
    print(f"loading {workspace.name}", flush=True)
    with ThreadPoolExecutor(1) as sender:
        sent = sender.submit(lambda: None)
        for kind, records in workspace.batches():
            body = msgspec.json.encode(records)
            sent.result()
            sent = sender.submit(service.post, workspace.name, kind, body)
        sent.result()


def _refresh(run: Run, workspace: Workspace) -> tuple[int, float]:
    began = time.perf_counter()
    if days := run.refresh(workspace):
        print(f"counted {days} days of {workspace.name}", flush=True)
    return days, time.perf_counter() - began

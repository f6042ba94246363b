"""Runs every measurement once, and rewrites the figures in docs/speed.md."""

import json
import os
import platform
import sqlite3
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import duckdb
import psutil
import typer

from bench import duckdb_baseline, sqlite_baseline
from bench.export import export
from bench.importing import time_import
from bench.ingest import time_ingest
from bench.reads import LONGEST_COST_WINDOW, time_reads, window
from bench.refreshing import read_under_load, time_refresh
from bench.report import write_report
from bench.service import Service, median_ms, serving
from bench.workspaces import END, Workspace, load, workspaces
from tallymark.postgres import PrivateServer
from tallymark.settings import load_settings
from tallymark.store.connect import Connection, connect


def main(
    small: Annotated[int, typer.Option(help="Sessions in the smaller workspaces.")] = 100_000,
    large: Annotated[int, typer.Option(help="Sessions in the large one.")] = 1_000_000,
    keep: Annotated[Path | None, typer.Option(help="A folder that keeps the loaded data for the next run.")] = None,
    docs: Annotated[Path, typer.Option(help="The folder of speed.md.")] = Path("docs"),
) -> None:
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tallymark-bench-")))
        url = stack.enter_context(PrivateServer(folder, load_settings().postgres_bin)).url
        results = measure(url, stack.enter_context(connect(url)), folder, workspaces(small, large))
        (folder / "results.json").write_text(json.dumps(results))
        print(write_report(results, docs))


def measure(url: str, connection: Connection, folder: Path, named: dict[str, Workspace]) -> dict[str, Any]:
    results: dict[str, Any] = {"machine": _machine(connection), "refresh": {}}
    results["sessions"] = {label: workspace.sessions for label, workspace in named.items()}
    with serving(url, folder) as service:
        for label, workspace in named.items():
            load(service, connection, workspace)
            print(f"refreshing {workspace.name}", flush=True)
            results["refresh"][label] = time_refresh(connection, workspace)
        connection.execute("vacuum analyze")
        connection.execute("checkpoint")
    with ExitStack() as stack:
        print("timing the reads", flush=True)
        # A process each, so that its peak memory is one workspace's alone.
        served = {label: (stack.enter_context(serving(url, folder)), workspace) for label, workspace in named.items()}
        results["reads"] = time_reads(served)
        results["memory"] = {label: service.peak_megabytes() for label, (service, _) in served.items()}
    with serving(url, folder) as service:
        print("timing the baselines and ingest", flush=True)
        results["baselines"] = {
            label: _baselines(service, connection, named[label], folder) for label in ("small", "large", "wide")
        }
        results["ingest"] = time_ingest(service, connection)
        results["memory"]["ingest"] = service.peak_megabytes()
        results["import"] = time_import(service, url, folder)
    with serving(url, folder, refresh_seconds=1) as service:
        results["under load"] = read_under_load(service, named["small"])
    return results


def _baselines(service: Service, connection: Connection, workspace: Workspace, folder: Path) -> dict[str, list[float]]:
    """Our milliseconds and the baseline's, side by side. A baseline stops the run if its numbers are not ours."""
    costs = {"days": LONGEST_COST_WINDOW, "end": END.isoformat()}
    times = {}
    for path, parameters, table, time_baseline in (
        ("insights/overview", window(365), "rule_results", duckdb_baseline.time_overview),
        ("usage", window(365), "calls", duckdb_baseline.time_usage),
        ("insights/costs", costs, "calls", sqlite_baseline.time_insights),
    ):
        request = partial(service.get, workspace.name, path, parameters)
        rows = export(connection, workspace.name, table, folder)
        baseline = time_baseline(rows, request().json())
        times[path] = [median_ms(request), baseline]
    return times


def _machine(connection: Connection) -> str:
    return (
        f"{os.cpu_count()} {platform.machine()} cores and {psutil.virtual_memory().total / 2**30:.0f} GiB, with"
        f" PostgreSQL {connection.info.server_version // 10_000}, Python {platform.python_version()},"
        f" DuckDB {duckdb.__version__} and SQLite {sqlite3.sqlite_version}"
    )


typer.run(main)

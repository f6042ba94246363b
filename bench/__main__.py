"""Runs the sections, keeps their results in results.json, and rewrites the figures in docs/speed.md."""

import json
import os
import platform
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer

from bench.baselines import against_engines
from bench.importing import importing
from bench.ingest import ingest
from bench.loading import prepare
from bench.reads import every_endpoint, heavy_questions, long_histories, memory
from bench.refreshing import one_day, under_load
from bench.report import write_report
from bench.run import Results, Run
from bench.workspaces import workspaces
from bench.writes import harmless_writes, new_prices, suppressing_verdict
from tallymark.postgres import PrivateServer
from tallymark.settings import load_settings
from tallymark.store.connect import connect

# In the order in which they run. The last two leave the large workspace with days to count again.
SECTIONS: dict[str, Callable[[Run], Results]] = {
    "baselines": against_engines,
    "endpoints": every_endpoint,
    "questions": heavy_questions,
    "histories": long_histories,
    "memory": memory,
    "refresh": one_day,
    "harmless": harmless_writes,
    "readers": under_load,
    "ingest": ingest,
    "import": importing,
    "verdict": suppressing_verdict,
    "prices": new_prices,
}
_ONLY = f"Run only these: {', '.join(SECTIONS)}; `load`, which comes before any of them; or just the `report`."


def main(
    small: Annotated[int, typer.Option(min=2000, help="Sessions in the smaller workspaces.")] = 100_000,
    large: Annotated[int, typer.Option(min=2000, help="Sessions in the large one.")] = 1_000_000,
    keep: Annotated[Path | None, typer.Option(help="A folder that keeps the data and results for next time.")] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="SECTION", help=_ONLY)] = None,
    docs: Annotated[Path, typer.Option(help="The folder of speed.md.")] = Path("docs"),
) -> None:
    if unknown := set(only or ()) - {*SECTIONS, "load", "report"}:
        raise typer.BadParameter(f"no section {', '.join(sorted(unknown))}", param_hint="--only")
    failed = []
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tallymark-bench-")))
        url = stack.enter_context(PrivateServer(folder, load_settings().postgres_bin)).url
        run, saved = Run(url, folder, workspaces(small, large)), folder / "results.json"
        results: dict[str, Any] = json.loads(saved.read_text()) if saved.exists() else {}
        if results.get("sizes") != (sizes := {"small": small, "large": large}):
            results = {"sizes": sizes, "machine": _machine(url)}

        def record(name: str, section: Callable[[Run], Results]) -> None:
            began = time.monotonic()
            for key, value in section(run):
                results[key] = value
                saved.write_text(json.dumps(results, indent=1))
            print(f"{name}: done in {time.monotonic() - began:.0f} s", flush=True)

        if only != ["report"]:
            record("load", prepare)
        for name in (name for name in SECTIONS if not only or name in only):
            # A wrong number is a SystemExit, which stops the run.
            try:
                record(name, SECTIONS[name])
            except Exception:
                traceback.print_exc()
                failed.append(name)
    if only != ["load"]:
        print(write_report(results, run.workspaces, docs))
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


def _machine(url: str) -> str:
    with connect(url) as connection:
        return (
            f"{os.cpu_count()} {platform.machine()} cores and {psutil.virtual_memory().total / 2**30:.0f} GiB, with"
            f" PostgreSQL {connection.info.server_version // 10_000}, Python {platform.python_version()},"
            f" DuckDB {version('duckdb')} and chDB {version('chdb')}"
        )


if __name__ == "__main__":
    typer.run(main)

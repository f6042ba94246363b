"""Prints the tables of docs/speed.md."""

import os
import platform
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import psutil
import typer

from bench.duck import ZONE, Race, race, ratio, ready_made
from bench.loading import load, storage
from bench.reads import every_endpoint, every_page, hard_questions, verdict
from bench.service import Service, serving
from bench.timing import Row
from bench.workspaces import Workspace, workspaces
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.connect import connect

_ASKED: dict[str, dict[str, dict[str, str]]] = {
    "large": {
        "Unfiltered": {},
        f"In {ZONE}": {"tz": ZONE},
        "An agent": {"agent": "storefront"},
        "An agent and a language": {"agent": "mobile-app", "attr.language": "es"},
        "A channel and a region": {"channel": "chat", "attr.region": "europe"},
        "The largest customer": {"attr.customer": "customer-00001"},
        "A purpose": {"purpose": "check"},
    },
    "wide": {"The wide workspace": {}},
}
_SECTIONS = ("storage", "duckdb", "endpoints", "pages", "questions")


def main(
    sessions: Annotated[int, typer.Option(min=20_000, help="Sessions in the large workspace.")] = 1_000_000,
    keep: Annotated[Path | None, typer.Option(help="A folder that keeps the data for next time.")] = None,
    url: Annotated[str | None, typer.Option(help="An empty database to use, in place of a private server.")] = None,
    only: Annotated[list[str] | None, typer.Option(help=f"Run only these of {', '.join(_SECTIONS)}.")] = None,
) -> None:
    every, sections = workspaces(sessions), only or _SECTIONS
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tallymark-bench-")))
        url = url or stack.enter_context(PrivateServer(folder)).url
        load(url, every)
        print(_machine(url))
        if "storage" in sections:
            _print(storage(url, every))
        service = stack.enter_context(serving(url, folder))
        if "duckdb" in sections:
            _print(list(_against_duckdb(service, url, folder, every)))
        if "endpoints" in sections:
            timed = [(row, _connection_megabytes(url)) for row in every_endpoint(service, every["large"])]
            _print([row for row, _ in timed])
            print(f"\nAfter any of them, a read connection holds at most {max(held for _, held in timed):.0f} MB.")
        if "pages" in sections:
            _print(every_page(service, every["large"]))
        if "questions" in sections:
            _print(hard_questions(service, every) + verdict(service, every["large"]))


def _against_duckdb(service: Service, url: str, folder: Path, every: dict[str, Workspace]) -> Iterator[Row]:
    for label, rows in _ASKED.items():
        with ready_made(url, folder, every[label]) as duck:
            for heading, asked in rows.items():
                yield {"": heading} | {
                    f"{question.capitalize()}, {days} days": ""
                    if question == "overview" and "purpose" in asked
                    else ratio(*race(service, duck, every[label], Race(question, days, asked)))
                    for question in ("overview", "usage")
                    for days in (7, 30, 365)
                }


def _connection_megabytes(url: str) -> float:
    """Without the shared buffers that it has touched."""
    with connect(url) as connection:
        clients = connection.execute("select pid from pg_stat_activity where backend_type = 'client backend'")
        memories = [psutil.Process(pid).memory_info() for (pid,) in clients]
    return max(memory.rss - memory.shared for memory in memories) / 1e6


def _machine(url: str) -> str:
    with connect(url) as connection:
        return (
            f"{os.cpu_count()} {platform.machine()} cores and {psutil.virtual_memory().total / 2**30:.0f} GiB, with"
            f" PostgreSQL {connection.info.server_version // 10_000}, Python {platform.python_version()}"
            f" and DuckDB {version('duckdb')}"
        )


def _print(rows: list[Row]) -> None:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    print("", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


if __name__ == "__main__":
    typer.run(main)

"""What a Citus coordinator costs: `python -m bench.coordinator PLAIN_URL CITUS_URL`, two empty databases."""

import tempfile
from functools import partial
from pathlib import Path

import typer

from bench.loading import load
from bench.reads import reads, time_read
from bench.report import table
from bench.service import serving
from bench.timing import seconds
from bench.workspaces import Workspace
from tallymark.answering.live import require_live_build
from tallymark.demo import STORY
from tallymark.refreshing.refresh import refresh
from tallymark.store.connect import connect

# A month at the rate of 100,000 sessions a year.
MONTH = Workspace("story", STORY, 8_219, days=30)
SHOWN = ("overview", "releases/compare", "usage", "sessions")


def milliseconds(url: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, serving(url, Path(folder)) as service, connect(url) as connection:
        loading = seconds(partial(load, service, MONTH))
        refreshing = seconds(partial(refresh, connection, require_live_build(connection)))
        asked = reads(service, MONTH, 30)
        times = {f"`{name}`, 30 days": time_read(service, MONTH, asked[name], budget_seconds=30) for name in SHOWN}
    return times | {"Generating and sending the month": 1000 * loading, "Refreshing the month": 1000 * refreshing}


def main(plain_url: str, citus_url: str) -> None:
    plain, citus = milliseconds(plain_url), milliseconds(citus_url)
    rows = [[name, f"{plain[name]:,.0f}", f"{citus[name]:,.0f}", f"{citus[name] / plain[name]:.1f}x"] for name in plain]
    print(table(["Milliseconds", "PostgreSQL", "Citus", "Ratio"], rows))


if __name__ == "__main__":
    typer.run(main)

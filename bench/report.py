"""The results as Markdown tables and a chart. What has not been measured is left out."""

import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.reads import LIMIT_SECONDS, LONGEST_COST_WINDOW
from bench.targets import target_rows, verdict
from bench.workspaces import ZONE, Workspace

_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
# Each race against the engines: its heading, and how many times faster than them Tallymark should be.
_RACES = {
    "large": ("{large:,} sessions", 2),
    "large, live": ("The same, under live traffic", 2),
    "large, tz": (f"The same, with `tz={ZONE}`", 2),
    "wide": ("{small:,}, wide", 1),
    "small": ("{small:,}", None),
    "zoned": (f"{{small:,}}, whose own zone is {ZONE}", None),
}
_COLOURS = {"Tallymark": "#1f6feb", "DuckDB": "#8c959f", "ClickHouse": "#afb8c1"}


def write_report(results: dict[str, Any], workspaces: dict[str, Workspace], docs: Path) -> str:
    parts = [f"Measured on {results['machine']}."]
    if "large" in results:
        _chart(results["large"], results["sizes"]["large"], docs / "images" / "speed.svg")
        parts += [
            "![Tallymark's times beside DuckDB's and ClickHouse's](images/speed.svg)",
            "### Against DuckDB and ClickHouse",
            "How many times faster than the faster engine, with Tallymark's and that engine's milliseconds."
            " Under 1x is a loss, and bold misses the target.",
            _races(results),
        ]
    parts += ["### Other targets", table(["Measure", "Result", "Target"], target_rows(results, workspaces))]
    if "endpoints" in results:
        parts += [
            "### Every endpoint",
            f"Milliseconds at 7 / 365 days ({LONGEST_COST_WINDOW} for costs), in the large workspace."
            " Bold is over twice the unfiltered overview of that window.",
            _endpoints(results["endpoints"]),
        ]
    text, page = "\n\n".join(parts), docs / "speed.md"
    page.write_text(_FIGURES.sub(lambda _: text + "\n", page.read_text()))
    return text


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def _races(results: dict[str, Any]) -> str:
    rows = []
    for race, (heading, factor) in _RACES.items():
        cells, misses = [], 0
        for times in results.get(race, {}).values():
            ours, theirs = times["Tallymark"], min(times["DuckDB"], times["ClickHouse"])
            is_missed = theirs / ours < (factor or 0)
            misses += is_missed
            # Rounded down, so that a miss never reads as the target.
            ratio = _bold(f"{math.floor(100 * theirs / ours) / 100:.2f}x", is_missed)
            cells.append(f"{ratio} ({ours:,.0f} / {theirs:,.0f})")
        if cells:
            target = verdict(f"{factor}x", not misses) + (f" on {misses}" if misses else "") if factor else "None"
            rows.append([heading.format(**results["sizes"]), *cells, target])
    return table(["Workspace", *(name.capitalize() for name in results["large"]), "Target"], rows)


def _endpoints(times: dict[str, dict[str, list[float]]]) -> str:
    def cell(by_window: list[float]) -> str:
        return " / ".join(
            _bold(f"{ms:,.0f}" if math.isfinite(ms) else f"over {LIMIT_SECONDS * 1000:,}", ms > 2 * overview)
            for ms, overview in zip(by_window, times["overview"]["Unfiltered"], strict=False)
        )

    filters = list(times["overview"])
    rows = ([name, *(cell(found.get(label, [])) for label in filters)] for name, found in times.items())
    return table(["Endpoint", *filters], rows)


def _bold(text: str, is_bold: bool) -> str:
    return f"**{text}**" if is_bold else text


def _chart(race: dict[str, dict[str, float]], sessions: int, path: Path) -> None:
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "tallymark", "font.family": "sans-serif"}):
        figure = Figure(figsize=(8, 3.2), layout="constrained")
        figure.suptitle(f"Milliseconds at {sessions:,} sessions (shorter is faster)")
        for axes, (question, times) in zip(figure.subplots(2, 3, sharey=True).flat, race.items(), strict=True):
            bars = axes.barh(list(_COLOURS), [times[name] for name in _COLOURS], color=list(_COLOURS.values()))
            axes.bar_label(bars, fmt="{:,.0f}", padding=4)
            axes.set_title(question.capitalize(), loc="left", fontsize=10)
            axes.set(xticks=[], frame_on=False, xmargin=0.2, ylim=(2.5, -0.5))
            axes.tick_params(left=False)
        path.parent.mkdir(exist_ok=True)
        figure.savefig(path, metadata={"Date": None})

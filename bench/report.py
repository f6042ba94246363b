"""The results as Markdown tables and a chart."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.reads import WINDOWS
from bench.refreshing import READERS

_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
# Each endpoint that has a baseline: its window, the baseline, and how many times faster it should be.
_BASELINES = {
    "insights/overview": ("365 days", "DuckDB", 2),
    "usage": ("365 days", "DuckDB", 2),
    "insights/costs": ("90 days", "SQLite", 10),
}


def write_report(results: dict[str, Any], docs: Path) -> str:
    sizes = {label: f"{results['sessions'][label]:,}" for label in ("small", "large")}
    sizes["wide"] = f"{results['sessions']['wide']:,} wide"
    text = "\n\n".join(
        [
            f"Measured in one run on {results['machine']}.",
            "![Tallymark's times beside the baselines'](images/speed.svg)",
            "### Against the baselines",
            _baselines(results, sizes),
            "### Other targets",
            _targets(results, sizes),
            "### Every endpoint",
            "Milliseconds at 7 / 30 / 365 days (90 for `insights/costs`), by the workspace's number of sessions.",
            _reads(results, sizes),
        ]
    )
    page = docs / "speed.md"
    page.write_text(_FIGURES.sub(lambda _: text + "\n", page.read_text()))
    _chart(results, sizes["large"], docs / "images" / "speed.svg")
    return text


def _baselines(results: dict[str, Any], sizes: dict[str, str]) -> str:
    rows = []
    for path, (days, baseline, factor) in _BASELINES.items():
        for label, size in sizes.items():
            ours, theirs = results["baselines"][label][path]
            has_target = label == "large" or (label == "small" and baseline == "SQLite")
            target = _verdict(f"{factor}x", theirs / ours >= factor) if has_target else ""
            rows.append(
                [
                    f"`{path}`, {days}",
                    size,
                    f"{ours:,.0f} ms",
                    f"{baseline} {theirs:,.0f} ms",
                    f"{theirs / ours:.1f}x",
                    target,
                ]
            )
    return table(["Endpoint", "Sessions", "Tallymark", "Baseline", "Faster by", "Target"], rows)


def _targets(results: dict[str, Any], sizes: dict[str, str]) -> str:
    reads, refresh, load, memory = (
        results["reads"],
        results["refresh"]["large"],
        results["under load"],
        results["memory"],
    )
    rows = []
    for measure, slower, faster, days, most in (
        (f"365 days: {sizes['large']} sessions against {sizes['small']}", "large", "small", 365, 3),
        ("7 days: a year of history against two weeks", "small", "two weeks", 7, 1.5),
    ):
        ratio, name = max(
            (times[days] / reads[faster][name][days], name)
            for name, times in reads[slower].items()
            if days in times and not (days == 365 and name in ("overview", "usage", "insights/costs"))
        )
        rows.append([measure, f"{ratio:.1f}x slower at worst ({name})", _verdict(f"{most}x", ratio <= most)])
    for kind, rates in results["ingest"].items():
        share = rates["ours"] / rates["postgres"]
        figure = f"{rates['ours']:,.0f} a second: {share:.2f} of PostgreSQL's {rates['postgres']:,.0f}"
        rows.append([f"Ingest of `{kind}` over HTTP", figure, _verdict("0.5", share >= 0.5)])
    for kind, rates in results["import"].items():
        for way in ("JSON Lines", "CSV"):
            share = rates[way] / rates["HTTP"]
            figure = f"{rates[way]:,.0f} a second: {share:.2f} of HTTP's {rates['HTTP']:,.0f}"
            rows.append([f"Import of `{kind}` from {way}", figure, _verdict("1", share >= 1)])
    parts = refresh["full"] / refresh["one day"]
    peaks = f"{memory['small']:.0f} MB and {memory['large']:.0f} MB; {memory['ingest']:.0f} MB in ingest"
    rows += [
        [
            f"A refresh of one day, at {sizes['large']}",
            f"{refresh['one day']:.2f} s: 1/{parts:.0f} of the full {refresh['full']:.0f} s",
            _verdict("1/20", parts > 20),
        ],
        [
            f"{READERS} readers during ingest and refreshes",
            f"{load['right']:,} right, {load['wrong']} wrong, {load['errors']} errors",
            _verdict("None wrong", not (load["wrong"] or load["errors"])),
        ],
        [
            "The service's peak memory, at each size",
            peaks,
            _verdict("The same", memory["large"] < 1.1 * memory["small"]),
        ],
    ]
    return table(["Measure", "Result", "Target"], rows)


def _reads(results: dict[str, Any], sizes: dict[str, str]) -> str:
    def cell(times: dict[int, float]) -> str:
        return " / ".join(f"{times[days]:,.0f}" for days in WINDOWS if days in times)

    rows = [[name, *(cell(results["reads"][label][name]) for label in sizes)] for name in results["reads"]["small"]]
    return table(["Endpoint", *sizes.values()], rows)


def _verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def _chart(results: dict[str, Any], size: str, path: Path) -> None:
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "tallymark", "font.family": "sans-serif"}):
        figure = Figure(figsize=(7, 3.6), layout="constrained")
        figure.suptitle(f"Milliseconds at {size} sessions (shorter is faster)")
        for axes, (endpoint, (days, baseline, _)) in zip(figure.subplots(3), _BASELINES.items(), strict=True):
            bars = axes.barh(
                ["Tallymark", baseline], results["baselines"]["large"][endpoint], color=["#1f6feb", "#8c959f"]
            )
            axes.bar_label(bars, fmt="{:,.0f}", padding=4)
            axes.set_title(f"{endpoint}, {days}", loc="left", fontsize=10)
            axes.set(xticks=[], frame_on=False, xmargin=0.1)
            axes.invert_yaxis()
        path.parent.mkdir(exist_ok=True)
        figure.savefig(path, metadata={"Date": None})

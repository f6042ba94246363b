"""Each result beside its target: rows of a measure, a figure and a verdict."""

from collections.abc import Iterator
from typing import Any

from bench.refreshing import READERS
from bench.workspaces import WithHistory, Workspace

Rows = Iterator[list[str]]


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def target_rows(results: dict[str, Any], workspaces: dict[str, Workspace]) -> list[list[str]]:
    return [*_reads(results, workspaces), *_writes(results), *_intake(results), *_operation(results)]


def _reads(results: dict[str, Any], workspaces: dict[str, Workspace]) -> Rows:
    if endpoints := results.get("endpoints"):
        year = {(name, label): times[-1] for name, found in endpoints.items() for label, times in found.items()}
        for measure, times in {
            "Any endpoint at 365 days, filtered or not": list(year.values()),
            "Of those, the ones filtered to one customer": [ms for key, ms in year.items() if "One customer" in key],
            "A year's breakdown by language, of quality and of spend": [
                ms for (name, label), ms in year.items() if "breakdown" in name and label == "Unfiltered"
            ],
        }.items():
            within = sum(ms <= 2 * year["overview", "Unfiltered"] for ms in times)
            yield [measure, f"{within} of {len(times)} are within", verdict("Twice the overview", within == len(times))]
    for key, measure, most in (
        ("top customers", "The top 50 customers by cost, 30 days", 500),
        ("movers", "Movers, 30 days", 500),
        ("pairs", f"A comparison of {workspaces['paired'].sessions:,} paired sessions", 1000),
    ):
        if key in results:
            yield [measure, f"{results[key]:,.0f} ms", verdict(f"{most:,} ms", results[key] < most)]
    for label, workspace in workspaces.items():
        if isinstance(workspace, WithHistory) and (ratios := results.get("histories", {}).get(label)):
            (worst, endpoint), over = ratios[0], sum(ratio > 2 for ratio, _ in ratios)
            figure = f"{worst:.1f}x a plain workspace's at worst ({endpoint}); {over} of {len(ratios)} over 2x"
            yield [f"7 days, with {workspace.variety:,} {label} in the history", figure, verdict("2x", not over)]


def _writes(results: dict[str, Any]) -> Rows:
    if stale := results.get("stale days"):
        figure = f"{', '.join(map(str, stale.values()))} days stale"
        yield ["A verdict, link, theme or price that changes no number", figure, verdict("0", not any(stale.values()))]
    for key, measure, most in (
        ("verdict", "A verdict that suppresses {findings:,} findings, then the year's overview", 1.3),
        ("little-used price", "A new price for a little-used model, then the year's usage", 0.9),
        ("most-used price", "The same for the most-used model", 0.9),
    ):
        if times := results.get(key):
            total = times["write"] + times["read"]
            figure = f"{total:.2f} s, of which {times['write']:.2f} s is the write"
            yield [measure.format(**times), figure, verdict(f"{most} s", total <= most)]


def _intake(results: dict[str, Any]) -> Rows:
    def row(measure: str, rate: float, whose: str, other: float, least: float) -> list[str]:
        figure = f"{rate:,.0f} a second: {rate / other:.2f} of {whose} {other:,.0f}"
        return [measure, figure, verdict(f"{least}", rate / other >= least)]

    if ingest := results.get("ingest"):
        for kind, rates in ingest.items():
            yield row(f"Ingest of `{kind}` over HTTP", rates["ours"], "PostgreSQL's", rates["postgres"], 0.5)
        rates = ingest["sessions"]
        yield row("Ingest of `sessions` with five attributes", rates["ours"], "the rate with none,", rates["bare"], 0.8)
    for kind, rates in results.get("import", {}).items():
        for way in ("JSON Lines", "CSV"):
            yield row(f"Import of `{kind}` from {way}", rates[way], "HTTP's", rates["HTTP"], 1)


def _operation(results: dict[str, Any]) -> Rows:
    if (day := results.get("one day's refresh")) and (full := results.get("full refresh")):
        figure = f"{day:.2f} s: 1/{full / day:.0f} of the full {full:.0f} s"
        yield ["A refresh of one day", figure, verdict("1/20", full / day > 20)]
    if load := results.get("under load"):
        figure = ", ".join(f"{load.get(outcome, 0):,} {outcome}" for outcome in ("right", "wrong", "errors"))
        yield [f"{READERS} readers during ingest and refreshes", figure, verdict("All right", set(load) == {"right"})]
    if peaks := results.get("memory"):
        figure = f"{peaks['small']:.0f} MB and {peaks['large']:.0f} MB"
        if "memory in ingest" in results:
            figure += f"; {results['memory in ingest']:.0f} MB in ingest"
        is_level = peaks["large"] < 1.1 * peaks["small"]
        yield ["The service's peak memory, at each size", figure, verdict("The same", is_level)]

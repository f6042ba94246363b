"""Every read endpoint, timed over HTTP."""

import math
import time
from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from bench.run import Results, Run
from bench.service import RefusedError, Service
from bench.timing import medians_ms
from bench.workspaces import END, HISTORIES, Workspace, window

WINDOWS = (7, 365)
LONGEST_COST_WINDOW = 90
# A read that takes longer is cut off, and reported as endless.
LIMIT_SECONDS = 3
_NOT_FILTERED = ("one session", "one call", "workspace", "alerts", "usage/budget")


class Read(NamedTuple):
    path: str
    parameters: dict[str, Any]

    def filtered(self, filters: dict[str, Any]) -> "Read":
        return Read(self.path, self.parameters | filters)


def reads(service: Service, workspace: Workspace, days: int) -> dict[str, Read]:
    """The paths are taken from the workspace's own answers: its worst rule, its newest session and call."""

    def ask(path: str) -> Any:
        return service.answer(workspace.name, path, window(7))

    worst = max(
        (pattern for pattern in patterns(ask("insights/report")) if pattern["rule"]["kind"] != "warning"),
        key=lambda pattern: pattern["findings"],
    )
    procedure = f"insights/procedures/{quote(worst['procedure_id'], safe='')}"
    rule = f"{procedure}/rules/{quote(worst['rule']['rule_id'], safe='')}"
    failing = {"procedure": worst["procedure_id"], "rule": worst["rule"]["rule_id"], "rule_status": "skipped"}
    within, end = window(days), {"end": END.isoformat()}
    return {
        "overview": Read("insights/overview", within),
        "procedure": Read(procedure, within),
        "rule": Read(rule, within),
        "verdict-effects": Read(f"{rule}/verdict-effects", within),
        **{
            name: Read(f"insights/{name}", within)
            for name in ("releases/compare", "releases/cases", "versions", "report", "review-queue", "movers")
        },
        "breakdown by language": Read("insights/breakdown", within | {"by": "attr.language"}),
        "sessions": Read("sessions", within),
        "sessions that fail a rule": Read("sessions", within | failing),
        "usage": Read("usage", within),
        "usage/breakdown by language": Read("usage/breakdown", within | {"by": "attr.language"}),
        "costs": Read("insights/costs", end | {"days": min(days, LONGEST_COST_WINDOW)}),
        "ai/estimate": Read("ai/estimate", within),
        "model-calls": Read("model-calls", within),
        "usage/budget": Read("usage/budget", end),
        "alerts": Read("alerts", {}),
        "workspace": Read("", {}),
        "one session": Read(f"sessions/{ask('sessions')['items'][0]['session_id']}", {}),
        "one call": Read(f"model-calls/{ask('model-calls')['items'][0]['call_id']}", {}),
    }


def patterns(report: dict[str, Any]) -> list[dict[str, Any]]:
    return [pattern for section in report["procedures"] for theme in section["themes"] for pattern in theme["patterns"]]


def time_read(service: Service, workspace: Workspace, read: Read, budget_seconds: float = 0.5) -> float:
    began, works = time.monotonic(), {"read": partial(service.get, workspace.name, *read)}
    try:
        return medians_ms(works, runs=5, budget_seconds=budget_seconds, least_rounds=2)["read"]
    except RefusedError:
        if time.monotonic() - began < LIMIT_SECONDS:
            raise
        return math.inf


def every_endpoint(run: Run) -> Results:
    large = run.workspaces["large"]
    filters: dict[str, dict[str, Any]] = {
        "Unfiltered": {},
        "An agent and a channel": {"agent": "mobile-app", "channel": "chat"},
        "One language": {"attr.language": "es"},
        # The one with the most sessions.
        "One customer": {"attr.customer": "customer-00001"},
    }
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with run.serving() as service:
        by_window = [reads(service, large, days) for days in WINDOWS]
    with run.serving(statement_timeout_seconds=LIMIT_SECONDS) as service:
        for asked in by_window:
            for name, read in asked.items():
                for label, chosen in filters.items():
                    if not (chosen and name in _NOT_FILTERED):
                        # All the others are judged by the overview, so it gets all of its runs.
                        budget = 3 if name == "overview" and not chosen else 1
                        times[name][label].append(time_read(service, large, read.filtered(chosen), budget))
        yield "endpoints", times


def heavy_questions(run: Run) -> Results:
    large, paired = run.workspaces["large"], run.workspaces["paired"]
    top_customers = window(30) | {"by": "attr.customer", "limit": 50}
    with run.serving() as service:
        for name, workspace, read in (
            ("top customers", large, Read("usage/breakdown", top_customers)),
            ("movers", large, Read("insights/movers", window(30))),
            ("pairs", paired, Read("insights/releases/compare", window(7) | {"a": 1, "b": 2})),
        ):
            yield name, time_read(service, workspace, read, budget_seconds=3)


def long_histories(run: Run) -> Results:
    """For each kind of history, how many times slower it makes each endpoint, the worst first."""
    names = {label: run.workspaces[label].name for label in ("plain", *HISTORIES)}
    ratios: dict[str, list[tuple[float, str]]] = defaultdict(list)
    with run.serving() as service:
        for endpoint, read in reads(service, run.workspaces["plain"], 7).items():
            if "window" in read.parameters or "days" in read.parameters:
                works = {label: partial(service.get, name, *read) for label, name in names.items()}
                times = medians_ms(works, runs=5, budget_seconds=1, least_rounds=2)
                for label in HISTORIES:
                    ratios[label].append((times[label] / times["plain"], endpoint))
    yield "histories", {label: sorted(found, reverse=True) for label, found in ratios.items()}


def memory(run: Run) -> Results:
    """A process for each size, so that its peak is that size's alone."""
    peaks = {}
    for label in ("small", "large"):
        with run.serving() as service:
            for read in reads(service, run.workspaces[label], 365).values():
                service.get(run.workspaces[label].name, *read)
            peaks[label] = service.peak_megabytes()
    yield "memory", peaks

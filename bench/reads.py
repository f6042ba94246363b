"""Every read endpoint, timed over HTTP."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import quote

from bench.service import Service, medians_ms
from bench.workspaces import END, Workspace

WINDOWS = (7, 30, 365)
LONGEST_COST_WINDOW = 90
RUNS = 11


@dataclass(frozen=True)
class Read:
    label: str
    days: int
    path: str
    parameters: dict[str, Any]


def window(days: int) -> dict[str, str]:
    return {"window": f"{days}d", "end": END.isoformat()}


def reads(service: Service, workspace: Workspace) -> list[Read]:
    """The paths and filters are taken from the workspace's own answers: its worst rule, a session's agent."""

    def ask(path: str, **parameters: Any) -> Any:
        return service.get(workspace.name, path, window(7) | parameters).json()

    themes = (theme for section in ask("insights/report")["procedures"] for theme in section["themes"])
    patterns = (pattern for theme in themes for pattern in theme["patterns"] if pattern["rule"]["kind"] != "warning")
    worst = max(patterns, key=lambda pattern: pattern["findings"])
    procedure = f"insights/procedures/{quote(worst['procedure_id'], safe='')}"
    rule_id = worst["rule"]["rule_id"]
    session = ask("sessions", outcome="deviated")["items"][0]
    call = ask("model-calls")["items"][0]
    scope = {"agent": session["agent"], "channel": session["channel"]}
    quality = {
        "overview": "insights/overview",
        "procedure": procedure,
        "rule": f"{procedure}/rules/{quote(rule_id, safe='')}",
        "releases/compare": "insights/releases/compare",
        "versions": "insights/versions",
        "report": "insights/report",
    }
    behind_a_number = {"procedure": worst["procedure_id"], "rule": rule_id, "rule_status": ["skipped", "violated"]}
    windowed: list[tuple[str, str, dict[str, Any]]] = [
        *(row for name, path in quality.items() for row in ((name, path, {}), (f"{name}, filtered", path, scope))),
        ("sessions", "sessions", {}),
        ("sessions, filtered", "sessions", behind_a_number),
        ("usage", "usage", {}),
        ("ai/estimate", "ai/estimate", {}),
        ("model-calls", "model-calls", {}),
        ("model-calls, filtered", "model-calls", {"purpose": call["purpose"], "model": call["model"]}),
    ]
    cost_days = [min(days, LONGEST_COST_WINDOW) for days in WINDOWS]
    return [
        *(Read(label, days, path, window(days) | extra) for label, path, extra in windowed for days in WINDOWS),
        *(
            Read("insights/costs", days, "insights/costs", {"days": asked, "end": END.isoformat()})
            for days, asked in zip(WINDOWS, cost_days, strict=True)
        ),
        Read("one session", WINDOWS[0], f"sessions/{quote(session['session_id'], safe='')}", {}),
        Read("one call", WINDOWS[0], f"model-calls/{quote(call['call_id'], safe='')}", {}),
    ]


def time_reads(served: dict[str, tuple[Service, Workspace]]) -> dict[str, dict[str, dict[int, float]]]:
    """Milliseconds, by workspace, endpoint and window."""
    requests: dict[tuple[str, int], dict[str, Callable[[], object]]] = defaultdict(dict)
    for name, (service, workspace) in served.items():
        for read in reads(service, workspace):
            if read.days <= workspace.days:
                requests[read.label, read.days][name] = partial(service.get, workspace.name, read.path, read.parameters)
    times: dict[str, dict[str, dict[int, float]]] = {name: {} for name in served}
    for (label, days), by_workspace in requests.items():
        for name, milliseconds in medians_ms(by_workspace, RUNS).items():
            times[name].setdefault(label, {})[days] = milliseconds
    return times

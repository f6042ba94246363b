"""What a verdict, link, theme or price costs the answers after it. No refresher runs."""

import time
from functools import partial
from typing import Any

from bench.reads import patterns
from bench.run import Results, Run
from bench.service import Service
from bench.timing import seconds
from bench.workspaces import OWN_PRICES, Workspace, window
from tallymark.demo import MENDED_RULE, REGRESSED_PROCEDURE, REGRESSED_RULE


def harmless_writes(run: Run) -> Results:
    """The days that each leaves to be counted again."""
    small, new = run.workspaces["small"], f"new-{time.time_ns()}"
    rule = {"procedure_id": REGRESSED_PROCEDURE, "rule_id": MENDED_RULE}
    writes: dict[str, tuple[str, dict[str, Any]]] = {
        "verdict": ("verdicts", rule | {"verdict": "real"}),
        # The release that reworded the rule says so already.
        "link": ("rule-links", rule | {"previous_rule_id": REGRESSED_RULE}),
        "theme": ("patterns", rule | {"rule_id": new, "theme": new}),
        "price": ("prices", {"model": new, "input": 1, "output": 2}),
    }
    stale = {}
    with run.serving() as service:
        run.refresh(small)
        for name, (kind, record) in writes.items():
            service.send(small.name, kind, [record])
            stale[name] = run.refresh(small)
    yield "stale days", stale


def suppressing_verdict(run: Run) -> Results:
    large = run.workspaces["large"]
    with run.serving() as service:
        found = patterns(service.answer(large.name, "insights/report", window(365)))
        by_size = sorted((pattern for pattern in found if pattern["findings"]), key=lambda each: each["findings"])
        median = by_size[len(by_size) // 2]
        rule = {"procedure_id": median["procedure_id"], "rule_id": median["rule"]["rule_id"]}
        try:
            times = _write_and_read(service, large, "verdicts", rule | {"verdict": "acceptable"}, "insights/overview")
            yield "verdict", times | {"findings": median["findings"]}
        finally:
            service.send(large.name, "verdicts", [rule | {"verdict": median["verdict"]}])


def new_prices(run: Run) -> Results:
    """The next run puts the prices back, and counts what they made stale."""
    with run.serving() as service:
        for label, price in OWN_PRICES.items():
            doubled = price | {"output": 2 * price["output"]}
            yield f"{label} price", _write_and_read(service, run.workspaces["large"], "prices", doubled, "usage")


def _write_and_read(
    service: Service, workspace: Workspace, kind: str, record: dict[str, Any], path: str
) -> dict[str, float]:
    """Seconds for each, once."""
    read = partial(service.get, workspace.name, path, window(365))
    answers = [read()]
    writing = seconds(partial(service.send, workspace.name, kind, [record]))
    reading = seconds(lambda: answers.append(read()))
    if answers[0] == answers[1]:
        raise SystemExit(f"{record} did not change {path}")
    return {"write": writing, "read": reading}

"""Which pairs are compared, with releases and versions brought into one shape."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from tallymark.gate.client import Client


@dataclass(frozen=True)
class Row:
    """A procedure or a rule. `a` and `b` are the API's rate objects, and the rest is its verdict."""

    procedure_id: str
    rule_id: str | None
    text: str | None
    a: dict[str, Any]
    b: dict[str, Any]
    delta_points: int | None
    flag: str
    safety_regression: bool


@dataclass(frozen=True)
class Comparison:
    title: str
    rows: list[Row]
    cost_per_session_usd: Decimal | None = None
    unpriced_calls: int = 0
    # Why its numbers cannot clear the candidate, whatever they are.
    doubts: list[str] = field(default_factory=list)
    # False where another comparison already judges the same sessions.
    needs_data: bool = True


def compare_releases(client: Client, filters: dict[str, Any], a: str | None, b: str | None) -> list[Comparison]:
    answer = client.get("/insights/releases/compare", **filters, a=a, b=b)
    overall = _of_releases(answer, filters["agent"])
    if a and not b and answer["a"] == answer["b"]:
        overall.doubts.append("no later release has a rated check in the window")
    if a or b:
        return [overall]
    workspace = client.get("")
    latest = workspace["releases"][-1] if workspace["releases"] else None
    # The API passes over a release with no rated check, and its predecessors' numbers must not clear it.
    if latest != answer["b"] and not any(value for name, value in filters.items() if name not in ("window", "start")):
        overall.doubts.append(f"the latest release, {latest}, has no rated check in the window")
    comparisons = [overall]
    for agent in () if filters["agent"] else workspace["agents"]:
        own = client.get("/insights/releases/compare", **filters | {"agent": agent})
        if own["a"] is not None and (own["a"], own["b"]) != (answer["a"], answer["b"]):
            comparisons.append(_of_releases(own, agent, needs_data=own["b"] != answer["b"]))
    return comparisons


def compare_versions(
    client: Client, filters: dict[str, Any], versions: list[str], split: str | None
) -> list[Comparison]:
    answer = client.get("/insights/versions", **filters, v=versions, split=split)
    in_scope = {version["id"]: version for version in answer["versions"]}
    is_skewed = answer["sample_ratio"] and answer["sample_ratio"]["flagged"]
    comparisons = []
    for place, version_id in enumerate(answer["selected"][1:], 1):
        version = in_scope.get(version_id, {})
        baseline = in_scope.get(answer["baseline"], {}).get("label", versions[0])
        rows = [
            _row(subject, cells[0], cells[place], cells[place])
            for subject in (*answer["procedures"], *answer["rules"])
            if (cells := subject["cells"])[place]["flag"]
        ]
        comparisons.append(
            Comparison(
                f"Version {version.get('label', version_id)} against {baseline}",
                rows,
                version.get("cost_per_session_usd"),
                version.get("unpriced_calls", 0),
                ["the test's sessions do not follow its split (see --split)"] if is_skewed else [],
            )
        )
    return comparisons or [Comparison("Versions", [], doubts=["they are all one version"])]


def _of_releases(answer: Any, agent: str | None, *, needs_data: bool = True) -> Comparison:
    a, b = answer["a"], answer["b"]
    title = "Releases" if b is None else f"Release {b}" if a is None else f"Release {b} against {a}"
    return Comparison(
        title + (f", agent {agent}" if agent else ""),
        [_row(each, each["a"], each["b"], each) for each in (*answer["procedures"], *answer["rules"])],
        answer["cost_b"]["cost_per_session_usd"],
        answer["cost_b"]["unpriced_calls"],
        ["the window does not hold two releases with a rated check"] if a is None or b is None else [],
        needs_data,
    )


def _row(subject: Any, a: Any, b: Any, verdict: Any) -> Row:
    rates = ({name: side[name] for name in ("n", "passes", "pass_rate", "interval", "thin")} for side in (a, b))
    return Row(
        subject["procedure_id"],
        subject.get("rule_id"),
        subject.get("text"),
        next(rates),
        next(rates),
        verdict["delta_points"],
        verdict["flag"],
        bool(verdict["safety_regression"]),
    )

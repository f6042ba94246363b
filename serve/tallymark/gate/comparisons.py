"""Which pairs are compared, with releases and versions brought into one shape."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

Fields = dict[str, Any]
# Asks as a Client's `get` does.
Get = Callable[..., Fields]

_COMPARE, _CASES = "insights/releases/compare", "insights/releases/cases"
# The dbt models behind the paths that a comparison of releases asks, for one that is made without HTTP.
MODELS = {_COMPARE: "compare_releases", _CASES: "release_cases", "": "get_workspace"}
_CASES_SHOWN = 20


@dataclass
class Comparison:
    title: str
    decision: str
    reasons: list[str]
    overall: Fields | None = None
    rows: list[Fields] = field(default_factory=list)
    broken_cases: list[Fields] = field(default_factory=list)
    not_run_cases: list[Fields] = field(default_factory=list)
    baseline_cost_per_session_usd: Decimal | None = None
    baseline_unpriced_calls: int = 0
    baseline_partly_priced_calls: int = 0
    cost_per_session_usd: Decimal | None = None
    unpriced_calls: int = 0
    partly_priced_calls: int = 0
    # Why it cannot clear the candidate, whatever its decision is.
    doubts: list[str] = field(default_factory=list)
    # False where another comparison already judges the same sessions.
    needs_data: bool = True
    agent: str | None = None
    # Where nothing says which release is the candidate: the comparison with the two swapped.
    other_way_round: "Comparison | None" = None
    # Among versions, on the last comparison: the cheapest that holds, if their costs are known.
    cheapest: Fields | None = None


def compare_releases(
    get: Get, scope: Fields, method: Fields, a: str | None = None, b: str | None = None, answer: Fields | None = None
) -> list[Comparison]:
    """`scope` is the window and filters, and `method` is how to decide. `answer` is the API's, if known already."""
    answer = answer or get(_COMPARE, **scope, **method, a=a, b=b)
    if b and answer["a"] is None and (later := [each for each in answer["releases"] if each != answer["b"]]):
        answer = get(_COMPARE, **scope, **method, a=later[0], b=b)
    comparisons = [_of_releases(get, answer, scope | method, is_chosen=bool(a or b))]
    # The API passes over a release with no rated check, and its predecessors' numbers must not clear it.
    latest = None if b else answer["later_release"]
    if not (a or b):
        workspace = get("")
        if not any(value for name, value in scope.items() if name not in ("window", "start", "tz")):
            latest = workspace["releases"][-1] if workspace["releases"] else None
        for agent in () if scope["agent"] else workspace["agents"]:
            own = get(_COMPARE, **scope | {"agent": agent}, **method)
            if own["a"] is not None and (own["a"], own["b"]) != (answer["a"], answer["b"]):
                comparisons.append(_of_releases(get, own, scope | method | {"agent": agent}, is_chosen=False))
                comparisons[-1].needs_data = own["b"] != answer["b"]
    if latest not in (None, answer["b"]):
        comparisons[0].doubts.append(f"The latest release, {latest}, has no rated check in the window.")
    return comparisons


def compare_versions(get: Get, scope: Fields, method: Fields, choice: Fields) -> list[Comparison]:
    """`choice` is `v`, `split` and `pool`."""
    answer = get("insights/versions", **scope, **method, **choice, limit=1)
    baseline, *candidates = answer["compared"]
    comparisons = [
        Comparison(
            f"Version {version['label'] or version['id']} against {baseline['label'] or baseline['id']}",
            decided["decision"],
            decided["reasons"],
            _overall(decided),
            [
                _row(subject, cells[0], cells[place], cells[place])
                for subject in (*answer["procedures"], *answer["rules"])
                if (cells := subject["cells"])[place]["decision"]
            ],
            **_costs(baseline, version),
        )
        for place, (version, decided) in enumerate(zip(candidates, answer["decisions"], strict=True), 1)
    ]
    if not comparisons:
        return [Comparison("Versions", "unknown", ["They are all one version."])]
    for version in answer["compared"]:
        if version["id"] == answer["cheapest"]:
            comparisons[-1].cheapest = {name: version[name] for name in ("id", "label", "cost_per_session_usd")}
    return comparisons


def _of_releases(get: Get, answer: Fields, query: Fields, *, is_chosen: bool) -> Comparison:
    a, b = answer["a"], answer["b"]
    title = "Releases" if b is None else f"Release {b}" if a is None else f"Release {b} against {a}"

    def cases(change: str) -> list[Fields]:
        has_any = answer["overall"][change]
        return list(get(_CASES, **query, a=a, b=b, change=change, limit=_CASES_SHOWN)["items"] if has_any else ())

    comparison = Comparison(
        title + (f", agent {query['agent']}" if query["agent"] else ""),
        answer["decision"],
        answer["reasons"],
        _overall(answer),
        [_row(each, each["a"], each["b"], each) for each in (*answer["procedures"], *answer["rules"])],
        cases("broke"),
        [case for case in cases("not_run") if answer["same_suite"] or case["cause"] != "absent"],
        agent=query["agent"],
        **_costs(answer["cost_a"], answer["cost_b"]),
    )
    if not is_chosen and answer["same_suite"] and answer["ordered_by_sessions"]:
        swapped = get(_COMPARE, **query, a=b, b=a)
        comparison.other_way_round = _of_releases(get, swapped, query, is_chosen=True)
    return comparison


def _overall(decided: Fields) -> Fields:
    """`sessions_needed` is about the flag. What would settle the decision is `cases_needed`."""
    return {name: value for name, value in decided["overall"].items() if name != "sessions_needed"}


def _costs(a: Fields, b: Fields) -> Fields:
    names = ("cost_per_session_usd", "unpriced_calls", "partly_priced_calls")
    return {f"baseline_{name}": a[name] for name in names} | {name: b[name] for name in names}


def _row(subject: Fields, a: Fields, b: Fields, verdict: Fields) -> Fields:
    """A procedure or a rule, its two rates, and the API's verdict on them."""
    rate = ("n", "passes", "pass_rate", "interval", "thin", "mean_score", "audit")
    return (
        {name: subject.get(name) for name in ("procedure_id", "rule_id", "text")}
        | {"a": {name: a.get(name) for name in rate}, "b": {name: b.get(name) for name in rate}}
        | {name: verdict[name] for name in ("delta_points", "delta_interval", "decision", "flag")}
        | {"safety_regression": bool(verdict["safety_regression"])}
    )

"""DeepEval's test runs: a session for each test case, with a check for each metric."""

from collections import Counter
from typing import Any

from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.ids import digest
from tallymark.sources.importer.nesting import Fields
from tallymark.sources.importer.paths import PARENT
from tallymark.storage.records.fields import MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES

_METRICS = "[metricsData, classifications, trace.*[].metricsData[]][]"
_INPUT = "input || scenario || turns[?role == 'user'].content"


def _read(row: Row) -> list[Fields]:
    metrics = _by_name(row.search(_METRICS))
    thresholds = [(f"threshold.{name}", each["threshold"]) for name, each in metrics.items() if "threshold" in each]
    # As in DeepEval, a case is no pass if one of its metrics could not be measured.
    has_crashed = any(each.get("error") and not each.get("flaky") for each in metrics.values())
    fields = {
        "started_at": row.file.time,
        "case_id": _case_id(row.search(_INPUT)),
        "config": row.get(PARENT, "testRunData", "hyperparameters") or row.get(PARENT, "hyperparameters"),
        "session_status": "failed" if has_crashed else None if metrics else "excluded",
        "checks": [{"procedure_id": name, **_judged(row, each)} for name, each in metrics.items()],
    }
    # Half of the attributes are left for the user's own.
    return [fields | {f"attr.{name[:MAX_ATTRIBUTE_NAME_LENGTH]}": x for name, x in thresholds[: MAX_ATTRIBUTES // 2]}]


def _by_name(metrics: list[Any]) -> dict[str, Fields]:
    named, seen = {}, Counter[str]()
    for metric in metrics:
        if not (isinstance(metric, dict) and (name := as_name(metric.get("name") or ""))):
            raise ValueError("metricsData: expected metrics, each with a name")
        seen[name] += 1
        named[name if seen[name] == 1 else as_name(f"{name} {seen[name]}")] = metric
    return named


def _case_id(asked: Any) -> str:
    """DeepEval's own names are positions, or the name of the test function that several cases share."""
    text = " ".join(map(str, asked)) if isinstance(asked, list) else str(asked or "")
    return as_name(f"{' '.join(text.split())[:60].encode(errors='replace').decode()} {digest(ascii(text))[:10]}")


def _judged(row: Row, metric: Fields) -> Fields:
    """`success` is by the metric's own threshold, which for some is a most."""
    if metric.get("error"):
        return {}
    result = "not_measurable" if metric.get("success") is None else metric["success"]
    excluded = {"excluded_reason": "marked flaky"} if metric.get("flaky") else {}
    return {"result": result, "score": row.score(metric.get("score")), **excluded}


FORMAT = Format(
    "a DeepEval test run",
    "sessions",
    [{"metricsdata", "input"}, {"metricsdata", "turns"}],
    ["(testRunData || @).[testCases, conversationalTestCases][]"],
    _read,
    {"testRunData"},
)

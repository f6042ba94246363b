"""promptfoo's results and DeepEval's test runs."""

from collections import Counter
from typing import Any

from tallymark.sources.importer.documents import objects_in
from tallymark.sources.importer.entries import NO_ID, digest
from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.job import Fields
from tallymark.sources.importer.paths import PARENT
from tallymark.storage.records.fields import MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES

# Its ResultFailureReason for an error, as against a failed assertion.
_ERROR = 2
_UUID_LENGTH = 36
_MAX_TEXT = 8192


def _promptfoo(row: Row) -> list[Fields]:
    """A session for each test, prompt and provider."""
    time = _of_run(row, "timestamp") or _of_run(row, "createdAt")
    provider = row.get("provider", "label") or row.get("provider", "id")
    prompt = row.get("prompt", "label") or row.get("prompt", "display") or row.get("promptId")
    case_id, its_id = _promptfoo_case(row), row.get("id")
    if len(str(its_id)) < _UUID_LENGTH:
        its_id = None
    fields = {
        "session_id": its_id or NO_ID + digest(_of_run(row, "evalId"), time, case_id, provider, prompt),
        "started_at": time or row.file.time,
        "case_id": case_id,
        "config.provider": provider,
        "config.prompt": prompt and _text(prompt),
        "procedure_id": as_name(_of_run(row, "config", "description") or "promptfoo"),
    }
    # `error` also holds a failed assertion's reason, and old versions have no `failureReason`.
    reason, is_graded = row.get("failureReason"), row.get("gradingResult", "pass") is not None
    if reason == _ERROR or (not reason and row.get("error") and not is_graded):
        return [fields | {"session_status": "failed"}]
    return [fields | {"result": row.get("success"), "score": row.score(row.get("score")), "rules": _rules(row)}]


def _of_run(row: Row, *steps: str) -> Any:
    return row.get(PARENT, *steps) or row.get(PARENT, PARENT, *steps)


def _promptfoo_case(row: Row) -> str:
    """The same in every run and every repeat, which `testIdx` is not."""
    if given := row.get("testCase", "metadata", "testCaseId"):
        return as_name(given)
    variables = row.object("testCase", "vars") | row.object("vars")
    # promptfoo adds these for each run.
    inputs = {name: value for name, value in variables.items() if not name.startswith(("__", "sessionId"))}
    description = row.get("testCase", "description") or row.get("description")
    facts = inputs or description or row.get("testCase", "assert") or row.get("testIdx")
    return as_name(f"{description or 'test'} {digest(facts)[:10]}")


def _rules(row: Row) -> list[Fields]:
    """A step for each metric, or else each type of assertion. It is done if all of its assertions passed."""
    rules: dict[str, Fields] = {}
    for each in objects_in(row.get("gradingResult", "componentResults")):
        assertion = each.get("assertion")
        if isinstance(assertion, dict) and (name := assertion.get("metric") or assertion.get("type")):
            rule = rules.setdefault(as_name(name), {"text": as_name(name), "status": "done"})
            if not each.get("pass"):
                rule |= {"status": "skipped", "reason": _text(each.get("reason") or "")}
    return list(rules.values())


def _text(value: object) -> str:
    """JavaScript can cut a text in the middle of a character."""
    return str(value)[:_MAX_TEXT].encode(errors="replace").decode()


PROMPTFOO = Format(
    "promptfoo's results",
    "sessions",
    [{"success", "namedscores"}, {"success", "gradingresult"}, {"success", "testidx", "promptidx"}],
    ["results.results", "results", None],
    _promptfoo,
    {"evalId", "results"},
)


_METRICS = "[metricsData, classifications, trace.*[].metricsData[]][]"
_INPUT = "input || scenario || turns[?role == 'user'].content"


def _deepeval(row: Row) -> list[Fields]:
    """A session for each test case, with a check for each metric."""
    metrics = _by_name(row.search(_METRICS))
    thresholds = [(f"threshold.{name}", each["threshold"]) for name, each in metrics.items() if "threshold" in each]
    # As in DeepEval, a case is no pass if one of its metrics could not be measured.
    has_crashed = any(each.get("error") and not each.get("flaky") for each in metrics.values())
    fields = {
        "started_at": row.file.time,
        "case_id": _deepeval_case(row.search(_INPUT)),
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


def _deepeval_case(asked: Any) -> str:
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


DEEPEVAL = Format(
    "a DeepEval test run",
    "sessions",
    [{"metricsdata", "input"}, {"metricsdata", "turns"}],
    ["(testRunData || @).[testCases, conversationalTestCases][]"],
    _deepeval,
    {"testRunData"},
)

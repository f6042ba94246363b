"""promptfoo's results: a session for each test, prompt and provider."""

from typing import Any

from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.ids import NO_ID, digest
from tallymark.sources.importer.nesting import Fields
from tallymark.sources.importer.paths import PARENT

# Its ResultFailureReason for an error, as against a failed assertion.
_ERROR = 2
_UUID_LENGTH = 36
_MAX_TEXT = 8192


def _read(row: Row) -> list[Fields]:
    time = _of_run(row, "timestamp") or _of_run(row, "createdAt")
    provider = row.get("provider", "label") or row.get("provider", "id")
    prompt = row.get("prompt", "label") or row.get("prompt", "display") or row.get("promptId")
    case_id, its_id = _case_id(row), row.get("id")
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


def _case_id(row: Row) -> str:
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
    components: Any = row.get("gradingResult", "componentResults")
    for each in components if isinstance(components, list) else ():
        assertion = each.get("assertion") if isinstance(each, dict) else None
        if isinstance(assertion, dict) and (name := assertion.get("metric") or assertion.get("type")):
            rule = rules.setdefault(as_name(name), {"text": as_name(name), "status": "done"})
            if not each.get("pass"):
                rule |= {"status": "skipped", "reason": _text(each.get("reason") or "")}
    return list(rules.values())


def _text(value: object) -> str:
    """JavaScript can cut a text in the middle of a character."""
    return str(value)[:_MAX_TEXT].encode(errors="replace").decode()


FORMAT = Format(
    "promptfoo's results",
    "sessions",
    [{"success", "namedscores"}, {"success", "gradingresult"}, {"success", "testidx", "promptidx"}],
    ["results.results", "results", None],
    _read,
    {"evalId", "results"},
)

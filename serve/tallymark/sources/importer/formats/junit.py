"""JUnit XML: a session for each test case, with its suite as the procedure."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any
from xml.etree import ElementTree

from tallymark.errors import InvalidError, TooLargeError
from tallymark.sources.importer.formats.row import Format, Row, as_name
from tallymark.sources.importer.job import Fields, Place
from tallymark.sources.importer.source import MAX_DOCUMENT_BYTES, TOO_LONG, Source
from tallymark.storage.records.fields import MAX_NAME_LENGTH

# For the writers that put the outcome in an attribute.
_STATUSES = {"failed": "failure", "error": "error", "skipped": "skipped", "disabled": "skipped", "notrun": "skipped"}
# What Go's and Gradle's reports call a package or a class that could not run. They write it as a test that failed.
_NO_TESTS = {"TestMain", "[build failed]", "[setup failed]", "classMethod", "initializationError", "executionError"}
# Its suite can be given any name, but no other writer puts the attributes in this order.
_PYTEST_ATTRIBUTES = ["name", "errors", "failures", "skipped", "tests"]


def is_xml(source: Source) -> bool:
    return bool(re.match(r"\s*<(\?xml|!--|!DOCTYPE|testsuite)", source.head))


def documents(source: Source) -> Iterator[tuple[Place, Any]]:
    with source.text() as file:
        text = file.read(MAX_DOCUMENT_BYTES).strip()
        if file.read(1):
            raise TooLargeError(TOO_LONG)
    try:
        root = ElementTree.fromstring(text)
        if root.tag not in ("testsuites", "testsuite"):
            raise InvalidError(f"this XML is not JUnit's: it begins with <{root.tag:.80}>, not <testsuites>")
        # JUnit has no id for a run. Its times and outcomes tell it from any other.
        run = hashlib.blake2b("".join(text.split()).encode(), digest_size=8).hexdigest()
        for case in _cases(root, {"runner": root.get("name")}, count(1)):
            number = case.pop("number")
            yield f"test case {number}", case | {"junit_id": f"{run}-{number}"}
    except (ElementTree.ParseError, RecursionError) as error:
        raise InvalidError(f"not valid XML ({error})") from None


def _cases(suite: ElementTree.Element, outer: Fields, numbers: Iterator[int]) -> Iterator[Fields]:
    inherited = {
        "suite": suite.get("name") or outer.get("suite"),
        "timestamp": suite.get("timestamp") or outer.get("timestamp"),
        "properties": outer.get("properties", {}) | _properties(suite),
    }
    cases = []
    for child in suite:
        if child.tag in ("testsuite", "testsuites"):
            yield from _cases(child, outer | inherited, numbers)
        elif child.tag == "testcase":
            parts = {part.tag: part.get("message") or part.tag for part in child}
            own = {"properties": inherited["properties"] | _properties(child), "number": next(numbers)}
            cases.append(inherited | child.attrib | parts | own)
    # pytest leaves a blank for the test that it was running when it was stopped.
    cases = [case for case in cases if case.get("name") or case.get("classname") or _outcome(case)]
    counted = int(text) if re.fullmatch(r"[0-9]{1,9}", text := suite.get("tests", "")) else len(cases)
    if suite.get("name") == "pytest" or list(suite.attrib)[:5] == _PYTEST_ATTRIBUTES:
        cases = _of_pytest(cases, counted)
    elif outer["runner"] == "jest tests":
        _mark_todos(cases, counted)
    elif all(re.match(r"Test|Fuzz|Example|Benchmark", case.get("name", "")) for case in cases):
        cases = _without_go_parents(_of_gotestsum(cases) if "go.version" in inherited["properties"] else cases)
    yield from cases


def _of_pytest(cases: list[Fields], counted: int) -> list[Fields]:
    """The last attempt at each test. Those before it are written as if they had passed."""
    last: dict[tuple[Any, Any], Fields] = {}
    for case in cases:
        earlier = last.get(key := (case.get("classname"), case.get("name")), {})
        # A test that fails, and then has an error in its teardown, is written once for each.
        if not ("failure" in earlier and case.get("error", "").startswith("failed on teardown")):
            last[key] = case
    # If it was stopped between two attempts, that test is not in its count.
    if counted == len(last) - 1 and not _outcome(cases[-1]):
        cases[-1]["error"] = "interrupted"
    return list(last.values())


def _mark_todos(cases: list[Fields], counted: int) -> None:
    """jest-junit writes `test.todo` as a pass that took no time, and leaves it out of its count.

    Where real passes took no time either, only how many they are is known, and the last are taken.
    """
    instant = [case for case in cases if case.get("time") == "0" and not _outcome(case)]
    for case in instant[::-1][: max(len(cases) - counted, 0)]:
        case["skipped"] = "todo"


def _of_gotestsum(cases: list[Fields]) -> list[Fields]:
    """--rerun-fails repeats a test until it passes, and passes are written last. With -count, each run is a trial."""
    runs = Counter(case["name"] for case in cases)
    passes = Counter(case["name"] for case in cases if not _outcome(case))
    is_rerun = 1 in runs.values() and set(passes.values()) <= {1}
    return list({case["name"]: case for case in cases}.values()) if is_rerun else cases


def _without_go_parents(cases: list[Fields]) -> list[Fields]:
    """A test only repeats what its subtests say, unless it failed where none of them did."""
    below = {
        (case["name"][: slash.start()], outcome)
        for case in cases
        for slash in re.finditer("/", case["name"][:MAX_NAME_LENGTH])
        for outcome in (None, _outcome(case))
    }
    return [case for case in cases if (case["name"], _outcome(case)) not in below]


def _outcome(case: Fields) -> str | None:
    """None is a pass. A flakyFailure or a flakyError is an attempt before one."""
    outcome = next((name for name in ("failure", "error", "skipped") if case.get(name)), None)
    could_not_run = outcome == "failure" and case.get("name") in _NO_TESTS
    return "error" if could_not_run else outcome or _STATUSES.get(case.get("status", ""))


def _properties(element: ElementTree.Element) -> Fields:
    return {each.get("name", ""): each.get("value", each.text) for each in element.iterfind("properties/property")}


def _read(row: Row) -> list[Fields]:
    suite = row.get("suite") or "junit"
    # Surefire writes dozens, so they are not listed one by one.
    if row.object("properties").keys() - {"score"}:
        row.file.report.not_read(["properties"])
    fields = {
        "session_id": row.get("junit_id"),
        "started_at": row.get("timestamp") or row.file.time,
        "case_id": as_name(f"{row.get('classname') or suite}.{row.get('name')}"),
        "procedure_id": as_name(suite),
    }
    outcome = _outcome({name: row.get(name) for name in ("name", "status", "failure", "error", "skipped")})
    if outcome == "error":
        return [fields | {"session_status": "failed"}]
    if outcome == "skipped":
        return [fields | {"session_status": "excluded", "excluded_reason": as_name(row.get("skipped") or "skipped")}]
    return [fields | {"result": "fail" if outcome else "pass", "score": row.get("properties", "score")}]


FORMAT = Format("JUnit XML", "sessions", [{"junitid"}], [None], _read)

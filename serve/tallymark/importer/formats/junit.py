"""JUnit XML: a session for each test case, with its suite as the procedure."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from tallymark.errors import InvalidError, TooLargeError
from tallymark.importer.formats.row import Format, Row, as_name
from tallymark.importer.job import Place
from tallymark.importer.nesting import Fields
from tallymark.importer.source import MAX_DOCUMENT_BYTES, TOO_LONG, Source

# For the writers that put the outcome in an attribute.
_STATUSES = {"failed": "failure", "error": "error", "skipped": "skipped", "disabled": "skipped", "notrun": "skipped"}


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
        for number, case in enumerate(_cases(root, {}), 1):
            yield f"test case {number}", case | {"junit_id": f"{run}-{number}"}
    except (ElementTree.ParseError, RecursionError) as error:
        raise InvalidError(f"not valid XML ({error})") from None


def _cases(suite: ElementTree.Element, outer: Fields) -> Iterator[Fields]:
    inherited = {
        "suite": suite.get("name") or outer.get("suite"),
        "timestamp": suite.get("timestamp") or outer.get("timestamp"),
        "properties": outer.get("properties", {}) | _properties(suite),
    }
    for child in suite:
        if child.tag in ("testsuite", "testsuites"):
            yield from _cases(child, inherited)
        elif child.tag == "testcase":
            parts = {part.tag: part.get("message") or part.tag for part in child}
            yield inherited | child.attrib | parts | {"properties": inherited["properties"] | _properties(child)}


def _properties(element: ElementTree.Element) -> Fields:
    return {each.get("name", ""): each.get("value", each.text) for each in element.iterfind("properties/property")}


def _read(row: Row) -> list[Fields]:
    suite = row.get("suite") or "junit"
    fields = {
        "session_id": row.get("junit_id"),
        "started_at": row.get("timestamp") or row.file.time,
        "case_id": as_name(f"{row.get('classname') or suite}.{row.get('name')}"),
        "procedure_id": as_name(suite),
    }
    outcomes = [name for name in ("failure", "error", "skipped") if row.get(name)]
    match outcomes[0] if outcomes else _STATUSES.get(row.get("status")):
        case "error":
            return [fields | {"session_status": "failed"}]
        case "skipped":
            return [
                fields | {"session_status": "excluded", "excluded_reason": as_name(row.get("skipped") or "skipped")}
            ]
        case outcome:
            return [fields | {"result": "fail" if outcome else "pass", "score": row.get("properties", "score")}]


FORMAT = Format("JUnit XML", "sessions", [{"junitid"}], [None], _read)

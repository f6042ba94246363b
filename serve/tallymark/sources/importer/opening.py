"""What a file is: a table, JSON, or the work of a known tool."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from tallymark.errors import InvalidError
from tallymark.sources.importer.columns import find_columns, known_names
from tallymark.sources.importer.documents import documents, is_json, opened
from tallymark.sources.importer.fields import fold
from tallymark.sources.importer.formats import FORMATS, inspect_logs, junit, recognise
from tallymark.sources.importer.formats.replies import may_hold_usage
from tallymark.sources.importer.job import Options, Place, Report
from tallymark.sources.importer.objects import Documents, ObjectRows, sample
from tallymark.sources.importer.rows import Rows, TableRows
from tallymark.sources.importer.source import Source
from tallymark.sources.importer.tables import Table

_ROWS_SAMPLED = 50


def open_rows(source: Source, options: Options, report: Report) -> Rows:
    if not source.head.strip():
        raise InvalidError("the file is empty")
    if source.is_zip:
        return _objects(lambda: inspect_logs.archive_documents(source), source, options, report)
    if junit.is_xml(source):
        return _objects(lambda: junit.documents(source), source, options, report)
    if is_json(source):
        return _objects(lambda: documents(source), source, options, report)

    known = known_names(options) | {mark for each in FORMATS for marks in each.marks for mark in marks}
    table = Table(source, lambda name: fold(name) in known or may_hold_usage(name), report)
    mapped = {field: found for field, text in options.columns.items() if (found := find_columns(table.header, text))}
    cells = [cell for _, row in islice(table.rows(), _ROWS_SAMPLED) for cell in row]
    has_json = any(isinstance(opened(cell.strip()), dict | list) for cell in cells)
    if missing := [text for field, text in options.columns.items() if field not in mapped and not has_json]:
        where = f"line {table.header_line}: --map"
        raise InvalidError(f"{where}: there is no column {missing[0]!r}. {table.columns_shown}")
    has_usage = options.kind == "model-calls" and (has_json or any(map(may_hold_usage, table.header)))
    is_known = recognise([dict.fromkeys(table.header, "")], options)
    if has_usage or is_known or options.rows or len(mapped) < len(options.columns):
        return _objects(table.rows, source, options, report, table)
    return TableRows(table, mapped, options, report)


def _objects(read: Documents, source: Source, options: Options, report: Report, table: Table | None = None) -> Rows:
    first, is_all = ([(0, dict.fromkeys(table.header, ""))], False) if table else sample(read())
    if found := recognise([document for _, document in first], options):
        known, rows = found
        if known.kind != options.kind:
            raise InvalidError(f"this is {known.name}: import it as {known.kind}")
        report.note(f"read as {known.name}")
        # The tool's own ids and names are exact.
        options = replace(options, rows=rows, verbatim=True)
    if any("checks" in document for _, document in first):
        # These sessions name their own procedures, and their `status` is no result.
        options = replace(options, defaults={k: v for k, v in options.defaults.items() if k != "procedure_id"})

    def decoded() -> Iterator[tuple[Place, Any]]:
        return iter(first)

    # A file that is one large document is not decoded twice.
    return ObjectRows(decoded if found and is_all else read, found and found[0], table, source, options, report)

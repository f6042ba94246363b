"""Other tools' files. Each format maps one of its rows to the columns that any file could have."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tallymark.sources.importer.columns import fold
from tallymark.sources.importer.formats import evals, inspect_logs, junit, spend_logs, usage_exports
from tallymark.sources.importer.formats.row import Format
from tallymark.sources.importer.job import Options
from tallymark.sources.importer.paths import levels, nested_rows

_OF_SESSIONS = [evals.PROMPTFOO, inspect_logs.FORMAT, evals.DEEPEVAL, junit.FORMAT]
FORMATS = [*_OF_SESSIONS, *usage_exports.FORMATS, spend_logs.LITELLM, spend_logs.LANGFUSE]


def recognise(documents: Sequence[Any], options: Options) -> tuple[Format | None, str | None]:
    """The format of a file that begins with these, and where its rows are."""
    ignored = {fold(name) for name in options.ignore}
    for each in FORMATS:
        for rows in [options.rows] if options.rows else each.rows:
            for document in documents:
                with suppress(ValueError):
                    row = next(nested_rows(document, levels(rows)), None) if rows else document
                    keys = {fold(key) for key in row} - ignored if isinstance(row, dict) else set()
                    if any(marks <= keys for marks in each.marks):
                        return each, rows
        if each.document_marks and not options.rows and any(each.document_marks <= set(one) for one in documents):
            return each, each.rows[0]
    return None, None

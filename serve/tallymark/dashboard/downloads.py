"""A table as a CSV file that a spreadsheet opens as the screen shows it."""

import csv
import io
import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import Any
from urllib.parse import quote

from fastapi.responses import StreamingResponse

from tallymark.dashboard import formats
from tallymark.dashboard.address import Row
from tallymark.dashboard.rendering import HEADERS
from tallymark.dashboard.tables import Column, Table

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_LONGEST_FILE_NAME = 120

# A list takes a line for each item, in the words of the screen.
_LINES: dict[str, Callable[[Row], str | None]] = {
    "top_failing_rules": lambda rule: f"{rule['text']}: {rule['fail_rate']}% of {rule['n']}",
    "sub_patterns": lambda mode: f"{mode['name']}: {mode['findings'] or 'suppressed'}",
    "examples": lambda example: example["quote"],
    "evidence": lambda evidence: evidence["quote"],
    "sessions": lambda session: session["session_id"],
    "releases": lambda run: f"{formats.plain(run['release'])}: {run['followed']} of {run['trials']}",
    "overrides": lambda mark: _review({True: "right", False: "wrong", None: "withdrawn"}[mark["correct"]], mark),
    "verdicts": lambda verdict: _review(verdict["verdict"] or "withdrawn", verdict),
}


def _review(decided: str, review: Row) -> str:
    parts = (decided, review["reviewer"], formats.instant(review["received_at"]), review["note"])
    return ", ".join(filter(None, parts))


def download(table: Table, *place: str) -> StreamingResponse:
    """The file is named after the `place` of the table, and its title."""
    name = re.sub(r"[\W_]+", "-", " ".join(("tallymark", *place, table.title)).lower()).strip("-")
    file = quote(f"{name[:_LONGEST_FILE_NAME]}.csv")
    disposition = f'attachment; filename="{file}"' if name.isascii() else f"attachment; filename*=utf-8''{file}"
    return StreamingResponse(as_csv(table), 200, HEADERS | {"Content-Disposition": disposition}, "text/csv")


async def as_csv(table: Table) -> AsyncIterator[str]:
    columns = [column for column in (table.group, *table.columns) if column and column.fields]
    names = dict.fromkeys(name for column in columns for each in column.fields for name in _headings(each))
    # The mark makes Excel read UTF-8.
    yield "\ufeff" + _lines([names])
    async for rows in table.every_row():
        # A field that two columns show is written once.
        yield _lines(dict(cell for column in columns for cell in _cells(column, row)).values() for row in rows)


def _headings(field: str) -> list[str]:
    is_interval = field.removeprefix("a.").removeprefix("b.") in ("interval", "delta_interval")
    return [f"{field}_low", f"{field}_high"] if is_interval else [field]


def _cells(column: Column, row: Row) -> Iterator[tuple[str, Any]]:
    for field, value in zip(column.fields, column.values(row), strict=True):
        if len(headings := _headings(field)) > 1:
            yield from zip(headings, value or (None, None), strict=True)
        elif value and column.look in ("day", "instant", "period"):
            moment = formats.local(value)
            yield field, (moment.date() if column.look == "day" else moment).isoformat()
        elif isinstance(value, list) and (line := _LINES.get(field.rpartition(".")[2])):
            yield field, "\n".join(filter(None, map(line, value)))
        else:
            yield field, formats.plain(value) if isinstance(value, list | dict | bool) else value


def _lines(records: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on semicolons or tabs starts no cell inside a text.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, record) for record in records)
    return text.getvalue()


def _inert(value: Any) -> Any:
    if isinstance(value, str) and (value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(_FORMULA_STARTS)):
        return f"'{value}"
    return value

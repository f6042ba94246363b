"""A table is defined once. A column names its fields, and they alone reach both its cells and its CSV."""

import csv
import io
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec
from markupsafe import Markup

from tallymark.dashboard.client import Row
from tallymark.dashboard.rendering import cell_macro

Link = Callable[[Row], str | None]

PAGE_ROWS = 50
_RIGHT_ALIGNED = {"count", "rate", "usd", "points", "number", "p_values", "mix"}
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class Column:
    """`look` is a macro in cells.html. It gets the `fields` (names, or `outer.inner`), then `href` and `options`."""

    def __init__(self, title: str, look: str, fields: str, link: Link | None = None, **options: Any) -> None:
        self.title, self.fields, self.link = title, fields.split(), link
        self.style = f"{look} right" if look in _RIGHT_ALIGNED else look
        self._paths = [name.partition(".") for name in self.fields]
        self.opening = str(Markup('<td class="{}" data-label="{}">').format(self.style, title))
        self._show = partial(cell_macro(look), **options)

    def values(self, row: Row) -> list[Any]:
        return [row[outer][inner] if inner else row[outer] for outer, _, inner in self._paths]

    def html(self, row: Row) -> Markup:
        return self._show(*self.values(row), href=self.link(row) if self.link else None)


@dataclass
class Table:
    name: str
    title: str
    rows: list[Row]
    columns: list[Column]
    note: str = ""
    if_empty: str = "Nothing in this window."
    group: Column | None = None
    """Shown as a heading above each run of rows that share it."""
    every_page: Callable[[], AsyncIterator[list[Row]]] | None = None
    """For a list that the API gives a page at a time: all of it."""

    def runs(self, rows: list[Row]) -> Iterator[tuple[str | None, Row]]:
        """Each row, with its group's heading if it is the first of the group."""
        last = None
        for row in rows:
            values = self.group.values(row) if self.group else None
            yield self.group.html(row) if self.group and values != last else None, row
            last = values

    def cells(self, row: Row) -> Markup:
        """Joined here, where a column's title is escaped once and not in every row. Each part is escaped already."""
        return Markup("".join([f"{column.opening}{column.html(row)}</td>" for column in self.columns]))

    async def csv(self) -> AsyncIterator[str]:
        # The mark makes Excel read UTF-8.
        yield "\ufeff" + _lines([self._record(lambda column: column.fields)])
        if self.every_page:
            async for rows in self.every_page():
                yield self._csv_rows(rows)
        else:
            yield self._csv_rows(self.rows)

    def _csv_rows(self, rows: list[Row]) -> str:
        return _lines(self._record(partial(Column.values, row=row)) for row in rows)

    def _record(self, read: Callable[[Column], list[Any]]) -> Iterable[Any]:
        """A field that two columns show is written once."""
        columns = [self.group, *self.columns] if self.group else self.columns
        return {
            name: each for column in columns for name, each in zip(column.fields, read(column), strict=True)
        }.values()


def _lines(records: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits on semicolons or tabs starts no cell inside a text.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, record) for record in records)
    return text.getvalue()


def _inert(value: Any) -> Any:
    if isinstance(value, list | dict | bool):
        return msgspec.json.encode(value).decode()
    if isinstance(value, str) and (value.startswith(("\t", "\r", "\n")) or value.lstrip().startswith(_FORMULA_STARTS)):
        return f"'{value}"
    return value

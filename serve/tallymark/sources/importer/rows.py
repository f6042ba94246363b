"""A file's rows, each with the layout that reads it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tallymark.errors import InvalidError
from tallymark.sources.importer.cells import Cells
from tallymark.sources.importer.columns import Positions, match_columns
from tallymark.sources.importer.fields import required_fields
from tallymark.sources.importer.job import BadRowError, Options, Place, Report
from tallymark.sources.importer.layout import Layout
from tallymark.sources.importer.tables import Table

LaidOut = list[tuple[Layout, Sequence[Any]]]


class Rows:
    # Whether the next row is JSON text that may be a record as it stands.
    may_be_native = False
    # Whether the file is the work of a known tool.
    is_known = False

    def __iter__(self) -> Iterator[tuple[Place, Any]]:
        raise NotImplementedError

    def lay_out(self, place: Place, row: Any) -> LaidOut:
        """The flat rows that this one stands for, which is mostly one."""
        raise NotImplementedError

    def check_fit(self, place: Place, cells: Any) -> None:
        """Raises if the cells do not line up with their columns."""

    def check_mapped(self) -> None:
        """Raises, once all rows are read, if `--map` names what none of them has."""

    def texts(self, fields: set[str]) -> Iterator[tuple[str, str]]:
        """All that the file has in these fields, as it is written."""
        for place, row in self:
            with suppress(BadRowError, IndexError):
                for layout, cells in self.lay_out(place, row):
                    for field in sorted(fields & layout.columns.keys()):
                        column = layout.columns[field]
                        written = (cells[position] for position in column.positions)
                        yield from ((field, cell) for cell in written if isinstance(cell, str))


class TableRows(Rows):
    """A table whose cells are plain values."""

    def __init__(self, table: Table, mapped: Mapping[str, Positions], options: Options, report: Report) -> None:
        self.table = table
        columns = match_columns(options, table.header, mapped, report)
        self.layout = Layout(options.kind, columns, Cells(options, table.delimiter, True, self.texts))
        for field in required_fields(options.kind):
            if field not in columns:
                fix = f"use --map {field}=COLUMN or --set {field}=VALUE"
                raise InvalidError(f"line {table.header_line}: {field}: is required: {fix}. {table.columns_shown}")

    def __iter__(self) -> Iterator[tuple[Place, Any]]:
        return self.table.rows()

    def lay_out(self, place: Place, row: Any) -> LaidOut:
        return [(self.layout, row)]

    def check_fit(self, place: Place, cells: Any) -> None:
        if len(cells) != len(self.table.header):
            self.table.check_fit(place, cells)

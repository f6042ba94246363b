"""Rows that are objects: of JSON, of XML, or of a table with JSON in its cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from tallymark.errors import InvalidError
from tallymark.sources.importer.cells import Cells
from tallymark.sources.importer.columns import match_columns
from tallymark.sources.importer.documents import decode_object, opened
from tallymark.sources.importer.fields import field_types, fold, keyed_field, names_of
from tallymark.sources.importer.formats import replies
from tallymark.sources.importer.formats.row import File, Format, Row
from tallymark.sources.importer.formats.totals import Totals
from tallymark.sources.importer.job import AmbiguousError, BadRowError, Options, Place, Report, located
from tallymark.sources.importer.layout import Layout
from tallymark.sources.importer.nesting import Fields
from tallymark.sources.importer.paths import PARENT, levels, nested_rows, terms
from tallymark.sources.importer.rows import LaidOut, Rows
from tallymark.sources.importer.source import Source
from tallymark.sources.importer.tables import Table
from tallymark.storage.records import KINDS

# Reads the file from its start: each document as JSON text, decoded, or as a table's cells.
Documents = Callable[[], Iterator[tuple[Place, Any]]]

_DOCUMENTS_SAMPLED = 50
_CHARACTERS_SAMPLED = 2**20
# In a table that is not read by its columns, the ones whose cells show how it writes numbers and dates.
_LOOKS_LIKE = {
    "input_tokens": "token|requests",
    "cost_usd": "cost|spend|^usage$",
    "called_at": "date|time",
    "started_at": "date|time",
}


def sample(documents: Iterator[tuple[Place, Any]]) -> tuple[list[tuple[Place, Any]], bool]:
    """The first few, decoded, and whether they are all there is."""
    first: list[tuple[Place, Any]] = []
    size, is_whole = 0, True
    for count, (place, document) in enumerate(documents):
        if count == _DOCUMENTS_SAMPLED or size > _CHARACTERS_SAMPLED:
            return first, False
        size += len(document) if isinstance(document, str) else _CHARACTERS_SAMPLED + 1
        try:
            first.append((place, decode_object(place, document) if isinstance(document, str) else document))
        except BadRowError:
            is_whole = False
    return first, is_whole


class ObjectRows(Rows):
    def __init__(
        self,
        read: Documents,
        known: Format | None,
        table: Table | None,
        source: Source,
        options: Options,
        report: Report,
    ) -> None:
        self._read, self._format, self._table, self._options, self._report = read, known, table, options, report
        self.is_known = known is not None
        self._cells = Cells(options, table.delimiter if table else None, False, self.texts)
        self._file = File(
            source, options, report, self._cells, cache(lambda survey: survey(self._all())), defaultdict(Totals)
        )
        self._terms = {
            field: [text] if table and text in table.header else terms(text) for field, text in options.columns.items()
        }
        self._unseen = {term for each in self._terms.values() for term in each}
        # Reaching into one of these, or copying it to an attribute, does not stop it from being a field.
        unmapped = field_types(options.kind).keys() - options.columns.keys()
        taken = {fold(text) for field, text in options.columns.items() if not keyed_field(options.kind, field)}
        self._still_fields = {name for field in unmapped for name in names_of(options.kind, field)} - taken
        self._layout = lru_cache(maxsize=256)(self._new_layout)
        has_options = options.columns or options.constants or options.rows or options.ignore or options.score_range
        self.may_be_native = self._can_be_native = not (has_options or known or table or options.kind == "prices")

    def __iter__(self) -> Iterator[tuple[Place, Any]]:
        if not self._options.rows:
            yield from self._read()
            return
        for place, document in self._read():
            try:
                document = self._decoded(place, document)
                if document.get("has_more") is True:
                    self._report.note(f"{located(place)} is one page of several (has_more): import the others too")
                for number, row in enumerate(nested_rows(document, levels(self._options.rows)), 1):
                    yield f"{located(place)}, row {number}", row if isinstance(row, dict) else None
            except BadRowError:
                # It fails again where bad rows are reported.
                yield place, document
            except ValueError as error:
                raise InvalidError(located(place, "--rows", str(error))) from None

    def lay_out(self, place: Place, row: Any) -> LaidOut:
        found = Row(self._decoded(place, row), self._file)
        try:
            mapped = [found.search(term) for each in self._terms.values() for term in each]
            if self._unseen:
                self._unseen = {term for term in self._unseen if not found.has(term)}
            flat_rows = self._flattened(found)
        except ValueError as error:
            raise BadRowError(place, "", str(error)) from None
        except RecursionError:
            raise BadRowError(place, "", "nested too deeply") from None
        except AmbiguousError as error:
            raise AmbiguousError(located(place, str(error))) from None
        # Trying costs time, so it stops while the rows are foreign.
        own = KINDS[self._options.kind].__struct_fields__
        self.may_be_native = self._can_be_native and own[0] in found.values and found.values.keys() <= set(own)
        return [(self._layout(tuple(fields)), [*mapped, *fields.values()]) for fields in flat_rows]

    def check_mapped(self) -> None:
        """An object may lack a key, but a path that none has is a mistake."""
        if self._options.rows and not self._report.records and not self._format and not any(True for _ in self):
            raise InvalidError(f"--rows: there are no rows at {self._options.rows!r}")
        if self._unseen:
            raise InvalidError(f"--map: no row has {min(self._unseen)!r}")

    def texts(self, fields: set[str]) -> Iterator[tuple[str, str]]:
        if self._table:
            yield from self._table_texts(self._table, fields)
        elif not self._format:
            for row in self._all():
                for field in sorted(fields - self._options.constants.keys()):
                    with suppress(ValueError):
                        written = map(row.search, self._terms[field]) if field in self._terms else [row.field(field)]
                        yield from ((field, text) for text in written if isinstance(text, str))

    def _table_texts(self, table: Table, fields: set[str]) -> Iterator[tuple[str, str]]:
        columns = [
            (field, position)
            for field in sorted(fields)
            for position, name in enumerate(table.header)
            if re.search(_LOOKS_LIKE.get(field, f"^{field}$"), name, re.IGNORECASE)
            or name in self._terms.get(field, ())
        ]
        for _, cells in table.rows():
            yield from ((field, cells[position]) for field, position in columns if position < len(cells))

    def _decoded(self, place: Place, row: Any) -> Fields:
        if isinstance(row, str):
            return decode_object(place, row)
        if self._table and isinstance(row, list):
            self._table.check_fit(place, row)
            return {name: opened(cell.strip()) for name, cell in zip(self._table.header, row, strict=False) if name}
        if not isinstance(row, dict):
            raise BadRowError(place, "", "expected a JSON object")
        return row

    def _flattened(self, row: Row) -> list[Fields]:
        if self._format:
            flat_rows = self._format.read(row)
            self._report.not_read(row.unread())
            return flat_rows
        calls = replies.read(row) if self._options.kind == "model-calls" else [{}]
        # What has been entered is done with. The rest are columns, which may be fields by their names.
        entered = {name for name in row.entered() if fold(name) not in self._still_fields}
        if any("input_tokens" in fields for fields in calls):
            entered |= {name for name in row.values if fold(name) in replies.OWN_COUNTS}
        self._report.not_read(row.unread(within=entered))
        columns = {name: value for name, value in row.values.items() if name not in entered and name != PARENT}
        return [columns | fields for fields in calls]

    def _all(self) -> Iterator[Row]:
        for place, row in self:
            with suppress(BadRowError):
                yield Row(self._decoded(place, row), self._file)

    def _new_layout(self, names: tuple[str, ...]) -> Layout:
        """The values of `--map` come first in a row's cells."""
        mapped, count = {}, 0
        for field, each in self._terms.items():
            mapped[field] = tuple(range(count, count := count + len(each)))
        columns = match_columns(self._options, ("",) * count + names, mapped, self._report)
        return Layout(self._options.kind, columns, self._cells)

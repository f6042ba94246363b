"""What a file is: a table, JSON, or the work of a known tool; and the flat rows that each of its rows stands for."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from tallymark.errors import InvalidError
from tallymark.sources.importer.cells import Cells
from tallymark.sources.importer.columns import (
    ID_FIELDS,
    fields_of,
    find_columns,
    fold,
    keyed_field,
    match_columns,
    names_of,
)
from tallymark.sources.importer.documents import decode_object, documents, is_json, opened
from tallymark.sources.importer.formats import FORMATS, inspect_logs, junit, recognise, replies
from tallymark.sources.importer.formats.row import File, Row
from tallymark.sources.importer.job import AmbiguousError, Fields, NoRecordError, Options, Place, Report, located
from tallymark.sources.importer.layout import Layout
from tallymark.sources.importer.paths import PARENT, levels, nested_rows, terms
from tallymark.sources.importer.source import Source
from tallymark.sources.importer.tables import Table
from tallymark.sources.importer.words import NULLS
from tallymark.storage.records import KINDS

_SAMPLED = 50
_NO_IDS = {"", *NULLS}
_CHARACTERS_SAMPLED = 2**20
# A time of day, as a clock or Unix time shows it.
_CLOCK = re.compile(r"\d:\d\d|\b1\d{9}(\d{3})*\b")
# In a table that is not read by its columns, the ones whose cells show how it writes numbers and dates.
_LOOKS_LIKE = {
    "input_tokens": "token|requests",
    "cost_usd": "cost|spend|^usage$",
    "called_at": "date|time",
    "started_at": "date|time",
}


class Rows:
    """A row is JSON text, a decoded object, or a table's cells. In a plain table every cell is a value as it stands."""

    def __init__(self, source: Source, options: Options, report: Report) -> None:
        self._table: Table | None = None
        self._read: Callable[[], Iterator[tuple[Place, Any]]] = partial(documents, source)
        if source.is_zip:
            self._read = partial(inspect_logs.archive_documents, source)
        elif junit.is_xml(source):
            self._read = partial(junit.documents, source)
        elif not is_json(source):
            known = {name for field in fields_of(options.kind) for name in names_of(options.kind, field)}
            known |= {fold(name) for text in options.columns.values() for name in (text, *terms(text)) if fold(name)}
            known |= {mark for each in FORMATS for marks in each.marks for mark in marks}
            self._table = Table(source, lambda name: fold(name) in known or replies.may_hold_usage(name), report)
            self._read = self._table.rows
        first, is_all = ([(0, dict.fromkeys(self._table.header, ""))], False) if self._table else _sample(self._read())
        self.format, rows = recognise([document for _, document in first], options)
        if self.format:
            if self.format.kind != options.kind:
                raise InvalidError(f"this is {self.format.name}: import it as {self.format.kind}")
            report.note(f"read as {self.format.name}")
            # The tool's own ids and names are exact.
            options = replace(options, rows=rows, verbatim=True)
            # A file that is one large document is not decoded twice.
            self._read = partial(iter, first) if is_all else self._read
        if any("checks" in document for _, document in first):
            # These sessions name their own procedures, and their `status` is no result.
            options = replace(options, defaults={k: v for k, v in options.defaults.items() if k != "procedure_id"})
        self._options, self._report, header = options, report, self._table.header if self._table else ()
        self._terms = {field: [text] if text in header else terms(text) for field, text in options.columns.items()}
        self.plain = self._table if self._table and self._is_plain(self._table) else None
        self._unseen = set() if self.plain else {term for each in self._terms.values() for term in each}
        cells = Cells(options, self._table.delimiter if self._table else None, bool(self.plain), self._texts)
        self._file = File(source, options, report, cells, cache(lambda survey: survey(self._all())))
        # Reaching into one of these, or copying it to an attribute, does not stop it from being a field.
        unmapped = fields_of(options.kind).keys() - options.columns.keys()
        taken = {fold(text) for field, text in options.columns.items() if not keyed_field(options.kind, field)}
        self._still_fields = {name for field in unmapped for name in names_of(options.kind, field)} - taken
        self.layout = lru_cache(maxsize=256)(self._new_layout)
        has_options = options.columns or options.constants or options.rows or options.ignore or options.score_range
        self._can_be_native = not (has_options or self.format or self._table or options.kind == "prices")
        # Whether the next row is JSON text that may be a record as it stands.
        self.may_be_native = self._can_be_native
        id_field = ID_FIELDS.get(options.kind, "")
        ids = self.layout(()).columns.get(id_field) if self.plain and id_field not in options.columns else None
        self._id_positions = ids.positions if ids else ()
        self._run = repr(sorted(item for item in options.constants.items() if not item[0].startswith("attr")))

    def __iter__(self) -> Iterator[tuple[Place, Any]]:
        return self._nested_rows(self._options.rows) if self._options.rows else self._read()

    def flat_rows(self, row: Any) -> list[tuple[tuple[str, ...], Sequence[Any]]]:
        """For each, which is mostly one, what `layout` takes and its cells."""
        if self.plain:
            self.plain.check_fit([row])
            return [((), row)]
        found = Row(self._decoded(row), self._file)
        mapped = [found.search(term) for each in self._terms.values() for term in each]
        self._unseen = {term for term in self._unseen if not found.has(term)}
        flat_rows = self._flattened(found)
        # Trying costs time, so it stops while the rows are foreign.
        own = KINDS[self._options.kind].__struct_fields__
        self.may_be_native = self._can_be_native and own[0] in found.values and found.values.keys() <= set(own)
        return [(tuple(fields), [*mapped, *fields.values()]) for fields in flat_rows]

    def keys_of_misfit(self, row: Any) -> Iterator[str | None]:
        """A table's row with too few cells, or too many, may still tell which record it is a piece of."""
        if self._table and isinstance(row, list) and len(row) != (width := len(self._table.header)):
            with suppress(ValueError, AmbiguousError, NoRecordError):
                for names, cells in self.flat_rows((row + [""] * width)[:width]):
                    yield from self.layout(names).keys([cells]) if self.layout(names).is_flat else ()

    def row_hash(self, place: Place, row: Any) -> int | None:
        """Of a row as it is written, and so the same whichever options read it."""
        # An id in a column of that name tells a row that comes again, whatever the options.
        if any(n < len(row) and row[n].strip() not in _NO_IDS for n in self._id_positions):
            return None
        # What tells a nested row from an equal one, such as its day or its run, may stand anywhere around it.
        text = f"{self._file.source.digest} {place}" if isinstance(row, dict) else repr(row)
        # A session with no time of day may recur in each run of an eval, and then only `--set` tells the runs apart.
        if self._options.kind == "sessions" and ("started_at" in self._options.constants or not _CLOCK.search(text)):
            text += self._run
        return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=7).digest())

    def check_mapped(self) -> None:
        """An object may lack a key, but a path that none has is a mistake."""
        if self._options.rows and not self._report.records and not self.format and not any(True for _ in self):
            raise InvalidError(f"--rows: there are no rows at {self._options.rows!r}")
        if self._unseen:
            raise InvalidError(f"--map: no row has {min(self._unseen)!r}")

    def check_totals(self) -> None:
        """A case can be called `sum`, so a last row that would be a whole check is not left out unasked."""
        if not (self._table and self._table.totals):
            return
        line, cells = self._table.totals
        try:
            fields = set(self.layout(()).fields(cells) if self.plain else ())
        except (ValueError, AmbiguousError, IndexError):
            fields = set()
        if fields & {"result", "score"} and fields >= self.layout(()).columns.keys() & {"started_at", "procedure_id"}:
            raise AmbiguousError(f"line {line} may hold totals or a result: delete it, or move it above another row")
        self._report.note(f"line {line} holds totals, and was left out")

    def _is_plain(self, table: Table) -> bool:
        cells = (cell for _, row in islice(table.rows(), _SAMPLED) for cell in row)
        has_json = any(isinstance(opened(cell.strip()), dict | list) for cell in cells)
        missing = [text for text in self._options.columns.values() if not find_columns(table.header, text)]
        if missing and not has_json:
            raise table.refusal(f"--map: there is no column {missing[0]!r}")
        has_usage = self._options.kind == "model-calls" and (has_json or any(map(replies.may_hold_usage, table.header)))
        return not (has_usage or self.format or self._options.rows or missing)

    def _new_layout(self, names: tuple[str, ...]) -> Layout:
        options, mapped, count = self._options, {}, 0
        # The values of `--map` come first in the cells of a row that is an object.
        for field, each in self._terms.items():
            mapped[field] = tuple(range(count, count := count + len(each)))
        names = ("",) * count + names
        if table := self.plain:
            names = table.header
            mapped = {field: find_columns(names, text) or () for field, text in options.columns.items()}
        columns = match_columns(options, names, mapped, self._report)
        for name, described in fields_of(options.kind).items():
            if table and described.is_required and name not in columns:
                raise table.refusal(f"{name}: is required: use --map {name}=COLUMN or --set {name}=VALUE")
        return Layout(options.kind, columns, self._file.cells)

    def _nested_rows(self, path: str) -> Iterator[tuple[Place, Any]]:
        for place, written in self._read():
            try:
                document = self._decoded(written)
            except ValueError:
                # It fails again where bad rows are reported.
                yield place, written
                continue
            if document.get("has_more") is True:
                self._report.note(f"{located(place)} is one page of several (has_more): import the others too")
            try:
                for number, row in enumerate(nested_rows(document, levels(path)), 1):
                    yield f"{located(place)}, row {number}", row if isinstance(row, dict) else None
            except ValueError as error:
                raise InvalidError(located(place, "--rows", str(error))) from None

    def _texts(self, fields: set[str]) -> Iterator[tuple[str, str]]:
        """All that the file has in these fields, as it is written."""
        if self._table:
            columns = [(field, n) for field in sorted(fields) for n in self._positions(field, self._table.header)]
            for _, cells in self._table.rows():
                yield from ((field, cells[position]) for field, position in columns if position < len(cells))
        elif not self.format:
            for row in self._all():
                for field in sorted(fields - self._options.constants.keys()):
                    with suppress(ValueError):
                        written = map(row.search, self._terms[field]) if field in self._terms else [row.field(field)]
                        yield from ((field, text) for text in written if isinstance(text, str))

    def _positions(self, field: str, header: Sequence[str]) -> Sequence[int]:
        if self.plain:
            return column.positions if (column := self.layout(()).columns.get(field)) else ()
        pattern = re.compile(_LOOKS_LIKE.get(field, f"^{field}$"), re.IGNORECASE)
        return [n for n, name in enumerate(header) if pattern.search(name) or name in self._terms.get(field, ())]

    def _decoded(self, row: Any) -> Fields:
        if self._table and isinstance(row, list):
            self._table.check_fit([row])
            return {name: opened(cell.strip()) for name, cell in zip(self._table.header, row, strict=False) if name}
        return decode_object(row)

    def _flattened(self, row: Row) -> list[Fields]:
        if self.format:
            flat_rows = self.format.read(row)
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
        for _, row in self:
            with suppress(ValueError):
                yield Row(self._decoded(row), self._file)


def _sample(documents: Iterator[tuple[Place, Any]]) -> tuple[list[tuple[Place, Any]], bool]:
    """The first few, decoded, and whether they are all there is."""
    first: list[tuple[Place, Any]] = []
    size, is_whole = 0, True
    for count, (place, document) in enumerate(documents):
        if count == _SAMPLED or size > _CHARACTERS_SAMPLED:
            return first, False
        size += len(document) if isinstance(document, str) else _CHARACTERS_SAMPLED + 1
        try:
            first.append((place, decode_object(document)))
        except ValueError:
            is_whole = False
    return first, is_whole

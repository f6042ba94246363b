"""A file's rows as fields with clean values, whatever its format."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tallymark.errors import InvalidError
from tallymark.importer.cells import Cells
from tallymark.importer.columns import CONFIG, Getter, known_names, match_columns, reach
from tallymark.importer.documents import decode_object, documents, is_json
from tallymark.importer.fields import fold, required_fields
from tallymark.importer.job import AmbiguousError, BadRowError, Options, Report
from tallymark.importer.nesting import KEYS, Fields, is_flat
from tallymark.importer.source import Source
from tallymark.importer.tables import Table
from tallymark.records import KINDS


class Layout:
    """How to read the rows that have one set of columns."""

    def __init__(self, kind: str, columns: Sequence[str], getters: dict[str, Getter], cells: Cells) -> None:
        self.getters, self.is_flat, self._kind = getters, is_flat(kind, getters), kind
        own = KINDS[kind].__struct_fields__
        self.is_native = own[0] in columns and set(columns) <= set(own)
        self._steps = [(field, get, cells.converter(field)) for field, get in getters.items()]
        self._key_steps = [step for step in self._steps if step[0] in KEYS.get(kind, ())]
        self._config_keys = [field for field in getters if field.startswith(CONFIG)]
        # An empty cell there says that the rule is new, which a missing column does not.
        is_link = kind == "rule-links" and "previous_rule_id" in getters
        self._blank: Fields = {"previous_rule_id": None} if is_link else {}

    def fields(self, line: int, cells: Sequence[Any]) -> Fields:
        fields = self._blank.copy()
        try:
            for field, get, convert in self._steps:
                if (cell := get(cells)) is not None and cell != "" and (value := convert(cell)) is not None:
                    fields[field] = value
        except ValueError as error:
            raise BadRowError(line, field, f"{cell!r:.80}: {error}") from None
        except AmbiguousError as error:
            raise AmbiguousError(f"line {line}: {field}: {cell!r:.80}: {error}") from None
        for name in self._config_keys:
            if name in fields and isinstance(config := fields.setdefault("config", {}), dict):
                config[name.removeprefix(CONFIG)] = fields.pop(name)
        return fields

    def key(self, cells: Sequence[Any]) -> str | None:
        """Which record a flat row belongs to, as far as can be told even of a bad row."""
        parts = []
        for field, get, convert in self._key_steps:
            try:
                if (cell := get(cells)) not in (None, "") and (value := convert(cell)) is not None:
                    parts.append(str(value).lower() if field == "model" else str(value))
            except (ValueError, IndexError):
                continue
        return ascii(parts) if parts else None


class Rows:
    def __init__(self, source: Source, options: Options, report: Report) -> None:
        self._source, self._options, self._report = source, options, report
        if not source.head.strip():
            raise InvalidError("the file is empty")
        known = known_names(options)
        self.table = None if is_json(source) else Table(source, lambda name: fold(name) in known, report)
        self._cells = Cells(options, self.table.delimiter if self.table else None, self._texts)
        self._layout = lru_cache(maxsize=256)(self._new_layout)
        self._unseen = set(options.columns.values())
        if self.table:
            self._table_layout = self._layout(self.table.header)
            self._check_header(self.table)

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        """Each row's line, and its cells or its JSON text."""
        return self.table.rows() if self.table else documents(self._source)

    def lay_out(self, line: int, row: Any) -> tuple[Layout, Sequence[Any]]:
        if self.table:
            return self._table_layout, row
        document = decode_object(line, row)
        for path in self._options.columns.values():
            if path not in document and (value := reach(document, path)) is not None:
                document[path] = value
        return self._layout(tuple(document)), list(document.values())

    def check_mapped(self) -> None:
        """A JSON object may lack a key, but a path that none has is a mistake."""
        if self._unseen:
            raise InvalidError(f"--map: no row has {min(self._unseen)!r}")

    def _new_layout(self, columns: tuple[str, ...]) -> Layout:
        folded = {fold(column) for column in columns}
        self._unseen = {column for column in self._unseen if fold(column) not in folded}
        return Layout(self._options.kind, columns, match_columns(self._options, columns, self._report), self._cells)

    def _check_header(self, table: Table) -> None:
        columns = f"The columns are {', '.join(map(repr, filter(None, table.header))):.500}"
        if self._unseen:
            raise InvalidError(f"line {table.header_line}: --map: there is no column {min(self._unseen)!r}. {columns}")
        for field in required_fields(self._options.kind):
            if field not in self._table_layout.getters:
                fix = f"use --map {field}=COLUMN or --set {field}=VALUE"
                raise InvalidError(f"line {table.header_line}: {field}: is required: {fix}. {columns}")

    def _texts(self, fields: set[str]) -> Iterator[tuple[str, str]]:
        in_file = sorted(fields - self._options.constants.keys())
        for line, row in self:
            with suppress(BadRowError, IndexError):
                layout, cells = self.lay_out(line, row)
                for field in in_file:
                    if (get := layout.getters.get(field)) and isinstance(cell := get(cells), str):
                        yield field, cell

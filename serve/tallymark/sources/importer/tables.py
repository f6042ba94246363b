"""CSV and TSV: where the header is, what separates the cells, and which rows are data."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice

from tallymark.errors import InvalidError
from tallymark.sources.importer.job import BadRowError, Place, Report
from tallymark.sources.importer.source import Source
from tallymark.storage.records import MAX_BATCH_BYTES

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
_ENDINGS_REMEMBERED = 4096
_EMPTY = ("", "```", "\x1a")
# The label, then figures alone: no other word, date or time.
_TOTALS = re.compile(r"(grand |sub)?(totals?|sum):?([\s\d.,$%]|e-)*", re.IGNORECASE)
_UNITS = re.compile(r"([\s()\[\]$%#/-]|\b(usd|ms|tokens?|count|utc|text|units?)\b)+", re.IGNORECASE)

csv.field_size_limit(MAX_BATCH_BYTES)


class Table:
    """The header is the row, under any delimiter, that names the most known columns."""

    def __init__(self, source: Source, is_known: Callable[[str], bool], report: Report) -> None:
        self._source, self._report = source, report
        best = (0, 0)
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(source.head, newline=""), delimiter=delimiter, skipinitialspace=True)
            with suppress(csv.Error):
                for cells in islice(reader, _HEADER_WITHIN_ROWS):
                    header = tuple(cell.strip() for cell in cells)
                    if (score := (sum(map(is_known, header)), sum(map(bool, header)))) > best:
                        best = score
                        self.header, self.delimiter, self.header_line = header, delimiter, reader.line_num
        if not best[0]:
            first_line = source.head.strip().splitlines()[0][:200]
            raise InvalidError(f"no header names a known field: use --map FIELD=COLUMN. It begins {first_line!r}")
        self._width = max(position for position, name in enumerate(self.header, 1) if name)
        self._dialect = csv.reader([], delimiter=self.delimiter, skipinitialspace=True, strict=True).dialect
        self._odd_starts = {*_EMPTY, self.header[0]}

    def rows(self, repeated: int = 0) -> Iterator[tuple[int, list[str]]]:
        """Each row's first line and cells, less empty rows, repeats of the header, units and totals.

        `repeated` is how many cells at the start of a row are mostly those of the row above, while the rest
        of it is mostly one of a few. Each of those parts is then split just once.
        """
        lines = islice(self._source.lines(), self.header_line, None)
        leading = re.compile(rf'(?:(?:"(?:[^"]|"")*+"|[^"{self.delimiter}]*+)[{self.delimiter}]){{{repeated}}}')
        split_rest = lru_cache(_ENDINGS_REMEMBERED)(self._split)
        header, first = list(self.header), self.header_line + 1
        start: str | None = None
        start_cells: list[str] = []
        is_odd = True
        line, held = first, None
        for text in lines:
            if repeated and not (start and text.startswith(start)):
                start = (match := leading.match(text)) and match[0]
                start_cells = (self._split(start) or [])[:-1] if start else []
                is_odd = not start_cells or start_cells[0].strip() in self._odd_starts
            if not is_odd and start and line != first and (rest := split_rest(text[len(start) :])):
                cells, length, is_data = start_cells + rest, 1, True
            else:
                cells, length = (whole, 1) if (whole := self._split(text)) else self._spanning(line, text, lines)
                is_data = cells[0].strip() not in self._odd_starts or _is_data(cells, header)
                if line == first and _UNITS.fullmatch(" ".join(cells).strip()):
                    self._report.note(f"line {line} holds units, and was left out")
                    is_data = False
            if is_data:
                if held:
                    yield held
                held = line, cells
            line += length
        if held and _TOTALS.fullmatch(" ".join(held[1]).strip()):
            self._report.note(f"line {held[0]} holds totals, and was left out")
        elif held:
            yield held

    def _split(self, text: str) -> list[str] | None:
        """None unless the text is whole cells."""
        if '"' not in text:
            return text.rstrip("\r\n").split(self.delimiter)
        try:
            return next(csv.reader([text], self._dialect))
        except csv.Error:
            return None

    def _spanning(self, line: int, text: str, lines: Iterator[str]) -> tuple[list[str], int]:
        """The cells of a row that goes on in further lines, and how many lines it has."""
        reader = csv.reader(chain([text], lines), self._dialect)
        try:
            return next(reader), reader.line_num
        except csv.Error as error:
            raise InvalidError(f"line {line}: a quoted cell is not closed properly ({error})") from None

    @property
    def columns_shown(self) -> str:
        return f"The columns are {', '.join(map(repr, filter(None, self.header))):.500}"

    def check_fit(self, place: Place, cells: list[str]) -> None:
        if len(cells) < self._width or "".join(cells[len(self.header) :]).strip():
            raise BadRowError(place, "", f"has {len(cells)} cells, and the header has {self._width}")


def _is_data(cells: list[str], header: list[str]) -> bool:
    stripped = [cell.strip() for cell in cells]
    return stripped != header and "".join(stripped) not in _EMPTY

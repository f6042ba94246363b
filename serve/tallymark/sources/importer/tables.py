"""CSV and TSV: where the header is, what separates the cells, and which rows are data."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from tallymark.errors import InvalidError
from tallymark.sources.importer.job import Report
from tallymark.sources.importer.source import Source
from tallymark.sources.importer.words import is_fail
from tallymark.storage.records import MAX_BATCH_BYTES

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
_EMPTY = ("", "```", "\x1a")
# The label, then figures alone: no other word, date or time.
_TOTALS = re.compile(r"(grand |sub)?(totals?|sum):?([\s\d.,$%]|e-)*", re.IGNORECASE)
_UNITS = re.compile(r"([\s()\[\]$%#/-]|\b(usd|ms|tokens?|count|utc|text|units?)\b)+", re.IGNORECASE)

csv.field_size_limit(MAX_BATCH_BYTES)


class Table:
    """The header is the row, under any delimiter, that names the most known columns."""

    def __init__(self, source: Source, is_known: Callable[[str], bool], report: Report) -> None:
        self._source, self._report = source, report
        self.totals: tuple[int, list[str]] | None = None
        best = (0, 0)
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(source.head, newline=""), delimiter=delimiter, skipinitialspace=True)
            rows: dict[tuple[str, ...], int] = {}
            with suppress(csv.Error):
                for cells in islice(reader, _HEADER_WITHIN_ROWS):
                    rows.setdefault(tuple(cell.strip() for cell in cells), reader.line_num)
            for header, line in rows.items():
                score = (sum(map(is_known, header)), sum(map(bool, header)))
                if score > best and not _holds_values(header, list(rows)):
                    best = score
                    self.header, self.delimiter, self.header_line = header, delimiter, line
        if not best[0]:
            first_line = source.head.strip().splitlines()[0][:200]
            raise InvalidError(f"no header names a known field: use --map FIELD=COLUMN. It begins {first_line!r}")
        self._width = max(position for position, name in enumerate(self.header, 1) if name)
        self._dialect = csv.reader([], delimiter=self.delimiter, skipinitialspace=True, strict=True).dialect

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's first line and cells, less empty rows, repeats of the header, units and totals."""
        lines = islice(self._source.lines(), self.header_line, None)
        line, held, odd_starts = self.header_line + 1, None, {*_EMPTY, self.header[0]}
        for text in lines:
            # Splitting is three times as fast as the csv module.
            cells, length = (
                self._quoted(line, text, lines) if '"' in text else (text.rstrip("\r\n").split(self.delimiter), 1)
            )
            if line == self.header_line + 1 and _UNITS.fullmatch(" ".join(cells).strip()):
                self._report.note(f"line {line} holds units, and was left out")
            elif cells[0].strip() not in odd_starts or self._is_data(tuple(map(str.strip, cells))):
                if held:
                    yield held
                held = line, cells
            line += length
        if held and _TOTALS.fullmatch(" ".join(held[1]).strip()):
            self.totals = held
        elif held:
            yield held

    def _is_data(self, cells: tuple[str, ...]) -> bool:
        return cells != self.header and "".join(cells) not in _EMPTY

    def _quoted(self, line: int, text: str, lines: Iterator[str]) -> tuple[list[str], int]:
        """The cells of a row that may go on in further lines, and how many lines it has."""
        reader = csv.reader(chain([text], lines), self._dialect)
        try:
            return next(reader), reader.line_num
        except csv.Error as error:
            raise InvalidError(f"line {line}: a quoted cell is not closed properly ({error})") from None

    def refusal(self, reason: str) -> InvalidError:
        columns = ", ".join(map(repr, filter(None, self.header)))
        return InvalidError(f"line {self.header_line}: {reason}. The columns are {columns:.500}")

    def check_fit(self, rows: Sequence[Sequence[str]]) -> None:
        columns = len(self.header)
        for cells in rows:
            if len(cells) != columns and (len(cells) < self._width or "".join(cells[columns:]).strip()):
                raise ValueError(f"has {len(cells)} cells, and the header has {self._width}")


def _holds_values(row: tuple[str, ...], rows: list[tuple[str, ...]]) -> bool:
    """`test` and `pass` are known names too. Below a row of its length, a name neither recurs nor follows a fail."""
    above = [each for each in rows[: rows.index(row)] if len(each) == len(row) and any(each[1:])]
    recurs = any(own and own == cell for each in rows if each != row for own, cell in zip(row, each, strict=False))
    return bool(above) and (recurs or any(map(is_fail, chain(*above[1:]))))

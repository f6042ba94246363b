"""CSV and TSV: where the header is, what separates the cells, and which rows are data."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from tallymark.errors import InvalidError
from tallymark.importer.job import Report
from tallymark.importer.source import Source
from tallymark.records import MAX_BATCH_BYTES

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_ROWS = 50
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

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's first line and cells, less empty rows, repeats of the header, units and totals."""
        lines = islice(self._source.lines(), self.header_line, None)
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        header, line, held = list(self.header), self.header_line + 1, None
        try:
            for cells in reader:
                if line == self.header_line + 1 and _UNITS.fullmatch(" ".join(cells).strip()):
                    self._report.note(f"line {line} holds units, and was left out")
                elif cells != header and "".join(cells).strip() not in ("", "```", "\x1a"):
                    if held:
                        yield held
                    held = line, cells
                line = self.header_line + reader.line_num + 1
        except csv.Error as error:
            raise InvalidError(f"line {line}: a quoted cell is not closed properly ({error})") from None
        if held and _TOTALS.fullmatch(" ".join(held[1]).strip()):
            self._report.note(f"line {held[0]} holds totals, and was left out")
        elif held:
            yield held

    def misfit(self, cells: list[str]) -> str | None:
        """Why a row cannot be lined up with the header, if it cannot."""
        if len(cells) < self._width or "".join(cells[len(self.header) :]).strip():
            return f"has {len(cells)} cells, and the header has {self._width}"
        return None

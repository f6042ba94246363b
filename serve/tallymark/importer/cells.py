"""From the cells of one file to values that the record types accept."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any

import msgspec
from msgspec import inspect

from tallymark.importer import words
from tallymark.importer.columns import CONFIG
from tallymark.importer.fields import field_types
from tallymark.importer.job import AmbiguousError, Options
from tallymark.importer.numbers import mark_shown, read_number
from tallymark.importer.times import order_shown, time_reader
from tallymark.records.fields import Instant, parse_instant

Converter = Callable[[Any], Any]
Scan = Callable[[set[str]], Iterator[tuple[str, str]]]

_NUMBERS = (inspect.IntType, inspect.FloatType, inspect.DecimalType)
_CELLS_COMPARED = 10_000
_TEXTS_REMEMBERED = 256
_NUMBERS_REMEMBERED = 16_384


class Cells:
    """`scan` gives the file's texts in some fields. It runs only once a value turns out to read two ways."""

    def __init__(self, options: Options, delimiter: str | None, scan: Scan) -> None:
        self._options, self._delimiter, self._scan = options, delimiter, scan
        self._types = field_types(options.kind)
        self._read_time = time_reader(self._date_order)

    def converter(self, field: str) -> Converter:
        convert = self._converter(field)
        # Most of a table's columns repeat a few values. Decoded JSON is changed later, so it cannot be shared.
        if self._delimiter and convert not in (_checks, _embedded_json):
            is_number = isinstance(self._types.get(field), _NUMBERS)
            return lru_cache(_NUMBERS_REMEMBERED if is_number else _TEXTS_REMEMBERED)(convert)
        return convert

    def _converter(self, field: str) -> Converter:
        described = self._types.get(field)
        if field.startswith(CONFIG):
            return _setting if self._delimiter or field in self._options.constants else _unchanged
        if self._is_time(field):
            return partial(_day, self._read_time) if isinstance(described, inspect.DateType) else self._read_time
        if field == "rule_status":
            return self._status
        if field == "checks":
            return _checks
        match described:
            case inspect.IntType():
                return partial(_count, partial(read_number, field, True, self._decimal_mark))
            case inspect.FloatType() | inspect.DecimalType():
                return partial(read_number, field, False, self._decimal_mark)
            case inspect.BoolType():
                return words.truth
            case inspect.LiteralType():
                return words.check_result if field == "result" else words.keyword
            case inspect.ListType() | inspect.RawType():
                return _embedded_json
        if self._delimiter:
            return words.cell_text
        return _as_text if isinstance(described, inspect.StrType) else _unchanged

    def _is_time(self, field: str) -> bool:
        described = self._types.get(field)
        return isinstance(described, inspect.DateType) or getattr(described, "cls", None) is Instant

    def _status(self, value: Any) -> str | None:
        """Beside `fail`, `ok` is a pass like any other, and does not make its rule a never rule."""
        word = words.keyword(value)
        return "pass" if word == "ok" and self._says_fail else word

    @cached_property
    def _says_fail(self) -> bool:
        return any(words.is_fail(text) for _, text in self._scan({"rule_status"}))

    def _date_order(self, is_needed: bool) -> str | None:
        order = self._options.date_order or self._order_shown
        if is_needed and not order:
            raise AmbiguousError("day and month cannot be told apart: give --date-order dmy or --date-order mdy")
        return order

    def _decimal_mark(self) -> str:
        if mark := self._options.decimal or self._mark_shown:
            return mark
        raise AmbiguousError("the mark may set off decimals or thousands: give --decimal point or --decimal comma")

    @cached_property
    def _order_shown(self) -> str | None:
        times = self._scan(set(filter(self._is_time, self._types)))
        return next(filter(None, (order_shown(text) for _, text in times)), None)

    @cached_property
    def _mark_shown(self) -> str | None:
        shown = (
            mark_shown(field, isinstance(self._types[field], inspect.IntType), text)
            for field, text in self._scan({field for field, kind in self._types.items() if isinstance(kind, _NUMBERS)})
        )
        if first := next(filter(None, shown), None):
            return first if set(islice(shown, _CELLS_COMPARED)) <= {first, None} else None
        # Where the comma is the decimal mark, spreadsheets separate cells with something else.
        return "point" if self._delimiter in (",", None) else None


def _count(read: Converter, value: Any) -> Any:
    if type(value) is str and value.isdecimal() and len(value) < 20:
        return int(value)
    number = read(value)
    if isinstance(number, Decimal) and number.is_finite() and number.adjusted() < 20:
        if number != int(number):
            raise ValueError("expected a whole number")
        return int(number)
    return number


def _day(read: Converter, value: Any) -> str | None:
    time = read(value)
    return time and parse_instant(time).date().isoformat()


def _embedded_json(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return None if value.strip().lower() in words.BLANKS else msgspec.json.decode(value)
    except (msgspec.DecodeError, RecursionError):
        raise ValueError("expected JSON") from None


def _checks(value: Any) -> Any:
    checks = _embedded_json(value)
    # Validation names the very rule that is wrong, which this cannot.
    with suppress(ValueError):
        words.respell_checks(checks)
    return checks


def _setting(text: str) -> Any:
    """A number or a boolean as such, so that the config has the hash it would have in JSON."""
    try:
        return msgspec.json.decode(text.lower(), type=int | float | bool)
    except msgspec.DecodeError:
        return words.cell_text(text)


def _as_text(value: Any) -> Any:
    return str(value) if type(value) in (int, Decimal) else value


def _unchanged(value: Any) -> Any:
    return value

"""From the cells of one file to values that the record types accept."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cache, cached_property, lru_cache, partial
from itertools import islice
from typing import Any

import msgspec
from msgspec import inspect

from tallymark.sources.importer import words
from tallymark.sources.importer.columns import fields_of, keyed_field
from tallymark.sources.importer.documents import objects_in
from tallymark.sources.importer.figures import mark_shown, order_shown, read_number, time_reader
from tallymark.sources.importer.job import AmbiguousError, Options, RereadError
from tallymark.storage.records.fields import Instant, parse_instant

Converter = Callable[[Any], Any]
Scan = Callable[[set[str]], Iterator[tuple[str, str]]]

_NUMBERS = (inspect.IntType, inspect.FloatType, inspect.DecimalType)
_STRUCTURES = (inspect.ListType, inspect.DictType, inspect.RawType)
_FIELDS_REMEMBERED = 256
_CELLS_COMPARED = 10_000
_TEXTS_REMEMBERED = 256
_NUMBERS_REMEMBERED = 16_384
_NAMES_REMEMBERED = 100_000
_IDS = ("session_id", "call_id", "case_id", "release")
_NAMES = ("procedure_id", "rule_id", "text", "agent", "release", "channel", "test", "purpose", "failure_mode")
_WHOLE = re.compile(r"\d+(\.0)?")
_IF_MEANT = "correct the file, or give --verbatim if that is meant"


class Cells:
    """`scan` gives the file's texts in some fields. It runs only once a value turns out to read two ways.

    `is_text` says that every value is a text, as in a table with no JSON in its cells.
    """

    def __init__(self, options: Options, delimiter: str | None, is_text: bool, scan: Scan) -> None:
        self._options, self._delimiter, self.is_text, self._scan = options, delimiter, is_text, scan
        self._types = {name: field.type for name, field in fields_of(options.kind).items()}
        self._labels = {words.keyword(label): word for label, word in options.labels.items()}
        self._read_time = time_reader(self._date_order)
        self._says_fail = self._took_ok_as_never = False
        self._spellings: dict[tuple[str, str], str] = {}
        self._is_all_whole = cache(self._scan_for_whole)
        self.converter = lru_cache(_FIELDS_REMEMBERED)(self._remembering_converter)

    def reader(self, field: str, is_sum: bool) -> Converter:
        """Of the cells of `a + b`, numbers are summed, and texts joined. A missing one adds nothing."""
        convert = self.converter(field)

        def add(cells: tuple[Any, ...]) -> Any:
            present = [cell for cell in cells if cell not in (None, "")]
            if not self._is_number(field):
                return convert(" ".join(str(cell).strip() for cell in present)) if present else None
            numbers = [number for number in map(convert, present) if number is not None]
            if not all(isinstance(number, int | Decimal) for number in numbers):
                raise ValueError("expected numbers")
            return sum(numbers) if numbers else None

        return add if is_sum else convert

    def _remembering_converter(self, field: str) -> Converter:
        convert = self._converter(field)
        if self._labels and isinstance(self._types.get(field), inspect.LiteralType | inspect.BoolType):
            convert = partial(self._relabelled, convert)
        # Most of a table's columns repeat a few values. Decoded JSON may be changed later, so it cannot be shared.
        if self.is_text and not isinstance(self._types.get(field), _STRUCTURES):
            return lru_cache(_NUMBERS_REMEMBERED if self._is_number(field) else _TEXTS_REMEMBERED)(convert)
        return convert

    def _relabelled(self, convert: Converter, value: Any) -> Any:
        return convert(self._labels.get(words.keyword(value), value))

    def _converter(self, field: str) -> Converter:
        described = self._types.get(field)
        if keyed := keyed_field(self._options.kind, field):
            return self._key_converter(field, keyed[0])
        if self._is_time(field):
            return partial(_day, self._read_time) if isinstance(described, inspect.DateType) else self._read_time
        if special := {"rule_status": self._status, "checks": self._checks, "error": words.error_kind}.get(field):
            return special
        if field in ("score", "quality_score"):
            return self._score
        match described:
            case inspect.IntType():
                return partial(_count, partial(read_number, field, True, self._decimal_mark))
            case inspect.FloatType() | inspect.DecimalType():
                return partial(read_number, field, False, self._decimal_mark)
            case inspect.BoolType():
                return words.truth
            case inspect.LiteralType():
                return words.check_result if field == "result" else words.keyword
        if isinstance(described, _STRUCTURES):
            return _embedded_json
        is_verbatim = self._options.verbatim or field in self._options.constants
        return self._text if is_verbatim else partial(self._name, field)

    def _key_converter(self, name: str, field: str) -> Converter:
        if field.startswith("extra_"):
            return partial(read_number, name, field == "extra_usage", self._decimal_mark)
        if self._delimiter or name in self._options.constants:
            return _setting if field == "config" else _attribute
        return lambda value: value

    def _text(self, value: Any) -> Any:
        if isinstance(value, str):
            return words.cell_text(value) if self._delimiter else value
        if type(value) is Decimal and value == value.to_integral() and value.adjusted() < 20:
            value = int(value)
        return str(value) if type(value) in (int, Decimal) else value

    def _name(self, field: str, value: Any) -> Any:
        """Stops at one that would silently become another: `4.0` for `4`, or `REFUND` beside `refund`."""
        text = self._text(words.plain_spaces(value) if isinstance(value, str) else value)
        if not isinstance(text, str):
            return text
        if field in _IDS and text in words.NULLS:
            return None
        # Beside 4.1 it is a version number.
        if field in _IDS and text.endswith(".0") and _WHOLE.fullmatch(text) and self._is_all_whole(field):
            raise AmbiguousError(f"is not {text[:-2]}, though pandas writes {text[:-2]} that way: {_IF_MEANT}")
        if field in _NAMES and len(self._spellings) < _NAMES_REMEMBERED:
            loosely = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".")
            if (first := self._spellings.setdefault((field, loosely), text)) != text:
                raise AmbiguousError(f"would count apart from {first!r:.80} in an earlier row: {_IF_MEANT}")
        return text

    def _scan_for_whole(self, field: str) -> bool:
        texts = (text.strip() for _, text in self._scan({field}))
        return all(_WHOLE.fullmatch(text) for text in texts if text and text not in words.NULLS)

    def _is_number(self, field: str) -> bool:
        return isinstance(self._types.get(field), _NUMBERS) or field.startswith("extra_")

    def _score(self, value: Any) -> Any:
        """From 0 to 1. A percentage or a boolean is that already, whatever the range."""
        if isinstance(value, bool):
            return int(value)
        number = read_number("score", False, self._decimal_mark, value)
        if not isinstance(number, int | Decimal):
            return number
        low, high = (self._options.score_range if "%" not in str(value) else None) or (0, 1)
        if not low <= number <= high:
            fix = "give its range, as in --score-range 1..5, or leave it out with --ignore"
            raise AmbiguousError(f"a score is not from {low} to {high}: {fix}")
        return number if (low, high) == (0, 1) else round(Decimal(number - low) / (high - low), 12)

    def _checks(self, value: Any) -> Any:
        """Pass and fail inside nested checks. Whatever is wrong is left for validation, which names the very rule."""
        checks = _embedded_json(value)
        with suppress(ValueError):
            for check in objects_in(checks):
                for name in ("result", "score"):
                    if check.get(name) is not None:
                        check[name] = self.converter(name)(check[name])
                for rule in objects_in(check.get("rules")):
                    if rule.get("kind") is not None:
                        rule["kind"] = words.keyword(rule["kind"])
                    if rule.get("status") is not None:
                        word = self._relabelled(words.keyword, rule["status"])
                        rule["status"] = words.rule_status(word or "", rule.get("kind"))
        return checks

    def _is_time(self, field: str) -> bool:
        described = self._types.get(field)
        return isinstance(described, inspect.DateType) or getattr(described, "cls", None) is Instant

    def bare_ok(self) -> str:
        """What `ok` says of a rule with no kind. Beside `fail` it is a pass like any other, and no never rule's."""
        self._took_ok_as_never = not self._says_fail
        return "pass" if self._says_fail else "ok"

    def _status(self, value: Any) -> str | None:
        word = words.keyword(value)
        if word and words.is_fail(word):
            self._says_fail = True
            if self._took_ok_as_never:
                self._took_ok_as_never = False
                raise RereadError
        elif word and re.fullmatch(r"[\d.,]*\d", word) and not re.fullmatch(r"1([.,]0)?", word):
            raise AmbiguousError("a rule passes or fails: read a score with --map score=COLUMN, a row for each check")
        return word

    def _date_order(self, is_needed: bool) -> str | None:
        order = self._options.date_order or self._order_shown
        if is_needed and not order and not self._options.is_run:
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


def _setting(text: Any) -> Any:
    """A number or a boolean as such, so that the config has the hash it would have in JSON."""
    try:
        return msgspec.json.decode(text.lower(), type=int | float | bool) if isinstance(text, str) else text
    except msgspec.DecodeError:
        return words.cell_text(text)


def _attribute(value: Any) -> Any:
    """As the same value would be kept if it came in JSON."""
    text = words.cell_text(words.plain_spaces(value)) if isinstance(value, str) else value
    if text in ("True", "TRUE", "False", "FALSE"):
        return text.lower()
    return None if isinstance(text, str) and text in words.NULLS else text

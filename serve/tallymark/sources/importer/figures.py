"""Numbers and times as people write them: `1.234,5`, `$0.05`, `75%`, `2 Mar 2026`. With no zone, a time is in UTC."""

import re
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, timezone
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

from dateutil import parser

from tallymark.sources.importer.words import BLANKS

_FORMS = {
    "point": re.compile(r"[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?(e[-+]?\d{1,3})?"),
    "comma": re.compile(r"[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d{1,3})?"),
}
_PLAIN = re.compile(r"0\.\d+|\d+(\.(\d\d?|\d{4,}))?", re.ASCII)
_DOLLARS = r"us\$|\$|usd"
_UNITS = {"latency_ms": "ms", "quality_score": "%", "score": "%"}
_GROUPING = re.compile(r"(?<=\d)[ '\u2019](?=\d{3}(?!\d))")
_ISO_OR_UNIX = re.compile(r"\d{9,13}(\.\d+)?|\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
# dateutil reads GMT+1 as POSIX does, an hour behind; people and JavaScript mean ahead.
_ZONE_LABELS = re.compile(r"(GMT|UTC)(?=[-+]\d)|\(.*\)$")
_CLOCK = re.compile(r"([^:]*(?<![^\sT])\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.(\d+))?)?(?![\d:.,])(.*)", re.ASCII)
_HOURS_REMEMBERED = 366 * 24
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_DEFAULTS = datetime(1972, 1, 1, tzinfo=UTC), datetime(1976, 3, 3, tzinfo=UTC)

DateOrder = Callable[[bool], str | None]


def read_number(field: str, is_whole: bool, decimal_mark: Callable[[], str], value: Any) -> Any:
    """`decimal_mark` is asked only about a value that reads two ways."""
    if not isinstance(value, str):
        return value
    if _PLAIN.fullmatch(value):
        return Decimal(value)
    figure = _figure(field, is_whole, value)
    if figure in BLANKS:
        return None
    if not (marks := _marks(figure)):
        raise ValueError("expected a number")
    mark = decimal_mark() if len(marks) > 1 and not figure.isdigit() else marks[0]
    number = Decimal(figure.replace(",", "") if mark == "point" else figure.replace(".", "").replace(",", "."))
    return number.scaleb(-2) if "%" in value else number


def mark_shown(field: str, is_whole: bool, value: str) -> str | None:
    """The decimal mark that this value proves its file to use."""
    figure = _figure(field, is_whole, value)
    marks = _marks(figure)
    if len(marks) == 1:
        return marks[0]
    # A count has no fraction, so its separator groups thousands; but 12.000 may be twelve.
    if marks and is_whole and "," in figure:
        return "point"
    return "comma" if marks and is_whole and "." in figure and not figure.endswith(".000") else None


def _figure(field: str, is_whole: bool, value: str) -> str:
    unit = _UNITS.get(field, "tokens?" if is_whole else _DOLLARS)
    plain = unicodedata.normalize("NFKC", value).lower().strip()
    return _GROUPING.sub("", re.sub(f"^({unit})|({unit})$", "", plain).strip())


def _marks(figure: str) -> list[str]:
    marks = [mark for mark, form in _FORMS.items() if form.fullmatch(figure)]
    # Nobody groups thousands before an exponent.
    return ["comma" if "," in figure else "point"] if marks and "e" in figure else marks


def time_reader(date_order: DateOrder) -> Callable[[Any], str | None]:
    """Gives text that `parse_instant` reads. `date_order` is told whether a value depends on its answer."""
    return partial(_read_time, lru_cache(_HOURS_REMEMBERED)(partial(_from_words, date_order)))


def _read_time(from_words: Callable[[str], datetime], value: Any) -> str | None:
    text = str(value).strip()
    if _ISO_OR_UNIX.fullmatch(text):
        return text
    # dateutil takes longer than all the rest of a row, so it is asked about each hour once.
    if clock := _CLOCK.fullmatch(text):
        hour, minute, second, fraction, rest = clock.groups("0")
        past = timedelta(0, 60 * int(minute) + int(second), int(fraction[:6].ljust(6, "0")))
        return (from_words(f"{hour}:00:00{rest}") + past).isoformat()
    if text.lower() in BLANKS:
        return None
    if _NUMBER.fullmatch(text) and not (text.isdigit() and len(text) in (len("YYYYMMDD"), len("YYYYMMDDhhmmss"))):
        return _from_number(Decimal(text.replace(",", ".")))
    return from_words(text).isoformat()


def _from_words(date_order: DateOrder, text: str) -> datetime:
    order = None
    if parts := _DAY_AND_MONTH.search(text):
        shown = order_shown(text)
        order = date_order(not shown and int(parts[1]) != int(parts[3])) or shown
        if shown and order != shown:
            raise ValueError(f"expected the {'day' if order == 'dmy' else 'month'} first, like the file's other dates")
    return _from_text(_ZONE_LABELS.sub(" ", text), day_first=order == "dmy")


def order_shown(value: str) -> str | None:
    """The order of day and month that this value proves its file to use."""
    parts = _DAY_AND_MONTH.search(value)
    if not parts or (int(parts[1]) > 12) == (int(parts[3]) > 12):
        return None
    return "dmy" if int(parts[1]) > 12 else "mdy"


def _from_number(number: Decimal) -> str:
    if 25_569 <= number < 100_000:
        return (_SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))).isoformat()
    # Unix seconds, milliseconds, microseconds or nanoseconds, from 1973 on.
    for places in (0, 3, 6, 9):
        if 10**8 <= (seconds := number.scaleb(-places)) < 10**11:
            return f"{seconds:.6f}"
    raise ValueError("expected a date or a time")


def _from_text(text: str, day_first: bool) -> datetime:
    try:
        moment = parser.parse(text, default=_DEFAULTS[0], dayfirst=day_first, tzinfos=_zone)
        # Whatever the text leaves out comes from the default, so a second default shows the gap.
        may_have_gap = moment.year == _DEFAULTS[0].year or 1 in (moment.month, moment.day)
        if may_have_gap and moment != parser.parse(text, default=_DEFAULTS[1], dayfirst=day_first, tzinfos=_zone):
            raise ValueError("expected a date with a year, a month and a day")
    except (parser.ParserError, ArithmeticError):
        raise ValueError("expected a date or a time") from None
    return moment


def _zone(name: str | None, offset: int | None) -> timezone:
    if name and offset is None:
        raise ValueError(f"{name} can mean several time zones: write an offset, such as -05:00")
    return timezone(timedelta(seconds=offset or 0))

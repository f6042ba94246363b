"""Numbers as people write them: `1,234`, `1.234,5`, `$0.05`, `75%`."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tallymark.sources.importer.words import BLANKS

_FORMS = {
    "point": re.compile(r"[-+]?(?=\.?\d)(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?(e[-+]?\d{1,3})?"),
    "comma": re.compile(r"[-+]?(?=,?\d)(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?(e[-+]?\d{1,3})?"),
}
_PLAIN = re.compile(r"0\.\d+|\d+(\.(\d\d?|\d{4,}))?", re.ASCII)
_DOLLARS = r"us\$|\$|usd"
_UNITS = {"latency_ms": "ms", "quality_score": "%", "score": "%"}
_GROUPING = re.compile(r"(?<=\d)[ '\u2019](?=\d{3}(?!\d))")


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

"""How the API's values are written for people. Null is a dash, always."""

import json
import re
from collections.abc import Mapping
from contextvars import ContextVar
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Decimal
from typing import Any
from zoneinfo import ZoneInfo

from tallymark.dashboard.address import ATTRIBUTE

DASH = "—"
MINUS = "\u2212"
LEFT_OUT = ("unpriced_calls", "partly_priced_calls")
# Of the page that is being written: its time zone, and the fewest results of a rate that is not thin.
zone: ContextVar[str] = ContextVar("zone", default="UTC")
min_n: ContextVar[int] = ContextVar("min_n", default=0)

_WORDS = {
    "sop_wrong": "Procedure is wrong",
    "checker_wrong": "Checker is wrong",
    "real": "Real problem",
    "ok": "Kept",
    "changed": "Reworded",
    "start": "From",
    "end": "To",
    "tz": "Time zone",
    "is_shadow": "Shadow",
    "session_id": "Session",
}
_RIGHT_TO_LEFT = r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_BEFORE_A_FIGURE = re.compile(rf"(?<=[{_RIGHT_TO_LEFT}])(?=[^\w{_RIGHT_TO_LEFT}]+[0-9])")


def number(value: float | None) -> str:
    return DASH if value is None else f"{value:,}".removesuffix(".0")


def percent(value: int | None) -> str:
    return DASH if value is None else f"{value}%"


def signed(value: float | None) -> str:
    return DASH if value is None else f"{value:+,}".replace("-", MINUS) if value else "0"


def usd(value: float | None) -> str:
    """The smaller the amount, the more places, so that no cost reads as free. A half is rounded up."""
    if value is None:
        return DASH
    size = abs(Decimal(str(value)))
    places = 2 if abs(value) >= 0.1 or not value else 4 if abs(value) >= 0.001 else 6
    return f"{MINUS if value < 0 else ''}${size.quantize(Decimal(10) ** -places, ROUND_HALF_UP):,f}"


def cost(value: float | None, left_out: int = 0, was_used: object = True) -> str:
    """A cost is a lower bound if unpriced or partly priced calls are `left_out` of it."""
    if left_out:
        return "Unknown" if value is None else f"\u2265\xa0{usd(value)}"
    # The API rounds to six places, so its 0 for something that was used may not be free.
    return "< $0.000001" if value == 0 and was_used else usd(value)


def left_out(row: Mapping[str, Any], prefix: str = "") -> int:
    """How many calls are not wholly in a row's cost."""
    return sum(row.get(prefix + name) or 0 for name in LEFT_OUT)


def usd_change(value: float | None) -> str:
    return f"+{usd(value)}" if value and value > 0 else usd(value)


def price(value: float | None) -> str:
    """A rate of the price list, with every digit that it has."""
    if value is None:
        return DASH
    whole, _, fraction = f"{Decimal(str(value)):,f}".partition(".")
    return f"${whole}.{fraction:0<2}"


def p_value(value: float | None) -> str:
    return DASH if value is None else "< 0.001" if value < 0.001 else f"{value:.3f}"


def local(value: str) -> datetime:
    """An instant in the page's zone. A bare date is in that zone already."""
    moment = datetime.fromisoformat(value)
    return moment.astimezone(ZoneInfo(zone.get())) if moment.tzinfo else moment


def day(value: str | None) -> str:
    return DASH if value is None else f"{local(value):%d %b %Y}".lstrip("0")


def instant(value: str | None) -> str:
    return DASH if value is None else f"{day(value)}, {local(value):%H:%M %Z}"


def is_thin(n: int) -> bool:
    return 0 < n < min_n.get()


def is_url(text: str) -> bool:
    return re.fullmatch(r"https?://[^\s/]\S*", text, re.IGNORECASE | re.ASCII) is not None


def is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def edge(text: str) -> str:
    """One end of a window, as the address has it, which can be anything."""
    try:
        return day(text) if is_date(text) else instant(text)
    except (ValueError, OverflowError):
        return text


def words(name: str | None) -> str:
    """One of the API's own names, such as a status. An attribute keeps the name that its team gave it."""
    if name is None:
        return DASH
    if name.startswith(ATTRIBUTE):
        return name.removeprefix(ATTRIBUTE)
    return _WORDS.get(name) or name.replace("_", " ").capitalize()


def plain(value: Any) -> str:
    """A user's own value, which in a config can be any JSON."""
    return DASH if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def key(value: Any, by: str) -> str:
    """The value of a dimension, in a breakdown."""
    if value is None:
        return "(none)"
    # The labels of totals share the column of the dates.
    if by in ("day", "week", "month") and value[:4].isdigit():
        return f"{local(value):%B %Y}" if by == "month" else day(value)
    return plain(value)


def sentence(text: str) -> str:
    """A sentence that quotes users' names. The mark stops Arabic or Hebrew from pulling in the figure after it."""
    return _RIGHT_TO_LEFT_BEFORE_A_FIGURE.sub("\u200e", text)


def metric(value: Any, name: str, left_out: int = 0) -> str:
    """A figure of a breakdown. The end of its name says its unit, so a team's own metric needs nothing here."""
    if is_cost(name):
        return cost(value, left_out, "_per_" in name)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return plain(value)
    if name.endswith("_usd"):
        return usd_change(value) if "change" in name else usd(value)
    if name.endswith("_points"):
        return f"{signed(value)} pts"
    return f"{number(value)}{unit(name)}"


def is_cost(name: str) -> bool:
    return name.startswith("cost_") and name.endswith("_usd")


def unit(name: str) -> str:
    return {"pct": "%", "rate": "%", "ms": " ms", "usd": "$", "points": " pts"}.get(name.rpartition("_")[2], "")


def counted(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"

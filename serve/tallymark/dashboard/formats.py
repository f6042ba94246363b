"""How the API's values are written for people. Null is a dash, always."""

import json
from datetime import datetime
from typing import Any

DASH = "—"
MINUS = "\u2212"
_WORDS = {
    "sop_wrong": "Procedure is wrong",
    "checker_wrong": "Checker is wrong",
    "real": "Real problem",
    "ok": "Kept",
    "changed": "Reworded",
}


def number(value: float | None) -> str:
    return DASH if value is None else f"{value:,}"


def percent(value: int | None) -> str:
    return DASH if value is None else f"{value}%"


def signed(value: int | None) -> str:
    return DASH if value is None else f"{value:+,}".replace("-", MINUS) if value else "0"


def usd(value: float | None) -> str:
    """The smaller the amount, the more places, so that no cost reads as free."""
    if value is None:
        return DASH
    size = abs(value)
    places = 2 if size >= 0.1 or not size else 4 if size >= 0.001 else 6
    return f"{MINUS if value < 0 else ''}${size:,.{places}f}"


def p_value(value: float | None) -> str:
    return DASH if value is None else "< 0.001" if value < 0.001 else f"{value:.3f}"


def day(value: str | None) -> str:
    return DASH if value is None else f"{datetime.fromisoformat(value):%d %b %Y}".lstrip("0")


def instant(value: str | None) -> str:
    return DASH if value is None else f"{day(value)}, {datetime.fromisoformat(value):%H:%M}"


def words(name: str | None) -> str:
    """One of the API's own names, such as a status."""
    return DASH if name is None else _WORDS.get(name) or name.replace("_", " ").capitalize()


def plain(value: Any) -> str:
    """A user's own value, which in a config can be any JSON."""
    return DASH if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


FILTERS = {each.__name__: each for each in (number, percent, signed, usd, p_value, day, instant, words, plain)}

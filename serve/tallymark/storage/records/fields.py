"""What the record kinds share: their base classes, field types, limits and checks."""

import time
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from operator import attrgetter
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, json

MAX_NAME_LENGTH = 256
MAX_TOKENS = 2_000_000_000
MAX_ATTRIBUTES = 32
MAX_ATTRIBUTE_NAME_LENGTH = 64

Id = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=8192)]
Tokens = Annotated[int, Meta(ge=0, le=MAX_TOKENS)]
Count = Annotated[int, Meta(ge=0, le=10**15)]

# As seconds this would be the year 5138; as milliseconds it is 1973.
_LEAST_MILLISECONDS = 10**11
_YEAR_SECONDS = 366 * 86_400


class Part(Struct, kw_only=True, forbid_unknown_fields=True, gc=False):
    """A record, or an object inside one. An unknown field sends the parser down its slower path."""


class Record(Part):
    # The fields that say what a record is about.
    KEY: ClassVar[tuple[str, ...]] = ()

    @property
    def key(self) -> Any:
        """A later record with the same key replaces this one, or outranks it."""
        return attrgetter(*self.KEY)(self)


class Instant(datetime):
    """A time in UTC, sent as ISO 8601 or as Unix seconds or milliseconds."""


class Key(str):
    """An id that may be sent as a whole number: 4 and "4" are the same."""

    __slots__ = ()


class FieldError(ValueError):
    """Raised while a record checks itself, so that the message can name the field."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"[{field}] {reason}")


def parse_instant(value: object) -> Instant:
    try:
        if isinstance(value, str) and not value.replace(".", "", 1).isdigit():
            moment = Instant.fromisoformat(value.upper())
            if moment.tzinfo is not UTC:
                moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        elif isinstance(value, str) and len(value) == len("YYYYMMDD") and value.isdigit():
            moment = Instant.fromisoformat(value).replace(tzinfo=UTC)
        elif isinstance(value, (str, int, float)) and not isinstance(value, bool):
            number = float(value)
            moment = Instant.fromtimestamp(number if number < _LEAST_MILLISECONDS else number / 1000, UTC)
        else:
            raise ValueError
    except (ValueError, OverflowError, OSError):
        raise ValueError("expected an ISO 8601 time, or Unix seconds or milliseconds") from None
    # As milliseconds, a time written 20260302120000 would be the year 2612.
    if not 1970 <= moment.year < 2500:
        raise ValueError("expected a time from 1970 to 2499")
    return moment


def parse_key(value: object) -> Key:
    if type(value) is not str:
        if not (type(value) is int or (type(value) is float and value.is_integer())):
            raise ValueError("expected a string or a whole number")
        value = str(int(value))
    if len(value) > MAX_NAME_LENGTH:
        raise ValueError(f"longer than {MAX_NAME_LENGTH} characters")
    return Key(value)


def decode_field(kind: type, value: Any) -> Any:
    if kind is not Instant:
        return parse_key(value)
    moment = parse_instant(value)
    if moment.year < 2000 or moment.timestamp() > time.time() + _YEAR_SECONDS:
        raise ValueError(f"expected a time from the year 2000 to a year from now, not {moment:%Y-%m-%d}")
    return moment


def check_unique(field: str, values: list[Any]) -> None:
    if len(set(values)) < len(values):
        [(repeated, _)] = Counter(values).most_common(1)
        raise FieldError(field, f"{repeated!r} appears twice")


def check_amount(field: str, amount: Decimal | None, most: int = 10**12) -> None:
    if amount is None:
        return
    if not (amount.is_finite() and 0 <= amount <= most):
        raise FieldError(field, f"expected a finite number from 0 to {most:,}")
    if abs(amount.adjusted()) > 400 or len(str(amount)) > 100:
        raise FieldError(field, "has too many digits")


def require(field: str, value: object) -> None:
    if value is None or value == "":
        raise FieldError(field, "is required")


def checked_attributes(sent: dict[str, Any] | None) -> dict[str, str] | None:
    """Each value as text. A null or empty value is no value."""
    if not sent:
        return None
    if len(sent) > MAX_ATTRIBUTES:
        raise FieldError("attributes", f"has {len(sent)} names; at most {MAX_ATTRIBUTES} are allowed")
    kept = {}
    for name, value in sent.items():
        if not 0 < len(name) <= MAX_ATTRIBUTE_NAME_LENGTH:
            raise FieldError("attributes", f"a name is 1 to {MAX_ATTRIBUTE_NAME_LENGTH} characters: {name[:80]!r}")
        if type(value) is not str and value is not None:
            if isinstance(value, dict | list):
                raise FieldError("attributes", f"{name!r} is nested; expected a text, a number or a boolean")
            value = json.encode(int(value) if type(value) is float and value.is_integer() else value).decode()
        if value:
            if len(value) > MAX_NAME_LENGTH:
                raise FieldError("attributes", f"the value of {name!r} is longer than {MAX_NAME_LENGTH} characters")
            kept[name] = value
    return kept or None


def describe_field(kind: type) -> dict[str, Any]:
    return {"type": ["string", "number"], "description": kind.__doc__}

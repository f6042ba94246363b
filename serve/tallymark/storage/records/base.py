"""What all records have in common."""

from collections import Counter
from decimal import Decimal
from operator import attrgetter
from typing import Any, ClassVar

from msgspec import Struct

from tallymark.storage.records.fields import FieldError


class Part(Struct, kw_only=True, forbid_unknown_fields=True, gc=False):
    """A record, or an object inside one. An unknown field sends the parser down its slower path."""


class Record(Part):
    # The fields that say what a record is about.
    KEY: ClassVar[tuple[str, ...]] = ()

    @property
    def key(self) -> Any:
        """Within a batch, a later record with the same key replaces this one."""
        return attrgetter(*self.KEY)(self)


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

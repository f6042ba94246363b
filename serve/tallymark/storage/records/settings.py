"""A workspace's own settings."""

from decimal import Decimal

from msgspec import UNSET, UnsetType

from tallymark.storage.records.base import Record, check_amount
from tallymark.storage.records.fields import FieldError, Name
from tallymark.storage.records.zones import zone_name

_LEAST_BUDGET = Decimal("0.000001")


class WorkspaceSettings(Record):
    """A field that is left out keeps its value, and null clears it."""

    timezone: Name | UnsetType | None = UNSET
    monthly_budget_usd: Decimal | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.monthly_budget_usd is not UNSET:
            check_amount("monthly_budget_usd", self.monthly_budget_usd)
            if self.monthly_budget_usd and self.monthly_budget_usd < _LEAST_BUDGET:
                raise FieldError("monthly_budget_usd", f"expected 0, or at least {_LEAST_BUDGET}")
        try:
            if isinstance(self.timezone, str):
                self.timezone = zone_name(self.timezone) if self.timezone else None
        except ValueError as error:
            raise FieldError("timezone", str(error)) from None

    @property
    def key(self) -> tuple[str, ...]:
        """The fields that it sets."""
        return tuple(name for name in self.__struct_fields__ if getattr(self, name) is not UNSET)

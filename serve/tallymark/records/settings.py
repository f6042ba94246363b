"""A workspace's own settings."""

import zoneinfo
from decimal import Decimal
from functools import cache

from msgspec import UNSET, UnsetType

from tallymark.records.base import Record
from tallymark.records.fields import FieldError, Name, check_amount

# PostgreSQL reads these names as fixed offsets. The IANA database links them to zones with summer time.
_ALSO_ABBREVIATIONS = {
    "CET": "Europe/Brussels",
    "MET": "Europe/Brussels",
    "EET": "Europe/Athens",
    "WET": "Europe/Lisbon",
}


class WorkspaceSettings(Record):
    """A field that is left out keeps its value, and null clears it."""

    timezone: Name | UnsetType | None = UNSET
    monthly_budget_usd: Decimal | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.monthly_budget_usd is not UNSET:
            check_amount("monthly_budget_usd", self.monthly_budget_usd)
        try:
            if isinstance(self.timezone, str):
                self.timezone = zone_name(self.timezone) if self.timezone else None
        except ValueError as error:
            raise FieldError("timezone", str(error)) from None

    @property
    def key(self) -> tuple[str, ...]:
        """The fields that it sets."""
        return tuple(name for name in self.__struct_fields__ if getattr(self, name) is not UNSET)


def zone_name(name: str) -> str:
    """The IANA name in its own letter case."""
    if (zone := _zones().get(name.strip().lower())) is None:
        raise ValueError(f"{name!r} is not a time zone; expected an IANA name such as Europe/Berlin")
    return _ALSO_ABBREVIATIONS.get(zone, zone)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime", "Factory"}}

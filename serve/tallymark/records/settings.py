"""A workspace's own settings."""

import zoneinfo
from decimal import Decimal
from functools import cache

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
    timezone: Name | None = None
    monthly_budget_usd: Decimal | None = None

    def __post_init__(self) -> None:
        check_amount("monthly_budget_usd", self.monthly_budget_usd)
        try:
            self.timezone = zone_name(self.timezone) if self.timezone else None
        except ValueError as error:
            raise FieldError("timezone", str(error)) from None

    @property
    def key(self) -> None:
        return None


def zone_name(name: str) -> str:
    """The IANA name in its own letter case."""
    if (zone := _zones().get(name.strip().lower())) is None:
        raise ValueError(f"{name!r} is not a time zone; expected an IANA name such as Europe/Berlin")
    return _ALSO_ABBREVIATIONS.get(zone, zone)


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime", "Factory"}}

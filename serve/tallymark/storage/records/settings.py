"""A workspace's own settings, and the names of time zones."""

import re
import zoneinfo
from decimal import Decimal
from functools import cache
from importlib.resources import files

from msgspec import UNSET, UnsetType

from tallymark.storage.records.fields import FieldError, Name, Record, check_amount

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


def zone_name(name: str) -> str:
    """The zone's present IANA name, in its own letter case.

    Many servers lack the former names, such as US/Eastern, and PostgreSQL reads others, such as CET, as fixed offsets.
    """
    if (zone := _zones().get(name.strip().lower())) is None:
        raise ValueError(f"{name!r} is not a time zone; expected an IANA name such as Europe/Berlin")
    return zone


@cache
def _zones() -> dict[str, str]:
    known = zoneinfo.available_timezones() - {"localtime", "Factory"}
    database = files("pytz") / "zoneinfo"
    links = re.findall(r"(?m)^L (\S+) (\S+)$", (database / "tzdata.zi").read_text("utf-8"))
    # A country's own name for its zone is a link too, where a neighbour's clocks agree.
    current = {"UTC", *(database / "zone.tab").read_text("utf-8").split()}
    renamed = {name: zone for zone, name in links if name not in current and zone in known}
    return {name.lower(): renamed.get(name, name) for name in known | renamed.keys()}

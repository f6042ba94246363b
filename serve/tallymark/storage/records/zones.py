"""The names of time zones."""

import re
import zoneinfo
from functools import cache
from importlib.resources import files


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

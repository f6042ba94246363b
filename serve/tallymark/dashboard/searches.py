"""For each kind of count, the search that lists the sessions or calls behind it."""

from calendar import monthrange
from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from tallymark.dashboard.address import Value

Search = dict[str, Value]

MEASURABLE = ("followed", "partial", "deviated")
FINDING = ("skipped", "out_of_order", "violated", "unheeded")
PRESENT = ("present", "unheeded")
COUNTED = {
    "step": ("done", "skipped", "out_of_order"),
    "never": ("ok", "violated"),
    "warning": (*PRESENT, "absent"),
}

BEHIND: dict[str, Search] = {
    "sessions_checked": {"outcome": (*MEASURABLE, "not_measurable")},
    "measurable_sessions": {"outcome": MEASURABLE},
    "followed": {"outcome": "followed"},
    "partial": {"outcome": "partial"},
    "deviated": {"outcome": "deviated"},
    "not_followed": {"outcome": ("partial", "deviated")},
    "need_attention": {"outcome": "deviated"},
    "not_measurable": {"outcome": "not_measurable"},
    "excluded": {"status": "excluded"},
    "in_progress": {"status": ("open", "received", "routed")},
    "failed": {"status": "failed"},
    "unrated": {"status": "unrated"},
    "never_violations": {"rule_status": "violated"},
    "findings": {"rule_status": FINDING},
    "suppressed": {"suppressed": "true"},
    "not_counted": {"rule_status": ("not_reached", "not_applicable")},
}
CALLS_BEHIND: dict[str, Search] = {
    "calls": {},
    "unpriced_calls": {"unpriced": "true"},
    "partly_priced_calls": {"partly_priced": "true"},
    "errors": {"failed": "true"},
}
PERIODS = ("day", "week", "month")


def part_of_window(window: dict[str, Any], period: str, begins: str) -> Search:
    """A day, week or month in the zone of an answer's `filters`, less what lies outside its window."""

    def local_day(text: str) -> date:
        moment = datetime.fromisoformat(text)
        return (moment.astimezone(ZoneInfo(window["timezone"])) if moment.tzinfo else moment).date()

    first = local_day(begins)
    last = first + timedelta({"day": 1, "week": 7, "month": monthrange(first.year, first.month)[1]}[period] - 1)
    return {
        "start": first.isoformat() if first > local_day(window["start"]) else window["start"],
        "end": last.isoformat() if last < local_day(window["end"]) else window["end"],
    }

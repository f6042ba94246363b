"""For each kind of count, the search that lists the sessions or calls behind it."""

from calendar import monthrange
from collections.abc import Callable
from datetime import timedelta

from tallymark.dashboard.address import Query, Row, Value
from tallymark.dashboard.formats import local

MEASURABLE = ("followed", "partial", "deviated")
OUTCOMES = (*MEASURABLE, "not_measurable")
PRESENT = ("present", "unheeded")
COUNTED = {"step": ("done", "skipped", "out_of_order"), "never": ("ok", "violated"), "warning": (*PRESENT, "absent")}

BEHIND: dict[str, Query] = {
    **{name: {"outcome": name} for name in OUTCOMES},
    **{name: {"status": name} for name in ("excluded", "failed", "unrated")},
    "sessions_checked": {"outcome": OUTCOMES},
    "measurable_sessions": {"outcome": MEASURABLE},
    "not_followed": {"outcome": ("partial", "deviated")},
    "need_attention": {"outcome": "deviated"},
    "in_progress": {"status": ("open", "received", "routed")},
    "never_violations": {"rule_status": "violated"},
    "findings": {"rule_status": ("skipped", "out_of_order", "violated", "unheeded")},
    "suppressed": {"suppressed": "true"},
    "not_counted": {"rule_status": ("not_reached", "not_applicable")},
}
CALLS_BEHIND: dict[str, Query] = {
    "calls": {},
    "unpriced_calls": {"unpriced": "true"},
    "partly_priced_calls": {"partly_priced": "true"},
    "errors": {"failed": "true"},
}
PERIODS = ("day", "week", "month")


def subject(row: Row) -> Query:
    """A row's procedure, and its rule if it has one."""
    return {"procedure": row["procedure_id"]} | ({"rule": row["lineage_id"]} if "lineage_id" in row else {})


def behind_count(name: str) -> Callable[[Row], Query]:
    return lambda row: subject(row) | BEHIND[name]


def behind_rate(row: Row, **narrower: Value) -> Query:
    """The sessions in the n of a procedure's or a rule's rate."""
    counted = {"rule_status": COUNTED[row["kind"]]} if "lineage_id" in row else {"outcome": MEASURABLE}
    return subject(row) | counted | narrower


def part_of_window(window: Row, period: str, begins: str) -> Query:
    """A day, week or month in the page's zone, less what lies outside the window of an answer's `filters`."""
    first = local(begins).date()
    last = first + timedelta({"day": 1, "week": 7, "month": monthrange(first.year, first.month)[1]}[period] - 1)
    return {
        "start": first.isoformat() if first > local(window["start"]).date() else window["start"],
        "end": last.isoformat() if last < local(window["end"]).date() else window["end"],
    }

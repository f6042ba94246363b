"""For each kind of count, the search that lists the sessions behind it."""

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
    "measurable": {"outcome": MEASURABLE},
    "followed": {"outcome": "followed"},
    "partial": {"outcome": "partial"},
    "deviated": {"outcome": "deviated"},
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

"""Small records for tests that are worked by hand."""

DAY = {"start": "2026-03-02", "end": "2026-03-02"}
MARCH = {"start": "2026-03-01", "end": "2026-03-31"}
NOON = "2026-03-02T12:00:00Z"


def on(day):
    return f"2026-03-{day:02}T12:00:00Z"


def rule(status, rule_id="r", **fields):
    return {"rule_id": rule_id, "status": status, **fields}


def check(*rules, procedure_id="p", **fields):
    return {"procedure_id": procedure_id, "rules": list(rules), **fields}


def session(session_id="s", *checks, **fields):
    return {"session_id": session_id, "started_at": NOON, "checks": list(checks), **fields}


def sessions(passes, n, statuses=("done", "skipped"), **fields):
    """n sessions of one rule, with ids that follow from the fields."""
    prefix = "-".join(map(str, fields.values()))
    return [session(f"{prefix}-{i}", check(rule(statuses[i >= passes])), **fields) for i in range(n)]


def call(call_id="c", **fields):
    return {"call_id": call_id, "called_at": NOON, **fields}


def release(name, *rules, **procedure):
    rules = [{"kind": "step", **each} for each in rules]
    return {"release": name, "procedures": [{"procedure_id": "p", "rules": rules, **procedure}]}


def about(rule_id="r", **fields):
    return {"procedure_id": "p", "rule_id": rule_id, **fields}


def audit(passed, session_id="s", procedure_id="p", **fields):
    return {"session_id": session_id, "procedure_id": procedure_id, "passed": passed, **fields}


def column(rows, *names):
    return [row[names[0]] if len(names) == 1 else tuple(row[name] for name in names) for row in rows]

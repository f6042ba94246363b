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


def evals(release, results, procedure_id="p", **fields):
    """`results` maps a case id to its trials, such as "++-". "!" crashed, "s" was skipped and "?" is unrated."""
    kinds = {
        "+": {"checks": [check(result="followed", procedure_id=procedure_id)]},
        "-": {"checks": [check(result="deviated", procedure_id=procedure_id)]},
        "!": {"status": "failed"},
        "s": {"status": "excluded"},
        "?": {},
    }
    prefix = "-".join(map(str, (release, procedure_id, *fields.values())))
    return [
        session(f"{prefix}-{case}-{n}", release=release, case_id=str(case), **fields) | kinds[sign]
        for case, signs in results.items()
        for n, sign in enumerate(signs)
    ]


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

"""The answers that list sessions, calls, cases, findings and audits, worked out record by record."""

from collections import Counter
from datetime import datetime
from fractions import Fraction
from math import comb

from support.history import iso
from support.reference_quality import (
    FINDINGS,
    THRESHOLDS,
    findings_of,
    grouped,
    percent,
    results_of,
    rounded,
    worst,
)
from support.reference_spend import count, gap, left_out, total, usd


def fields(record, names):
    return {name: getattr(record, name) for name in names.split()}


def measurable(checks):
    return [check for check in checks if check.result != "not_measurable"]


def newest_page(records, ask, id_field):
    """The page after the cursor, and the cursor of the next."""
    keyed = sorted(((r.at, getattr(r, id_field)), r) for r in records)[::-1]
    if "cursor_at" in ask:
        keyed = [(key, r) for key, r in keyed if key < (datetime.fromisoformat(ask["cursor_at"]), ask["cursor_id"])]
    page = keyed[: ask["limit"]]
    cursor = f"{iso(page[-1][0][0])} {page[-1][0][1]}".encode().hex() if len(keyed) > len(page) else None
    return [record for _, record in page], cursor


def keyed_page(keyed, ask):
    keys = sorted(key for key in keyed if key > ask.get("cursor_id", ""))
    cursor = keys[ask["limit"] - 1].encode().hex() if len(keys) > ask["limit"] else None
    return {"total": len(keyed), "items": [keyed[key] for key in keys[: ask["limit"]]], "next_cursor": cursor}


def offset_page(items, ask):
    end = ask["offset"] + ask["limit"]
    return {"total": len(items), "next_offset": end if end < len(items) else None, "items": items[ask["offset"] : end]}


def in_asked_order(rows, ask):
    name, sign = ask["order"].lstrip("-"), -1 if ask["order"].startswith("-") else 1

    def place(row):
        if name == "cost_gap_usd":
            costs = row["reported_cost_usd"], row["table_cost_usd"]
            return (True, 0) if None in costs else (False, sign * abs(costs[0] - costs[1]))
        figure = row["prior"][name.removeprefix("prior_")] if name.startswith("prior_") else row[name]
        return figure is None, sign * (figure or 0)

    return sorted(rows, key=place)


def session_row(session, rated):
    return fields(session, "session_id started_at status agent release channel test case_id attributes") | {
        "result": worst(rated),
        "findings": len(findings_of(results_of(rated))) if rated else None,
    }


def sessions(scope, ask):
    rated = grouped(scope.rated, lambda check: check.session.session_id)
    checks = grouped(scope.checks, lambda check: check.session.session_id)
    versions = list(grouped(scope.quality.sessions, lambda session: session.version))

    def statuses(session):
        unrated = {"unrated"} if session.judged and not session.eligible else set()
        if "procedure" not in ask:
            return {session.status} | unrated
        [check] = checks[session.session_id]
        own = {session.status} - {"excluded"} if check.applicable else set()
        return own | ({"excluded"} if check.excluded_reason else unrated if check.applicable else set())

    def is_asked_result(result):
        lineages = [scope.quality.lineage(result.check.procedure_id, rule_id) for rule_id in ask.get("rule", [])]
        return (
            result.lineage in (lineages or [result.lineage])
            and result.status in ask.get("rule_status", [result.status])
            and ask.get("failure_mode") in (None, result.failure_mode)
            and result.suppressed == ask.get("suppressed", False)
        )

    searches = {
        "procedure": lambda s: checks[s.session_id],
        "status": lambda s: statuses(s) & set(ask["status"]),
        "outcome": lambda s: worst(rated[s.session_id]) in ask["outcome"],
        "version": lambda s: chr(ord("A") + versions.index(s.version)) == ask["version"],
    } | dict.fromkeys(
        ["rule", "rule_status", "failure_mode", "suppressed"],
        lambda s: any(map(is_asked_result, results_of(rated[s.session_id]))),
    )
    found = [s for s in scope.sessions if all(holds(s) for name, holds in searches.items() if name in ask)]
    page, cursor = newest_page(found, ask, "session_id")
    return {
        "total": len(found) if len(found) <= THRESHOLDS["most_counted"] or ask.get("count") else None,
        "items": [session_row(session, rated[session.session_id]) for session in page],
        "next_cursor": cursor,
    }


def history(records, kind, key, judgement):
    """Newest first, each with whether it is in force."""
    rows, seen = [], set()
    for record in records.history[kind][::-1]:
        in_force = key(record) not in seen and record[judgement] is not None
        rows.append({"note": None, "reviewer": None, "in_force": in_force} | record)
        seen.add(key(record))
    return rows


def overrides(records):
    return history(records, "overrides", lambda r: (r["session_id"], r["procedure_id"], r["rule_id"]), "correct")


def verdicts(quality, lineage):
    def lineage_of(record):
        return quality.lineage(record["procedure_id"], record["rule_id"])

    rows = history(quality.records, "verdicts", lambda r: (lineage_of(r), r["failure_mode"]), "verdict")
    return [row for row in rows if lineage_of(row) == lineage]


def picked(rows, names, **wanted):
    names = [*names.split(), "in_force", "note", "reviewer"]
    return [{name: row[name] for name in names} for row in rows if wanted.items() <= row.items()]


def session(quality, spend, session_id):
    [found] = [each for each in quality.sessions if each.session_id == session_id]
    own_calls = sorted((c for c in spend.calls if c.session_id == session_id), key=lambda c: (c.at, c.call_id))
    audits = history(quality.records, "audits", lambda r: (r["session_id"], r["procedure_id"]), "passed")

    def rule_row(rule, key):
        is_finding = rule.status in FINDINGS
        reaching = [v for v in verdicts(quality, rule.lineage) if v["failure_mode"] in (None, rule.failure_mode)]
        if any(verdict["in_force"] and verdict["failure_mode"] for verdict in reaching):
            reaching = [v | {"in_force": v["in_force"] and bool(v["failure_mode"])} for v in reaching]
        return fields(rule, "rule_id text kind index status suppressed reason evidence failure_mode") | {
            "lineage_id": rule.lineage[1], "required": bool(rule.required), "override_correct": rule.correct,
            "verdict": quality.verdict(rule.lineage, rule.failure_mode) if is_finding else None,
            "overrides": picked(overrides(quality.records), "correct", **key, rule_id=rule.rule_id),
            "verdicts": picked(reaching if is_finding else [], "failure_mode verdict"),
        }  # fmt: skip

    def check_row(check):
        key = {"session_id": session_id, "procedure_id": check.procedure_id}
        return quality.named(check.procedure_id) | {
            **fields(check, "applicable excluded_reason goal_reached result checked_result"),
            "audits": picked(audits, "passed", **key),
            "rules": [rule_row(rule, key) for rule in check.results],
        }

    return session_row(found, found.checks) | left_out(own_calls) | {
        "config": found.config, "model_calls": count(own_calls), "cost_usd": usd(total(own_calls)),
        "checks": [check_row(check) for check in sorted(found.checks, key=lambda check: check.procedure_id)],
        "calls": [call_row(call) for call in own_calls[: THRESHOLDS["most_counted"]]],
    }  # fmt: skip


def call_row(call):
    sent = "call_id called_at model provider service_tier purpose session_id input_tokens output_tokens"
    sent += " cache_read_tokens cache_write_tokens extra_usage is_aggregate requests error input_hash latency_ms"
    return fields(call, sent) | {
        "attributes": call.attributes, "is_shadow": bool(call.is_shadow), "partly_priced": call.is_partly_priced,
        "cost_usd": usd(call.cost), "reported_cost_usd": usd(call.cost_usd), "table_cost_usd": usd(call.table_cost),
    }  # fmt: skip


def calls(within, ask):
    def traits(call):
        return fields(call, "input_hash session_id") | {
            "is_shadow": bool(call.is_shadow), "unpriced": call.cost is None, "suspect": bool(gap(call)),
            "partly_priced": call.is_partly_priced, "scored": bool(call.quality_score), "failed": bool(call.error),
        }  # fmt: skip

    found = [call for call in within if all(ask.get(name, has) == has for name, has in traits(call).items())]
    if "order" in ask:
        rows = sorted(map(call_row, found), key=lambda row: row["call_id"])
        return offset_page(in_asked_order(rows, ask), ask) | {"next_cursor": None}
    page, cursor = newest_page(found, ask, "call_id")
    return {"items": list(map(call_row, page)), "next_cursor": cursor, "total": len(found) if "count" in ask else None}


def trials(checks):
    """Each session with its outcome."""
    sessions = grouped(checks, lambda check: check.session.session_id).values()
    return [(each[0].session, worst(each)) for each in sessions]


def by_case(checks):
    return grouped((check for check in checks if check.session.case_id), lambda check: check.session.case_id)


def cases(scope, ask):
    def tally(runs):
        return {"trials": len(runs), "followed": sum(outcome == "followed" for _, outcome in runs)}

    rows = []
    for case_id, checks in by_case(measurable(scope.rated)).items():
        by_release = grouped(trials(checks), lambda trial: trial[0].release)
        row, releases = tally(trials(checks)), [{"release": r} | tally(by_release[r]) for r in sorted(by_release)]
        mixed = "flaky" if any(0 < each["followed"] < each["trials"] for each in releases) else "changed"
        rows.append(row | {
            "case_id": case_id, "pass_rate": percent(row["followed"], row["trials"]), "releases": releases,
            "standing": {0: "always_fails", row["trials"]: "always_passes"}.get(row["followed"], mixed),
        })  # fmt: skip
    standings = Counter(row["standing"] for row in rows)
    chances = {
        k: sum(Fraction(comb(row["followed"], k), comb(row["trials"], k)) for row in rows) / len(rows)
        for k in range(1, min(8, *(row["trials"] for row in rows)) + 1)
    }
    listed = [row for row in rows if ask.get("standing") in (None, row["standing"])]
    return keyed_page({f"{10**18 * r['followed'] // r['trials']:020}{r['case_id']}": r for r in listed}, ask) | {
        "standings": {name: standings[name] for name in ("always_passes", "always_fails", "flaky", "changed")},
        "pass_hat_k": [{"k": k, "pct": rounded(100 * chance, 1)} for k, chance in chances.items()],
    }


def changed_cases(a_checks, b_checks):
    """A case that B lacks is taken to be absent from it."""

    def passes(checks):
        by_procedure = grouped(measurable(checks), lambda check: check.procedure_id)
        return {name: [check.result == "followed" for check in each] for name, each in by_procedure.items()}

    def side(checks):
        runs = trials(checks)[::-1]
        return {
            "n": sum(outcome != "not_measurable" for _, outcome in runs),
            "passes": sum(outcome == "followed" for _, outcome in runs),
            "sessions": [fields(session, "session_id started_at") | {"outcome": outcome} for session, outcome in runs],
        }

    before, after = by_case(a_checks), by_case(b_checks)
    for case_id in {*before, *after}:
        a, b = passes(before[case_id]), passes(after[case_id])
        broken = sorted(name for name in b if any(a.get(name, [])) and not any(b[name]))
        if not b:
            change = "not_run" if any(map(any, a.values())) else None
        elif not all(map(any, b.values())):
            change = "broke" if broken or (a and all(map(any, a.values()))) else None
        else:
            change = "flaky" if not all(map(all, b.values())) else None if all(map(all, a.values())) else "fixed"
        if change:
            yield {
                "case_id": case_id, "change": change, "broken_procedures": broken, "cause": None if b else "absent",
                "a": side(before[case_id]), "b": side(after[case_id]),
            }  # fmt: skip


def review_queue(scope, ask):
    quality, patterns, items = scope.quality, [], []
    for row, results in sorted(quality.by_rule(scope.rated), key=lambda rule: -len(findings_of(rule[1]))):
        lineage = results[0].lineage
        waiting = [finding for finding in findings_of(results)[::-1] if finding.correct is None]
        name = quality.patterns.get(lineage, {}).get("name") or row["text"]
        named = quality.named(lineage[0]) | {"lineage_id": lineage[1], "name": name, "kind": row["kind"]}
        counts = {"findings": len(findings_of(results)), "unreviewed": len(waiting)}
        patterns += [named | counts | {"verdict": quality.verdict(lineage, None)}] if waiting else []
        items += [
            named | fields(f.session, "session_id started_at") | {"verdict": quality.verdict(lineage, f.failure_mode)}
            | fields(f, "rule_id status failure_mode reason evidence text")
            for f in waiting
            if lineage[1] in ask.get("rule", [lineage[1]])
        ]  # fmt: skip
    return offset_page(items, ask) | {"patterns": patterns}


def verdict_effects(scope, rule_id):
    quality, lineage = scope.quality, scope.quality.lineage(scope.filters["procedure"], rule_id)
    findings = [r for r in quality.ever[lineage] if r.status in FINDINGS and r.check.result and r.session.eligible]
    in_window = {check.session.session_id for check in scope.rated}

    def effect(mode, proposed):
        changed, counts = quality.verdicts | {(lineage, mode): proposed}, Counter()
        for finding in findings:
            verdict = changed.get((lineage, finding.failure_mode)) or changed.get((lineage, None))
            is_wrong = verdict == "checker_wrong" if finding.correct is None else not finding.correct
            if (verdict == "acceptable" or is_wrong) != finding.suppressed:
                name = "restores" if finding.suppressed else "suppresses"
                counts.update({name: 1, f"{name}_in_window": finding.session.session_id in in_window})
        names = ["suppresses", "restores", "suppresses_in_window", "restores_in_window"]
        return {"verdict": proposed} | {name: counts[name] for name in names}

    modes = Counter(finding.failure_mode for finding in findings if finding.failure_mode)
    return [
        {
            "failure_mode": mode, "findings": n, "verdict": quality.verdict(lineage, mode),
            "own_verdict": quality.verdicts.get((lineage, mode)),
            "effects": [effect(mode, each) for each in ("real", "acceptable", "sop_wrong", "checker_wrong", None)],
        }
        for mode, n in [(None, len(findings)), *sorted(modes.items(), key=lambda pair: (-pair[1], pair[0]))]
    ]  # fmt: skip


def audited(records, check):
    return records.audits.get((check.session.session_id, check.procedure_id), {}).get("passed")


def audit(records, checks):
    """Without its interval."""
    checks = measurable(checks)
    if not (times := [check.session.started_at for check in checks if audited(records, check) is not None]):
        return None
    piles = [[c for c in checks if (c.checked_result == "followed") == passed] for passed in (True, False)]
    passes, fails = ([audited(records, c) for c in pile if audited(records, c) is not None] for pile in piles)
    found = {
        "n": len(times), "first_at": times[0], "last_at": times[-1], "passed_n": len(passes), "failed_n": len(fails),
        "missed": passes.count(False), "false_alarms": fails.count(True),
    }  # fmt: skip
    if len(times) < THRESHOLDS["min_n"]:
        return found | {"pass_rate": None, "interval": None, "recall": None}
    if any(len(said) < min(5, len(pile)) for said, pile in zip((passes, fails), piles, strict=True)):
        return found | {"pass_rate": None, "interval": None, "recall": None}
    missed, caught = (
        Fraction(len(pile) * said.count(False), len(said) or 1)
        for said, pile in zip((passes, fails), piles, strict=True)
    )
    rate = percent(len(checks) - missed - caught, len(checks))
    return found | {"pass_rate": rate, "recall": percent(caught, caught + missed)}

"""The quality answers, worked out in plain Python from the records of a `History`. It shares no code with the SQL."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import permutations
from math import floor, sqrt
from types import SimpleNamespace

from support.history import STATUSES, iso

KIND = {status: kind for kind, statuses in STATUSES.items() for status in statuses}
PASSES, FAILS = {"done", "ok"}, {"skipped", "out_of_order", "violated"}
FINDINGS = FAILS | {"unheeded"}
MILDEST_FIRST = ["not_measurable", "followed", "partial", "deviated"]
THRESHOLDS = {
    "min_n": 10, "z": 1.96, "top_recent_findings": 5, "top_pattern_sessions": 12, "top_pattern_examples": 3,
    "top_versions": 5, "top_costs": 10, "min_prompt_calls": 5, "top_overrides": 50, "most_counted": 1000,
    "few_values": 100, "newest_records": 2000, "top_movers": 5, "mover_p": 0.02, "mover_growth": 1.05,
    "mover_values": 150,
}  # fmt: skip


def rounded(number, places=0):
    whole = floor(abs(number) * 10**places + Fraction(1, 2)) * (1 if number >= 0 else -1)
    return whole / 10**places if places else whole


def percent(part, whole):
    return rounded(Fraction(100 * part, whole)) if whole else None


def less(b, a):
    return None if None in (a, b) else b - a


def grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def wilson(passes, n):
    if not n:
        return None
    p, z = passes / n, 1.96
    centre, spread = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return [rounded(100 * (centre + side * spread) / (1 + z * z / n)) for side in (-1, 1)]


def rate(passes, n):
    thin = n < THRESHOLDS["min_n"]
    return {"n": n, "passes": passes, "pass_rate": percent(passes, n), "interval": wilson(passes, n), "thin": thin}


def compared(a, b):
    if a["thin"] or b["thin"]:
        return {"delta_points": None, "flag": "thin"}
    delta = b["pass_rate"] - a["pass_rate"]
    apart = a["interval"][1] < b["interval"][0] or b["interval"][1] < a["interval"][0]
    flag = ("improved" if delta > 0 else "regressed") if apart and abs(delta) >= 5 else "steady"
    return {"delta_points": delta, "flag": flag}


def check_rate(checks):
    results = Counter(check.result for check in checks)
    return rate(results["followed"], len(checks) - results["not_measurable"])


def interval_by_case(checks):
    """Wilson's interval for n over the design effect, from every ordered pair of one case's checks."""
    checks = [check for check in checks if check.result != "not_measurable"]
    cases = grouped(checks, lambda check: getattr(check.session, "case_id", None) or (check.session.session_id,))
    n, passes = len(checks), check_rate(checks)["passes"]
    pairs = Counter(pair for each in cases.values() for pair in permutations([c.result == "followed" for c in each], 2))
    if not (pairs and any(isinstance(case, str) for case in cases)):
        return wilson(passes, n)
    others = effect = pairs.total() / n
    if 0 < passes < n:
        alike = pairs[True, True] / passes, pairs[False, False] / (n - passes)
        effect = min(max(0, sum(alike) - others), max(others, *alike))
    return wilson(passes / (1 + effect), n / (1 + effect))


def mean_score(checks):
    scores = [Fraction(check.score) for check in checks if getattr(check, "score", None) is not None]
    return rounded(sum(scores) / len(scores), 3) if scores else None


def goals(checks):
    known = [c.goal_reached for c in checks if c.result != "not_measurable" and c.goal_reached is not None]
    return {"goal_n": len(known), "goal_rate": percent(sum(known), len(known))}


def rule_rate(results, kind):
    statuses = [result.status for result in results if not result.suppressed]
    if kind == "warning":
        present = len(statuses) - statuses.count("absent")
        return {"n": len(statuses), "present": present, "present_rate": percent(present, len(statuses))}
    return rate(sum(each in PASSES for each in statuses), sum(each in PASSES | FAILS for each in statuses))


def findings_of(results):
    return [result for result in results if result.status in FINDINGS and not result.suppressed]


def results_of(checks):
    return [result for check in checks for result in check.results]


def judge(check, suppressing=True):
    rules = [(rule, "done" if suppressing and rule.suppressed else rule.status) for rule in check.results]
    statuses = [status for _, status in rules]
    steps = [status for rule, status in rules if rule.kind == "step"]
    if "violated" in statuses:
        result = "deviated"
    elif set(steps) == {"not_applicable"} or all(rule.kind == "warning" for rule, _ in rules):
        result = "not_measurable"
    elif any(status == "skipped" and (rule.required or not check.goal_reached) for rule, status in rules):
        result = "deviated"
    else:
        result = "partial" if {"skipped", "out_of_order", "not_reached"} & set(steps) else "followed"
    if check.sent in ("deviated", "partial") and any(r.suppressed and r.kind != "warning" for r in check.results):
        return min(result, check.sent, key=MILDEST_FIRST.index)
    return check.sent or result


class Records:
    """What a workspace holds after some writes."""

    def __init__(self, writes):
        self.sessions, self.calls, self.releases, self.links = {}, {}, {}, {}
        self.overrides, self.prices, self.patterns, self.verdicts = {}, {}, {}, {}
        self.audits, self.roles, self.history = {}, {}, defaultdict(list)
        tables = {
            "sessions": (self.sessions, "session_id"),
            "model-calls": (self.calls, "call_id"),
            "releases": (self.releases, "release"),
            "rule-links": (self.links, "procedure_id", "rule_id"),
            "overrides": (self.overrides, "session_id", "procedure_id", "rule_id"),
            "prices": (self.prices, "model", "effective_from", "service_tier"),
            "patterns": (self.patterns, "procedure_id", "rule_id"),
            "verdicts": (self.verdicts, "procedure_id", "rule_id", "failure_mode"),
            "model-roles": (self.roles, "role"),
            "audits": (self.audits, "session_id", "procedure_id"),
        }
        for kind, records in writes:
            for record in records:
                if kind == "deletion":
                    del self.sessions[record,]
                    for key in [key for key in self.overrides if key[0] == record]:
                        del self.overrides[key]
                else:
                    table, *fields = tables[kind]
                    key = tuple(record.get(field) for field in fields)
                    table.pop(key, None)
                    table[key] = record
                    self.history[kind].append(record)


class Quality:
    def __init__(self, records):
        self.records = records
        self.published = [
            SimpleNamespace(**rule, release=release["release"], procedure_id=procedure["procedure_id"])
            for release in records.releases.values()
            for procedure in release["procedures"]
            for rule in procedure["rules"]
        ]
        self.previous = {(r.procedure_id, r.rule_id): r.previous_rule_id for r in self.published if r.previous_rule_id}
        self.previous |= {key: link["previous_rule_id"] for key, link in records.links.items()}
        self.verdicts = {(self.lineage(*key[:2]), key[2]): each["verdict"] for key, each in records.verdicts.items()}
        self.patterns = {self.lineage(*key): pattern for key, pattern in records.patterns.items()}
        self.sessions = sorted(map(self._session, records.sessions.values()), key=lambda s: (s.at, s.session_id))
        self.checks = [check for session in self.sessions for check in session.checks]
        self.ever = grouped(results_of(self.checks), lambda result: result.lineage)

    def lineage(self, procedure_id, rule_id):
        previous = self.previous.get((procedure_id, rule_id))
        return self.lineage(procedure_id, previous) if previous else (procedure_id, rule_id)

    def verdict(self, lineage, mode):
        return self.verdicts.get((lineage, mode)) or self.verdicts.get((lineage, None))

    def published_text(self, procedure_id, rule_id, release):
        rules = [r for r in self.published if (r.procedure_id, r.rule_id) == (procedure_id, rule_id) and r.text]
        own = [rule for rule in rules if rule.release == release]
        return (own or rules)[-1].text if rules else rule_id

    def _session(self, record):
        session = SimpleNamespace(**record, at=datetime.fromisoformat(record["started_at"]))
        session.checks = [self._check(session, check) for check in session.checks]
        session.judged = session.status in ("checked", "incomplete")
        session.eligible = session.judged and any(check.result for check in session.checks)
        session.version = (session.agent, session.release, session.config and session.config["prompt"])
        return session

    def _check(self, session, record):
        check = SimpleNamespace(**record, session=session, sent=record["result"], results=[])
        for sent in check.rules:
            rule = SimpleNamespace(**sent, check=check, session=session, kind=KIND[sent["status"]])
            rule.index = 1 + sum(earlier.kind == rule.kind for earlier in check.results)
            rule.text = rule.text or self.published_text(check.procedure_id, rule.rule_id, session.release)
            rule.lineage = self.lineage(check.procedure_id, rule.rule_id)
            verdict = self.verdict(rule.lineage, rule.failure_mode)
            override = self.records.overrides.get((session.session_id, check.procedure_id, rule.rule_id), {})
            correct = rule.correct = override.get("correct")
            rule.suppressed = rule.status in FINDINGS and (
                verdict == "acceptable" or correct is False or (verdict == "checker_wrong" and correct is not True)
            )
            check.results.append(rule)
        has_result = check.applicable and not check.excluded_reason and (check.rules or check.sent)
        check.result = judge(check) if has_result else None
        check.checked_result = (check.sent or judge(check, suppressing=False)) if has_result else None
        return check

    def from_release(self, procedure_id, rule_id, text):
        published = [
            rule.release
            for rule in self.published
            if (rule.procedure_id, rule.rule_id) == (procedure_id, rule_id)
            and self.published_text(procedure_id, rule_id, rule.release) == text
        ]
        runs = [r for r in self.ever[self.lineage(procedure_id, rule_id)] if (r.rule_id, r.text) == (rule_id, text)]
        return min(published or [r.session.release for r in runs if r.session.release], default=None)

    def wordings(self, lineage):
        """In the order of their first sessions."""
        return [
            ({"rule_id": key[0], "text": key[1], "from_release": self.from_release(lineage[0], *key)}, runs)
            for key, runs in grouped(self.ever[lineage], lambda result: (result.rule_id, result.text)).items()
        ]

    def rule_row(self, lineage):
        newest = self.ever[lineage][-1]
        history = sorted((row for row, _ in self.wordings(lineage)), key=lambda row: row["from_release"] or 0)
        reworded_in = self.from_release(lineage[0], newest.rule_id, newest.text) if len(history) > 1 else None
        return {
            "procedure_id": lineage[0], "lineage_id": lineage[1], "rule_id": newest.rule_id, "text": newest.text,
            "kind": newest.kind, "index": newest.index, "wording_history": history, "reworded_in": reworded_in,
        }  # fmt: skip

    def by_rule(self, checks):
        """Rule rows in order, each with its results, suppressed ones too."""
        rules = [(self.rule_row(key), each) for key, each in grouped(results_of(checks), lambda r: r.lineage).items()]
        kinds = list(STATUSES)
        return sorted(
            rules, key=lambda r: (r[0]["procedure_id"], kinds.index(r[0]["kind"]), r[0]["index"], r[0]["lineage_id"])
        )

    def named(self, procedure_id):
        names = [c.procedure_name for c in self.checks if c.procedure_id == procedure_id and c.procedure_name]
        return {"procedure_id": procedure_id, "procedure_name": names[-1] if names else procedure_id}

    def scope(self, start, end, **filters):
        return Scope(self, datetime.fromisoformat(start), datetime.fromisoformat(end), filters)


def matches(session, filters, names):
    return all(
        getattr(session, name) in (filters[name] if name == "release" else [filters[name]])
        for name in names
        if name in filters
    )


def worst(checks):
    return max((check.result for check in checks if check.result), key=MILDEST_FIRST.index, default=None)


def outcomes(checks):
    sessions = grouped(checks, lambda check: check.session.session_id).values()
    counts = Counter(map(worst, sessions))
    measurable, checked = len(sessions) - counts["not_measurable"], check_rate(checks)
    return {name: counts[name] for name in MILDEST_FIRST} | {
        "measurable_sessions": measurable, "followed_pct": percent(counts["followed"], measurable),
        "measurable_checks": checked["n"], "pass_rate": checked["pass_rate"], "mean_score": mean_score(checks),
    }  # fmt: skip


def finding_counts(checks):
    results = results_of(checks)
    return {
        "never_violations": sum(finding.status == "violated" for finding in findings_of(results)),
        "suppressed": sum(result.suppressed for result in results),
    }


class Scope:
    """One window and set of filters. Each public method is an endpoint's answer."""

    def __init__(self, quality, start, end, filters):
        self.quality, self.start, self.end, self.filters = quality, start, end, filters
        is_asked = filters.get("where", bool)
        self.in_window = [session for session in quality.sessions if start <= session.at <= end and is_asked(session)]
        self.sessions = [s for s in self.in_window if matches(s, filters, ["agent", "release", "channel", "test"])]
        checks = [check for session in self.sessions for check in session.checks]
        self.checks = [check for check in checks if filters.get("procedure") in (None, check.procedure_id)]
        self.rated = [check for check in self.checks if check.result and check.session.eligible]

    def _prior(self):
        end = self.start - timedelta.resolution
        return Scope(self.quality, *self.filters.get("prior", (end - (self.end - self.start), end)), self.filters)

    def _of(self, procedure_id):
        return Scope(self.quality, self.start, self.end, self.filters | {"procedure": procedure_id})

    def _tile_set(self):
        tiles = outcomes(self.rated)
        attention = tiles.pop("deviated")
        applicable = judged = self.sessions
        excluded = sum(session.status == "excluded" for session in self.sessions)
        if "procedure" in self.filters:
            applicable = [check.session for check in self.checks if check.applicable]
            judged = [check.session for check in self.checks if check.applicable and not check.excluded_reason]
            excluded = sum(bool(check.excluded_reason) for check in self.checks)
        problems = Counter(finding.session.session_id for finding in findings_of(results_of(self.rated)))
        return tiles | goals(self.rated) | finding_counts(self.rated) | {
            "interval": interval_by_case(self.rated),
            "sessions_checked": len({check.session.session_id for check in self.rated}),
            "need_attention": attention,
            "need_attention_pct": percent(attention, tiles["measurable_sessions"]),
            "excluded": excluded,
            "in_progress": sum(session.status in ("open", "received", "routed") for session in applicable),
            "failed": sum(session.status == "failed" for session in applicable),
            "unrated": sum(session.judged and not session.eligible for session in judged),
            "checks": len(self.rated),
            "multi_problem_sessions": sum(count > 1 for count in problems.values()),
        }  # fmt: skip

    def _tiles_and_trend(self):
        now, prior = self._tile_set(), self._prior()._tile_set()
        rates = ["followed_pct", "need_attention_pct", "pass_rate", "goal_rate"]
        counts = ["sessions_checked", "followed", "need_attention", "excluded", "never_violations"]
        days = [self.start.date() + timedelta(n) for n in range((self.end.date() - self.start.date()).days + 1)]
        is_weekly = self.end - self.start > timedelta(31)
        start_of = {day: day - timedelta(day.weekday() * is_weekly) for day in days}
        by_start = grouped(self.rated, lambda check: start_of[check.session.at.date()])
        firsts = sorted((each[0].at, str(r)) for r, each in grouped(self.sessions, lambda s: s.release).items() if r)
        return {
            "tiles": {
                "current": now,
                "prior": prior,
                "delta_points": {name: less(now[name], prior[name]) for name in rates},
                "delta_pct": {name: percent(now[name] - prior[name], prior[name]) for name in counts},
            },
            "trend": {
                "bucket": "week" if is_weekly else "day",
                "buckets": [{"start": f"{d}T00:00:00Z"} | outcomes(by_start[d]) for d in sorted({*start_of.values()})],
                "releases": [{"release": int(release), "first_session": iso(at)} for at, release in firsts],
            },
        }

    def _scoreboard_row(self, prior):
        now, before = check_rate(self.rated), check_rate(prior.rated)
        failing = [
            {"rule_id": row["rule_id"], "text": row["text"], "n": n, "fails": fails, "fail_rate": percent(fails, n)}
            for row, results in self.quality.by_rule(self.rated)
            if (n := rule_rate(results, "step")["n"]) >= 10 and (fails := n - rule_rate(results, "step")["passes"])
        ]
        results = Counter(check.result for check in self.rated)
        return self.quality.named(self.filters["procedure"]) | finding_counts(self.rated) | {
            **{name: results[name] for name in MILDEST_FIRST},
            "checks": len(self.rated), "measurable": now["n"], "pass_rate": now["pass_rate"],
            "excluded": sum(bool(check.excluded_reason) for check in self.checks),
            "prior_pass_rate": before["pass_rate"], "prior_measurable": before["n"],
            "delta_points": less(now["pass_rate"], before["pass_rate"]),
            "open_patterns": len({(f.lineage, f.failure_mode) for f in findings_of(results_of(self.rated))}),
            "top_failing_rules": sorted(failing, key=lambda rule: (-rule["fail_rate"], -rule["n"]))[:2],
        }  # fmt: skip

    def overview(self):
        prior = self._prior()
        names = sorted({check.procedure_id for check in self.rated + prior.rated})
        rows = [self._of(name)._scoreboard_row(prior._of(name)) for name in names]
        rows.sort(key=lambda row: (row["pass_rate"] is None, row["pass_rate"] or 0, -row["deviated"]))
        return self._tiles_and_trend() | {"scoreboard": rows}

    def _pattern(self, row, results):
        def tally(results, mode):
            newest = findings_of(results)[::-1][: THRESHOLDS["top_pattern_sessions"]]
            quotes = grouped((f for f in newest if f.evidence), lambda finding: finding.evidence[0]["quote"])
            return {
                "verdict": self.quality.verdict(lineage, mode),
                "findings": len(findings_of(results)),
                "suppressed": sum(result.suppressed for result in results),
                "session_ids": [finding.session.session_id for finding in newest],
                "examples": [{"quote": quote, "session_id": f[0].session.session_id} for quote, f in quotes.items()][
                    : THRESHOLDS["top_pattern_examples"]
                ],
            }

        lineage = results[0].lineage
        modes = grouped((result for result in results if result.status in FINDINGS), lambda r: r.failure_mode)
        subs = [{"name": mode} | tally(each, mode) for mode, each in modes.items() if mode]
        pattern = self.quality.patterns.get(lineage, {})
        return [
            tally(results, None) | {
                "lineage_id": lineage[1], "name": pattern.get("name") or row["text"],
                "theme_name": pattern.get("theme"), "rule": {name: row[name] for name in ("kind", "index", "text")},
                "sub_patterns": sorted(subs, key=lambda sub: (-sub["findings"], sub["name"])),
            }
        ] if modes else []  # fmt: skip

    def _themes(self):
        patterns = [(each, rule[1]) for rule in self.quality.by_rule(self.rated) for each in self._pattern(*rule)]
        patterns.sort(key=lambda pair: (-pair[0]["findings"], pair[0]["lineage_id"]))
        themes = [
            {
                "name": name,
                "findings": sum(pattern["findings"] for pattern, _ in pairs),
                "sessions": len({f.session.session_id for _, results in pairs for f in findings_of(results)}),
                "patterns": [pattern for pattern, _ in pairs],
            }
            for name, pairs in grouped(patterns, lambda pair: pair[0]["theme_name"]).items()
        ]
        return sorted(themes, key=lambda theme: (theme["name"] is None, -theme["findings"], theme["name"]))

    def procedure(self):
        releases = sorted({check.session.release for check in self.rated} - {None})[-2:]
        ladder, split, impact = [], [], []
        for row, results in self.quality.by_rule(self.rated):
            own, findings = rule_rate(results, row["kind"]), findings_of(results)
            live = [result for result in results if not result.suppressed]
            own |= {
                "total": len(live), "findings": len(findings), "suppressed": len(results) - len(live),
                "patterns": len({finding.failure_mode for finding in findings} - {None}),
            }  # fmt: skip
            if row["kind"] == "warning":
                present = check_rate([result.check for result in live if result.status != "absent"])
                absent = check_rate([result.check for result in live if result.status == "absent"])
                impact.append({
                    "rule_id": row["rule_id"], "present_n": present["n"], "present_pass_rate": present["pass_rate"],
                    "absent_n": absent["n"], "absent_pass_rate": absent["pass_rate"],
                    "delta_points": compared(absent, present)["delta_points"],
                })  # fmt: skip
            else:
                skipped, rest = sum(result.status == "skipped" for result in live), len(live) - own["n"]
                own |= {
                    "fails": len(findings), "fail_rate": percent(len(findings), own["n"]),
                    "skip_rate": percent(skipped, own["n"]) if row["kind"] == "step" else None,
                    "not_counted": rest, "not_counted_pct": percent(rest, len(live)),
                }  # fmt: skip
                if len(releases) == 2:
                    a, b = (rule_rate([r for r in live if r.session.release == each], "step") for each in releases)
                    split.append(compared(a, b) | {
                        "rule_id": row["rule_id"], "a_n": a["n"], "a_pass_rate": a["pass_rate"], "b_n": b["n"],
                        "b_pass_rate": b["pass_rate"],
                    })  # fmt: skip
            ladder.append(row | own)
        return self.quality.named(self.filters["procedure"]) | self._tiles_and_trend() | {
            "rules": ladder, "warning_impact": impact, "themes": self._themes(),
            "release_split": {"a": releases[0], "b": releases[1], "rules": split} if len(releases) == 2 else None,
        }  # fmt: skip

    def rule(self, rule_id):
        lineage = self.quality.lineage(self.filters["procedure"], rule_id)
        row = self.quality.rule_row(lineage)
        results = [result for result in results_of(self.rated) if result.lineage == lineage]
        wordings = sorted(
            self.quality.wordings(lineage), key=lambda pair: (pair[1][-1].session.at, pair[1][-1].session.session_id)
        )

        def rates_by(name):
            groups = grouped(results, lambda result: getattr(result.session, name))
            order = sorted(groups, key=lambda value: (value is None, value))
            return [{name: value} | rule_rate(groups[value], row["kind"]) for value in order]

        return row | {
            "wordings": [
                wording | {"first_seen": iso(r[0].session.at), "last_seen": iso(r[-1].session.at), "results": len(r)}
                for wording, r in reversed(wordings)
            ],
            "overall": rule_rate(results, row["kind"]),
            "releases": rates_by("release"),
            "agents": rates_by("agent"),
            "patterns": self._pattern(row, results) if results else [],
            "recent_findings": [
                {"session_id": f.session.session_id, "status": f.status, "reason": f.reason, "evidence": f.evidence}
                for f in findings_of(results)[::-1][: THRESHOLDS["top_recent_findings"]]
            ],
        }

    def report(self):
        names = sorted({check.procedure_id for check in self.rated})
        sections = [self.quality.named(name) | {"themes": self._of(name)._themes()} for name in names]
        return {"headline": self._tile_set(), "procedures": sections}

    def _wording_in(self, release, lineage):
        quality = self.quality
        if (release,) in quality.records.releases:
            rules = [
                (rule.rule_id, quality.published_text(rule.procedure_id, rule.rule_id, release))
                for rule in quality.published
                if rule.release == release and quality.lineage(rule.procedure_id, rule.rule_id) == lineage
            ]
        else:
            run = [r for r in results_of(self.rated) if r.session.release == release and r.lineage == lineage]
            rules = [(result.rule_id, result.text) for result in run]
        return rules[-1] if rules else None

    def compare(self, session_costs, a=None, b=None):
        releases = sorted({check.session.release for check in self.rated} - {None})
        b = b or max(releases, default=None)
        a = a or max((release for release in releases if release < b), default=None)
        sides = [[check for check in self.rated if side and check.session.release == side] for side in (a, b)]

        def pair(rates):
            first, second = rates
            return {"a": first, "b": second} | compared(first, second)

        rules = []
        for row, results in self.quality.by_rule(sides[0] + sides[1]):
            if row["kind"] == "warning" or all(result.suppressed for result in results):
                continue
            old, new = (side and self._wording_in(side, results[0].lineage) for side in (a, b))
            change = None if not a or old == new else "new" if not old else "removed" if not new else "changed"
            rule_id, text = new or old or (row["rule_id"], row["text"])
            since = self.quality.from_release(row["procedure_id"], rule_id, text)
            row |= {"rule_id": rule_id, "text": text, "rule_change": change, "a_text": None, "reworded_in": None}
            row |= {"a_text": old[1], "reworded_in": since} if change == "changed" else {}
            rules.append(row | pair(rule_rate([r for r in results if r.session.release == s], "step") for s in (a, b)))
        return {
            "releases": releases, "a": a, "b": b, "rules": rules,
            "sessions_a": len({check.session.session_id for check in sides[0]}),
            "sessions_b": len({check.session.session_id for check in sides[1]}),
            "cost_a": session_costs(sides[0]), "cost_b": session_costs(sides[1]),
            "procedures": [
                self.quality.named(name) | pair(check_rate([c for c in s if c.procedure_id == name]) for s in sides)
                for name in sorted({check.procedure_id for check in sides[0] + sides[1]})
            ],
        }  # fmt: skip

    def versions(self, session_costs):
        letters = [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", *(f"A{letter}" for letter in "ABCDEFGHIJ")]
        counted = [session for session in self.quality.sessions if matches(session, self.filters, ["agent", "test"])]
        label = dict(zip(grouped(counted, lambda session: session.version), letters, strict=False))
        groups = grouped(self.sessions, lambda session: session.version)
        present = [version for version in label if version in groups]
        largest = sorted(present, key=lambda version: -len(groups[version]))[: THRESHOLDS["top_versions"]]
        chosen = [version for version in present if version in largest]
        rated = [check for check in self.rated if check.session.version in chosen]

        def cells(items, measure):
            rates = [measure([item for item in items if item.session.version == version]) for version in chosen]
            plain = {"delta_points": None, "flag": None}
            return [
                {"label": label[version]} | own | (compared(rates[0], own) if place and "thin" in own else plain)
                for place, (version, own) in enumerate(zip(chosen, rates, strict=True))
            ]

        def version_row(version, sessions):
            checks = [check for session in sessions if session.eligible for check in session.checks if check.result]
            return session_costs(checks) | {
                "label": label[version], "agent": version[0], "release": version[1], "prompt": version[2],
                "sessions": len(sessions), "checked": sum(session.eligible for session in sessions),
                "first_at": iso(sessions[0].at), "last_at": iso(sessions[-1].at),
            }  # fmt: skip

        tests = Counter(s.test for s in self.in_window if matches(s, self.filters, ["agent", "release", "channel"]))
        del tests[None]
        parts = {
            "agent": lambda v: v[0],
            "release": lambda v: v[1],
            "heat": lambda v: not v[2],
            "prompt": lambda v: v[2],
        }
        return {
            "versions": [version_row(version, groups[version]) for version in present],
            "compared": [version_row(version, groups[version]) for version in chosen],
            "tests": [{"name": name, "sessions": n} for name, n in sorted(tests.items(), key=lambda t: (-t[1], t[0]))],
            "untagged": sum(not session.config for session in self.sessions),
            "differs": [name for name, part in parts.items() if len(set(map(part, chosen))) > 1],
            "procedures": [
                {
                    "procedure_id": name,
                    "cells": cells(checks, lambda c: check_rate(c) | goals(c) | {"triggered": len(c)}),
                }
                for name, checks in sorted(grouped(rated, lambda check: check.procedure_id).items())
            ],
            "rules": [
                row | {"cells": cells(results, lambda own, kind=row["kind"]: rule_rate(own, kind))}
                for row, results in self.quality.by_rule(rated)
                if not all(result.suppressed for result in results)
            ],
        }

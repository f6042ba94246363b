"""The reference's answer to a worked question. Each public method of `Question` is named for a model."""

import csv
import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from support import reference_breakdowns as breakdowns
from support import reference_lists as lists
from support.history import iso
from support.reference_quality import (
    THRESHOLDS,
    Quality,
    Records,
    Scope,
    check_rate,
    compared,
    interval_by_case,
    matches,
    mean_score,
    percent,
)
from support.reference_spend import Spend, left_out, total, usd
from support.service import ROOT
from tallymark.tooling.building.worked import RECORDS, ROWS

ENTRY_OF = {"heron": "heron", "acme/Heron-20260101": "heron", "wren": "wren", "lark": "lark", "owl": None, "kite": None}
DIMENSIONS = ["agent", "release", "channel", "test"]
TICK = timedelta.resolution
# The reference wants every field.
FIELDS = {
    "sessions": "agent release channel test config case_id",
    "checks": "procedure_name excluded_reason goal_reached result",
    "rules": "text required failure_mode reason previous_rule_id",
    "model-calls": "session_id input_tokens output_tokens cache_read_tokens cache_write_tokens cost_usd input_hash"
    " quality_score is_shadow",
    "prices": "effective_from",
    "verdicts": "failure_mode",
}
DEFAULTS = {
    "sessions": {"status": "checked", "checks": [], "attributes": {}},
    "checks": {"applicable": True, "rules": []},
    "rules": {"evidence": []},
    "prices": {"tiers": []},
    "model-calls": {"attributes": {}},
}


def completed(kind, record):
    record = dict.fromkeys(FIELDS.get(kind, "").split()) | DEFAULTS.get(kind, {}) | record
    if "score" in record and not (record["rules"] or record["result"]):
        record["result"] = "followed" if Fraction(record["score"]) >= 0.5 else "deviated"
    nested = {"checks", "rules", "procedures"} & record.keys()
    return record | {name: [completed(name, each) for each in record[name]] for name in nested}


def worked_quality():
    stages = json.loads((ROOT / RECORDS).read_text(), parse_float=str)
    sent = [each for stage in ("first", "reviews", "late") for each in stages[stage].items() if each[0] != "settings"]
    quality = Quality(Records((kind, [completed(kind, each) for each in records]) for kind, records in sent))
    # A version's id is a hash that ingest makes.
    rows = [json.loads(row[3]) for row in csv.reader((ROOT / ROWS).read_text().splitlines()) if row[0] == "sessions"]
    versions = {row["session_id"]: row["version_id"] for row in rows}
    for session in quality.sessions:
        session.labels = lists.fields(session, " ".join(DIMENSIONS)) | {"version": versions[session.session_id]}
        session.labels |= attribute_labels(session)
        for check in session.checks:
            check.labels = session.labels | {"procedure": check.procedure_id}
            # The reference does not read a published name.
            check.procedure_name = "Refund an order" if check.procedure_id == "refund" else check.procedure_name
    return quality


def attribute_labels(record):
    return {f"attr.{name}": value for name, value in record.attributes.items()}


def windows(ask, zone):
    """The first and last instants of the window, and of the prior one."""

    def instant(text, within_day):
        found = datetime.fromisoformat(text)
        return found.astimezone(zone) if "T" in text else found.replace(tzinfo=zone) + within_day

    end = instant(ask.get("end") or ask.get("now", "2026-03-20T12:00Z"), timedelta(1) - TICK)
    month = end.replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    month_before = (month - TICK).replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    if ask.get("window") == "this_month":
        bounds = month, end, month_before, min(month_before + (end - month), month - TICK)
    elif ask.get("window") == "last_month":
        bounds = (
            month_before,
            month - TICK,
            (month_before - TICK).replace(day=1) - timedelta(1) + TICK,
            month_before - TICK,
        )
    else:
        length = timedelta(7) - TICK if ask.get("window") == "7d" else timedelta(1)
        start = instant(ask["start"], timedelta()) if ask.get("start") else end - length
        bounds = start, end, start - TICK - (end - start), start - TICK
    return [bound.astimezone(UTC) for bound in bounds]


def has_few_values(label, records):
    """What a measure is keyed by is always searched."""
    values = {record.labels.get(label) for record in records} - {None}
    return label in ("purpose", "model", "provider") or len(values) <= THRESHOLDS["mover_values"]


def without(name, value):
    if isinstance(value, dict):
        return {key: without(name, each) for key, each in value.items() if key != name}
    return [without(name, each) for each in value] if isinstance(value, list) else value


class Question:
    def __init__(self, quality, ask, recorded):
        """`recorded` is the worked answer. Only the order of the audit queue, which is random, is taken from it."""
        self.quality, self.records, self.ask, self.recorded = quality, quality.records, ask, recorded
        self.zone = ZoneInfo(ask.get("tz", "UTC"))
        self.bounds = windows(ask, self.zone)
        self.window = [iso(bound) for bound in self.bounds[:2]]
        filters = {name: ask[name] for name in [*DIMENSIONS, "procedure"] if name in ask}
        filters |= {"release": [int(each) for each in ask["release"]]} if "release" in ask else {}
        filters |= {"where": self._has_attributes, "prior": self.bounds[2:]}
        self.scope = Scope(quality, *self.bounds[:2], filters)
        self.spend, self.every_call = Spend(self.records, self._is_asked_call), Spend(self.records)
        self.calls, self.prior_calls = self.spend.within(*self.window), self.spend.within(*map(iso, self.bounds[2:]))

    def echo(self):
        return dict(zip(["start", "end", "prior_start", "prior_end"], map(iso, self.bounds), strict=True))

    def _has_attributes(self, record):
        return all(record.attributes.get(name) in values for name, values in self.ask.get("attributes", {}).items())

    def _is_asked_call(self, call):
        """It also gives the call what its session has."""
        session = next((each for each in self.quality.sessions if each.session_id == call.session_id), None)
        call.attributes = (session.attributes if session else {}) | call.attributes
        call.labels = session.labels if session else dict.fromkeys([*DIMENSIONS, "version"])
        call.labels = call.labels | attribute_labels(call) | lists.fields(call, "purpose model provider")
        vars(call).update({name: call.labels[name] for name in DIMENSIONS})
        filters = self.ask | self.scope.filters
        return self._has_attributes(call) and matches(call, filters, [*DIMENSIONS, "purpose", "model", "provider"])

    def _audit(self, checks, procedure_id):
        return {"audit": lists.audit(self.records, [check for check in checks if check.procedure_id == procedure_id])}

    def overview(self):
        answer = self.scope.overview()
        rows = [row | self._audit(self.scope.rated, row["procedure_id"]) for row in answer["scoreboard"]]
        return answer | {"scoreboard": rows}

    def procedure(self):
        return self.scope.procedure() | self._audit(self.scope.rated, self.ask["procedure"])

    def report(self):
        return self.scope.report()

    def rule(self):
        lineage = self.quality.lineage(self.ask["procedure"], self.ask["rule_id"])
        if not self.quality.ever[lineage]:
            return {}
        own = [
            o for o in lists.overrides(self.records) if self.quality.lineage(o["procedure_id"], o["rule_id"]) == lineage
        ]
        return self.scope.rule(self.ask["rule_id"]) | {
            "verdicts": lists.picked(lists.verdicts(self.quality, lineage), "rule_id failure_mode verdict"),
            "overrides": lists.picked(own, "session_id rule_id correct")[: THRESHOLDS["top_overrides"]],
            "overrides_total": len(own),
        }

    def _sides(self):
        asked = (int(self.ask[side]) if side in self.ask else None for side in "ab")
        answer = self.scope.compare(self.every_call.session_costs, *asked)
        return answer, [[c for c in self.scope.rated if answer[s] and c.session.release == answer[s]] for s in "ab"]

    def compare_releases(self):
        answer, sides = self._sides()
        for row in answer["procedures"]:
            for side, checks in zip("ab", sides, strict=True):
                own = [check for check in checks if check.procedure_id == row["procedure_id"]]
                row[side] |= self._audit(own, row["procedure_id"]) | {"interval": interval_by_case(own)}
        # The reference knows no repeated trials of a rule, which widen its interval.
        return answer | {"overall": self._overall(*sides), "rules": without("interval", answer["rules"])}

    def _overall(self, *sides):
        changes = Counter(case["change"] for case in lists.changed_cases(*sides))
        a, b = (
            check_rate(side) | {"interval": interval_by_case(side), "mean_score": mean_score(side)} for side in sides
        )
        counts = {name: changes[name] for name in ("broke", "fixed", "flaky", "not_run")}
        return {"a": a, "b": b} | compared(*map(check_rate, sides)) | counts

    def release_cases(self):
        answer, sides = self._sides()
        cases = [case for case in lists.changed_cases(*sides) if self.ask.get("change") in (None, case["change"])]
        keyed = {case["change"] + "1" * bool(case["cause"]) + case["case_id"]: case for case in cases}
        return {"a": answer["a"], "b": answer["b"]} | lists.keyed_page(keyed, self.ask)

    def compare_versions(self):
        if self.ask.get("pool"):
            prompts = [[c for c in self.scope.rated if c.session.version[2] == each] for each in ("curt", "warm")]
            return {"decisions": [{"overall": self._overall(*prompts)}]}
        if "v" in self.ask:
            # With next to no bar, the winner is the first of those with the highest pass rate.
            ids = list(dict.fromkeys(session.labels["version"] for session in self.quality.sessions))
            selected = [ids[ord(letter) - ord("A")] for letter in self.ask["v"]]
            rates = {id_: check_rate([c for c in self.scope.rated if c.labels["version"] == id_]) for id_ in selected}
            return {"selected": selected, "winner": max(selected, key=lambda id_: rates[id_]["pass_rate"])}
        answer = self.scope.versions(self.every_call.session_costs)
        ids = {session.version: session.labels["version"] for session in self.scope.sessions}
        for row in answer["versions"] + answer["compared"]:
            row["id"] = ids[row["agent"], row["release"], row["prompt"]]
        selected = [row["id"] for row in answer["compared"]]
        for row in answer["procedures"] + answer["rules"]:
            row["cells"] = [cell | {"version": id_} for cell, id_ in zip(row["cells"], selected, strict=True)]
        baseline, *others = (
            [check for check in self.scope.rated if check.labels["version"] == id_] for id_ in selected
        )
        decisions = [{"overall": self._overall(baseline, other)} for other in others]
        return answer | {"selected": selected, "baseline": selected[0], "decisions": decisions}

    def list_sessions(self):
        return lists.sessions(self.scope, self.ask)

    def get_session(self):
        return lists.session(self.quality, self.spend, self.ask["session_id"])

    def list_calls(self):
        return lists.calls(self.calls, self.ask)

    def get_call(self):
        [call] = [call for call in self.spend.calls if call.call_id == self.ask["call_id"]]
        return lists.call_row(call)

    def list_cases(self):
        return lists.cases(self.scope, self.ask)

    def review_queue(self):
        return lists.review_queue(self.scope, self.ask)

    def preview_verdicts(self):
        return {"targets": lists.verdict_effects(self.scope, self.ask["rule_id"])}

    def audit_queue(self):
        waiting = {
            (check.session.session_id, check.procedure_id): self.quality.named(check.procedure_id)
            | lists.fields(check.session, "session_id started_at agent release channel case_id attributes")
            for check in lists.measurable(self.scope.rated)
            if lists.audited(self.records, check) is None
        }
        page = lists.offset_page(list(waiting), self.ask)
        drawn = [waiting.pop((item["session_id"], item["procedure_id"])) for item in self.recorded["items"]]
        assert len(drawn) == len(page["items"])
        return {"next_offset": page["next_offset"], "items": drawn}

    def get_workspace(self):
        most, few = THRESHOLDS["newest_records"], THRESHOLDS["few_values"]
        sessions, calls = self.quality.sessions, sorted(self.spend.calls, key=lambda call: call.at)
        newest = sessions[-most:] + calls[-most:]

        def values(name, records):
            return sorted({record.labels.get(name) for record in records} - {None})

        found = {name: values(f"attr.{name}", newest) for record in newest for name in record.attributes}
        return {
            "sessions": len(sessions), "last_session_at": iso(sessions[-1].at), "last_call_at": iso(calls[-1].at),
            "agents": values("agent", sessions), "tests": values("test", sessions),
            "channels": values("channel", sessions[-most:]),
            **{f"{name}s": values(name, calls[-most:]) for name in ("purpose", "model", "provider")},
            "attributes": [{"name": n, "values": v[:few], "has_more": len(v) > few} for n, v in sorted(found.items())],
            "procedures": [
                self.quality.named(name) | {"last_session_at": iso(at)}
                for name, at in sorted({c.procedure_id: c.session.at for c in self.quality.checks}.items())
            ],
        }  # fmt: skip

    def usage(self):
        return self.spend.usage(*self.window)

    def cost_insights(self):
        return self.spend.costs(*self.window)

    def estimate(self):
        """The deployment has the model lark, and gives it the role route."""
        self.spend.prices.append(completed("prices", {"model": "lark", "input": "0.25", "output": 1}))
        roles = {"route": "lark"} | {each["role"]: each["model"] for each in self.records.roles.values()}
        return self.spend.estimate(self.ask.get("models", roles), *self.window)

    def budget(self):
        start, spent = self.bounds[0], total(self.calls)
        as_of = min(self.bounds[1] + TICK, datetime(2026, 3, 20, 12, tzinfo=UTC))
        projected = spent * Fraction((start.replace(month=start.month + 1) - start) // TICK, (as_of - start) // TICK)
        return left_out(self.calls) | {
            "as_of": iso(as_of), "budget_usd": 8, "spent_usd": usd(spent), "remaining_usd": usd(8 - spent),
            "used_pct": percent(spent, 8), "projected_usd": usd(projected), "projected_pct": percent(projected, 8),
            "status": "near" if spent >= Fraction("6.4") else "at_risk" if projected > 8 else "within",
        }  # fmt: skip

    def _by(self):
        """What gives a record its key, the limit, and whether a key has a time."""
        names = [self.ask[name] for name in ("by", "then_by") if name in self.ask]

        def key_of(record, procedure=None):
            day = record.at.astimezone(self.zone).date()
            labels = record.labels | {
                "procedure": procedure,
                "day": str(day),
                "week": str(day - timedelta(day.weekday())),
            }
            return {name: labels.get(name) for name in names}

        return key_of, 1000 if "offset" in self.ask else self.ask["limit"], bool({"day", "week"} & {*names})

    def quality_breakdown(self):
        return breakdowns.quality_breakdown(self.scope, self.every_call, *self._by())

    def spend_breakdown(self):
        answer = breakdowns.spend_breakdown(self.calls, self.prior_calls, *self._by())
        if "offset" not in self.ask:
            return answer
        rows = lists.in_asked_order(answer["rows"], self.ask) if "order" in self.ask else answer["rows"]
        page = lists.offset_page(rows, self.ask)
        paged = {"rows": page["items"], "rows_total": page["total"], "next_offset": page["next_offset"]}
        return answer | paged | {"others": None}

    def _movers(self):
        sessions = {call.session_id or call.call_id for call in self.calls}
        spend = breakdowns.spend_movers(self.calls, self.prior_calls, len(self.calls) / len(sessions))
        return {"quality": breakdowns.quality_movers(self.scope), "spend": spend}

    def movers(self):
        if not self.prior_calls:
            return {"quality": [], "spend": []}
        prior_day = str(self.bounds[2].date())
        change = breakdowns.spend_change(self.calls, self.prior_calls, lambda model: self.spend.entry(model, prior_day))
        answer = {"spend_change": change}
        for name, (movers, evidence) in self._movers().items():
            sampled = self.scope.sessions + self.calls * (name == "spend")
            searched = {by for by, _ in evidence if has_few_values(by, sampled)}
            answer |= {name: movers, f"{name}_searched": sorted(searched)}
        return answer

    def mover_examples(self):
        rows = {
            " ".join(str(word) for word in (name, *label) if word is not None): pytest.approx(figures, abs=1e-6)
            for name, (_, evidence) in self._movers().items()
            for label, figures in evidence.items()
        }
        return {"rows": [{"part": part, "figures": rows[part]} for part in sorted(rows, key=lambda part: part + '"')]}

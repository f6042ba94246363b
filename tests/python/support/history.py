"""Made-up writes of every kind, from a seed. Few ids and few instants, so that records collide and tie."""

import random
from datetime import UTC, datetime, timedelta

FIRST_DAY = datetime(2026, 3, 2, tzinfo=UTC)
DAYS = 6
PROCEDURES = ["refund", "Billing"]
# A check or a release has one rule of each slot. Rules of one slot may be linked.
SLOTS = [("step", ["s1", "s1b", "s1c"]), ("step", ["s2"]), ("never", ["n1", "n1b"]), ("warning", ["w1"])]
PREVIOUS = {"s1b": "s1", "s1c": "s1b", "n1b": "n1"}
RULES = [rule for _, rules in SLOTS for rule in rules]
STATUSES = {
    "step": ["done"] * 7 + ["skipped", "skipped", "out_of_order", "not_reached", "not_applicable"],
    "never": ["ok"] * 5 + ["violated"],
    "warning": ["absent", "absent", "present", "unheeded"],
}
MODES = [None, None, "rushed", "Vague"]
RELEASES = [2, 9, 10]
PURPOSES = ["check", "route", "review"]
KINDS = [
    "sessions", "deletion", "model-calls", "verdicts", "overrides", "rule-links", "releases", "patterns", "prices",
    "model-roles",
]  # fmt: skip


def iso(instant):
    return instant.isoformat().replace("+00:00", "Z")


def apply(workspace, kind, records):
    if kind == "deletion":
        for session_id in records:
            workspace.delete(session_id)
    else:
        workspace.send(kind, records)


class History:
    def __init__(self, seed, sessions=240, days=DAYS):
        self.days = days
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.size = sessions
        self.stored = {}

    def opening(self):
        """Enough of everything that no answer is empty. The calls come before their sessions."""
        counts = {"model-calls": 3 * self.size, "sessions": 2 * self.size, "overrides": 30}
        kinds = dict.fromkeys([*counts, *KINDS])
        return [self.write(kind, counts.get(kind, 3)) for kind in kinds]

    def write(self, kind, count=2):
        """A kind and its records. A deletion's records are session ids."""
        return kind, [getattr(self, "_" + kind.replace("-", "_"))() for _ in range(count)]

    def instant(self):
        hours = self.pick([0, 0, 7, 12, 12, 19, 24])
        day = FIRST_DAY + timedelta(days=self.random.randrange(self.days))
        return day + timedelta(hours=hours, microseconds=-(hours == 24))

    def window(self):
        """Most of the days, with ends on, beside or between the instants that records have."""
        while True:
            start, end = (self.instant() + self.pick([-1, 0, 0, 1]) * timedelta.resolution for _ in range(2))
            if end - start > timedelta(days=2):
                return {"start": iso(start), "end": iso(end)}

    def filters(self):
        choices = {
            "agent": "ada", "release": self.random.sample(RELEASES, 2), "channel": "voice", "test": "tone",
            "procedure": self.pick(PROCEDURES),
        }  # fmt: skip
        return {name: choices[name] for name in self.random.sample(sorted(choices), self.pick([1, 1, 2]))}

    def _attributes(self):
        attributes = {"language": self.pick(["en", "en", "de", None]), "customer": self.random.randrange(self.size)}
        return attributes | self.pick([{}] * 12 + [{"tier": "gold"}])

    def _session_id(self):
        return f"s{self.random.randrange(self.size)}"

    def _rule(self):
        return {"procedure_id": self.pick(PROCEDURES), "rule_id": self.pick(RULES)}

    def _text(self, rule_id):
        # One word, so that no two rules look alike.
        return self.pick([None, f"{rule_id}_old", f"{rule_id}_new"])

    def _sessions(self):
        session = {
            "session_id": self._session_id(),
            "started_at": iso(self.instant()),
            "status": self.pick(["checked"] * 14 + ["incomplete", "open", "routed", "excluded", "failed"]),
            "agent": self.pick(["ada", "ada", "ada", "Bo", None]),
            "release": self.pick([*RELEASES * 3, None]),
            "channel": self.pick(["voice", "voice", "chat", None]),
            "test": self.pick(["tone", "tone", "pace", None]),
            "config": self.pick([None, {"prompt": "warm", "heat": 1}, {"prompt": "curt", "heat": 1}]),
            "attributes": self._attributes(),
            "checks": [self._check(procedure) for procedure in PROCEDURES if self.random.random() < 0.8],
        }
        self.stored[session["session_id"]] = session
        return session

    def _check(self, procedure_id):
        return {
            "procedure_id": procedure_id,
            "procedure_name": self.pick([None, None, "Old name", "New name"]),
            "applicable": self.random.random() < 0.93,
            "excluded_reason": self.pick([None] * 12 + ["noise"]),
            "goal_reached": self.pick([True, True, False, None]),
            "result": self.pick([None] * 10 + ["followed", "partial", "deviated", "deviated", "not_measurable"]),
            "rules": self.pick([[]] + 12 * [[self._result(*slot) for slot in SLOTS if self.random.random() < 0.85]]),
        }

    def _result(self, kind, rule_ids):
        rule_id = self.pick(rule_ids)
        return {
            "rule_id": rule_id,
            "text": self._text(rule_id),
            "status": self.pick(STATUSES[kind]),
            "required": self.random.random() < 0.3,
            "failure_mode": self.pick(MODES),
            "reason": self.pick([None, "why"]),
            "evidence": self.pick([[], [{"turn": 1, "quote": self.pick("abcde")}, {"turn": 2, "quote": "z"}]]),
        }

    def _deletion(self):
        # The oldest or newest session is the one that the answers about "ever" rest on.
        edge = self.pick([min, max])(self.stored.values(), key=lambda each: (each["started_at"], each["session_id"]))
        return self.stored.pop(edge["session_id"])["session_id"]

    def _model_calls(self):
        tokens = self.pick([None, 0, 100, 100, 101, 104, 200, 201, 208, 209, 1000, 5000])
        return {
            "call_id": f"c{self.random.randrange(2 * self.size)}",
            "called_at": iso(self.instant()),
            "model": self.pick(["m", "m", "acme/M-20260101", "n", "mystery"]),
            "purpose": self.pick(PURPOSES),
            "session_id": self.pick([None, self._session_id(), self._session_id()]),
            "input_tokens": tokens,
            "output_tokens": self.pick([None, 10, 33]),
            "cache_read_tokens": self.pick([None, 50]) if tokens else None,
            "cache_write_tokens": self.pick([None, 25]) if tokens else None,
            "cost_usd": self.pick([None] * 8 + ["0", "0.0000005", "0.5"]),
            "input_hash": self.pick([None, "", *(f"h{n}" for n in range(14))]),
            "quality_score": self.pick([None, None, "0.1", "0.25", "1"]),
            "is_shadow": self.random.random() < 0.1,
            "latency_ms": self.pick([None, 0, 7.25, 94, 99.5, 1249, 1250]),
            "attributes": self.pick([None] * 9 + [{"language": "fr"}]) if self.stored else None,
        }

    def _verdicts(self):
        verdict = self.pick(["real", "acceptable", "sop_wrong", "checker_wrong"])
        return self._rule() | {"failure_mode": self.pick(MODES), "verdict": verdict}

    def _overrides(self):
        session = self.pick(list(self.stored.values()))
        findings = [
            {"session_id": session["session_id"], "procedure_id": check["procedure_id"], "rule_id": rule["rule_id"]}
            for check in session["checks"]
            for rule in check["rules"]
            if rule["status"] in ("skipped", "out_of_order", "violated", "unheeded")
        ]
        target = self.pick(findings or [self._rule() | {"session_id": self._session_id()}])
        return target | {"correct": self.random.random() < 0.4}

    def _rule_links(self):
        rule_id = self.pick(list(PREVIOUS))
        return self._rule() | {"rule_id": rule_id, "previous_rule_id": self.pick([None, *2 * [PREVIOUS[rule_id]]])}

    def _releases(self):
        def rule(kind, rule_id):
            previous = self.pick([None, PREVIOUS.get(rule_id)])
            return {"kind": kind, "rule_id": rule_id, "text": self._text(rule_id), "previous_rule_id": previous}

        procedures = [
            {"procedure_id": name, "rules": [rule(kind, self.pick(ids)) for kind, ids in self.random.sample(SLOTS, 3)]}
            for name in PROCEDURES
        ]
        return {"release": self.pick(RELEASES[:2]), "procedures": procedures}

    def _patterns(self):
        return self._rule() | {"name": self.pick([None, "Named"]), "theme": self.pick([None, "care", "Speed"])}

    def _prices(self):
        return {
            "model": self.pick(["m", "m", "n"]),
            "input": self.pick(["1", "2.5", "7"]),
            "output": self.pick(["0", "15"]),
            "cache_read": self.pick([None, "0.3"]),
            "cache_write": self.pick([None, "3.75"]),
            "effective_from": self.pick([None, None, self.instant().date().isoformat()]),
            "tiers": self.pick([[], [{"above": self.pick([200, 1000]), "input": "9", "output": "20"}]]),
        }

    def _model_roles(self):
        return {"role": self.pick(PURPOSES), "model": self.pick(["m", "n"])}

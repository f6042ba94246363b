"""Makes up the checker's results for one procedure on one release."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from tallymark.sources.demo.shape import Procedure, Record, Rule
from tallymark.sources.demo.timeline import MENDED_RELEASE

PASSING_STATUS = {"step": "done", "never": "ok", "warning": "absent"}
EXCLUDED_SHARE = 0.012
ABANDONED_SHARE = 0.015
# Steps fail this much more often in a conversation that shows a warning sign.
STRAIN = 2


class _Outcomes(NamedTuple):
    """A rule's possible results, built once and shared by every check."""

    position: int
    rate: float
    idle: float
    is_steady: bool
    """Whether the rate is the same whatever the arm or the customer's mood."""
    passed: Record
    failed: list[Record]


def _outcomes(position: int, rule: Rule, release: int) -> _Outcomes:
    passed: Record = {"rule_id": rule.rule_id, "kind": rule.kind, "status": PASSING_STATUS[rule.kind]}
    if rule.required:
        passed["required"] = True
    failed = [
        dict(passed, status=status, failure_mode=mode, reason=reason, evidence=[{"turn": turn, "quote": quote}])
        for status, mode, reason, quote in rule.findings
        for turn in (2 * position + 2, 2 * position + 4)
    ]
    if rule.kind == "warning":
        failed += [{**passed, "status": "present"}] * 3 * len(failed)
    if rule.regression and rule.regression[0] == release:
        return _Outcomes(position, rule.regression[1], rule.idle, True, passed, failed)
    # The team gets a little better with each release, and the mending one breaks no never rule.
    rate = 0 if rule.kind == "never" and release == MENDED_RELEASE else rule.rate * (1.25 - 0.03 * release)
    return _Outcomes(position, rate, rule.idle, rule.kind != "step", passed, failed)


class Checker:
    def __init__(self, procedure: Procedure, release: int, *, shuffled: bool, rng: Random) -> None:
        rules = sorted(procedure.rules_in(release), key=lambda rule: list(PASSING_STATUS).index(rule.kind))
        # Last to first, so that warning signs are drawn before the steps that they strain.
        self._outcomes = [_outcomes(position, rule, release) for position, rule in enumerate(rules)][::-1]
        self._passed = [outcomes.passed for outcomes in reversed(self._outcomes)]
        self._steps = sum(rule.kind == "step" for rule in rules)
        self._names = {"procedure_id": procedure.procedure_id, "procedure_name": procedure.name}
        self._shuffled, self._rng = shuffled, rng
        self._debts: dict[tuple[str, float], list[float]] = defaultdict(lambda: [rng.random() for _ in rules])

    def check(self, agent: str, slips: float) -> Record:
        random = self._rng.random
        chance = random()
        if chance < EXCLUDED_SHARE:
            return {**self._names, "excluded_reason": "The customer changed the subject"}
        rules = self._draw(agent, slips)
        goal_chance = 0.95 if rules == self._passed else 0.75
        if chance > 1 - ABANDONED_SHARE:
            goal_chance = 0
            for position in (self._steps - 2, self._steps - 1):
                rules[position] = {**self._passed[position], "status": "not_reached"}
        if self._shuffled:
            rules = self._rng.sample(rules, self._rng.randint(7, 13))
        return {**self._names, "goal_reached": random() < goal_chance, "rules": rules}

    def violation(self) -> Record:
        """A check that breaks one never rule, and nothing else."""
        broken = next(outcomes for outcomes in self._outcomes if outcomes.passed["kind"] == "never")
        rules = self._passed.copy()
        rules[broken.position] = broken.failed[0]
        return {**self._names, "goal_reached": True, "rules": rules}

    def _draw(self, agent: str, slips: float) -> list[Record]:
        """Each rule runs up a debt at its rate and fails when that reaches 1.

        Independent draws would now and then put a false regression into a small slice of the data. This way
        every agent and arm stays close to its true rates in any window.
        """
        random = self._rng.random
        debts = self._debts[agent, slips]
        results = self._passed.copy()
        for position, rate, idle, is_steady, passed, failed in self._outcomes:
            if idle and random() < idle:
                results[position] = {**passed, "status": "not_applicable"}
                continue
            debts[position] += 2 * random() * (rate if is_steady else rate * slips)
            if debts[position] >= 1:
                debts[position] -= 1
                results[position] = self._rng.choice(failed)
                if passed["kind"] == "warning":
                    slips *= STRAIN
        return results

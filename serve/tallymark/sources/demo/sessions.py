"""Makes up one session at a time, with the model calls behind it."""

from itertools import cycle
from random import Random

from tallymark.sources.demo import calls, timeline
from tallymark.sources.demo.checks import Checker
from tallymark.sources.demo.shape import Record, Shape

STATUSES = {"checked": 95, "incomplete": 1.5, "excluded": 2, "failed": 1, "routed": 0.5}
CHANNELS: dict[str, float] = {"chat": 7, "voice": 3}
ATTRIBUTES: dict[str, dict[str, float]] = {
    "language": {"en": 56, "es": 16, timeline.WORSENED_LANGUAGE: 12, "fr": 10, "ja": 6},
    "customer_tier": {"free": 6, "plus": 3, "business": 1},
    "region": {"us-east": 4, "us-west": 2, "europe": 3, "asia-pacific": 1},
    "entry_point": {"help-centre": 4, "order-page": 4, "email-link": 1, "search": 1},
}
CHECKS_A_SESSION = {1: 30, 2: 53, 3: 17}
# Work that follows some sessions: the job, how often, and whether its call names the session.
FOLLOW_UPS = (
    (calls.SUMMARY, 0.45, True),
    (calls.SHADOW_CHECK, 0.12, True),
    (calls.SUGGESTION, 0.05, False),
    (calls.CLUSTER, 0.06, False),
    (calls.THEME, 0.02, False),
)
REPLIES = {job.model: job for job in (calls.REPLY, calls.REPLY._replace(model="gpt-5-mini", provider="openai"))}
ERROR_SHARE = 0.015
# One session this long before the end breaks a never rule, so that there is an alert to see.
VIOLATION_SECONDS = 6 * 3600
DRAW_BITS = 13


class SessionMaker:
    """Nothing here depends on the clock: moving `end` moves every time and changes no outcome."""

    def __init__(
        self, shape: Shape, customers: int, incident: int, end: int, caller: calls.Caller, rng: Random
    ) -> None:
        self._incident, self._end, self._caller, self._rng = incident, end, caller, rng
        self._violation_due = True
        self._customers = [f"customer-{number:05}" for number in range(1, customers + 1)]
        self._test_agent = next(iter(shape.agents))
        self._arms = cycle(timeline.ARMS)
        self._checkers = {
            (release, procedure.procedure_id): Checker(procedure, release, shuffled=shape.shuffled_rules, rng=rng)
            for release in timeline.RELEASES
            for procedure in shape.procedures
        }
        # Weighted draws are slow, so each session picks from lists that were drawn ahead.
        self._agents, self._channels, self._statuses, *values = (
            rng.choices(list(weights), list(weights.values()), k=2**DRAW_BITS)
            for weights in (shape.agents, CHANNELS, STATUSES, *ATTRIBUTES.values())
        )
        self._attributes = [dict(zip(ATTRIBUTES, drawn, strict=True)) for drawn in zip(*values, strict=True)]
        sizes = rng.choices(list(CHECKS_A_SESSION), list(CHECKS_A_SESSION.values()), k=2**DRAW_BITS)
        self._topics = [self._distinct_procedures(shape, size) for size in sizes]

    def _distinct_procedures(self, shape: Shape, size: int) -> list[str]:
        weights = [procedure.weight for procedure in shape.procedures]
        drawn = self._rng.choices(shape.procedures, weights, k=4 * size)
        return list(dict.fromkeys(procedure.procedure_id for procedure in drawn))[:size]

    def make(self, number: int, progress: float, started: int) -> tuple[Record, list[Record]]:
        random, bits = self._rng.random, self._rng.getrandbits
        agent = self._agents[bits(DRAW_BITS)]
        release = timeline.release_at(progress, random())
        in_test = agent == self._test_agent and progress >= timeline.TEST_START
        config, slips = next(self._arms) if in_test else timeline.ARMS[0]
        ended = started + 60 + int(600 * random())
        checked = ended + 60 + int(1800 * random())
        status = self._statuses[bits(DRAW_BITS)] if checked <= self._end else "received"
        # Squared, so that a few customers are large and most are small.
        customer = self._customers[int(len(self._customers) * random() ** 2)]
        attributes = {**self._attributes[bits(DRAW_BITS)], "customer": customer}
        session: Record = {
            "session_id": f"session-{number:07}",
            "started_at": calls.iso_time(started),
            "ended_at": calls.iso_time(ended) if ended <= self._end else None,
            "status": status if ended <= self._end else "open",
            "agent": agent,
            "release": release,
            "channel": self._channels[bits(DRAW_BITS)],
            "test": timeline.TEST_NAME if in_test else None,
            "config": config,
            "attributes": attributes,
            "checks": [],
        }
        if status in ("checked", "incomplete"):
            topics = self._topics[bits(DRAW_BITS)]
            is_worsened = started >= self._incident and attributes["language"] == timeline.WORSENED_LANGUAGE
            slips = slips * timeline.WORSENED_SLIPS if is_worsened else slips
            session["checks"] = [self._checkers[release, topic].check(agent, slips) for topic in topics]
            if self._violation_due and started >= self._end - VIOLATION_SECONDS and release != timeline.MENDED_RELEASE:
                session["checks"][0] = self._checkers[release, topics[0]].violation()
                self._violation_due = False
        return session, self._calls(session, started, ended, checked)

    def _calls(self, session: Record, started: int, ended: int, checked: int) -> list[Record]:
        random, call, session_id = self._rng.random, self._caller.call, session["session_id"]
        reply = REPLIES[session["config"]["model"]]
        made = [call(reply, started, session_id, session["agent"])]
        if random() < ERROR_SHARE:
            made.append(self._caller.failed_call(reply, started, session_id))
        if ended > self._end:
            return made
        if random() < 0.5:
            made.append(call(reply, (started + ended) // 2, session_id, session["agent"]))
        made.append(call(calls.ROUTE, ended, session_id))
        if session["checks"]:
            made += [call(calls.CHECK, checked, session_id, check["procedure_id"]) for check in session["checks"]]
            for job, share, names_session in FOLLOW_UPS:
                if random() < share:
                    made.append(call(job, checked, session_id if names_session else None))
        return made

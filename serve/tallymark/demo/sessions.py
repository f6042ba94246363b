"""Makes up one session at a time, with the model calls behind it."""

from itertools import cycle
from random import Random

from tallymark.demo import calls, timeline
from tallymark.demo.checks import Checker
from tallymark.demo.shape import Arm, Record, Shape

STATUSES = {"checked": 95, "incomplete": 1.5, "excluded": 2, "failed": 1, "routed": 0.5}
CHANNELS = {"chat": 7, "voice": 3}
CHECKS_A_SESSION = {1: 30, 2: 53, 3: 17}
# Work that follows some sessions: the job, how often, and whether its call names the session.
FOLLOW_UPS = (
    (calls.SUMMARY, 0.45, True),
    (calls.SHADOW_CHECK, 0.12, True),
    (calls.SUGGESTION, 0.05, False),
    (calls.CLUSTER, 0.06, False),
    (calls.THEME, 0.02, False),
)
REPLIES = {arm.config["model"]: calls.REPLY._replace(model=arm.config["model"]) for arm in timeline.ARMS}
DRAW_BITS = 13


class SessionMaker:
    """Nothing here depends on the clock: moving `end` moves every time and changes no outcome."""

    def __init__(self, shape: Shape, end: int, caller: calls.Caller, rng: Random) -> None:
        self._end = end
        self._caller = caller
        self._rng = rng
        self._test_agent = next(iter(shape.agents))
        self._arms = cycle(timeline.ARMS)
        self._checkers = {
            (release, procedure.procedure_id): Checker(procedure, release, shuffled=shape.shuffled_rules, rng=rng)
            for release in timeline.RELEASES
            for procedure in shape.procedures
        }
        # Weighted draws are slow, so each session picks from lists that were drawn ahead.
        self._agents, self._channels, self._statuses = (
            rng.choices(list(weights), list(weights.values()), k=2**DRAW_BITS)
            for weights in (shape.agents, CHANNELS, STATUSES)
        )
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
        arm = next(self._arms) if in_test else timeline.CONTROL
        ended = started + 60 + int(600 * random())
        checked = ended + 60 + int(1800 * random())
        status = self._statuses[bits(DRAW_BITS)] if checked <= self._end else "received"
        session: Record = {
            "session_id": f"session-{number:07}",
            "started_at": calls.iso_time(started),
            "ended_at": calls.iso_time(ended) if ended <= self._end else None,
            "status": status if ended <= self._end else "open",
            "agent": agent,
            "release": release,
            "channel": self._channels[bits(DRAW_BITS)],
            "test": timeline.TEST_NAME if in_test else None,
            "config": arm.config,
            "checks": [],
        }
        if status in ("checked", "incomplete"):
            topics = self._topics[bits(DRAW_BITS)]
            session["checks"] = [self._checkers[release, topic].check(agent, arm.slips) for topic in topics]
        return session, self._calls(session, arm, started, ended, checked)

    def _calls(self, session: Record, arm: Arm, started: int, ended: int, checked: int) -> list[Record]:
        random, call, session_id = self._rng.random, self._caller.call, session["session_id"]
        reply = REPLIES[arm.config["model"]]
        made = [call(reply, started, session_id, session["agent"])]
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

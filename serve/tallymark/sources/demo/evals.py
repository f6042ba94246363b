"""A made-up eval suite: the same scored cases, run on the regressed release and on the one that mends it."""

from random import Random

from tallymark.sources.demo import calls, timeline
from tallymark.sources.demo.shape import Record

EVAL_AGENT = "eval-suite"
TOPICS = ("refund", "order-status", "return", "account-access")
CASES_A_TOPIC = 30
# The first few of each topic are run three times, and score near the pass mark.
REPEATED_A_TOPIC = 4
RUNS = [
    (release, topic, number, trial)
    for release in (timeline.REGRESSED_RELEASE, timeline.MENDED_RELEASE)
    for topic in TOPICS
    for number in range(1, CASES_A_TOPIC + 1)
    for trial in range(1, 4 if number <= REPEATED_A_TOPIC else 2)
]
SECONDS_A_RUN = 5


def run_suite(first_at: int, caller: calls.Caller, rng: Random) -> tuple[list[Record], list[Record]]:
    """Its sessions in time order, and their calls."""
    sessions, made = [], []
    usual_scores: dict[str, float] = {}
    for position, (release, topic, number, trial) in enumerate(RUNS):
        case_id, at = f"{topic}-{number:02}", first_at + position * SECONDS_A_RUN
        usual = usual_scores.setdefault(case_id, 0.52 if number <= REPEATED_A_TOPIC else rng.betavariate(5, 2))
        harm = 0.3 if (release, topic) == (timeline.REGRESSED_RELEASE, "refund") else 0
        score = round(min(1, max(0, usual - harm + rng.gauss(0, 0.06))), 2)
        session_id = f"eval-{release}-{case_id}-{trial}"
        sessions.append(
            {
                "session_id": session_id,
                "case_id": case_id,
                "started_at": calls.iso_time(at),
                "ended_at": calls.iso_time(at + SECONDS_A_RUN),
                "status": "checked",
                "agent": EVAL_AGENT,
                "release": release,
                "channel": "chat",
                "test": None,
                "config": timeline.CONTROL_CONFIG,
                "attributes": {"language": "en"},
                "checks": [{"procedure_id": "answer-quality", "procedure_name": "Answer quality", "score": score}],
            }
        )
        made.append(caller.call(calls.REPLY, at, session_id, EVAL_AGENT))
    return sessions, made

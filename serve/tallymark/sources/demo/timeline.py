"""When releases roll out and the A/B test runs. Time is `progress`: 0 at the first session and 1 at the last."""

from bisect import bisect_right
from typing import Any

RELEASE_STARTS = (0.0, 0.07, 0.13, 0.2, 0.27, 0.33, 0.4, 0.47, 0.53, 0.6, 0.79, 0.925)
RELEASES = range(1, len(RELEASE_STARTS) + 1)
REGRESSED_RELEASE, MENDED_RELEASE = RELEASES[-2:]
ROLLOUT_LENGTH = 0.025
# The rest of the traffic stays on the release before, so that any window has two to compare.
FULL_ROLLOUT = 0.85

TEST_NAME = "checklist-prompt"
TEST_START = 0.65
CONTROL_CONFIG: dict[str, Any] = {
    "model": "claude-sonnet-4-5",
    "temperature": 0.3,
    "prompt": "You are a support agent for an online shop. Follow the procedure that fits the request.",
}
WINNING_CONFIG = {
    **CONTROL_CONFIG,
    "prompt": "You are a support agent for an online shop. List the procedure's steps, and tick off each as you go.",
}
CHEAP_CONFIG = {**CONTROL_CONFIG, "model": "gpt-5-mini"}
# Each arm's config, and by how much it multiplies the rate at which steps fail.
ARMS = ((CONTROL_CONFIG, 1), (WINNING_CONFIG, 0.15), (CHEAP_CONFIG, 1.1))

# In the last week one language's steps fail more often, on every release, and the checker's prompt is not cached.
INCIDENT_DAYS = 7
WORSENED_LANGUAGE = "de"
WORSENED_SLIPS = 4


def release_at(progress: float, chance: float) -> int:
    newest = bisect_right(RELEASE_STARTS, progress)
    share = min(FULL_ROLLOUT, (progress - RELEASE_STARTS[newest - 1]) / ROLLOUT_LENGTH)
    return newest if chance < share else max(1, newest - 1)

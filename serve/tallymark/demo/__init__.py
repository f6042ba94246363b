"""Seeded, made-up workspaces of any size, for the demo, the tests and the benchmark."""

from tallymark.demo.calls import (
    BLOATED_CALL_ID,
    LOST_CACHE_PURPOSE,
    LOW_SCORING_PURPOSE,
    REPEATED_PROMPT_PURPOSE,
    SUSPECT_CALL_ID,
    UNPRICED_MODEL,
)
from tallymark.demo.evals import EVAL_AGENT
from tallymark.demo.generator import generate
from tallymark.demo.shape import Shape
from tallymark.demo.story import (
    MENDED_RULE,
    REGRESSED_PROCEDURE,
    REGRESSED_RULE,
    STORY,
    SUPPRESSED_PROCEDURE,
    SUPPRESSED_RULE,
    TEST_AGENT,
    TEST_PROCEDURE,
)
from tallymark.demo.timeline import (
    BASELINE_RELEASE,
    CONTROL_CONFIG,
    MENDED_RELEASE,
    REGRESSED_RELEASE,
    TEST_NAME,
    WINNING_CONFIG,
    WORSENED_LANGUAGE,
)
from tallymark.demo.wide import WIDE

__all__ = [
    "BASELINE_RELEASE",
    "BLOATED_CALL_ID",
    "CONTROL_CONFIG",
    "EVAL_AGENT",
    "LOST_CACHE_PURPOSE",
    "LOW_SCORING_PURPOSE",
    "MENDED_RELEASE",
    "MENDED_RULE",
    "REGRESSED_PROCEDURE",
    "REGRESSED_RELEASE",
    "REGRESSED_RULE",
    "REPEATED_PROMPT_PURPOSE",
    "STORY",
    "SUPPRESSED_PROCEDURE",
    "SUPPRESSED_RULE",
    "SUSPECT_CALL_ID",
    "TEST_AGENT",
    "TEST_NAME",
    "TEST_PROCEDURE",
    "UNPRICED_MODEL",
    "WIDE",
    "WINNING_CONFIG",
    "WORSENED_LANGUAGE",
    "Shape",
    "generate",
]

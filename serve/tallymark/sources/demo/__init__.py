"""Seeded, made-up workspaces of any size, for the demo, the tests and the benchmark."""

from tallymark.sources.demo.generator import generate
from tallymark.sources.demo.shape import REGRESSED_RULE, STORY, WIDE, Shape
from tallymark.sources.demo.timeline import MENDED_RELEASE, REGRESSED_RELEASE, TEST_NAME

__all__ = ["MENDED_RELEASE", "REGRESSED_RELEASE", "REGRESSED_RULE", "STORY", "TEST_NAME", "WIDE", "Shape", "generate"]

"""Telling which new rules of a release are old ones, reworded."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

LEAST_AT_SAME_INDEX = 0.35
LEAST_ANYWHERE = 0.5

_FUNCTION_WORDS = frozenset(
    """
    a about after all also always an and any are as at be been before being but by can could did do does don each
    every for from had has have he her him his how i if in into is it its may me might must my never no nor not of on
    onto or our s shall she should so some t than that the their them then there these they this those to us was we
    were what when where whether which while who whom whose why will with would you your
    """.split()  # noqa: SIM905
)


class Wording(NamedTuple):
    rule_id: str
    kind: str
    position: int
    text: str | None


def match_rewordings(gone: Sequence[Wording], come: Sequence[Wording]) -> dict[str, tuple[str, float]]:
    """For each new rule that plainly rewords one that has gone: that rule's id, and the similarity. One to one."""
    old_words, new_words = ([_content_words(rule.text) for rule in rules] for rules in (gone, come))
    users_of: dict[str, list[int]] = defaultdict(list)
    for place, words in enumerate(new_words):
        for word in words:
            users_of[word].append(place)
    candidates = []
    for old, words in zip(gone, old_words, strict=True):
        for place, shared in Counter(chain.from_iterable(users_of[word] for word in words)).items():
            new = come[place]
            similarity = shared / (len(words) + len(new_words[place]) - shared)
            distance = abs(old.position - new.position)
            if old.kind == new.kind and similarity >= (LEAST_ANYWHERE if distance else LEAST_AT_SAME_INDEX):
                candidates.append((-similarity, distance, new.position, new.rule_id, old.rule_id))
    matches: dict[str, tuple[str, float]] = {}
    taken: set[str] = set()
    for negated, _, _, new_id, old_id in sorted(candidates):
        if new_id not in matches and old_id not in taken:
            matches[new_id] = (old_id, -negated)
            taken.add(old_id)
    return matches


def _content_words(text: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", (text or "").casefold())) - _FUNCTION_WORDS

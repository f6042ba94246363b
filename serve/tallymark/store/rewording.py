"""Telling which new rules of a release are old ones, reworded."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

LEAST_AT_SAME_INDEX = Fraction(35, 100)
LEAST_ANYWHERE = Fraction(1, 2)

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
    words = {rule: _content_words(rule.text) for rule in (*gone, *come)}
    candidates = []
    for old in gone:
        for new in come:
            if old.kind == new.kind and (shared := words[old] & words[new]):
                similarity = Fraction(len(shared), len(words[old] | words[new]))
                distance = abs(old.position - new.position)
                if similarity >= (LEAST_ANYWHERE if distance else LEAST_AT_SAME_INDEX):
                    candidates.append((-similarity, distance, new.position, new.rule_id, old.rule_id))
    matches: dict[str, tuple[str, float]] = {}
    taken: set[str] = set()
    for negated, _, _, new_id, old_id in sorted(candidates):
        if new_id not in matches and old_id not in taken:
            matches[new_id] = (old_id, float(-negated))
            taken.add(old_id)
    return matches


def _content_words(text: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", (text or "").casefold())) - _FUNCTION_WORDS

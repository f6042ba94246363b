"""The scans of undecoded JSON, against what the standard library decodes."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tallymark.storage.records.scanning import has_more, without_half_pairs, without_non_finite, without_nuls

PIECES = ['"', "\\", "{", "[", ",", "\0", "u0000", "ud800", "\ud83d", "\ude00", "NaN", "Infinity"]
texts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
values = st.recursive(texts | st.floats(), lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=8)
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def containers(value):
    if isinstance(value, dict):
        return containers(list(value.values()))
    return 1 + sum(map(containers, value)) if isinstance(value, list) else 0


@seeded
@given(values)
def test_only_marks_outside_strings_count(value):
    document, count = json.dumps([value]).encode(), containers([value])
    assert has_more(document, b"{[", count - 1)
    assert not has_more(document, b"{[", count)


@seeded
@given(texts)
def test_only_nuls_and_half_characters_are_replaced(text):
    document = json.dumps(text).encode()
    mended = without_nuls(without_half_pairs(document, b"\\u0000"))
    assert json.loads(mended) == re.sub("[\0\ud800-\udfff]", "\ufffd", json.loads(document))


@seeded
@given(values)
def test_only_non_finite_numbers_are_replaced(value):
    document = json.dumps(value).encode()
    expected = json.loads(document, parse_constant=lambda name: float(name.replace("NaN", "inf")))
    assert json.loads(without_non_finite(document), parse_constant=str) == expected

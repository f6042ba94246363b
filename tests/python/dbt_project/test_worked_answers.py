"""The worked answers in tests/answers against sources that share no code with the SQL that they test."""

import json

import psycopg
import pytest

from support import reference_spend, reference_statistics
from support.reference_by_hand import BY_HAND
from support.reference_quality import THRESHOLDS
from support.reference_worked import ENTRY_OF, Question, worked_quality
from support.service import ROOT
from support.shapes import assert_holds
from tallymark.tooling.building.worked import ROWS
from tallymark.tooling.building.worked.answers import answer_files, encode
from tallymark.tooling.building.worked.needs import lacking
from tallymark.tooling.building.worked.rows import seed_of

QUESTIONS = {
    (model, question["name"]): json.loads(
        encode(question | {"ask": file.contents.get("always_ask", {}) | question["ask"]})
    )
    for model, file in answer_files(ROOT).items()
    for question in file.contents["questions"]
}


@pytest.fixture(scope="module")
def quality():
    return worked_quality()


def reference(quality, model, question):
    """Those of its parts that the question keeps."""
    if hasattr(reference_statistics, model):
        return getattr(reference_statistics, model)(question["ask"])
    if "status" in question or not hasattr(Question, model):
        return {}
    asked = Question(quality, question["ask"], question["answer"])
    parts = getattr(asked, model)() | {"filters": asked.echo()}
    return {name: part for name, part in parts.items() if name in question["answer"]}


def paths(value, path=()):
    """The place of each plain value."""
    if not isinstance(value, dict | list) or value == []:
        return {path}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {found for name, item in items for found in paths(item, (*path, name))}


@pytest.mark.parametrize(("model", "name"), QUESTIONS)
def test_a_worked_answer_is_held_by_the_reference_or_by_hand(quality, monkeypatch, model, name):
    question = QUESTIONS[model, name]
    monkeypatch.setattr(reference_spend, "ENTRY_OF", ENTRY_OF)
    for threshold, value in question.get("thresholds", {}).items():
        monkeypatch.setitem(THRESHOLDS, threshold, value)
    held = set()
    for source in (reference(quality, model, question), BY_HAND.get((model, name), {})):
        for part, expected in source.items():
            assert_holds(question["answer"][part], expected, part)
            held |= paths(expected, (part,))
    # The echo of a request is no answer to it. A new field may come before the reference knows it.
    values = [path for path in paths(question["answer"]) if path[0] not in ("filters", "thresholds")]
    loose = [path for path in values if not any(path[:end] in held for end in range(len(path) + 1))]
    assert len(loose) <= len(values) / 2, f"add to reference_worked.py or reference_by_hand.py: {sorted(loose)}"


def test_each_sum_by_hand_has_its_question():
    assert BY_HAND.keys() <= QUESTIONS.keys()


def test_the_seed_is_what_ingest_writes(new_database):
    with psycopg.connect(new_database(), autocommit=True) as connection:
        assert seed_of(connection, ROOT) == (ROOT / ROWS).read_text(), "run `tallymark accept`"
        assert connection.execute("select from tallymark_raw.workspaces").fetchall() == []


def test_every_served_model_has_answers():
    served = {path.stem for folder in ("api", "alerts", "worked") for path in (ROOT / "models" / folder).glob("*.sql")}
    assert answer_files(ROOT).keys() == served - {"measures_unlike_their_views"}


def test_a_field_is_lacking_only_where_its_object_is_there():
    needed = [{"tiles": {"n": 1, "rate": None}, "rows": [{"a": 1}, {"b": 2}], "split": {"p": 1}}]
    assert list(lacking(needed, [{"tiles": {"n": 2, "more": 3}, "rows": [{"b": 0}], "split": None}])) == [
        "tiles.rate",
        "rows.a",
    ]

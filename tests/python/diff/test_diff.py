from dataclasses import replace
from itertools import count

import pytest

from tallymark.errors import InvalidError, NotFoundError
from tallymark.service.api.endpoints import IN_WORKSPACE
from tallymark.storage.live import Build, Model, require_live_build
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.tooling.diff.answers import Scope, find_changes, has_records
from tallymark.tooling.diff.changes import changes
from tallymark.tooling.diff.questions import window_of
from tallymark.tooling.diff.report import report

DAY = "2026-03-01"


def store_sessions(url, numbers):
    """Made-up sessions of one rule, of which number 0 skips it."""
    lines = (
        f'{{"session_id": {n}, "started_at": "{DAY}", "test": "tone", "attributes": {{"plan": "free"}},'
        f' "release": {n % 2}, "checks": [{{"procedure_id": "refund",'
        f' "rules": [{{"rule_id": "ask", "status": "{"done" if n else "skipped"}"}}]}}]}}'
        for n in numbers
    )
    with connect(url) as connection:
        store_batch(connection, "acme", "sessions", parse_batch("sessions", "\n".join(lines).encode()).records)


def test_rows_are_matched_by_key():
    before = {"by_model": [{"model": "a", "calls": 1}, {"model": "b", "calls": 2}], "interval": [1, 2], "old": 1}
    after = {"by_model": [{"model": "c", "calls": 1}, {"model": "a", "calls": None}], "interval": [1, 3]}
    assert list(changes(before, after)) == [
        ("by_model[a].calls", "1", None),
        ("by_model[b]", "(present)", "(absent)"),
        ("by_model[c]", "(absent)", "(present)"),
        ("interval", "[1,2]", "[1,3]"),
        ("old", "1", "(absent)"),
    ]


def test_rows_with_no_key_of_their_own_differ_only_where_they_changed():
    before = [{"team": "a", "plan": plan, "n": 1} for plan in "xyz"]
    after = [before[2], before[1] | {"n": 2}, before[0]]
    assert list(changes(before, after)) == [("[a].n", "1", "2")]
    assert list(changes(before, [*before, before[0]])) == [("[a]", "(absent)", "(present)")]


def test_a_breakdowns_rows_are_matched_by_their_keys_values():
    before = [{"key": {"agent": "a"}, "calls": 1}, {"key": {"agent": None}, "calls": 2}]
    after = [{"key": {"agent": None}, "calls": 3}, {"key": {"agent": "a"}, "calls": 4}]
    assert list(changes(before, after)) == [("[a].calls", "1", "4"), ("[null].calls", "2", "3")]


@pytest.fixture(scope="module")
def stored(new_database):
    url = new_database()
    store_sessions(url, range(4))
    with connect(url) as connection:
        call = f'{{"call_id": "c", "called_at": "{DAY}", "model": "m", "input_tokens": 1, "output_tokens": 1}}'
        store_batch(connection, "acme", "model-calls", parse_batch("model-calls", call.encode()).records)
        yield url, Scope(connection, window_of(end=DAY), 60), require_live_build(connection)


def test_every_endpoint_is_asked_about_all_that_it_lists_in_one_snapshot(stored, monkeypatch):
    url, scope, live = stored
    gone = Model("endpoint", """select 404, '{"detail": "gone"}'::json""")
    edited = replace(live, models=live.models | {"rule": gone, "queries/new": Model("query", "select 200, '{}'::json")})
    answer, numbers, answered = Build.answer, count(4), set()

    def answer_then_write(build, connection, endpoint, values, seconds):
        body = answer(build, connection, endpoint, values, seconds)
        answered.add((endpoint, values.get("by") or values.get("test")))
        store_sessions(url, [next(numbers)])
        return body

    monkeypatch.setattr(Build, "answer", answer_then_write)
    assert find_changes(scope, "acme", live, edited) == {
        "rule refund ask": [("", "(present)", "(404: gone)")],
        "queries/new": [("", "(404: the dbt project has no endpoint 'new')", "(present)")],
    }
    assert {endpoint for endpoint, _ in answered} > set(IN_WORKSPACE.values())
    assert answered > {("quality_breakdown", "attr.plan"), ("spend_breakdown", "model"), ("compare_versions", "tone")}


def test_a_query_that_neither_build_answers_is_not_called_unchanged(stored):
    _, scope, live = stored
    refusing = Model("query", """select 422, '{"detail": "plan: it is required"}'::json""")
    build = replace(live, models=live.models | {"queries/by_plan": refusing})
    said = report({"acme": find_changes(scope, "acme", build, build)}, [], scope.window, 20, markdown=False)
    assert "no value changes (not compared, as both builds refuse the defaults: queries/by_plan)" in said


def test_a_window_is_checked_before_anything_is_built(stored):
    _, scope, live = stored

    def holds(workspace="acme", **window):
        return has_records(scope._replace(window=window_of(**window)), workspace, live)

    assert (holds(end=DAY), holds(end="2026-02-28")) == (True, False)
    with pytest.raises(NotFoundError, match="no workspace"):
        holds("x")
    with pytest.raises(InvalidError, match="after end"):
        holds(start="2026-03-02", end=DAY)

"""New spans read only the stored spans around them, and give the calls that the whole trace would."""

import json
import random

import pytest

from otlp.exports import AGENT, CHAT, request_of, send, span, totals
from tallymark.sources.otlp.spans import SpanReader
from tallymark.sources.otlp.storing import store_spans
from tallymark.sources.otlp.wire_json import from_json
from tallymark.storage.store.connect import connect
from tallymark.storage.store.writer import writing


@pytest.fixture
def connection(service):
    with connect(service.database_url) as connection:
        yield connection


def store(connection, workspace, spans):
    """Returns how many index entries and rows of `spans` were read."""
    read_so_far = """
        select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where oid = 'tallymark_raw.spans'::regclass
        or oid in (select indexrelid from pg_index where indrelid = 'tallymark_raw.spans'::regclass)
    """
    with writing(connection, workspace) as writer:
        [(before,)] = connection.execute(read_so_far)
        store_spans(writer, dict(map(SpanReader(()).read, from_json(json.dumps(request_of(spans)).encode()))))
        [(after,)] = connection.execute(read_so_far)
    return after - before


def stored_calls(connection, workspace):
    query = "select to_jsonb(calls) - 'workspace' from tallymark_raw.model_calls as calls where workspace = %s"
    return {call["call_id"]: call for (call,) in connection.execute(query, [workspace])}


def test_one_more_span_does_not_read_its_trace_again(connection, workspace):
    def step(number):
        return 1, span(number, 1, (9, 1), {"gen_ai.response.id": f"r{number}"})

    root = span(1, None, (9 * 1001, 1001), {"session.id": "long"}, seconds=(0, 9), scope="framework")
    store(connection, workspace.name, [(1, root), *map(step, range(2, 1002))])
    assert totals(workspace) == (1001, 9 * 2001, 2001)
    assert 0 < store(connection, workspace.name, [step(1002)]) < 20
    assert totals(workspace) == (1001, 9 * 1001, 1001)


def random_span(chance, number):
    """Few different values, so that spans often repeat, total and overlap each other."""
    start = chance.randrange(4)
    more = chance.choice([{}, {}, CHAT, CHAT | {"error.type": "E"}, AGENT]) | {
        "gen_ai.response.id": chance.choice([None, None, "a", "b"]),
        "session.id": chance.choice([None, None, None, "s", "t"]),
    }
    tokens = chance.choice([(None, None), (None, None), (2, 1), (2, 1), (4, 2), (6, 3), (5, None)])
    return span(
        number, chance.randrange(number), tokens, more, (start, start + chance.randint(1, 3)), chance.choice("xy")
    )


@pytest.mark.parametrize("seed", range(8))
def test_spans_sent_one_by_one_and_replaced_count_as_if_sent_at_once(connection, workspace, seed):
    chance = random.Random(seed)
    final = [(trace, random_span(chance, number)) for trace in (1, 2) for number in range(1, 9)]
    drafts = [(chance.randint(1, 2), random_span(chance, chance.randint(1, 8))) for _ in range(4)]
    for each in drafts + chance.sample(final, len(final)):
        store(connection, workspace.name, [each])
    store(connection, f"{workspace.name}-whole", final)
    piecemeal, whole = (
        {call_id: call["span_facts"] for call_id, call in stored_calls(connection, name).items()}
        for name in (workspace.name, f"{workspace.name}-whole")
    )
    assert piecemeal == whole


def test_a_trace_from_format_0001_takes_more_spans(connection, workspace):
    send(workspace, span(1, None, (16, 3), {"session.id": "old"}), span(2, 1, (9, 1)))
    connection.execute("update tallymark_raw.spans set standing = null where workspace = %s", [workspace.name])
    send(workspace, span(3, 1, (7, 2)))
    assert totals(workspace) == (2, 16, 3)
    assert {call["session_id"] for call in stored_calls(connection, workspace.name).values()} == {"old"}

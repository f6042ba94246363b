"""Which spans count as calls. All traces here are made up, but for the public one at the end."""

import json
import random
from itertools import permutations

import pytest

from otlp.exports import AGENT, CHAT, DAY, calls, export, send, span, totals
from support.service import SHARED

CACHED = {"gen_ai.usage.cache_read.input_tokens": 900}
TRACES = {
    "repeats its child": ([span(1, None, (9, 1)), span(2, 1, (9, 1))], {2}),
    "repeats its last child": ([span(1, None, (7, 2)), span(2, 1, (9, 1)), span(3, 1, (7, 2))], {2, 3}),
    "adds up through a span with no usage": (
        [span(1, None, (16, 3)), span(2, 1), span(3, 2, (9, 1)), span(4, 1, (7, 2))],
        {3, 4},
    ),
    "adds up two equal calls": ([span(1, None, (18, 2)), span(2, 1, (9, 1)), span(3, 1, (9, 1))], {2, 3}),
    "adds up all but an embedding": (
        [span(1, None, (16, 3)), span(2, 1, (9, 1)), span(3, 1, (7, 2)), span(4, 1, (5, None))],
        {2, 3, 4},
    ),
    "nested wrappers": (
        [span(1, None, (16, 3)), span(2, 1, (7, 2)), span(3, 2, (9, 1)), span(4, 2, (7, 2))],
        {3, 4},
    ),
    "a call below a call": ([span(1, None, (90, 10)), span(2, 1), span(3, 2, (9, 1))], {1, 3}),
    "adds up a call and the one below it": (
        [span(1, None, (99, 11)), span(2, 1, (90, 10)), span(3, 2, (9, 1))],
        {2, 3},
    ),
    "an agent with a child missing": ([span(1, None, (16, 3), AGENT), span(2, 1, (9, 1))], {2}),
    "an agent whose calls are not traced": ([span(1, None, (16, 3), AGENT), span(2, 1, (5, None))], {1, 2}),
    "two tracers side by side": (
        [span(1), span(2, 1, (9, 1), seconds=(0, 5), scope="outer"), span(3, 1, (9, 1), seconds=(1, 4))],
        {3},
    ),
    "two tracers, one after the other": (
        [span(1, 9, (9, 1), seconds=(0, 1), scope="other"), span(2, 9, (9, 1), seconds=(2, 3))],
        {1, 2},
    ),
    "one response twice": (
        [span(n, 9, (9, 1), {"gen_ai.response.id": "r"}, seconds=(n, n + 2)) for n in (1, 2)],
        {2},
    ),
    "two tracers that count the cache differently": ([span(1, None, (1000, 1), CACHED), span(2, 1, (100, 1))], {2}),
    "one response id, one after the other": (
        [span(n, 9, (9, 1), {"gen_ai.response.id": "r"}, seconds=(n, n + 1)) for n in (1, 2)],
        {1, 2},
    ),
    "one response id from two models": (
        [span(n, 9, (9, n), {"gen_ai.response.id": "r", "gen_ai.request.model": f"m{n}"}) for n in (1, 2)],
        {1, 2},
    ),
    "one response, nested, with other counts": (
        [span(n, n - 1, (9, n), {"gen_ai.response.id": "r"}) for n in (1, 2)],
        {2},
    ),
    "one response, seen once without usage": (
        [span(n, 9, (tokens, tokens), CHAT | {"gen_ai.response.id": "r"}, (n, 5)) for n, tokens in [(1, 9), (2, None)]],
        {1},
    ),
    "no usage above a call": ([span(1, more=CHAT), span(2, 1, (9, 1))], {2}),
    "no usage below a call": ([span(1, None, (9, 1), CHAT), span(2, 1, more=CHAT)], {1}),
    "no usage, nested": ([span(1, more=CHAT), span(2, 1), span(3, 2, more=CHAT)], {3}),
    "no usage, side by side": ([span(1, 9, more=CHAT, seconds=(0, 3), scope="outer"), span(2, 9, more=CHAT)], {2}),
    "a failed attempt below its retry": (
        [span(1, None, (9, 1), CHAT), span(2, 1, more=CHAT | {"error.type": "500"}), span(3, 1, (9, 1))],
        {2, 3},
    ),
    "an agent or a tool that failed": (
        [span(1, more=AGENT | {"error.type": "E"}), span(2, 1, more={"gen_ai.operation.name": "execute_tool"})],
        set(),
    ),
    "its own parent": ([span(1, 1, (9, 1))], {1}),
    "a cycle": ([span(1, 2, (9, 1)), span(2, 1, (9, 1)), span(3, 2, (4, 4))], {1, 3}),
}


def in_minute(minute, scoped):
    """Each order has a time of its own, or those that share a response id would be one call."""
    scope, sent = scoped
    return scope, sent | {key: int(sent[key]) + minute * 60 * 10**9 for key in sent if key.endswith("UnixNano")}


@pytest.mark.parametrize(("spans", "real"), TRACES.values(), ids=TRACES)
def test_each_real_call_counts_once_in_every_order(workspace, spans, real):
    orders = dict(enumerate(permutations(spans), 1))
    for step in range(len(spans)):
        export(workspace, [(trace, in_minute(trace, order[step])) for trace, order in orders.items()])
    assert set(calls(workspace)) == {(trace, number) for trace in orders for number in real}


def test_random_trees_of_wrappers_count_their_leaves(workspace):
    chance = random.Random(5)
    spans, leaves = [], []

    def grow(trace, parent, depth):
        """Returns what the calls at and below the new span used."""
        spans.append(None)
        number = len(spans)
        if depth == 0 or chance.random() < 0.3:
            below = [tokens := (chance.randint(1, 10**6), chance.randint(1, 10**4))]
            leaves.append(tokens)
        else:
            below = [each for _ in range(chance.randint(1, 3)) for each in grow(trace, number, depth - 1)]
            tokens = chance.choice([(None, None), below[-1], tuple(map(sum, zip(*below, strict=True)))])
        spans[number - 1] = (trace, span(number, parent, tokens))
        return below

    for trace in range(1, 31):
        grow(trace, None, 4)
    chance.shuffle(spans)
    for part in (0, 1, 2, 1):
        export(workspace, spans[part::3])
    assert totals(workspace) == (len(leaves), *map(sum, zip(*leaves, strict=True)))


def test_a_trace_deeper_than_the_stack(workspace):
    send(workspace, *(span(n, n - 1, (9, 1)) for n in range(1, 1501)))
    assert totals(workspace) == (1, 9, 1)


def test_a_late_child_corrects_a_stored_rollup_and_a_retry_leaves_it_alone(workspace):
    send(workspace, span(1, None, (16, 3)))
    workspace.refresh()
    assert totals(workspace) == (1, 16, 3)
    children = span(2, 1, (9, 1)), span(3, 1, (7, 2))
    send(workspace, *children)
    assert totals(workspace) == (2, 16, 3)
    workspace.refresh()
    send(workspace, *children)
    assert workspace.refresh() == 0
    send(workspace, span(1), span(3, 1))
    assert totals(workspace) == (1, 9, 1)


def test_a_request_that_may_be_an_unfinished_sum_is_flagged_until_the_sum_is_whole(workspace):
    def flagged(*spans):
        send(workspace, *spans)
        return workspace.get("usage", **DAY)["overlapping_sums"]

    assert flagged(span(1, None, (16, 3)), span(5, None, (4, 1)), span(6, 5, (9, 1)), span(7, 5, (2, None))) == 0
    assert flagged(span(2, 1, (9, 1))) == 1
    assert flagged(span(3, 1, (7, 2))) == 0


def litellm_copy(number, *tokens):
    usage = {"llm.openai.model": "gpt-4o", "llm.openai.usage": json.dumps(dict(zip(NAMES, tokens, strict=False)))}
    more = {"gen_ai.request.model": None} | (usage if tokens else {})
    return span(number, 1, more=more, seconds=(number, number + 1), scope="litellm", name="raw_gen_ai_request")


NAMES = "prompt_tokens", "completion_tokens"
LAST_CALL = CHAT | {"litellm.call_id": "c", "gen_ai.request.model": "gpt-4o"}
WRITTEN_OVER = {
    "plain calls": ([span(1, None, (7, 2), LAST_CALL), litellm_copy(2, 9, 1), litellm_copy(3, 7, 2)], (2, 16, 0, 0)),
    "a stream first": ([span(1, None, (7, 2), LAST_CALL), litellm_copy(2), litellm_copy(3, 7, 2)], (2, 7, 1, 0)),
    "a stream last": (
        [span(1, None, (7, 2), LAST_CALL | {"llm.is_streaming": "True"}), litellm_copy(2, 9, 1), litellm_copy(3)],
        (2, 16, 0, 1),
    ),
    "a failure": ([span(1, None, (7, 2), LAST_CALL | {"error.type": "500"}), litellm_copy(2, 7, 2)], (1, 7, 0, 1)),
    "no copies": ([span(1, None, (7, 2), LAST_CALL)], (1, 7, 0, 1)),
    "a span of its own": ([span(1, None, (7, 2), LAST_CALL, scope="litellm"), litellm_copy(2)], (1, 7, 0, 0)),
}


@pytest.mark.parametrize(("spans", "expected"), WRITTEN_OVER.values(), ids=WRITTEN_OVER)
def test_calls_that_litellm_wrote_over_each_other_are_counted_or_flagged(workspace, spans, expected):
    for each in spans[::-1]:
        send(workspace, each)
    total = workspace.get("usage", **DAY)["total"]
    assert (total["calls"], total["input_tokens"], total["unpriced_calls"], total["partly_priced_calls"]) == expected


def test_session_and_purpose_come_from_the_nearest_ancestor_then_the_resource(workspace):
    resource = {"session.id": "of-resource", "tallymark.purpose": "of-resource"}
    send(workspace, span(3, 2, (9, 1)), span(4, 2, (8, 1), {"session.id": "own"}), resource=resource)
    assert calls(workspace)[1, 3]["session_id"] == "of-resource"
    send(workspace, span(1, None, more={"session.id": "far", "tallymark.purpose": "check"}))
    send(workspace, span(2, 1, more={"gen_ai.conversation.id": "near"}))
    found = {number: (call["session_id"], call["purpose"]) for (_, number), call in calls(workspace).items()}
    assert found == {3: ("near", "check"), 4: ("own", "check")}


def test_the_teams_own_session_outranks_a_frameworks(workspace):
    steps = [span(n, 1, (9, n), {"gen_ai.conversation.id": f"reply-{n}"}) for n in (2, 3)]
    send(workspace, *steps)
    send(workspace, span(1, more={"tallymark.session_id": "ticket"}))
    assert [call["session_id"] for call in calls(workspace).values()] == ["ticket", "ticket"]


@pytest.mark.parametrize("order", [1, -1], ids=["SDK first", "SDK last"])
def test_one_response_in_two_traces_is_one_call_with_the_session_of_either(workspace, order):
    response = {"gen_ai.response.id": "msg"}
    spans = [
        (1, span(1, None, (900, 50), response | {"gen_ai.response.model": "m-20260101"}, (1, 2), "sdk")),
        (2, span(3, 2, (900, 51), response, (0, 3))),
        (2, span(2, 1, (900, 51), AGENT, (0, 3))),
        (2, span(1, more={"session.id": "ticket"})),
    ]
    for each in spans[::order]:
        export(workspace, [each])
    [call] = calls(workspace).values()
    assert (call["output_tokens"], call["session_id"]) == (50, "ticket")


@pytest.mark.parametrize("order", [1, -1], ids=["in order", "reversed"])
@pytest.mark.parametrize("created", [(900, 50), (None, None)], ids=["at once", "in the background"])
def test_a_response_that_is_fetched_again_hours_later_is_one_call(workspace, order, created):
    response = CHAT | {"gen_ai.response.id": "resp_" + "0a" * 24}
    times = [(0, 1), (60, 61), (20_000, 20_001)]
    spans = [(n, span(1, None, (900, 50) if n > 1 else created, response, each)) for n, each in enumerate(times, 1)]
    for each in spans[::order]:
        export(workspace, [each])
    assert [(call["input_tokens"], call["output_tokens"]) for call in calls(workspace).values()] == [(900, 50)]


FAILED = CHAT | {"error.type": "429"}


@pytest.mark.parametrize(
    ("outer", "inner", "seconds", "expected"),
    [
        (((9, 1), {}), ((9, 1), {"gen_ai.request.model": "acme/m-2026-01-01"}), (0, 9), 1),
        (((9, 1), {}), ((9, 1), {"gen_ai.request.model": "other"}), (0, 9), 2),
        (((9, 1), {"gen_ai.response.id": "a"}), ((9, 1), {"gen_ai.response.id": "b"}), (0, 9), 2),
        (((None, None), FAILED), ((None, None), FAILED), (0, 3), 1),
        (((None, None), FAILED), ((None, None), FAILED), (0, 9), 2),
    ],
    ids=["same counts", "other model", "other response", "one failure", "a longer failure"],
)
def test_two_tracers_in_two_traces_with_no_response_id_in_common(workspace, outer, inner, seconds, expected):
    spans = [span(1, None, *outer, seconds, "framework"), span(1, None, *inner, (1, 2), "sdk")]
    for minute, order in enumerate((spans, spans[::-1])):
        for trace, each in enumerate(order, 1 + 2 * minute):
            export(workspace, [(trace, in_minute(minute, each))])
    assert totals(workspace)[0] == 2 * expected


def test_cache_tokens_are_kept_when_only_a_total_or_the_outer_span_shows_them(workspace):
    send(
        workspace,
        span(1, None, (1000, 5), CACHED | {"gen_ai.usage.total_tokens": 1905}),
        span(2, None, (1000, 1), CACHED),
        span(3, 2, (100, 1)),
    )
    found = {
        number: (call["input_tokens"], call["cache_read_tokens"]) for (_, number), call in calls(workspace).items()
    }
    assert found == {1: (1900, 900), 3: (1000, 900)}


@pytest.mark.skipif(not (SHARED / "real/otlp-requests.jsonl").exists(), reason="the public traces are not here")
@pytest.mark.parametrize("order", ["as sent", "reversed", "span by span"])
def test_public_traces(workspace, order):
    requests = [json.loads(line) for line in (SHARED / "real/otlp-requests.jsonl").read_text().splitlines()]
    first_load = requests[::-1] if order == "reversed" else requests
    if order == "span by span":
        first_load = [
            {"resourceSpans": [group | {"scopeSpans": [scoped | {"spans": [each]}]}]}
            for request in requests
            for group in request["resourceSpans"]
            for scoped in group["scopeSpans"]
            for each in scoped["spans"]
        ]
        random.Random(1).shuffle(first_load)
    for load in (first_load, requests):
        for request in load:
            assert workspace.request("POST", "otel/v1/traces", json=request).json() == {}
        assert totals(workspace) == (30, 23_348, 4_508)

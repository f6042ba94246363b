"""What spans cost at list prices, and the attributes that their calls get. Rates are USD per million tokens."""

import pytest

from otlp.exports import CHAT, DAY, request_of, send, span
from tallymark.storage.store.connect import connect

MODEL, USAGE = "gen_ai.request.model", "gen_ai.usage."
SONNET, GPT = {MODEL: "claude-sonnet-4-5"}, CHAT | {MODEL: "gpt-4o"}
CASES = {
    # 1,000 x 0.30 + 2,400 x 2.50
    "thinking only in the total": (
        [span(1, None, (1000, 400), {MODEL: "gemini-2.5-flash", USAGE + "total_tokens": 3400})],
        {"cost_usd": 0.0063},
    ),
    # 10 x 3 + 40,000 x 0.30 + 2,000 x 3.75 + 500 x 15
    "flat names": (
        [span(1, more=SONNET | {"input_tokens": 10, "output_tokens": 500, "cache_read_tokens": 40_000,
            "cache_creation_tokens": 2000})],
        {"cost_usd": 0.02703},
    ),
    # 10 x 3 + 100,000 x 0.30 + 1,000 x 3.75 + 200 x 15
    "short cache names": (
        [span(1, None, (101_010, 200), SONNET | {USAGE + "cache_read_tokens": 100_000,
            USAGE + "cache_write_tokens": 1000})],
        {"cost_usd": 0.03678},
    ),
    # 1,000 x 6
    "a cache write for an hour": (
        [span(1, None, (1000, 0), SONNET | {"anthropic.usage.cache_creation.ephemeral_1h_input_tokens": 1000})],
        {"cost_usd": 0.006, "partly_priced_calls": 0},
    ),
    # 6,000 x 2.50 + 600 x 10
    "the team's own session": (
        [span(9, more={"tallymark.session_id": "ticket"}),
            *(span(n, 9, (1000 * n, 100 * n), GPT | {"gen_ai.conversation.id": f"reply-{n}"}) for n in (1, 2, 3))],
        {"cost_usd": 0.021, "sessions": 1},
    ),
    # 100,000 x 0.59 + 100,000 x 0.79
    "a reseller": (
        [span(1, None, (100_000, 100_000), {MODEL: "llama-3.3-70b-versatile", "gen_ai.provider.name": "groq"})],
        {"cost_usd": 0.138},
    ),
    "a gateway's own cache": (
        [span(1, None, (1000, 100), GPT | {"gen_ai.cost.total_cost": 0.00275}),
            span(2, None, (1000, 100), GPT | {"gen_ai.cost.total_cost": 0.0, "litellm.cache_hit": True})],
        {"calls": 2, "cost_usd": 0.00275},
    ),
    "no usage, and a refusal": (
        [span(1, more=GPT), span(2, more=GPT | {"error.type": "RateLimitError"}, status={"code": 2})],
        {"calls": 2, "unpriced_calls": 1, "cost_usd": None},
    ),
    "a count that is not understood": (
        [span(1, None, (1000, 100), GPT | {USAGE + "hologram_tokens": 5})],
        {"cost_usd": 0.0035, "partly_priced_calls": 1},
    ),
    "a part that is larger than its whole": (
        [span(1, None, (1000, 100), GPT | {USAGE + "audio.input_tokens": 5000})],
        {"cost_usd": 0.0035, "partly_priced_calls": 1},
    ),
    "a service tier with no list price": (
        [span(1, None, (1000, 100), GPT | {"openai.response.service_tier": "scale"})],
        {"cost_usd": 0.0035, "partly_priced_calls": 1},
    ),
    "a model named only on the turn above": (
        [span(1, None, (1000, 100), {MODEL: None, "model": "gpt-4o", "turn.id": "t"}),
            *(span(n, 1, (500, 50), {MODEL: None}) for n in (2, 3))],
        {"calls": 2, "cost_usd": 0.0035},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("spans", "expected"), CASES.values(), ids=CASES)
def test_cost(workspace, spans, expected):
    send(workspace, *spans)
    usage = workspace.get("usage", **DAY)
    assert {name: (usage | usage["total"])[name] for name in expected} == expected


def stored_attributes(workspace):
    with connect(workspace.service.database_url) as connection:
        query = "select attributes from tallymark_raw.model_calls where workspace = %s order by call_id"
        return [attributes for (attributes,) in connection.execute(query, [workspace.name])]


def test_attributes_come_from_the_span_then_its_ancestors_then_the_resource(workspace):
    resource = {f"tallymark.attr.{name}": "resource" for name in "abc"} | {"host.name": "h"}
    send(workspace, span(2, 1, (9, 1), {"tallymark.attr.a": "span", "user.id": "u"}), resource=resource)
    send(workspace, span(1, more={"tallymark.attr.a": "parent", "tallymark.attr.b": "parent"}))
    assert stored_attributes(workspace) == [{"a": "span", "b": "parent", "c": "resource"}]


@pytest.mark.parametrize(
    ("bad", "cause", "kept"),
    [({"long": "x" * 257}, "longer than 256", 1), ({f"n{n}": n for n in range(32)}, "more than 32", 32)],
)
def test_a_bad_attribute_is_told_of_and_its_call_is_kept(workspace, bad, cause, kept):
    sent = {f"tallymark.attr.{name}": value for name, value in (bad | {"good": "yes"}).items()}
    reply = workspace.request("POST", "otel/v1/traces", json=request_of([(1, span(1, None, (9, 1), sent))])).json()
    assert cause in reply["partialSuccess"].pop("errorMessage")
    assert reply == {"partialSuccess": {}}
    [attributes] = stored_attributes(workspace)
    assert (attributes["good"], len(attributes)) == ("yes", kept)

import asyncio
import hashlib
from datetime import UTC, datetime

import pytest

from recorder.mocks import chat_usage
from tallymark import recorder
from tallymark.usage.units import dimensions

TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")


class Router:
    """A custom engine that hands each request to another LM."""

    def __init__(self, lm):
        self.lm = lm

    def complete(self, request):
        return self.lm(type(request)(model=self.lm.model, messages=request.messages))


def run(dspy, program, mode, **inputs):
    async def last(stream):
        return [item async for item in stream][-1]

    if mode == "sync":
        return program(**inputs)
    if mode == "async":
        return asyncio.run(program.acall(**inputs))
    if mode == "sync stream":
        return list(dspy.streamify(program, async_streaming=False)(**inputs))[-1]
    return asyncio.run(last(dspy.streamify(program, is_async_program=True)(**inputs)))


@pytest.mark.parametrize("mode", ["sync", "async", "sync stream", "async stream"])
@pytest.mark.parametrize("engine", ["lm15", "litellm"])
@pytest.mark.parametrize(
    ("model", "tokens"),
    [("openai/gpt-4o-mini", (10_000, 8000, 0, 100)), ("anthropic/claude-haiku-4-5", (10_000, 6000, 3000, 100))],
)
def test_every_kind_of_call_counts_its_cache_tokens_once(
    dspy, make_lm, predict, provider, recorded, model, tokens, engine, mode
):
    provider.usages = [chat_usage(10_000, 100, prompt_tokens_details={"cached_tokens": 8000})]
    predict.set_lm(make_lm(model, engine=engine))
    with recorder.scope(session_id="s1", purpose="check"):
        assert run(dspy, predict, mode, question="Capital?").answer == "Paris"
    [call] = recorded()
    assert bool(provider.requests[0].get("stream")) == ("stream" in mode)
    assert (call["model"], call["session_id"], call["purpose"]) == (model, "s1", "check")
    assert tuple(call.get(field, 0) for field in TOKENS) == tokens
    assert len(call["input_hash"]) == 64


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_jev_is_recorded_under_a_name_that_has_a_price(dspy, provider, recorded, mode):
    client = getattr(dspy.experimental, "TypeSafe", dspy.LM)

    class Rude(dspy.Signature):
        text: str = dspy.InputField()
        rude: bool = dspy.OutputField(desc="Is it rude?")

    with dspy.context(lm=client("jev-1.13.0", api_key="made-up", base_url=provider.url)):
        for _ in range(2):  # The second answer is from the cache.
            assert run(dspy, dspy.Predict(Rude), mode, text="Go away").rude
    assert recorded("model", "input_tokens", "output_tokens") == [("jev-1.13.0", 300, 2)]


def test_a_record_holds_a_hash_of_the_system_prompt_and_no_text(predict, provider, service, recorded):
    before = datetime.now(UTC)
    predict(question="first secret")
    predict(question="second secret")
    system = provider.requests[0]["messages"][0]
    assert system["role"] == "system"
    assert recorded("input_hash") == [(hashlib.sha256(system["content"].encode()).hexdigest(),)] * 2
    call = recorded()[0]
    assert set(call) == {
        "call_id",
        "called_at",
        "model",
        "input_hash",
        "latency_ms",
        "input_tokens",
        "output_tokens",
        "provider",
    }
    assert before <= datetime.fromisoformat(call["called_at"]) <= datetime.now(UTC)
    assert not any(word in raw for raw in service.requests for word in (b"secret", b"Paris", b"question"))


def test_an_answer_from_the_cache_is_not_a_call(make_lm, provider, recorded):
    lm = make_lm(cache=True)
    assert lm("same") == lm("same")
    assert len(lm.history) == 2
    assert len(recorded()) == len(provider.requests) == 1


def test_a_retry_after_a_reply_that_fails_to_parse_is_a_second_call(predict, provider, recorded):
    provider.texts = ["nonsense", '{"answer": "Paris"}']
    provider.usages = [chat_usage(100, 1), chat_usage(120, 5)]
    assert predict(question="Capital?").answer == "Paris"
    assert recorded("input_tokens", "output_tokens") == [(100, 1), (120, 5)]


def test_token_details_may_be_null_and_then_an_object(lm, provider, recorded):
    provider.usages = [
        chat_usage(100, 7, prompt_tokens_details=None),
        chat_usage(100, 7, prompt_tokens_details={"cached_tokens": 60}),
    ]
    lm("a"), lm("b")
    assert recorded(*TOKENS) == [(100, None, None, 7), (100, 60, None, 7)]


@pytest.mark.parametrize("mode", ["sync", "sync stream", "async stream"])
@pytest.mark.parametrize("engine", ["lm15", "litellm"])
def test_missing_usage_is_a_call_without_counts_not_a_free_one(
    dspy, make_lm, predict, provider, recorded, engine, mode
):
    provider.usages = [None]
    predict.set_lm(make_lm(engine=engine))
    run(dspy, predict, mode, question="Capital?")
    assert recorded(*TOKENS, "cost_usd", "error") == [(None,) * 6]


@pytest.mark.parametrize("mode", ["sync stream", "async stream"])
@pytest.mark.parametrize("engine", ["lm15", "litellm"])
def test_a_stream_may_give_its_input_count_only_at_its_start(dspy, make_lm, predict, provider, recorded, engine, mode):
    provider.repeats_input = False
    provider.anthropic_extras = {"cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 3000}}
    predict.set_lm(make_lm("anthropic/claude-haiku-4-5", engine=engine))
    run(dspy, predict, mode, question="Capital?")
    assert recorded(*TOKENS) == [(10_000, 6000, 3000, 100)]
    assert recorded()[0]["extra_usage"]["cache_write_1h_tokens"] == 3000


@pytest.mark.parametrize("mode", ["sync", "sync stream"])
@pytest.mark.parametrize("engine", ["lm15", "litellm"])
def test_usage_that_dspy_does_not_track_is_kept(dspy, make_lm, predict, provider, recorded, engine, mode):
    provider.anthropic_extras = {
        "cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 3000},
        "server_tool_use": {"web_search_requests": 2},
    }
    predict.set_lm(make_lm("anthropic/claude-haiku-4-5", engine=engine))
    run(dspy, predict, mode, question="Capital?")
    [call] = recorded()
    assert (call["extra_usage"]["cache_write_1h_tokens"], call["extra_usage"]["web_searches"]) == (3000, 2)
    assert call["extra_usage"].keys() <= dimensions().keys()


@pytest.mark.parametrize("engine", ["lm15", "litellm"])
def test_each_failed_attempt_is_a_call_with_its_status(make_lm, provider, recorded, service, monkeypatch, engine):
    monkeypatch.setattr("dspy.clients.execution._delay", lambda *_: 0)
    provider.failures = [429, 500]
    make_lm(engine=engine, num_retries=2)("a")
    assert recorded("error", "input_tokens") == [("429 RateLimitError", None), ("500 ServerError", None), (None, 100)]
    assert not any(b"made-up failure" in raw for raw in service.requests)


def test_a_cancelled_request_is_a_call_without_counts(dspy, recorded):
    class Silent:
        async def complete(self, request):
            asyncio.current_task().cancel()
            await asyncio.sleep(60)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(dspy.LM("custom/silent", engine=Router(None), async_engine=Silent(), cache=False).acall("a"))
    assert recorded("error", "input_tokens") == [("CancelledError", None)]


def test_a_request_that_was_never_sent_is_not_a_call(dspy, provider, recorded, monkeypatch):
    monkeypatch.delenv("GROQ_API_KEY", raising=False)
    with pytest.raises(dspy.LMNotConfiguredError):
        dspy.LM("groq/llama-3.1-8b-instant", api_base=provider.url, engine="lm15", cache=False)("a")
    assert recorded() == provider.requests == []


def test_candidates_are_not_added_up_into_a_price_tier(dspy, lm, provider, recorded):
    provider.usages = [chat_usage(150_000, 1), chat_usage(150_000, 2)]
    with dspy.track_usage() as tracker:
        lm("a", n=2)
    assert recorded("input_tokens", "output_tokens") == [(150_000, 1), (150_000, 2)]
    assert tracker.get_total_tokens()[lm.model]["prompt_tokens"] == 300_000


def test_a_failed_call_raises_as_before_and_its_billed_part_counts(dspy, lm, provider, recorded):
    provider.refuses_after = 1
    with pytest.raises(dspy.LMError, match="made-up refusal"):
        lm("a", n=2)
    assert recorded("input_tokens", "error") == [(100, None), (None, "400 InvalidRequestError")]


@pytest.mark.parametrize("scope_outside", [True, False])
def test_the_users_own_tracker_still_sees_each_call(dspy, predict, lm, recorded, scope_outside):
    if scope_outside:
        with recorder.scope(purpose="check"), dspy.track_usage() as outer, dspy.track_usage() as inner:
            predict(question="q")
    else:
        with dspy.track_usage() as outer, recorder.scope(purpose="check"), dspy.track_usage() as inner:
            predict(question="q")
    assert [tracker.get_total_tokens()[lm.model]["prompt_tokens"] for tracker in (outer, inner)] == [100, 100]
    assert recorded("purpose", "input_tokens") == [("check", 100)]


def test_a_prediction_still_reports_its_usage(dspy, predict, lm, recorded):
    with dspy.context(track_usage=True), recorder.scope(purpose="check"):
        assert predict(question="q").get_lm_usage()[lm.model]["prompt_tokens"] == 100
    assert len(recorded()) == 1


def test_an_lm_that_hands_its_call_to_another_is_one_call(dspy, lm, provider, recorded):
    router = dspy.LM("custom/router", engine=Router(lm), cache=False, num_retries=0)
    provider.refuses_after = 1
    router("a")
    with pytest.raises(dspy.LMError):
        router("b")
    assert recorded("model", "input_tokens") == [(lm.model, 100), (lm.model, None)]


@pytest.mark.parametrize(
    ("spelling", "model", "served_by"),
    [
        ("anthropic:claude-haiku-4-5", "anthropic/claude-haiku-4-5", "anthropic"),
        ("claude-haiku-4-5", "claude-haiku-4-5", "anthropic"),
        ("deepseek:deepseek-chat", "deepseek/deepseek-chat", "deepseek"),
        ("together_ai/openai/gpt-oss-120b", "together_ai/openai/gpt-oss-120b", "together"),
        ("ollama_chat/llama3:8b", "ollama_chat/llama3:8b", "ollama"),
        ("ollama:llama3:8b", "ollama/llama3:8b", "ollama"),
    ],
)
def test_a_call_names_its_provider_however_that_is_spelled(make_lm, recorded, spelling, model, served_by):
    make_lm(spelling)("a")
    [call] = recorded()
    assert call["model"] == model
    assert call["provider"].startswith(served_by)


def test_starting_twice_records_once_and_stopping_ends_it(lm, service, recorded):
    assert recorder.start(service.url, token="made-up-token")
    lm("a")
    assert recorder.stop(30)
    lm("b")
    assert len(recorded()) == 1


def test_a_fault_in_the_recorder_is_logged_without_its_text(lm, recorded, monkeypatch, caplog):
    def broken(request):
        raise ValueError(request)

    monkeypatch.setattr(recorder.capture, "system_prompt_hash", broken)
    assert lm("secret")
    assert "Call not recorded: ValueError" in caplog.text
    assert "secret" not in caplog.text


def test_each_batch_of_embeddings_is_a_call_unless_it_is_cached(dspy, provider, recorded):
    model = "openai/text-embedding-3-small"
    embed = dspy.Embedder(model, batch_size=2, api_base=provider.url, api_key="made-up")
    with recorder.scope(purpose="index"):
        assert embed(["a", "b", "c"]).tolist() == embed(["a", "b", "c"]).tolist() == [[0.5]] * 3
        asyncio.run(embed.acall("d"))
        provider.failures = [400]
        with pytest.raises(Exception, match="made-up failure"):
            embed("e")
    assert recorded("model", "purpose", "input_tokens", "error") == [
        *((model, "index", tokens, None) for tokens in (20, 10, 10)),
        (model, "index", None, "400 BadRequestError"),
    ]

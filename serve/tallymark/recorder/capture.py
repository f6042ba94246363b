"""Records each request that DSPy makes of a provider.

DSPy's usage tracker and callbacks would not do: they never see a failed attempt, add the requests of an `n=3`
call into one entry that could reach a price tier, and drop usage such as one-hour cache writes.
"""

import functools
import json
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from tallymark.recorder import scopes
from tallymark.recorder.hooks import logged, wrapping
from tallymark.recorder.records import Record, error_kind, model_and_provider, system_prompt_hash, usage_fields
from tallymark.recorder.sender import Sender
from tallymark.usage.reading import whole_usage

sender: Sender | None = None


@dataclass
class _Request:
    """What is learned of a request while it runs."""

    replies: list[Any] = field(default_factory=list)
    is_cached: bool = False
    has_guessed_usage: bool = False
    opening_usage: Record = field(default_factory=dict)
    # The outcomes of requests that another LM made on this one's behalf.
    delegated: list[tuple[object, ...]] = field(default_factory=list)


_running: ContextVar[_Request | None] = ContextVar("tallymark_request", default=None)


@functools.cache
def install() -> None:
    execution: Any = import_module("dspy.clients.execution")
    execution._attempt = _recorded(execution._attempt, _recording_attempt)
    execution._aattempt = _recorded(execution._aattempt, _recording_attempt, is_async=True)
    # In DSPy 3.4, Jev's client is not an LM.
    if jev := getattr(import_module("dspy.experimental"), "TypeSafe", None):
        _wrap_jev(jev)
    with logged("Some of Anthropic's streams will be unpriced"):
        _complete_stream_usage(import_module("dspy._vendor.lm15.providers.anthropic").AnthropicLM)
    with logged("Embeddings will not be recorded"):
        _wrap_embeddings(import_module("dspy.clients.embedding"))


@contextmanager
def _recording_attempt(lm: Any, call: Any, engine: object, *rest: Any) -> Iterator[_Request]:
    *_, provider, _, results = rest
    earlier, settings = len(results), import_module("dspy").settings
    if is_litellm_stream := settings.send_stream is not None and "LiteLLM" in type(engine).__name__:
        with logged("A stream's usage may be LiteLLM's guess"):
            _notice_guessed_usage()

    def describe() -> Record:
        options = {**lm.kwargs, **(getattr(call, "options", None) or getattr(call, "kwargs", {}))}
        prompt_hash = system_prompt_hash(call.request or call)
        return model_and_provider(lm.model, provider, options) | {"input_hash": prompt_hash}

    # DSPy 3.4 asks LiteLLM for a stream's usage only under this setting.
    with _recording(describe) as request, settings.context(track_usage=True) if is_litellm_stream else nullcontext():
        try:
            yield request
        finally:
            request.replies = results[earlier:]


@functools.cache
def _notice_guessed_usage() -> None:
    """Where a stream gives no usage, LiteLLM counts tokens itself and passes them off as the provider's."""
    litellm = import_module("dspy.clients._litellm").get_litellm(feature="streaming")

    @wrapping(litellm, "stream_chunk_builder")
    def build_and_notice(build: Any, chunks: list[Any], *args: Any, **kwargs: Any) -> Any:
        request = _running.get()
        if request and not any(getattr(getattr(chunk, "usage", None), "prompt_tokens", 0) for chunk in chunks):
            request.has_guessed_usage = True
        return build(chunks, *args, **kwargs)


def _complete_stream_usage(provider: Any) -> None:
    """DSPy reads only the usage of `message_delta`, which need not repeat what `message_start` said of the input."""

    @wrapping(provider, "parse_stream_events")
    def complete_and_parse(parse: Any, self: object, asked: object, event: Any) -> Any:
        if (request := _running.get()) and '"usage"' in event.data:
            with logged("A stream's usage may be incomplete"):
                sent = json.loads(event.data)
                if sent.get("type") == "message_start":
                    request.opening_usage = sent["message"]["usage"]
                elif sent.get("type") == "message_delta" and sent.get("usage"):
                    usage = whole_usage(request.opening_usage, sent["usage"])
                    event = replace(event, data=json.dumps(sent | {"usage": usage}))
        return parse(self, asked, event)


def _wrap_jev(jev: Any) -> None:
    def recording(client: Any, /, *_: Any, **__: Any) -> Any:
        return _recording(lambda: {"model": client.model, "provider": "typesafe"})

    @wrapping(jev, "_finish")
    def finish_and_keep(finish: Any, client: Any, question: object, reply: object, cache_hit: bool) -> Any:
        if request := _running.get():
            request.replies, request.is_cached = [reply], cache_hit
        return finish(client, question, reply, cache_hit)

    jev.__call__, jev.acall = _recorded(jev.__call__, recording), _recorded(jev.acall, recording, is_async=True)


def _wrap_embeddings(module: Any) -> None:
    """Below DSPy's cache, where a batch is sent: by OpenAI's SDK in DSPy 3.5, and by LiteLLM in 3.4."""

    def recording(*_: Any, **options: Any) -> Any:
        return _recording(lambda: model_and_provider(options["model"], None, options))

    def recorded_client(make_client: Any, model: str, *args: Any, asynchronous: bool = False) -> Any:
        client = make_client(model, *args, asynchronous=asynchronous)
        sent = {"model": model, "custom_llm_provider": "azure" if model.startswith("azure/") else "openai"}
        client.embeddings.create = _recorded(
            client.embeddings.create, lambda **_: recording(**sent, base_url=client.base_url), is_async=asynchronous
        )
        return client

    def recorded_litellm(get_litellm: Any) -> Any:
        litellm = get_litellm()
        embed = _recorded(litellm.embedding, recording)
        async_embed = _recorded(litellm.aembedding, recording, is_async=True)
        return SimpleNamespace(cache=litellm.cache, embedding=embed, aembedding=async_embed)

    if hasattr(module, "_embedding_client"):
        wrapping(module, "_embedding_client")(recorded_client)
    else:
        wrapping(module, "_get_litellm")(recorded_litellm)


def _recorded(send: Callable[..., Any], recording: Callable[..., Any], *, is_async: bool = False) -> Any:
    """`recording` takes the same arguments as `send`, whose result is the reply unless another has been noted."""

    def noted(request: _Request, reply: object) -> object:
        request.replies = request.replies or [reply]
        request.is_cached |= bool(getattr(reply, "_hidden_params", {}).get("cache_hit"))
        return reply

    def recorded(*args: Any, **kwargs: Any) -> Any:
        with recording(*args, **kwargs) if sender else nullcontext(_Request()) as request:
            return noted(request, send(*args, **kwargs))

    async def recorded_async(*args: Any, **kwargs: Any) -> Any:
        with recording(*args, **kwargs) if sender else nullcontext(_Request()) as request:
            return noted(request, await send(*args, **kwargs))

    return functools.wraps(send)(recorded_async if is_async else recorded)


@contextmanager
def _recording(describe: Callable[[], Record]) -> Iterator[_Request]:
    destination, scope, caller, request = sender, scopes.current.get(), _running.get(), _Request()
    called_at, began = datetime.now(UTC), time.perf_counter()
    failure: BaseException | None = None
    token = _running.set(request)
    try:
        yield request
    except BaseException as error:  # A call that is cancelled may still have been billed.
        failure = error
        raise
    finally:
        latency_ms = int((time.perf_counter() - began) * 1000)
        with logged("Call not recorded"):
            _running.reset(token)
            if destination and (outcome := _own_outcome(request, failure, caller)) is not None:
                timing = {"call_id": uuid.uuid4().hex, "called_at": called_at.isoformat(), "latency_ms": latency_ms}
                call = timing | describe() | outcome
                if scope:
                    scope.record(call, destination.store)
                else:
                    destination.store([call])


def _own_outcome(request: _Request, failure: BaseException | None, caller: _Request | None) -> Record | None:
    """The request's usage and error. None if nothing was sent, or if it only passed on another LM's outcome."""
    lm15 = import_module("dspy.lm15")
    if request.is_cached or isinstance(failure, lm15.ConfigurationError | lm15.CapabilityError | ImportError):
        return None
    outcome: Record = {}
    if request.replies and not request.has_guessed_usage:
        with logged("Usage left off"):
            outcome = usage_fields(request.replies[-1])
    summary = (outcome.get("input_tokens"), outcome.get("output_tokens"), failure is None)
    if caller:
        caller.delegated.append(summary)
    if summary in request.delegated:
        return None
    return outcome | ({"error": error_kind(failure)} if failure else {})

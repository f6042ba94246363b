"""What one span says about a model request: its counts, model, provider, tier, cost and failure."""

import re
from contextlib import suppress
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from tallymark.errors import InvalidError
from tallymark.sources.otlp import conventions as names
from tallymark.sources.otlp.conventions import first, first_name
from tallymark.sources.otlp.counts import embedded_object, read_counts
from tallymark.sources.otlp.wire import LATEST, Attributes, SentSpan
from tallymark.storage.records.fields import MAX_NAME_LENGTH, Tokens
from tallymark.storage.records.identity import family
from tallymark.storage.store.keys import key_of
from tallymark.usage.counts import INPUT, OUTPUT, READ, REASONING, WRITE, text_in
from tallymark.usage.reading import TIER_KEYS, call_fields, is_usage

_MAX_UNITS = 64
# Tracers of these SDKs write the maker's name, whichever server the client was pointed at.
_CLIENT_NAMES = (None, "openai", "anthropic")
_LOCAL_PORTS = {"11434": "ollama", "1234": "lm_studio"}
_STORED_RESPONSE = re.compile(r"resp_[0-9a-f]{32,}")
# How SDKs begin an error's message. The rest can quote the prompt, and is never kept.
_FAILURE = re.compile(r"(?:([\w.]+(?:Error|Exception))\b(?:\(.|:? ?))?(?:(?:Error code: |status_code: )?([45]\d\d)\b)?")


class Usage(msgspec.Struct, frozen=True, omit_defaults=True):
    """Stored as JSON, where indexes read `end`, `scope`, `response` and `output`."""

    start: int
    end: int
    is_model_request: bool
    # Hashes, since they are only ever compared.
    scope: int
    response: int | None = None
    # OpenAI gives this id to one response only, which can be fetched again at any time.
    is_response_unique: bool = False
    model: str | None = None
    requested_model: str | None = None
    operation: str | None = None
    provider: str | None = None
    service_tier: str | None = None
    error: str | None = None
    input: int | None = None
    output: int | None = None
    cache_read: int | None = None
    cache_write: int | None = None
    extra: dict[str, int | float] = {}
    cost: Decimal | None = None

    @property
    def has_tokens(self) -> bool:
        return self.input is not None or self.output is not None

    @property
    def cached(self) -> int:
        return (self.cache_read or 0) + (self.cache_write or 0)

    @property
    def tokens(self) -> tuple[int, int]:
        return self.input or 0, self.output or 0

    @property
    def spellings(self) -> set[tuple[int, int]]:
        """The counts that another tracer could give this call: with its cache tokens, or without."""
        return {self.tokens, ((self.input or 0) - self.cached, self.output or 0)} if self.has_tokens else set()

    @property
    def models(self) -> set[str]:
        """The names that another tracer could give its model."""
        return {family(model) for model in (self.model, self.requested_model) if model} or {""}

    @property
    def responses(self) -> set[tuple[int, str]]:
        return set() if self.response is None else {(self.response, model) for model in self.models}

    def completed_by(self, other: "Usage") -> "Usage":
        """One call as two spans saw it: what only the other knew is kept."""
        known = replace(self, model=self.model or other.model)
        if (
            other.has_tokens
            and not self.cached
            and (not self.input or (self.input, other.tokens[1]) in other.spellings)
        ):
            known = replace(known, input=other.input, cache_read=other.cache_read, cache_write=other.cache_write)
        # An agent's span may carry its last call's tokens beside the whole run's cost.
        if not other.is_model_request:
            return known
        misses_output = not self.output or (REASONING in other.extra and REASONING not in self.extra)
        known = replace(known, output=other.output) if misses_output and other.tokens[1] > self.tokens[1] else known
        is_corrected = self.has_tokens and known.tokens != self.tokens
        return replace(
            known,
            provider=other.provider or self.provider if self.provider in _CLIENT_NAMES else self.provider,
            service_tier=self.service_tier or other.service_tier,
            error=self.error or (None if self.has_tokens else other.error),
            extra=_limited(other.extra | self.extra),
            cost=other.cost if self.cost is None or is_corrected else self.cost,
        )


def read_usage(sent: SentSpan) -> Usage | None:
    """None for a span that is no model request and has no token counts."""
    # Logfire announces each span with a copy of its first attributes.
    if not (attributes := _with_raw_reply(sent)) or attributes.get("logfire.span_type") == "pending_span":
        return None
    kinds = {name: str(attributes[name]).lower() for name in names.KINDS if name in attributes}
    says_request, says_other = (
        any(kind in names.KINDS[name][n].split() for name, kind in kinds.items()) for n in (0, 1)
    )
    model = name_in(attributes, names.MODEL)
    is_model_request = not says_other and bool(says_request or model or first(attributes, names.OPERATION))
    reply, reported = _reply(attributes) if is_model_request else ({}, {})
    counts, is_corrected = read_counts(
        attributes,
        reported.get("counts", {}),
        f"{sent.scope} {first(attributes, names.PROVIDER)}",
        names_model=is_model_request or bool(model or attributes.get("model")),
        is_embedding=any("embed" in kind for kind in kinds.values()),
    )
    if not (is_model_request or INPUT in counts or OUTPUT in counts):
        return None
    parameters = embedded_object(first(attributes, names.PARAMETERS))
    requested = name_in(attributes, names.REQUESTED_MODEL) or _text(parameters.get("model") or attributes.get("model"))
    response = first(attributes, names.RESPONSE_ID) or _text(reply.get("id"))
    usage = Usage(
        start=sent.start,
        end=sent.end if sent.start < sent.end < LATEST else sent.start,
        is_model_request=is_model_request,
        scope=key_of(sent.scope),
        response=None if response is None else key_of(response),
        is_response_unique=bool(_STORED_RESPONSE.fullmatch(str(response))),
        model=model or requested,
        requested_model=requested if model and model != requested else None,
        operation=name_in(attributes, names.OPERATION),
        provider=_provider(attributes),
        service_tier=_service_tier(attributes, reported, parameters),
        error=_error(sent, has_output=bool(counts.get(OUTPUT))),
        input=counts.pop(INPUT, None),
        output=counts.pop(OUTPUT, None),
        cache_read=counts.pop(READ, None),
        cache_write=counts.pop(WRITE, None),
        extra=_limited(counts),
        cost=_cost(attributes, reported, is_corrected),
    )
    if "litellm.call_id" in attributes and not any(each.startswith("litellm") for each in (sent.scope, sent.name)):
        # The copies below it are whole unless a call failed or streamed. Without any, it stands for all its calls.
        is_untold = bool(usage.error or sent.exception) or str(attributes.get("llm.is_streaming")) == "True"
        return replace(usage, is_model_request=is_untold, extra=usage.extra | {names.OVERWRITTEN: 1}, cost=None)
    if usage.has_tokens or usage.cost or usage.extra:
        return usage
    if says_request:
        return None if _only_opens_a_stream(attributes, usage) else usage
    # A provider's SDK also names the model when it only counts tokens or reads the model's description.
    is_implied = not kinds and "http.route" not in attributes and (usage.provider or usage.error or response)
    return usage if is_implied else None


def name_in(attributes: Attributes, among: tuple[str, ...]) -> str | None:
    if (name := first_name(attributes, among)) is None:
        return None
    if len(value := str(attributes[name])) > MAX_NAME_LENGTH:
        raise InvalidError(f"{name}: longer than {MAX_NAME_LENGTH} characters")
    return _text(value)


def _text(value: object) -> str | None:
    return re.sub("[\0\ud800-\udfff]", "\ufffd", value[:MAX_NAME_LENGTH]) if value and isinstance(value, str) else None


def _limited(counts: dict[str, Any]) -> dict[str, Any]:
    named = {_text(unit) or "": count for unit, count in sorted(counts.items()) if count}
    return dict(islice(named.items(), _MAX_UNITS))


def _with_raw_reply(sent: SentSpan) -> Attributes:
    """LiteLLM's copy of a reply may be all that is left of a call. That of a stream is empty."""
    attributes = sent.attributes
    for name, value in attributes.items():
        if name.endswith(".usage") and (match := names.RAW_REPLY.fullmatch(name)):
            reply = {f"gen_ai.response.{key}": attributes.get(f"llm.{match[1]}.{key}") for key in ("id", "model")}
            return reply | {"gen_ai.provider.name": match[1], "gen_ai.usage.raw": value} | attributes
    return {"gen_ai.operation.name": "chat", **attributes} if sent.name == names.RAW_SPAN else attributes


def _reply(attributes: Attributes) -> tuple[dict[str, Any], dict[str, Any]]:
    """The provider's own reply or usage object, if the span holds one, and the fields of a call that it gives."""
    for name in names.PROVIDER_USAGE:
        reply = _metadata(attributes) if name == names.PROVIDER_METADATA else embedded_object(attributes.get(name))
        # An output can also be the model's own JSON answer.
        if name == "output.value" and not ("model" in reply and is_usage(reply.get("usage"))):
            continue
        if any(map(is_usage, (reply, reply.get("usage"), reply.get("usageMetadata")))):
            # If the object was redacted or mangled, the span's own counts still stand.
            with suppress(ValueError, TypeError):
                fields = call_fields(reply)
                tokens = {unit: fields[unit] for unit in (INPUT, OUTPUT, READ, WRITE) if unit in fields}
                counts = msgspec.convert(tokens, dict[str, Tokens], strict=False) | fields.get("extra_usage", {})
                return reply, fields | {"counts": counts}
    return {}, {}


def _metadata(attributes: Attributes) -> dict[str, Any]:
    by_provider = embedded_object(attributes.get(names.PROVIDER_METADATA))
    return {key: value for each in by_provider.values() if isinstance(each, dict) for key, value in each.items()}


def _only_opens_a_stream(attributes: Attributes, usage: Usage) -> bool:
    """Logfire's span of a stream ends with the headers. A log entry beside it tells of the call when it is over."""
    is_logfire_span = attributes.get("logfire.span_type") == "span" and "request_data" in attributes
    return is_logfire_span and usage.operation in ("chat", "text_completion") and not (usage.error or usage.response)


def _provider(attributes: Attributes) -> str | None:
    named = name_in(attributes, names.PROVIDER)
    address = _text(first(attributes, names.ADDRESS))
    if address and (named and named.lower().partition(".")[0]) in _CLIENT_NAMES:
        port = attributes.get("server.port")
        return _provider_at(address if "://" in address else f"https://{address}/:{port}") or named
    return named


@lru_cache(maxsize=256)
def _provider_at(url: str) -> str | None:
    from genai_prices.data import providers

    if (port := re.search(r":(\d+)(?:/|$)", url)) and port[1] in _LOCAL_PORTS:
        return _LOCAL_PORTS[port[1]]
    return next((provider.id for provider in providers if re.match(provider.api_pattern, url)), None)


def _service_tier(attributes: Attributes, reported: dict[str, Any], parameters: dict[str, Any]) -> str | None:
    if "fast" in (attributes.get("speed"), parameters.get("speed"), reported.get("service_tier")):
        return "fast"
    served = first(attributes, names.SERVICE_TIER) or reported.get("service_tier")
    served = served or text_in(_metadata(attributes), TIER_KEYS)
    return _text(served or first(attributes, names.REQUESTED_TIER) or parameters.get("service_tier"))


def _error(sent: SentSpan, *, has_output: bool) -> str | None:
    """The HTTP status, if it is known, and the kind of error."""
    attributes, exception = sent.attributes, sent.exception
    kind = _text(str(first(attributes, names.ERROR) or ""))
    has_failed = (
        attributes.get("success") in (False, "false") or attributes.get("langfuse.observation.level") == "ERROR"
    )
    # LangSmith leaves the status of a failed span OK. Beside a reply, an exception is one that was got over.
    if not (kind or has_failed or sent.failure is not None or ("exception.type" in exception and not has_output)):
        return None
    message = sent.failure or exception.get("exception.message") or attributes.get(names.LANGFUSE_MESSAGE)
    told = _FAILURE.match(str(message)[:MAX_NAME_LENGTH])
    assert told
    status = str(first(attributes, names.HTTP_STATUS))
    raised = str(exception.get("exception.type") or "").rpartition(".")[2]
    kind = kind or (told[1] or raised if raised == "Exception" else raised or told[1])
    parts = [status if re.fullmatch(r"[45]\d\d", status) else told[2], kind]
    return _text(" ".join(dict.fromkeys(filter(None, parts)))) or "error"


def _cost(attributes: Attributes, reported: dict[str, Any], is_corrected: bool) -> Decimal | None:
    if attributes.get(names.CACHE_HIT) in (True, "True", "true"):
        return Decimal(0)
    name, sent = first_name(attributes, names.COST), first(attributes, names.COST)
    if details := name is None and embedded_object(attributes.get(names.COST_DETAILS)):
        name, sent = names.COST_DETAILS, details.get("total", list(details.values()))
    try:
        parts = msgspec.convert(sent if isinstance(sent, list) else [sent], list[Decimal | None])
    except msgspec.ValidationError as error:
        raise InvalidError(f"{name}: {error}") from None
    # A tracer writes 0 or NaN for a model that it has no price for, and its sum is no better than its counts.
    # A sum that overflows is then infinite, and refused as that.
    with localcontext(Context(traps=[])):
        summed = None if is_corrected else sum((part for part in parts if part and not part.is_nan()), Decimal(0))
    return reported.get("cost_usd") or summed or None

"""The few facts that are kept of a span. Nothing else, and so no message text, gets past this module."""

import re
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple, cast

import msgspec

from tallymark.errors import InvalidError
from tallymark.otlp import conventions as names
from tallymark.otlp.conventions import first
from tallymark.otlp.wire import Attributes, SentSpan
from tallymark.records import BadRecordError, parse_record
from tallymark.records.fields import MAX_NAME_LENGTH, Tokens, parse_instant
from tallymark.records.spend import ModelCall
from tallymark.store.keys import key_of

_LATEST = 2**63


class Labels(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a span hands down to those below it."""

    session_id: str | None = None
    purpose: str | None = None
    agent: str | None = None

    def over(self, outer: "Labels") -> "Labels":
        return Labels(self.session_id or outer.session_id, self.purpose or outer.purpose, self.agent or outer.agent)


class Usage(msgspec.Struct, frozen=True, omit_defaults=True):
    start: int
    end: int
    is_model_request: bool
    # Hashes, since they are only ever compared.
    scope: int
    response: int | None = None
    model: str | None = None
    operation: str | None = None
    input: int | None = None
    output: int | None = None
    cache_read: int | None = None
    cache_write: int | None = None
    cost: Decimal | None = None

    @property
    def cached(self) -> int:
        return (self.cache_read or 0) + (self.cache_write or 0)

    @property
    def tokens(self) -> tuple[int, int]:
        return self.input or 0, self.output or 0

    @property
    def spellings(self) -> set[tuple[int, int]]:
        """The counts that another tracer could give this call: with its cache tokens, or without."""
        return {self.tokens, ((self.input or 0) - self.cached, self.output or 0)}


class Facts(msgspec.Struct, frozen=True, omit_defaults=True):
    labels: Labels = Labels()
    resource: Labels = Labels()
    usage: Usage | None = None


class Span(NamedTuple):
    parent_span_id: str | None
    facts: Facts


class ReadSpan(NamedTuple):
    trace_id: str
    span_id: str
    started_at: datetime
    span: Span


def read_span(sent: SentSpan) -> ReadSpan:
    trace_id, span_id = _hex_id("trace id", sent.trace_id, 32), _hex_id("span id", sent.span_id, 16)
    parent = _hex_id("parent span id", sent.parent_span_id, 16) if sent.parent_span_id.strip("0") else None
    if not 0 < sent.start < _LATEST:
        raise InvalidError("start time: expected Unix nanoseconds")
    facts = Facts(_labels(sent.attributes), _labels(sent.resource), _usage(sent))
    if facts.usage:
        as_call(span_id, facts.usage, facts.labels)
    return ReadSpan(trace_id, span_id, parse_instant(_seconds(sent.start)), Span(parent, facts))


def as_call(call_id: str, usage: Usage, labels: Labels) -> ModelCall:
    record = {
        "call_id": call_id,
        "called_at": _seconds(usage.start),
        "model": usage.model,
        "purpose": labels.purpose or labels.agent or usage.operation,
        "session_id": labels.session_id,
        "input_tokens": usage.input,
        "output_tokens": usage.output,
        "cache_read_tokens": usage.cache_read,
        "cache_write_tokens": usage.cache_write,
        "cost_usd": usage.cost,
        "latency_ms": (usage.end - usage.start) / 1e6 if usage.end > usage.start else None,
    }
    try:
        return cast(ModelCall, parse_record("model-calls", msgspec.json.encode(record), set()))
    except BadRecordError as error:
        raise InvalidError(f"{error.field}: {error.reason}") from None


def _seconds(nanoseconds: int) -> float:
    # Cut to microseconds first, so that a day's last instant is not rounded into the next day.
    return nanoseconds // 1000 / 1e6


def _hex_id(what: str, sent: str, digits: int) -> str:
    if not re.fullmatch(f"[0-9a-fA-F]{{{digits}}}", sent) or not sent.strip("0"):
        raise InvalidError(f"{what}: expected {digits} hex digits, not all zero")
    return sent.lower()


def _labels(attributes: Attributes) -> Labels:
    return Labels(*(_name(attributes, each) for each in (names.SESSION, names.PURPOSE, names.AGENT)))


def _name(attributes: Attributes, among: tuple[str, ...]) -> str | None:
    if (value := first(attributes, among)) is None:
        return None
    if len(str(value)) > MAX_NAME_LENGTH:
        raise InvalidError(f"{_sent_as(attributes, among)}: longer than {MAX_NAME_LENGTH} characters")
    return str(value).replace("\0", "\ufffd")


def _count(attributes: Attributes, among: tuple[str, ...]) -> int | None:
    value = first(attributes, among)
    # JavaScript's SDKs write NaN where a provider gave no count.
    if value is None or str(value).lower() == "nan":
        return None
    try:
        return msgspec.convert(value, Tokens, strict=False)
    except msgspec.ValidationError as error:
        raise InvalidError(f"{_sent_as(attributes, among)}: {error}") from None


def _sent_as(attributes: Attributes, among: tuple[str, ...]) -> str:
    return next(name for name in among if name in attributes)


def _usage(sent: SentSpan) -> Usage | None:
    attributes = sent.attributes
    kinds = names.INPUT, names.OUTPUT, names.CACHE_READ, names.CACHE_WRITE, names.REASONING, names.TOTAL
    tokens_in, tokens_out, read, write, reasoning, total = (_count(attributes, kind) for kind in kinds)
    cached = (read or 0) + (write or 0)
    if tokens_in is None and tokens_out is None and total is None and not cached:
        return None
    if tokens_in is None and total is not None and (tokens_out is not None or names.is_embedding(attributes)):
        tokens_in = max(total - (tokens_out or 0), 0)
    # Some emitters copy a provider's counts, which leave out cache or reasoning tokens. The sizes give them away.
    uncounted = (total or 0) - (tokens_in or 0) - (tokens_out or 0)
    if cached and (cached > (tokens_in or 0) or uncounted == cached):
        tokens_in = (tokens_in or 0) + cached
    if reasoning and (reasoning > (tokens_out or 0) or uncounted == reasoning):
        tokens_out = (tokens_out or 0) + reasoning
    response = first(attributes, names.RESPONSE_ID)
    return Usage(
        start=sent.start,
        end=sent.end if sent.start < sent.end < _LATEST else sent.start,
        is_model_request=names.is_model_request(attributes),
        scope=key_of(sent.scope),
        response=None if response is None else key_of(response),
        model=_name(attributes, names.MODEL),
        operation=_name(attributes, names.OPERATION),
        input=tokens_in,
        output=tokens_out,
        cache_read=read,
        cache_write=write,
        cost=_cost(attributes),
    )


def _cost(attributes: Attributes) -> Decimal | None:
    try:
        cost = msgspec.convert(first(attributes, names.COST), Decimal | None)
    except msgspec.ValidationError as error:
        raise InvalidError(f"{_sent_as(attributes, names.COST)}: {error}") from None
    # A tracer writes 0 for a model that it has no price for.
    return cost or None

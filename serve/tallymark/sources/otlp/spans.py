"""The few facts that are kept of a span. Nothing else, and so no message text, gets past this module."""

import re
from collections.abc import Collection
from datetime import date
from itertools import islice
from typing import NamedTuple, cast

import msgspec
from msgspec.structs import astuple, replace

from tallymark.errors import InvalidError
from tallymark.sources.otlp import conventions as names
from tallymark.sources.otlp.usage import Usage, name_in, read_usage
from tallymark.sources.otlp.wire import LATEST, Attributes, SentSpan
from tallymark.storage.records import BadRecordError, parse_record
from tallymark.storage.records.fields import MAX_ATTRIBUTES, FieldError, checked_attributes, parse_instant
from tallymark.storage.records.spend import ModelCall
from tallymark.usage.counts import INPUT, OUTPUT, READ, WRITE, count_fields


class Labels(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a span hands down to those below it. The team's own session and purpose outrank a framework's."""

    own_session_id: str | None = None
    session_id: str | None = None
    own_purpose: str | None = None
    purpose: str | None = None
    agent: str | None = None
    model: str | None = None
    attributes: dict[str, str] = {}

    def over(self, outer: "Labels") -> "Labels":
        if NO_LABELS in (self, outer):
            return outer if self == NO_LABELS else self
        inherited = sorted(item for item in outer.attributes.items() if item[0] not in self.attributes)
        nearest = (own or other for own, other in zip(astuple(self)[:-1], astuple(outer), strict=False))
        attributes = self.attributes | dict(islice(inherited, MAX_ATTRIBUTES - len(self.attributes)))
        return replace(Labels(*nearest), attributes=attributes)


NO_LABELS = Labels()


class Facts(msgspec.Struct, frozen=True, omit_defaults=True):
    labels: Labels = NO_LABELS
    resource: Labels = NO_LABELS
    usage: Usage | None = None


class SpanKey(NamedTuple):
    trace_id: str
    span_id: str

    @property
    def call_id(self) -> str:
        return f"{self.trace_id}-{self.span_id}"


class Span(NamedTuple):
    parent_span_id: str | None
    day: date
    facts: Facts


class SpanReader:
    """Reads one request's spans. `kept` names the attributes that the team wants besides `tallymark.attr.NAME`."""

    def __init__(self, kept: Collection[str]) -> None:
        self._kept = kept
        self._resource: tuple[Attributes, Labels] = {}, NO_LABELS
        # A bad attribute is left out and told of, since the span's cost must not be lost with it.
        self.warning = ""

    def read(self, sent: SentSpan) -> tuple[SpanKey, Span]:
        key = SpanKey(_hex_id("trace id", sent.trace_id, 32), _hex_id("span id", sent.span_id, 16))
        parent = _hex_id("parent span id", sent.parent_span_id, 16) if sent.parent_span_id.strip("0") else None
        if not 0 < sent.start < LATEST:
            raise InvalidError("start time: expected Unix nanoseconds")
        if sent.resource is not self._resource[0]:
            self._resource = sent.resource, self._labels(sent.resource)
        facts = Facts(self._labels(sent.attributes), self._resource[1], read_usage(sent))
        if facts.usage:
            as_call(key, facts.usage, facts.labels)
        return key, Span(parent, parse_instant(_seconds(sent.start)).date(), facts)

    def _labels(self, attributes: Attributes) -> Labels:
        return Labels(
            own_session_id=name_in(attributes, names.OWN_SESSION),
            session_id=name_in(attributes, names.SESSION),
            own_purpose=name_in(attributes, names.OWN_PURPOSE),
            purpose=name_in(attributes, names.PURPOSE),
            agent=name_in(attributes, names.AGENT),
            model=name_in(attributes, ("model",)) if names.first(attributes, names.TURN) else None,
            attributes=self._attributes(attributes),
        )

    def _attributes(self, attributes: Attributes) -> dict[str, str]:
        own = sorted(name for name in attributes if name.startswith(names.OWN_ATTRIBUTE))
        kept: dict[str, str] = {}
        for name in (*own, *(name for name in self._kept if name in attributes)):
            value = attributes[name]
            try:
                if value is None:
                    raise FieldError("attributes", f"{name[:80]!r} is not a text, a number or a boolean")
                if len(kept) == MAX_ATTRIBUTES:
                    raise FieldError("attributes", f"a span has more than {MAX_ATTRIBUTES}")
                clean = value.replace("\0", "\ufffd") if isinstance(value, str) else value
                short_name = name.removeprefix(names.OWN_ATTRIBUTE).replace("\0", "\ufffd")
                kept = (checked_attributes({short_name: clean}) or {}) | kept
            except FieldError as error:
                self.warning = self.warning or f"an attribute was left out: {error}"
        return kept


def as_call(key: SpanKey, usage: Usage, labels: Labels) -> ModelCall:
    tokens = {INPUT: usage.input, OUTPUT: usage.output, READ: usage.cache_read, WRITE: usage.cache_write}
    record = {
        "call_id": key.call_id,
        "called_at": _seconds(usage.start),
        "model": usage.model or labels.model,
        "purpose": labels.own_purpose or labels.purpose or labels.agent or usage.operation,
        "session_id": labels.own_session_id or labels.session_id,
        # Only an answer from a gateway's cache has a cost of 0. No provider saw its tokens.
        **count_fields({INPUT: 0, OUTPUT: 0} if usage.cost == 0 else {**tokens, **usage.extra}),
        "provider": usage.provider,
        "service_tier": usage.service_tier,
        "error": usage.error,
        "cost_usd": usage.cost,
        "latency_ms": (usage.end - usage.start) / 1e6 if usage.end > usage.start else None,
        "attributes": labels.attributes,
    }
    try:
        return cast(ModelCall, parse_record("model-calls", msgspec.json.encode(record), set()))
    except BadRecordError as error:
        raise InvalidError(error.cause) from None


def _seconds(nanoseconds: int) -> float:
    # Cut to microseconds first, so that a day's last instant is not rounded into the next day.
    return nanoseconds // 1000 / 1e6


def _hex_id(what: str, sent: str, digits: int) -> str:
    if not re.fullmatch(f"[0-9a-fA-F]{{{digits}}}", sent) or not sent.strip("0"):
        raise InvalidError(f"{what}: expected {digits} hex digits, not all zero")
    return sent.lower()

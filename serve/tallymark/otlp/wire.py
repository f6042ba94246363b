"""An export request's two encodings, read into one shape."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.common.v1.common_pb2 import KeyValue

from tallymark.errors import InvalidError, TooLargeError

MAX_SPANS = 100_000
# More than fit in a body of real spans. An empty one takes three bytes to send, and a hundred to hold.
MAX_JSON_OBJECTS = 2_500_000

Attributes = dict[str, str | int | float]

_SCALARS = ("string_value", "int_value", "double_value")
# Protobuf's wire format, and in it the fields resource_spans, scope_spans and spans.
_DELIMITED, _FIXED_SIZES = 2, {1: 8, 5: 4}
_TAGS_TO_SPANS = [number << 3 | _DELIMITED for number in (1, 2, 2)]
# Enough for each span to have a resource and a scope of its own.
_MAX_OUTER_FIELDS = 7 * MAX_SPANS + 1
_ESCAPE = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


class SentSpan(NamedTuple):
    """Ids are hex, and times are Unix nanoseconds."""

    trace_id: str
    span_id: str
    parent_span_id: str
    start: int
    end: int
    scope: str
    attributes: Attributes
    resource: Attributes


def from_protobuf(body: bytes) -> Iterator[SentSpan]:
    try:
        _check_spans(_count_spans(body))
        request = ExportTraceServiceRequest.FromString(body)
    except (DecodeError, IndexError):
        raise InvalidError("the body is not an ExportTraceServiceRequest in protobuf") from None
    for group in request.resource_spans:
        resource = _protobuf_attributes(group.resource.attributes)
        for scoped in group.scope_spans:
            for span in scoped.spans:
                ids = span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex()
                times = span.start_time_unix_nano, span.end_time_unix_nano
                yield SentSpan(*ids, *times, scoped.scope.name, _protobuf_attributes(span.attributes), resource)


def _count_spans(body: bytes) -> int:
    """Steps over the spans and stops past the limit, since decoding millions of empty ones would take gigabytes."""
    spans, place, ends = 0, 0, [len(body)]
    for _ in range(_MAX_OUTER_FIELDS):
        while ends and place >= ends[-1]:
            ends.pop()
        if not ends or spans > MAX_SPANS:
            return spans
        tag, place = _varint(body, place)
        if (wire_type := tag & 7) in _FIXED_SIZES:
            place += _FIXED_SIZES[wire_type]
            continue
        size, place = _varint(body, place)
        leads_to_spans = tag == _TAGS_TO_SPANS[len(ends) - 1]
        if leads_to_spans and len(ends) < len(_TAGS_TO_SPANS):
            ends.append(place + size)
        elif wire_type == _DELIMITED:
            spans, place = spans + leads_to_spans, place + size
    return MAX_SPANS + 1


def _varint(body: bytes, start: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for step in range(10):
        value |= (body[start + step] & 0x7F) << 7 * step
        if body[start + step] < 0x80:
            return value, start + step + 1
    raise DecodeError


def _protobuf_attributes(pairs: Iterable[KeyValue]) -> Attributes:
    return {
        pair.key: getattr(pair.value, kind) for pair in pairs if (kind := pair.value.WhichOneof("value")) in _SCALARS
    }


class _Message(msgspec.Struct, rename="camel", gc=False):
    """OTLP/JSON writes ids in hex, which protobuf's own JSON reader would take for base64."""


class _Value(_Message):
    string_value: str | None = None
    int_value: int | float | str | None = None
    double_value: float | str | None = None


class _Pair(_Message):
    key: str = ""
    value: _Value | None = None


class _Part(_Message):
    """A resource, a scope or a span."""

    name: str | None = None
    attributes: list[_Pair] | None = None


class _Span(_Part):
    trace_id: str | None = None
    span_id: str | None = None
    parent_span_id: str | None = None
    start_time_unix_nano: int | None = None
    end_time_unix_nano: int | None = None


class _ScopeSpans(_Message):
    scope: _Part | None = None
    spans: list[_Span] | None = None


class _ResourceSpans(_Message):
    resource: _Part | None = None
    scope_spans: list[_ScopeSpans] | None = None


class _Request(_Message):
    resource_spans: list[_ResourceSpans] | None = None


def from_json(body: bytes) -> Iterator[SentSpan]:
    if body.count(b"{") > MAX_JSON_OBJECTS:
        raise TooLargeError(f"a request holds at most {MAX_JSON_OBJECTS:,} JSON objects")
    # An exporter that shortens a long prompt can cut an emoji in half, which must not lose the batch.
    if b"\\ud" in body or b"\\uD" in body:
        body = _ESCAPE.sub(lambda match: rb"\ufffd" if match[1] else match[0], body)
    try:
        request = msgspec.json.decode(body, type=_Request, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InvalidError(f"the body is not an ExportTraceServiceRequest in JSON ({error})") from None
    groups = request.resource_spans or ()
    _check_spans(sum(len(scoped.spans or ()) for group in groups for scoped in group.scope_spans or ()))
    for group in groups:
        resource = _json_attributes(group.resource or _Part())
        for scoped in group.scope_spans or ():
            scope = (scoped.scope or _Part()).name or ""
            for span in scoped.spans or ():
                ids = span.trace_id or "", span.span_id or "", span.parent_span_id or ""
                times = span.start_time_unix_nano or 0, span.end_time_unix_nano or 0
                yield SentSpan(*ids, *times, scope, _json_attributes(span), resource)


def _json_attributes(part: _Part) -> Attributes:
    return {
        pair.key: value
        for pair in part.attributes or ()
        for kind in _SCALARS
        if (value := getattr(pair.value, kind, None)) is not None
    }


def _check_spans(count: int) -> None:
    if count > MAX_SPANS:
        raise TooLargeError(f"a request holds at most {MAX_SPANS:,} spans")

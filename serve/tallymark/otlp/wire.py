"""An export request's two encodings, read into one shape."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec
from google.protobuf.message import DecodeError
from opentelemetry.proto.common.v1.common_pb2 import KeyValue

from tallymark.errors import InvalidError, TooLargeError
from tallymark.otlp.messages import ExportRequest
from tallymark.records.parse import check_objects
from tallymark.records.scanning import without_half_pairs

MAX_SPANS = 100_000
# More than fit in a body of real spans. An empty one takes two bytes to send, and fifty to hold.
MAX_ATTRIBUTES = 1_500_000

Attributes = dict[str, str | int | float]

_SCALARS = ("string_value", "int_value", "double_value")
# Protobuf's wire format, and in it the fields resource_spans, scope_spans and spans.
_DELIMITED, _FIXED_SIZES = 2, {1: 8, 5: 4}
_TAGS_TO_SPANS = [number << 3 | _DELIMITED for number in (1, 2, 2)]
# Enough for each span to have a resource and a scope of its own.
_MAX_OUTER_FIELDS = 7 * MAX_SPANS + 1
# By depth and tag, a resource and a span; and the bytes with which one of its attributes can begin.
_ATTRIBUTE_TAGS = {(2, 0x0A): b"\x0a\x8a", (3, 0x12): b"\x4a\xca"}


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
        spans, attributes = _count(body)
        _check_spans(spans)
        if attributes > MAX_ATTRIBUTES:
            raise TooLargeError(f"a request holds at most {MAX_ATTRIBUTES:,} attributes")
        request = ExportRequest.FromString(body)
    except (DecodeError, IndexError):
        raise InvalidError("the body is not an ExportTraceServiceRequest in protobuf") from None
    for group in request.resource_spans:
        resource = _protobuf_attributes(group.resource.attributes)
        for scoped in group.scope_spans:
            for span in scoped.spans:
                ids = span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex()
                times = span.start_time_unix_nano, span.end_time_unix_nano
                yield SentSpan(*ids, *times, scoped.scope.name, _protobuf_attributes(span.attributes), resource)


def _count(body: bytes) -> tuple[int, int]:
    """The spans, and no fewer than the attributes. Decoding millions of empty ones would take gigabytes."""
    spans, attributes, place, ends = 0, 0, 0, [len(body)]
    for _ in range(_MAX_OUTER_FIELDS):
        while ends and place >= ends[-1]:
            ends.pop()
        if not ends or spans > MAX_SPANS:
            return spans, attributes
        tag, place = _varint(body, place)
        if (wire_type := tag & 7) in _FIXED_SIZES:
            place += _FIXED_SIZES[wire_type]
            continue
        size, place = _varint(body, place)
        leads_to_spans = tag == _TAGS_TO_SPANS[len(ends) - 1]
        if leads_to_spans and len(ends) < len(_TAGS_TO_SPANS):
            ends.append(place + size)
        elif wire_type == _DELIMITED:
            for byte in _ATTRIBUTE_TAGS.get((len(ends), tag), b""):
                attributes += body.count(byte, place, place + size)
            spans, place = spans + leads_to_spans, place + size
    return MAX_SPANS + 1, attributes


def _varint(body: bytes, start: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    if body[start] < 0x80:
        return body[start], start + 1
    value = 0
    for step in range(10):
        value |= (body[start + step] & 0x7F) << 7 * step
        if body[start + step] < 0x80:
            return value, start + step + 1
    raise DecodeError


def _protobuf_attributes(pairs: Iterable[KeyValue]) -> Attributes:
    attributes: Attributes = {}
    for pair in pairs:
        value = pair.value
        if (kind := value.WhichOneof("value")) in _SCALARS:
            attributes[pair.key] = getattr(value, kind)
    return attributes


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
    check_objects(body)
    # An exporter that shortens a long prompt can cut an emoji in half, which must not lose the batch.
    body = without_half_pairs(body, b"\\ufffd")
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
        if pair.value
        for kind in _SCALARS
        if (value := getattr(pair.value, kind)) is not None
    }


def _check_spans(count: int) -> None:
    if count > MAX_SPANS:
        raise TooLargeError(f"a request holds at most {MAX_SPANS:,} spans")

"""An export request's two encodings, read into one shape."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import msgspec
from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.common.v1.common_pb2 import KeyValue

from tallymark.errors import InvalidError, TooLargeError

MAX_SPANS = 100_000

Attributes = dict[str, str | int | float]

_SCALARS = ("string_value", "int_value", "double_value")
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
        request = ExportTraceServiceRequest.FromString(body)
    except DecodeError:
        raise InvalidError("the body is not an ExportTraceServiceRequest in protobuf") from None
    _check_size(request)
    for group in request.resource_spans:
        resource = _protobuf_attributes(group.resource.attributes)
        for scoped in group.scope_spans:
            for span in scoped.spans:
                ids = span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex()
                times = span.start_time_unix_nano, span.end_time_unix_nano
                yield SentSpan(*ids, *times, scoped.scope.name, _protobuf_attributes(span.attributes), resource)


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
    # An exporter that shortens a long prompt can cut an emoji in half, which must not lose the batch.
    if b"\\ud" in body or b"\\uD" in body:
        body = _ESCAPE.sub(lambda match: rb"\ufffd" if match[1] else match[0], body)
    try:
        request = msgspec.json.decode(body, type=_Request, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InvalidError(f"the body is not an ExportTraceServiceRequest in JSON ({error})") from None
    _check_size(request)
    for group in request.resource_spans or ():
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


def _check_size(request: Any) -> None:
    scopes = (scoped for group in request.resource_spans or () for scoped in group.scope_spans or ())
    if sum(len(scoped.spans or ()) for scoped in scopes) > MAX_SPANS:
        raise TooLargeError(f"a request holds at most {MAX_SPANS:,} spans")

"""A span as it was sent, and reading an export request in protobuf."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2
from opentelemetry.proto.common.v1 import common_pb2
from opentelemetry.proto.resource.v1 import resource_pb2
from opentelemetry.proto.trace.v1 import trace_pb2
from opentelemetry.proto.trace.v1.trace_pb2 import Span, Status

from tallymark.errors import InvalidError, TooLargeError

MAX_SPANS = 100_000
# More than fit in a body of real spans. An empty one takes two bytes to send, and fifty to hold.
MAX_ATTRIBUTES = 1_500_000

LATEST = 2**63
EXCEPTION = b"exception.type"

# None stands for a list, a map, bytes or nothing.
Value = str | int | float | bool | None
Attributes = dict[str, Value]

_SCALARS = ("string_value", "int_value", "double_value", "bool_value")
# An exception's event holds its stack trace.
_MAX_EVENT_BYTES = 65_536
# Protobuf's wire format, and in it the fields resource_spans, scope_spans and spans.
_DELIMITED, _FIXED_SIZES = 2, {1: 8, 5: 4}
_TAGS_TO_SPANS = [number << 3 | _DELIMITED for number in (1, 2, 2)]
# Enough for each span to have a resource and a scope of its own.
_MAX_OUTER_FIELDS = 7 * MAX_SPANS + 1
# By depth and tag, a resource and a span; and the bytes with which one of its attributes can begin.
_ATTRIBUTE_TAGS = {(2, 0x0A): b"\x0a\x8a", (3, 0x12): b"\x4a\xca"}
_UNREAD = {
    "AnyValue": ("array_value", "kvlist_value"),
    "InstrumentationScope": ("attributes",),
    "Resource": ("entity_refs",),
    "Span": ("links",),
}


class SentSpan(NamedTuple):
    """Ids are hex, and times are Unix nanoseconds."""

    trace_id: str
    span_id: str
    parent_span_id: str
    start: int
    end: int
    scope: str
    name: str
    attributes: Attributes
    resource: Attributes
    # The message of its status, if that is an error.
    failure: str | None
    # The attributes of its last event, if an event may be an exception.
    exception: Attributes


def from_protobuf(body: bytes) -> Iterator[SentSpan]:
    try:
        spans, attributes = _count(body)
        check_spans(spans)
        if attributes > MAX_ATTRIBUTES:
            raise TooLargeError(f"a request holds at most {MAX_ATTRIBUTES:,} attributes")
        request = _request_type().FromString(body)
    except (DecodeError, IndexError):
        raise InvalidError("the body is not an ExportTraceServiceRequest in protobuf") from None
    for group in request.resource_spans:
        resource = _protobuf_attributes(group.resource.attributes)
        for scoped in group.scope_spans:
            for span in scoped.spans:
                ids = span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex()
                times = span.start_time_unix_nano, span.end_time_unix_nano
                failure = span.status.message if span.status.code == Status.STATUS_CODE_ERROR else None
                names, own = (scoped.scope.name, span.name), _protobuf_attributes(span.attributes)
                yield SentSpan(*ids, *times, *names, own, resource, failure, _exception(span.events))


def check_spans(count: int) -> None:
    if count > MAX_SPANS:
        raise TooLargeError(f"a request holds at most {MAX_SPANS:,} spans")


@cache
def _request_type() -> Any:
    """The request, less the lists that are never read, which the decoder then steps over."""
    pool = DescriptorPool()
    for module in (common_pb2, resource_pb2, trace_pb2, trace_service_pb2):
        file = FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
        for message in file.message_type:
            for field in [field for field in message.field if field.name in _UNREAD.get(message.name, ())]:
                message.field.remove(field)
            for field in message.field:
                # As one field of bytes, only the last event is kept: that of the exception, if the span ended in one.
                if (message.name, field.name) == ("Span", "events"):
                    field.label, field.type = field.LABEL_OPTIONAL, field.TYPE_BYTES
                    field.ClearField("type_name")
        pool.Add(file)
    return GetMessageClass(pool.FindMessageTypeByName(trace_service_pb2.ExportTraceServiceRequest.DESCRIPTOR.full_name))


def _exception(event: bytes) -> Attributes:
    if EXCEPTION in event and len(event) <= _MAX_EVENT_BYTES:
        with suppress(DecodeError):
            return _protobuf_attributes(Span.Event.FromString(event).attributes)
    return {}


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


def _protobuf_attributes(pairs: Iterable[common_pb2.KeyValue]) -> Attributes:
    kinds = ((pair, pair.value.WhichOneof("value")) for pair in pairs)
    return {pair.key: getattr(pair.value, kind) if kind in _SCALARS else None for pair, kind in kinds}

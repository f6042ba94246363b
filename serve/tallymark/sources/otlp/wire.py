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
# The bytes with which a span's attribute can begin, and those with which any other item of a list can; and how often
# an attribute has them. A body with few of them cannot decode into much.
_OPENINGS = {b"\x4a\xca": 1, b"\x0a\x8a\x12\x92": 3}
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
    if any(sum(map(body.count, marks)) > each * MAX_ATTRIBUTES for marks, each in _OPENINGS.items()):
        raise TooLargeError(f"a request holds at most {MAX_SPANS:,} spans and {MAX_ATTRIBUTES:,} attributes")
    request_type, span_type = _message_types()
    try:
        groups = request_type.FromString(body).resource_spans
        check_spans(len(groups))
        check_spans(sum(len(group.scope_spans) for group in groups))
        check_spans(sum(len(scoped.spans) for group in groups for scoped in group.scope_spans))
        for group in groups:
            resource = _protobuf_attributes(group.resource.attributes)
            for scoped in group.scope_spans:
                for span in map(span_type.FromString, scoped.spans):
                    ids = span.trace_id.hex(), span.span_id.hex(), span.parent_span_id.hex()
                    times = span.start_time_unix_nano, span.end_time_unix_nano
                    failure = span.status.message if span.status.code == Status.STATUS_CODE_ERROR else None
                    names, own = (scoped.scope.name, span.name), _protobuf_attributes(span.attributes)
                    yield SentSpan(*ids, *times, *names, own, resource, failure, _exception(span.events))
    except DecodeError:
        raise InvalidError("the body is not an ExportTraceServiceRequest in protobuf") from None


def check_spans(count: int) -> None:
    if count > MAX_SPANS:
        raise TooLargeError(f"a request holds at most {MAX_SPANS:,} spans")


@cache
def _message_types() -> list[Any]:
    """The request and the span, less the lists that are never read. A request's spans stay bytes until their turn."""
    pool = DescriptorPool()
    for module in (common_pb2, resource_pb2, trace_pb2, trace_service_pb2):
        file = FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
        for message in file.message_type:
            for field in list(message.field):
                if field.name in _UNREAD.get(message.name, ()):
                    message.field.remove(field)
                elif field.name in ("spans", "events"):
                    field.type = field.TYPE_BYTES
                    field.ClearField("type_name")
                    # Of a single field only the last is kept: the exception's event, if the span ended in one.
                    field.label = field.LABEL_OPTIONAL if field.name == "events" else field.label
        pool.Add(file)
    kinds = (trace_service_pb2.ExportTraceServiceRequest, Span)
    return [GetMessageClass(pool.FindMessageTypeByName(kind.DESCRIPTOR.full_name)) for kind in kinds]


def _exception(event: bytes) -> Attributes:
    if EXCEPTION in event and len(event) <= _MAX_EVENT_BYTES:
        with suppress(DecodeError):
            return _protobuf_attributes(Span.Event.FromString(event).attributes)
    return {}


def _protobuf_attributes(pairs: Iterable[common_pb2.KeyValue]) -> Attributes:
    kinds = ((pair, pair.value.WhichOneof("value")) for pair in pairs)
    return {pair.key: getattr(pair.value, kind) if kind in _SCALARS else None for pair, kind in kinds}

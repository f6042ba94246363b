"""OTLP's protobuf messages, less the lists that are never read, which the decoder then steps over."""

from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message_factory import GetMessageClass
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2
from opentelemetry.proto.common.v1 import common_pb2
from opentelemetry.proto.resource.v1 import resource_pb2
from opentelemetry.proto.trace.v1 import trace_pb2

_UNREAD = {
    "AnyValue": ("array_value", "kvlist_value"),
    "InstrumentationScope": ("attributes",),
    "Resource": ("entity_refs",),
    "Span": ("links",),
}


def _export_request() -> Any:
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


ExportRequest = _export_request()

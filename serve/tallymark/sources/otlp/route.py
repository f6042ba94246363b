"""The endpoint, and its replies as the OTLP specification words them."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import psycopg
from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.rpc.status_pb2 import Status  # type: ignore[import-untyped]
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse

from tallymark.errors import InvalidError, TallymarkError
from tallymark.service.api.access import WORKSPACE, WritableWorkspace
from tallymark.service.api.backend import Backend
from tallymark.service.api.examples import TRACE_EXAMPLE
from tallymark.service.api.failures import FAILURE_HEADERS, explain
from tallymark.service.api.writes import NoParameters
from tallymark.sources.otlp.spans import SpanReader
from tallymark.sources.otlp.storing import store_spans
from tallymark.sources.otlp.wire import from_protobuf
from tallymark.sources.otlp.wire_json import from_json
from tallymark.storage.store.writer import Writer

PROTOBUF, JSON = "application/x-protobuf", "application/json"
_READERS = {PROTOBUF: from_protobuf, JSON: from_json}


class UnsupportedTypeError(TallymarkError):
    status = 415


class _OtlpRoute(APIRoute):
    """A failure, a refused token included, is a `Status` in the request's encoding. Bad data is a 400."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def handle_failures(request: Request) -> Response:
            try:
                return await handle(request)
            except (TallymarkError, RequestValidationError, psycopg.Error) as error:
                status, detail = explain(error)
                status = 400 if status == InvalidError.status else status
                return _reply(request, Status(message=detail), status, detail=detail)

        return handle_failures


router = APIRouter(route_class=_OtlpRoute, tags=["records"])
_CONTENT = {
    JSON: {"schema": {"type": "object"}, "example": TRACE_EXAMPLE},
    PROTOBUF: {"schema": {"type": "string", "format": "binary"}},
}


@router.post(
    WORKSPACE + "/otel/v1/traces",
    openapi_extra={"requestBody": {"required": True, "content": _CONTENT}},
    responses={status: {"content": {PROTOBUF: {}}} for status in (200, "4XX", 503)},
)
async def send_traces(request: Request, ws: WritableWorkspace, _: NoParameters) -> Response:
    """OTLP over HTTP, in protobuf or JSON, gzipped or not. Spans of model requests become model calls."""
    if (read := _READERS.get(_media_type(request))) is None:
        raise UnsupportedTypeError(f"Content-Type: expected {PROTOBUF} or {JSON}")

    def store(writer: Writer, body: bytes) -> ExportTraceServiceResponse:
        reader = SpanReader(request.app.state.span_attributes)
        spans, reply = [], ExportTraceServiceResponse()
        for position, sent in enumerate(read(body), 1):
            try:
                spans.append(reader.read(sent))
            except InvalidError as error:
                partial = reply.partial_success
                partial.rejected_spans += 1
                partial.error_message = partial.error_message or f"span {position}: {error}"
        if reader.warning and not reply.partial_success.rejected_spans:
            reply.partial_success.error_message = reader.warning
        store_spans(writer, dict(spans))
        return reply

    backend: Backend = request.app.state.backend
    return _reply(request, await backend.intake.store(request, ws, store))


def _media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


def _reply(request: Request, message: Message, status: int = 200, **also_in_json: str) -> Response:
    if _media_type(request) == PROTOBUF:
        return Response(message.SerializeToString(), status, FAILURE_HEADERS.get(status), PROTOBUF)
    return JSONResponse(MessageToDict(message) | also_in_json, status, FAILURE_HEADERS.get(status))

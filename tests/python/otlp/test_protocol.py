"""The receiver as exporters meet it."""

import gzip
import json
import re
import subprocess
import sys
import time

import pytest
from google.protobuf.json_format import MessageToJson
from google.rpc.status_pb2 import Status
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)

from support.service import ROOT
from tallymark.sources.otlp.wire import from_protobuf
from tallymark.sources.otlp.wire_json import from_json
from tallymark.storage.store.connect import connect
from tallymark.storage.store.tokens import create_token

PROTOBUF, JSON = "application/x-protobuf", "application/json"


def post(workspace, body, content_type=JSON, **headers):
    return workspace.request("POST", "otel/v1/traces", content=body, headers={"Content-Type": content_type, **headers})


def request_of(*spans):
    return json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}], "unknown": 1}).encode()


def empty_spans(count, **fields):
    scoped = {"scope": {"name": "tracer"}, "spans": [fields] * count, "schema_url": "u"}
    return ExportTraceServiceRequest(resource_spans=[{"scope_spans": [scoped]}]).SerializeToString()


def span(span_id="AB" * 8, tokens=None, text="", cost=None, **fields):
    attributes = [
        {"key": "gen_ai.usage.input_tokens", "value": tokens or {"intValue": "7"}},
        {"key": "gen_ai.input.messages", "value": {"stringValue": text}},
        *([{"key": "gen_ai.usage.cost", "value": {"stringValue": cost}}] if cost else []),
    ]
    ids = {"traceId": "CD" * 16, "spanId": span_id}
    return ids | {"name": text, "startTimeUnixNano": time.time_ns() - 10**9, "attributes": attributes} | fields


def test_the_documented_example_with_the_real_sdk(service, workspace):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/opentelemetry.md").read_text(), re.DOTALL)
    with connect(service.database_url) as connection:
        token = create_token(connection, workspace.name, "write")
    env = {
        "OTEL_EXPORTER_OTLP_ENDPOINT": f"{service.url}/v1/workspaces/{workspace.name}/otel",
        "OTEL_EXPORTER_OTLP_HEADERS": f"Authorization=Bearer%20{token}",
        "OTEL_EXPORTER_OTLP_COMPRESSION": "gzip",
    }
    subprocess.run([sys.executable, "-c", example], env=env, check=True)
    [call] = workspace.get("model-calls")["items"]
    # 1,000 tokens at $1 a million, and 200 at $5.
    assert (call["session_id"], call["purpose"], call["cost_usd"]) == ("s-1", "check", 0.002)


def test_json_has_hex_ids_and_its_text_is_never_stored(service, workspace):
    body = gzip.compress(request_of(span(text="a secret, cut short \ud83d")))
    assert post(workspace, body, f"{JSON}; charset=utf-8", **{"Content-Encoding": "gzip"}).json() == {}
    assert workspace.get(f"model-calls/{'cd' * 16}-{'ab' * 8}")["input_tokens"] == 7
    with connect(service.database_url) as connection:
        for table in ("spans", "model_calls"):
            query = f"select stored::text from tallymark_raw.{table} as stored where workspace = %s"
            [(row,)] = connection.execute(query, [workspace.name])
            assert "secret" not in row


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"span_id": "q83vEjRWeJA="}, "span id"),
        ({"traceId": "0" * 32}, "trace id"),
        ({"parentSpanId": "12"}, "parent span id"),
        ({"startTimeUnixNano": "0"}, "start time"),
        ({"tokens": {"intValue": -1}}, "gen_ai.usage.input_tokens"),
        ({"tokens": {"doubleValue": 1.5}}, "gen_ai.usage.input_tokens"),
        ({"tokens": {"stringValue": "many"}}, "gen_ai.usage.input_tokens"),
        ({"cost": "1e1000000"}, "cost_usd"),
    ],
)
def test_a_bad_span_is_a_partial_success(workspace, fault, cause):
    response = post(workspace, request_of(span("01" * 8, {"doubleValue": 7.0}), span(**fault)))
    partial = response.json()["partialSuccess"]
    assert (response.status_code, partial["rejectedSpans"]) == (200, "1")
    assert partial["errorMessage"].startswith(f"span 2: {cause}")
    assert [call["input_tokens"] for call in workspace.get("model-calls")["items"]] == [7]


def test_protobuf_is_answered_in_protobuf(workspace):
    empty = post(workspace, b"", PROTOBUF)
    assert (empty.status_code, empty.headers["content-type"], empty.content) == (200, PROTOBUF, b"")
    reply = ExportTraceServiceResponse.FromString(post(workspace, empty_spans(2), PROTOBUF).content)
    assert reply.partial_success.rejected_spans == 2


@pytest.mark.parametrize(
    ("body", "content_type", "headers", "status", "cause"),
    [
        (b"\xff\xff", PROTOBUF, {}, 400, "protobuf"),
        (b'{"resourceSpans": 1}', JSON, {}, 400, "resourceSpans"),
        (b"{}", JSON, {"Content-Encoding": "gzip"}, 400, "gzip"),
        (b"", PROTOBUF, {"Authorization": "Bearer wrong"}, 401, "token"),
        (request_of(*[{}] * 100_001), JSON, {}, 413, "100,000 spans"),
        (b"{" * 2_500_001, JSON, {}, 413, "JSON objects"),
        (empty_spans(50_000) + empty_spans(50_001), PROTOBUF, {}, 413, "100,000 spans"),
        (b"\x0a\x00" * 1_000_000, PROTOBUF, {}, 413, "100,000 spans"),
        (empty_spans(1, attributes=[{}] * 1_000) * 1_501, PROTOBUF, {}, 413, "1,500,000 attributes"),
        (empty_spans(3)[:-1], PROTOBUF, {}, 400, "protobuf"),
        (b"{}", "text/plain", {}, 415, "Content-Type"),
    ],
    ids=[
        "protobuf",
        "json",
        "gzip",
        "token",
        "size",
        "objects",
        "protobuf size",
        "resources",
        "attributes",
        "cut short",
        "type",
    ],
)
def test_a_failure_is_a_status_message(workspace, body, content_type, headers, status, cause):
    response = post(workspace, body, content_type, **headers)
    message = Status.FromString(response.content).message if content_type == PROTOBUF else response.json()["message"]
    assert response.status_code == status
    assert cause in message


def test_protobuf_at_the_limit_is_read():
    assert next(from_protobuf(empty_spans(50_000) * 2)).scope == "tracer"


@pytest.mark.parametrize(
    "options", [{}, {"preserving_proto_field_name": True, "use_integers_for_enums": True}], ids=["camel", "snake"]
)
def test_protobufs_own_json_reads_as_its_bytes_do(options):
    values = [{"int_value": 2**60}, {"double_value": float("inf")}, {"bool_value": False}, {"array_value": {}}]
    values += [{"string_value": '{"trace_id": 1}'}, {"string_value": "trace_id"}]
    sent = {
        "trace_id": b"\xfb" * 16,
        "span_id": b"\xff" * 8,
        "parent_span_id": b"\x01" * 8,
        "start_time_unix_nano": 1_770_897_600_000_000_001,
        "attributes": [{"key": str(place), "value": value} for place, value in enumerate(values)],
        "status": {"code": 2, "message": "no"},
        "events": [{}, {"attributes": [{"key": "exception.type", "value": {"string_value": "Timeout"}}]}],
    }
    request = ExportTraceServiceRequest(resource_spans=[{"scope_spans": [{"spans": [sent]}]}])
    [read] = from_json(MessageToJson(request, **options).encode())
    assert [read] == list(from_protobuf(request.SerializeToString()))
    assert (read.span_id, read.start) == ("ff" * 8, sent["start_time_unix_nano"])
    assert (read.failure, read.exception) == ("no", {"exception.type": "Timeout"})


def test_json_takes_nulls_and_exponents():
    sent = span(tokens={"intValue": "1e3", "stringValue": None}, startTimeUnixNano="1.7e18", status=None, events=None)
    sent["attributes"].append({"key": None, "value": None})
    [read] = from_json(request_of(sent))
    assert (read.start, read.attributes["gen_ai.usage.input_tokens"]) == (17 * 10**17, 1000)

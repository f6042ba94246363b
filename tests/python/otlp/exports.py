"""Made-up spans, and sending them."""

DAY = {"start": "2026-02-12", "end": "2026-02-12"}
NOON = 1_770_897_600 * 10**9
AGENT = {"gen_ai.operation.name": "invoke_agent"}
CHAT = {"gen_ai.operation.name": "chat"}


def attributes(values):
    kinds = {str: "stringValue", int: "intValue", float: "doubleValue", bool: "boolValue"}
    return [{"key": key, "value": {kinds[type(value)]: value}} for key, value in values.items() if value is not None]


def span(number, parent=None, tokens=(None, None), more=None, seconds=None, scope="tracer", **fields):
    usage = dict(zip(("gen_ai.usage.input_tokens", "gen_ai.usage.output_tokens"), tokens, strict=True))
    start, end = seconds or (0, 1)
    return scope, {
        "spanId": f"{number:016x}",
        "parentSpanId": f"{parent:016x}" if parent else "",
        "startTimeUnixNano": str(NOON + start * 10**9),
        "endTimeUnixNano": str(NOON + end * 10**9),
        "attributes": attributes({"gen_ai.request.model": "m"} | usage | (more or {})),
    } | fields


def request_of(spans, resource=None):
    """`spans` pairs a trace's number with a span."""
    scopes = [
        {"scope": {"name": scope}, "spans": [each | {"traceId": f"{trace:032x}"}]} for trace, (scope, each) in spans
    ]
    return {"resourceSpans": [{"resource": {"attributes": attributes(resource or {})}, "scopeSpans": scopes}]}


def export(workspace, spans, resource=None):
    response = workspace.request("POST", "otel/v1/traces", json=request_of(spans, resource))
    assert (response.status_code, response.json()) == (200, {})


def send(workspace, *spans, resource=None):
    export(workspace, [(1, each) for each in spans], resource)


def calls(workspace):
    items = workspace.get("model-calls", **DAY, limit=1000)["items"]
    return {(int(call["trace_id"], 16), int(call["span_id"], 16)): call for call in items}


def totals(workspace):
    total = workspace.get("usage", **DAY)["total"]
    return total["calls"], total["input_tokens"], total["output_tokens"]

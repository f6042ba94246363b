"""Bodies of up to 32 MiB that cost the most to read, each with its route and the status it gets."""

from functools import partial

ROOM = 32 * 2**20 - 1000
PROTOBUF, OTLP_JSON = "application/x-protobuf", "application/json"

SESSION = b'{"session_id":"s","started_at":"2026-03-02",'
CHECK = SESSION + b'"checks":[{"procedure_id":"p",'
RULE = CHECK + b'"rules":[{"rule_id":"r","status":"done",'
CALL = b'{"call_id":"c","called_at":"2026-03-02",'
SPANS = b'{"resourceSpans":[{"scopeSpans":[{"spans":['


def filled(start, piece, end=b"", times=None):
    return lambda: start + piece * (times or ROOM // len(piece)) + end


def numbered(start, piece, end, times=None):
    def make():
        body = bytearray(start)
        for number in range(times or ROOM // len(piece % 0)):
            body += piece % number
        return bytes(body + end)

    return make


def in_protobuf(path, piece):
    """The piece over and over, inside the fields with these numbers."""
    body = piece * (ROOM // len(piece))
    for number in reversed(path):
        size = bytes(len(body) >> 7 * place & 0x7F | 0x80 * (place < 3) for place in range(4))
        body = bytes([number << 3 | 2]) + size + body
    return body


WORST = {
    "tiny records in an array": ("sessions", filled(b"[", b"{},", b"{}]"), 413),
    "tiny records on lines": ("sessions", filled(b"", b"{}\n"), 413),
    "blank lines": ("sessions", filled(b"{}", b"\n", b"{}"), 422),
    "checks": ("sessions", filled(SESSION + b'"checks":[', b'{"procedure_id":"p"},', b"{}]}"), 422),
    "rules": ("sessions", filled(CHECK + b'"rules":[', b'{"status":"ok"},', b"{}]}]}"), 422),
    "evidence": ("sessions", filled(RULE + b'"evidence":[', b"{},", b"{}]}]}]}"), 413),
    "evidence after an unknown key": ("sessions", filled(RULE + b'"x":0,"evidence":[', b"{},", b"{}]}]}]}"), 413),
    "evidence in every rule": (
        "sessions",
        filled(CHECK + b'"rules":[', b'{"status":"ok","evidence":[' + b"{}," * 499 + b"{}]},", b"{}]}]}"),
        413,
    ),
    "evidence in every rule, after an unknown key": (
        "sessions",
        filled(CHECK + b'"x":0,"rules":[', b'{"status":"ok","evidence":[' + b"{}," * 499 + b"{}]},", b"{}]}]}"),
        413,
    ),
    "procedures": ("releases", filled(b'{"release":1,"procedures":[', b'{"procedure_id":"p"},', b"{}]}"), 422),
    "tiers": ("prices", filled(b'{"model":"m","input":1,"output":1,"tiers":[', b'{"above":1},', b"{}]}"), 413),
    "unknown keys": ("model-calls", numbered(CALL, b'"%06x":0,', b'"x":0}'), 422),
    "one unknown key, over and over": ("model-calls", filled(CALL, b'"":0,', b'"x":0}'), 422),
    "a long unknown array": ("model-calls", filled(CALL + b'"x":[', b"[],", b"0]}"), 413),
    "nested arrays": ("sessions", filled(b"", b"["), 422),
    "a nested config": ("sessions", filled(SESSION + b'"config":', b'{"a":'), 413),
    "a wide config": ("sessions", filled(SESSION + b'"config":{"a":[', b"[],", b"0]}}"), 413),
    "NaN": ("model-calls", filled(CALL + b'"cost_usd":[', b"NaN,", b"0]}"), 422),
    "strings before a NaN": ("model-calls", filled(CALL + b'"cost_usd":[', b'"",', b"NaN]}"), 422),
    "NUL escapes": ("model-calls", filled(CALL + b'"model":"', b"\\u0000", b'"}'), 422),
    "backslashes before a NUL": ("model-calls", filled(CALL + b'"model":"', b"\\\\", b'\\u0000"}'), 422),
    "backslashes with no end": ("model-calls", filled(CALL + b'"model":"', b"\\\\"), 422),
    "half characters": ("model-calls", filled(CALL + b'"model":"', b"\\ud800", b'"}'), 422),
    "an array for a time": ("model-calls", filled(b'{"call_id":"c","called_at":[', b"[],", b"0]}"), 413),
    "an array for an id": ("sessions", filled(b'{"started_at":"2026-03-02","session_id":[', b"{},", b"0]}"), 413),
    "a long amount": ("model-calls", filled(CALL + b'"cost_usd":0.', b"1", b"}"), 422),
    "protobuf spans": (PROTOBUF, partial(in_protobuf, [1, 2], b"\x12\0"), 413),
    "protobuf resources": (PROTOBUF, partial(in_protobuf, [], b"\x0a\0"), 413),
    "protobuf span attributes": (PROTOBUF, partial(in_protobuf, [1, 2, 2], b"\x4a\0"), 413),
    "protobuf resource attributes": (PROTOBUF, partial(in_protobuf, [1, 1], b"\x0a\0"), 413),
    "protobuf events": (PROTOBUF, partial(in_protobuf, [1, 2, 2], b"\x5a\0"), 200),
    "protobuf array values": (PROTOBUF, partial(in_protobuf, [1, 2, 2, 9, 2, 5], b"\x0a\0"), 200),
    "JSON spans": (OTLP_JSON, filled(SPANS, b"{},", b"{}]}]}]}"), 413),
    "JSON attributes": (OTLP_JSON, filled(SPANS + b'{"attributes":[', b'{"key":"abcd"},', b"{}]}]}]}]}"), 200),
    "JSON backslashes": (OTLP_JSON, filled(SPANS + b'{"name":"', b"\\\\", b'\\ud800"}]}]}]}'), 200),
    "JSON nesting": (OTLP_JSON, filled(b'{"x":', b"["), 413),
    # Just too few to be refused by counting, before they are decoded.
    "fewer checks": ("sessions", filled(SESSION + b'"checks":[', b'{"procedure_id":"p"},', b"{}]}", 299_000), 422),
    "fewer rules, after an unknown key": (
        "sessions",
        filled(CHECK + b'"x":0,"rules":[', b'{"status":"ok","evidence":[' + b"{}," * 499 + b"{}]},", b"{}]}]}", 590),
        422,
    ),
    "fewer unknown keys": ("model-calls", numbered(CALL, b'"%026x":0,', b'"x":0}', 999_000), 200),
    "fewer NaN": ("model-calls", filled(CALL + b'"cost_usd":[', b"NaN,", b"0]}", 999_000), 422),
    "fewer protobuf attributes": (
        PROTOBUF,
        partial(in_protobuf, [1, 2, 2], b"\x4a\x15\x0a\x0fabcdefghijklmno\x12\x02\x18\x01"),
        200,
    ),
    "an array of strings and a NaN": ("sessions", filled(b"[", b'"",', b"NaN]"), 413),
    "an array of NaN": ("sessions", filled(b"[", b"NaN,", b"0]"), 422),
}

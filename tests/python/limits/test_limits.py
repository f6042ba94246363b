"""Input past a limit is refused, and no input makes the service large."""

import gzip
import json
import re
from pathlib import Path

import pytest

from limits.bodies import OTLP_JSON, PROTOBUF, WORST
from support.records import call, check, rule, session

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")]

MIB = 2**20
MEMORY_CAP = 500 * MIB
ROUTES = ["sessions", PROTOBUF, OTLP_JSON]


@pytest.fixture
def send(own_service):
    """Posts a body to a kind's route, or in an OTLP encoding, and checks the service's peak memory."""
    workspace, process = own_service.workspace(), Path(f"/proc/{own_service.process.pid}")

    def send(route, body, **headers):
        if route in (PROTOBUF, OTLP_JSON):
            route, headers["Content-Type"] = "otel/v1/traces", route
        (process / "clear_refs").write_text("5")  # forgets the peak so far
        response = workspace.request("POST", route, content=body, headers=headers)
        assert int(re.search(r"VmHWM:\s+(\d+) kB", (process / "status").read_text())[1]) * 1024 < MEMORY_CAP
        return response

    return send


def nested(levels):
    return {"a": nested(levels - 1) if levels > 1 else 0}


def with_rule(**fields):
    return session("s", check(rule("skipped", **fields)))


LIMITS = {
    "records": ("model-calls", 10_000, lambda n: [call(str(i)) for i in range(n)]),
    "id": ("sessions", 256, lambda n: session("é" * n)),
    "name": ("sessions", 256, lambda n: session(agent="é" * n)),
    "checks": ("sessions", 100, lambda n: session("s", *(check(procedure_id=str(i)) for i in range(n)))),
    "rules": ("sessions", 500, lambda n: session("s", check(*(rule("done", str(i)) for i in range(n))))),
    "text": ("sessions", 8192, lambda n: with_rule(text="é" * n)),
    "reason": ("sessions", 8192, lambda n: with_rule(reason="é" * n)),
    "quote": ("sessions", 8192, lambda n: with_rule(evidence=[{"quote": "é" * n}])),
    "config size": ("sessions", 128 * 1024, lambda n: session(config={"a": "x" * (n - len('{"a":""}'))})),
    "config depth": ("sessions", 8, lambda n: session(config=nested(n))),
    "tokens": ("model-calls", 2_000_000_000, lambda n: call(input_tokens=n)),
    # Punctuation inside a string is not counted.
    "objects": ("model-calls", 300_000, lambda n: call(x=[{}] * (n - 2), y='\\"{[,' * 1000)),
}


@pytest.mark.parametrize("name", LIMITS)
def test_a_limit_is_reached_and_not_passed(send, name):
    kind, most, make = LIMITS[name]
    assert send(kind, json.dumps(make(most))).status_code == 200
    assert send(kind, json.dumps(make(most + 1))).status_code == (413 if name == "records" else 422)


def test_the_largest_session_is_taken(send):
    evidence = [{"turn": 1, "quote": "a, b"}] * 3
    rules = [rule("skipped", str(n), reason="{[, " * 20, evidence=evidence) for n in range(500)]
    largest = session("s", *(check(*rules, procedure_id=str(n)) for n in range(100)))
    assert send("sessions", json.dumps(largest)).status_code == 200


@pytest.mark.parametrize("route", ROUTES)
def test_a_body_past_32_mib_is_refused_however_it_is_sent(send, route):
    assert send(route, b" " * (32 * MIB + 1)).status_code == 413
    assert send(route, (b" " * MIB for _ in range(33))).status_code == 413
    two_gib = gzip.compress(b" " * MIB) * 2048
    assert send(route, two_gib, **{"Content-Encoding": "gzip"}).status_code == 413


@pytest.mark.parametrize("name", WORST)
def test_the_worst_bodies(send, name):
    route, make, status = WORST[name]
    body = make()
    assert len(body) <= 32 * MIB
    response = send(route, body)
    assert response.status_code == status, response.text

"""Bad records, limits, bad parameters and things that do not exist."""

import gzip
import json
from datetime import UTC, datetime, timedelta

import pytest

from support.records import DAY, NOON, about, call, check, release, rule, session
from support.shapes import CheckedWorkspace
from tallymark.errors import InvalidError
from tallymark.service.api.answering import bound
from tallymark.storage.live import Model, Parameter

PRICE = {"model": "m", "input": 1, "output": 1}
GOOD = {
    "sessions": session("good"), "model-calls": call("good"), "releases": release(0), "prices": PRICE,
    "rule-links": about(previous_rule_id=None), "patterns": about(), "verdicts": about(verdict="real"),
    "overrides": about(session_id="s", correct=True), "model-roles": {"role": "r", "model": "m"},
}  # fmt: skip
RULE = "checks[0].rules[0]"
PUBLISHED = "procedures[0].rules"
QUALITY = ["overview", "procedures/p", "procedures/p/rules/r", "releases/compare", "versions", "report"]
WINDOWED = [*(f"insights/{name}" for name in [*QUALITY, "costs"]), "usage", "ai/estimate", "sessions", "model-calls"]


def follows(rule_id, previous):
    return {"rule_id": rule_id, "previous_rule_id": previous}


def assert_refused(workspace, kind, record, field):
    response = workspace.post(kind, [GOOD[kind], record])
    assert response.status_code == 422, response.text
    body = response.json()
    assert (body["position"], body["field"]) == (2, field)
    assert body["reason"] and body["reason"] in body["detail"] and field in body["detail"]
    assert workspace.request("GET", "usage").status_code == 404, "something of the batch was stored"


@pytest.mark.parametrize(
    ("kind", "record", "field"),
    [
        ("sessions", {"started_at": NOON}, "session_id"),
        ("sessions", session(""), "session_id"),
        ("sessions", session("a\0"), "session_id"),
        ("sessions", session("a\ud83d"), "session_id"),
        ("sessions", {"session_id": "s"}, "started_at"),
        *(("sessions", session(started_at=at), "started_at") for at in ("2026-02-30", True, None, 1e30, -5, "")),
        ("sessions", session(status="done"), "status"),
        ("sessions", session(release=1.5), "release"),
        ("sessions", session(config=[1]), "config"),
        ("sessions", session(config={"a": float("nan")}), "config"),
        ("sessions", session("s", check(), check()), "checks.procedure_id"),
        ("sessions", session("s", {"rules": []}), "checks[0].procedure_id"),
        ("sessions", session("s", check(result="pass")), "checks[0].result"),
        ("sessions", session("s", check(rule("done"), rule("ok"))), "checks[0].rules.rule_id"),
        ("sessions", session("s", check({"status": "done"})), f"{RULE}.rule_id"),
        ("sessions", session("s", check(rule("great"))), f"{RULE}.status"),
        ("sessions", session("s", check(rule("ok", kind="step"))), f"{RULE}.status"),
        ("sessions", session("s", check(rule("ok", index=0)), extra=1), f"{RULE}.index"),
        ("sessions", 5, ""),
        ("model-calls", {"call_id": "c"}, "called_at"),
        ("model-calls", call(input_tokens=-1), "input_tokens"),
        ("model-calls", call(output_tokens=1.5), "output_tokens"),
        ("model-calls", call(input_tokens=9, cache_read_tokens=5, cache_write_tokens=5), "cache_read_tokens"),
        *(("model-calls", call(quality_score=score), "quality_score") for score in (-0.1, 1.01, "NaN")),
        *(("model-calls", call(cost_usd=cost), "cost_usd") for cost in (-1, float("nan"), float("inf"), "x")),
        ("model-calls", call(latency_ms="nan"), "latency_ms"),
        *(("prices", PRICE | {"input": price}, "input") for price in (-1, float("inf"), float("-inf"), None)),
        ("prices", PRICE | {"effective_from": "soon"}, "effective_from"),
        ("prices", PRICE | {"tiers": [{"above": 5, "output": -1}]}, "tiers[0].output"),
        ("prices", PRICE | {"tiers": [{"above": 5}, {"above": 5}]}, "tiers.above"),
        ("releases", release(1, {"rule_id": "a", "kind": None}), f"{PUBLISHED}[0].kind"),
        ("releases", release(1, follows("a", "x"), follows("b", "x")), f"{PUBLISHED}.previous_rule_id"),
        ("releases", release(1, follows("a", "b"), {"rule_id": "b"}), f"{PUBLISHED}[0].previous_rule_id"),
        ("rule-links", about(), "previous_rule_id"),
        ("patterns", {"procedure_id": "p"}, "rule_id"),
        ("verdicts", about(verdict="fine"), "verdict"),
        ("overrides", about(session_id="s"), "correct"),
        ("model-roles", {"role": "r"}, "model"),
    ],
)  # fmt: skip
def test_a_bad_record(workspace, kind, record, field):
    assert_refused(workspace, kind, record, field)


def nested(levels):
    return {"a": nested(levels - 1)} if levels else 1


@pytest.mark.parametrize(
    ("kind", "make", "limit", "field"),
    [
        ("sessions", lambda n: session("é" * n), 256, "session_id"),
        ("sessions", lambda n: session(agent="é" * n), 256, "agent"),
        ("sessions", lambda n: session("s", *(check(procedure_id=str(i)) for i in range(n))), 100, "checks"),
        ("sessions", lambda n: session("s", check(*(rule("ok", str(i)) for i in range(n)))), 500, "checks[0].rules"),
        ("sessions", lambda n: session("s", check(rule("skipped", text="中" * n))), 8192, f"{RULE}.text"),
        ("sessions", lambda n: session("s", check(rule("skipped", reason="中" * n))), 8192, f"{RULE}.reason"),
        (
            "sessions",
            lambda n: session("s", check(rule("skipped", evidence=[{"quote": "中" * n}]))),
            8192,
            f"{RULE}.evidence[0].quote",
        ),
        ("sessions", lambda n: session(config={"a": "x" * (n - len('{"a":""}'))}), 128 * 1024, "config"),
        ("sessions", lambda n: session(config=nested(n)), 8, "config"),
        ("model-calls", lambda n: call(input_tokens=n), 2 * 10**9, "input_tokens"),
    ],
)
def test_a_limits_edge(workspace, kind, make, limit, field):
    assert_refused(workspace, kind, make(limit + 1), field)
    assert workspace.send(kind, make(limit))["received"] == 1


def test_the_most_records(workspace):
    lines = [json.dumps(call(n % 7)).encode() for n in range(10_001)]
    for form in (b"\n".join, lambda each: b"[%s]" % b",".join(each)):
        assert workspace.post("model-calls", form(lines)).status_code == 413
        assert workspace.send("model-calls", form(lines[1:]))["received"] == 10_000


@pytest.mark.parametrize(("size", "status"), [(32 * 2**20, 200), (32 * 2**20 + 1, 413)])
def test_the_most_bytes(workspace, size, status):
    body = json.dumps(call()).encode().ljust(size)
    assert workspace.post("model-calls", body).status_code == status
    packed = {"content": gzip.compress(body, 1), "headers": {"Content-Encoding": "gzip"}}
    assert workspace.request("POST", "model-calls", **packed).status_code == status


@pytest.mark.parametrize(
    ("body", "encoding", "cause"),
    [
        (b" ", "identity", "empty"),
        (b"[{", "identity", "not valid JSON"),
        (json.dumps(session()).encode() + b'\n{"session_id": "cut', "identity", "record 2"),
        (b'{"session_id": "caf\xe9", "started_at": 1}', "identity", "UTF-8"),
        (b"{}", "gzip", "gzip"),
        (b"{}", "br", "gzip"),
    ],
)
def test_a_bad_body(workspace, body, encoding, cause):
    response = workspace.request("POST", "sessions", content=body, headers={"Content-Encoding": encoding})
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_cycle_is_a_conflict(workspace):
    workspace.send("sessions", session("s", check(rule("done", "x"))))
    workspace.send("releases", release(2, follows("b", "a")))
    harmless = about("x", previous_rule_id="y")
    for links in ([("a", "a")], [("a", "b")], [("c", "b"), ("a", "c")]):
        batch = [harmless, harmless, *(about(rule_id, previous_rule_id=previous) for rule_id, previous in links)]
        response = workspace.post("rule-links", batch)
        assert response.status_code == 409
        assert (response.json()["position"], response.json()["field"]) == (len(batch), "previous_rule_id")
    assert workspace.get("insights/procedures/p/rules/x")["lineage_id"] == "x"


@pytest.fixture(scope="module")
def small(service):
    workspace = CheckedWorkspace(service)
    workspace.send("sessions", session("s", check(rule("done")), release=1))
    return workspace


@pytest.mark.parametrize("path", WINDOWED)
def test_every_windowed_endpoint(small, workspace, path):
    assert workspace.request("GET", path).status_code == 404
    for parameters, name in [
        ({"agnet": "a"}, "agnet"),
        ({"window": "2d"}, "window"),
        ({"end": "yesterday"}, "end"),
        ({"end": ["2026-01-01", "2026-01-02"]}, "end"),
        ({"start": "2026-01-02", "end": "2026-01-01"}, "start"),
        ({"start": "2024-01-01", "end": "2025-01-01"}, "start"),
    ]:
        response = small.request("GET", path, params=parameters)
        assert (response.status_code, response.json()["detail"].split(":")[0]) == (422, name)
    for start, end in [("2024-01-01", "2024-12-31"), (NOON, NOON), ("1970-01-01", "1970-01-02")]:
        assert small.get(path, start=start, end=end)["filters"]["start"].startswith(start)


@pytest.mark.parametrize(
    "path",
    [
        "insights/costs?days=0", "insights/costs?days=91", "insights/costs?procedure=p", "sessions?limit=0",
        "sessions?limit=1001", "sessions?cursor=zz", "model-calls?cursor=00", "sessions?outcome=good",
        "sessions?status=x", "sessions?rule_status=x", "sessions?agent=%00", "sessions/s?window=7d", "sessions/%00",
        "ai/estimate?model=x", "ai/estimate?model=a:x&model=a:y", "insights/versions?" + "&".join(["v=A"] * 6),
        "insights/versions?split=1,1", "insights/versions?test=t&split=0,1", "sessions?cursor=2061",
    ],
)  # fmt: skip
def test_a_bad_parameter(small, path):
    response = small.request("GET", path)
    assert response.status_code == 422
    assert isinstance(response.json()["detail"], str)


def test_a_choice_of_whole_numbers():
    model = Model("query", "", parameters={"weeks": Parameter("int", values=(1, 4))})
    assert bound(model, {"weeks": ["4"]})["weeks"] == 4
    with pytest.raises(InvalidError, match="1 or 4"):
        bound(model, {"weeks": ["2"]})


@pytest.mark.parametrize(
    "path",
    [
        "insights/procedures/ghost", "insights/procedures/p/rules/ghost", "insights/procedures/ghost/rules/r",
        "insights/releases/compare?a=ghost", "insights/releases/compare?b=ghost", "insights/versions?v=ghost",
        "sessions/ghost", "model-calls/ghost",
    ],
)  # fmt: skip
def test_what_never_existed(small, path):
    response = small.request("GET", path)
    assert response.status_code == 404
    assert "ghost" in response.json()["detail"]


@pytest.mark.parametrize(
    ("asked", "start", "end"),
    [
        (DAY, "2026-03-02T00:00:00Z", "2026-03-02T23:59:59.999999Z"),
        ({"end": "2026-03-08"}, "2026-03-02T00:00:00Z", "2026-03-08T23:59:59.999999Z"),
        ({"end": NOON, "window": "24h"}, "2026-03-01T12:00:00Z", NOON),
        ({"end": "2026-03-02T14:00:00+02:00", "window": "30d"}, "2026-01-31T12:00:00Z", NOON),
        ({"end": "2026-03-02", "window": "365d"}, "2025-03-03T00:00:00Z", "2026-03-02T23:59:59.999999Z"),
        ({"start": 1772452800, "end": 1772452800000, "window": "90d"}, NOON, NOON),
    ],
)
def test_a_window_is_resolved_and_includes_both_ends(small, asked, start, end):
    answer = small.get("insights/overview", **asked, release=[1, "01"])
    unset = dict.fromkeys(["agent", "channel", "test", "procedure"])
    assert answer["filters"].items() >= {"start": start, "end": end, "release": [1, "01"], **unset}.items()
    assert answer["thresholds"] == {"min_n": 10, "flag_points": 5}
    assert answer["tiles"]["current"]["followed"] == 1


def test_the_default_window_is_the_last_seven_days(small):
    before = datetime.now(UTC)
    filters = small.get("usage")["filters"]
    start, end = (datetime.fromisoformat(filters[name]) for name in ("start", "end"))
    assert before <= end <= datetime.now(UTC)
    assert end - start == timedelta(days=7)

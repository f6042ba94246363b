"""What a batch may look like, and what becomes of it."""

import gzip
import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from support.records import DAY, NOON, about, call, check, column, release, rule, session
from support.shapes import CheckedWorkspace, assert_holds

A, B = json.dumps(session("a")), json.dumps(session("b"))


@pytest.mark.parametrize(
    ("body", "ids"),
    [
        (A, "a"),
        (json.dumps(session("a", check(rule("done"))), indent=2), "a"),
        (json.dumps(session("a", check(rule("done")))).removesuffix("]}") + "\n]}", "a"),
        (f"[{A},\n{B}]", "ba"),
        (f"{A}\n{B}", "ba"),
        (f"\ufeff{A}\r\n\r\n  {B}\r\n", "ba"),
        (json.dumps(session("a", agent="x\u2028y\x85"), ensure_ascii=False) + f"\n{B}\n", "ba"),
        ("[]", ""),
    ],
)
@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_body_forms(workspace, body, ids, encoding):
    content = gzip.compress(body.encode()) if encoding == "gzip" else body.encode()
    response = workspace.request("POST", "sessions", content=content, headers={"Content-Encoding": encoding})
    assert response.json() == {"received": len(ids), "ignored_fields": [], "replaced": 0}
    assert column(workspace.listed("sessions", **DAY), "session_id") == list(ids)


def test_a_record_replaces_its_key_whole(workspace):
    first = session("s", check(rule("skipped")), check(procedure_id="q"), agent="old", config={"a": 1})
    workspace.send("sessions", first)
    assert workspace.send("sessions", [first, session("s", check(rule("done")))])["received"] == 2
    expected = {"agent": None, "config": {}, "result": "followed", "findings": 0, "checks": [{"procedure_id": "p"}]}
    assert_holds(workspace.get("sessions/s"), expected)
    workspace.send("model-calls", [call(7, cost_usd=1, purpose="route"), call("7", input_tokens=5)])
    assert_holds(workspace.listed("model-calls", **DAY), [{"cost_usd": None, "purpose": "other", "input_tokens": 5}])


@pytest.mark.parametrize("direction", [1, -1])
def test_any_order_of_arrival(workspace, direction):
    judged = check(rule("skipped", "new", required=True), rule("violated", "n"))
    for write in [
        ("sessions", session("s", judged, release=2)),
        ("model-calls", call(session_id="s", model="mine", input_tokens=10**6)),
        ("prices", {"model": "mine", "input": 3, "output": 0}),
        ("releases", release(2, {"rule_id": "new", "text": "Greet"})),
        ("rule-links", about("new", previous_rule_id="old")),
        ("verdicts", about("old", verdict="acceptable")),
        ("overrides", about("n", session_id="s", correct=False)),
    ][::direction]:
        workspace.send(*write)
    rules = [{"text": "Greet", "lineage_id": "old", "suppressed": True}, {"suppressed": True}]
    checks = [{"result": "followed", "checked_result": "deviated", "rules": rules}]
    assert_holds(workspace.get("sessions/s"), {"cost_usd": 3, "model_calls": 1, "checks": checks})


def test_unknown_fields_are_named_and_dropped(workspace):
    finding = rule("skipped", thought="private", evidence=[{"quote": "q", "audio": "private"}])
    sent = session("s", check(finding, grade="private"), transcript=[{"text": "private"}])
    assert workspace.send("sessions", sent)["ignored_fields"] == ["audio", "grade", "thought", "transcript"]
    assert "private" not in json.dumps(workspace.get("sessions/s"))


def test_a_nul_loses_nothing(workspace):
    finding = rule("skipped", text="a\0", reason="b\0 \\u0000", evidence=[{"quote": "\0"}], failure_mode="\0")
    workspace.send("sessions", [session("a"), session("s", check(finding), config={"k\0": ["\0"]}), session("z")])
    assert len(workspace.listed("sessions", **DAY)) == 3
    stored = {"text": "a\ufffd", "reason": "b\ufffd \\u0000", "evidence": [{"quote": "\ufffd"}]}
    assert_holds(workspace.get("sessions/s"), {"config": {"k\ufffd": ["\ufffd"]}, "checks": [{"rules": [stored]}]})


@pytest.mark.parametrize("as_array", [False, True])
def test_text_cut_inside_an_emoji_loses_nothing(workspace, as_array):
    finding = rule("skipped", reason="\ude00 😀 \\ud83d \0 \ud83d")
    sent = {"ignored": float("nan")} | session("s", check(finding))
    workspace.send("sessions", [sent] if as_array else sent)
    assert workspace.get("sessions/s")["checks"][0]["rules"][0]["reason"] == "\ufffd 😀 \\ud83d \ufffd \ufffd"


def test_a_line_with_an_unknown_field_still_names_its_bad_number(workspace):
    assert workspace.post("model-calls", call(extra=1, cost_usd=float("nan"))).json()["field"] == "cost_usd"


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("2026-03-02T12:00:00", NOON),
        ("2026-03-02 12:00", NOON),
        ("2026-03-03T01:30:00+13:30", NOON),
        ("20260302T120000Z", NOON),
        ("2026-03-02", "2026-03-02T00:00:00Z"),
        ("2026-03-02T23:59:59.999999999Z", "2026-03-02T23:59:59.999999Z"),
        (1772452800, NOON),
        ("1772452800", NOON),
        (1772452800.25, "2026-03-02T12:00:00.25Z"),
        (1772452800001, "2026-03-02T12:00:00.001Z"),
    ],
)
def test_times(workspace, sent, read):
    workspace.send("sessions", session(started_at=sent))
    assert column(workspace.listed("sessions", **DAY), "started_at") == [read]


def test_invocation_log_names(workspace):
    row = {"id": 12, "timestamp": NOON, "task_type": "t", "model_actual": "m", "tokens_in": 3, "tokens_out": 4}
    assert workspace.send("model-calls", row | {"prompt": "private"})["ignored_fields"] == ["prompt"]
    expected = {"called_at": NOON, "purpose": "t", "model": "m", "input_tokens": 3, "output_tokens": 4}
    assert_holds(workspace.get("model-calls/12"), expected)
    workspace.send("model-calls", {"call_id": None, "called_at": None} | row | {"id": 13})
    assert_holds(workspace.get("model-calls/13"), expected)


def test_defaults(workspace):
    rules = [{"text": "Greet", "status": "done"}, rule("ok", "n"), rule("done", "b"), rule("absent", "w", index=7)]
    workspace.send("sessions", session("s", check(*rules)))
    workspace.send("model-calls", call())
    detail = workspace.get("sessions/s")
    assert_holds(detail, {"status": "checked", "checks": [{"applicable": True, "procedure_name": "p"}]})
    assert column(detail["checks"][0]["rules"], "rule_id", "text", "kind", "index", "required") == [
        (hashlib.sha256(b"step:Greet").hexdigest()[:12], "Greet", "step", 1, False),
        ("n", "n", "never", 1, False),
        ("b", "b", "step", 2, False),
        ("w", "w", "warning", 7, False),
    ]
    assert_holds(workspace.get("model-calls/c"), {"model": "unknown", "purpose": "other", "is_shadow": False})


@pytest.mark.parametrize("name", ["a/b", "a%2Fb", "a b+c?d#e&f", "..", '\'; "x" \\ %s $1', "a\nb", "é中😀"])
def test_any_id_works_in_a_path(workspace, name):
    encoded = quote(name, safe="").replace(".", "%2E")
    workspace.send("sessions", session(name, check(rule("done", name), procedure_id=name)))
    workspace.send("model-calls", call(name))
    assert workspace.get(f"sessions/{encoded}")["session_id"] == name
    assert workspace.get(f"model-calls/{encoded}")["call_id"] == name
    assert workspace.get(f"insights/procedures/{encoded}/rules/{encoded}", **DAY)["overall"]["passes"] == 1
    workspace.delete(encoded)


def test_the_longest_ids_fit_everywhere_at_once(service):
    # Four bytes a character, and no pattern that an index could compress.
    def longest(seed):
        return "".join(
            chr(0x20000 + int.from_bytes(hashlib.sha256(f"{seed} {n}".encode()).digest()[:2])) for n in range(256)
        )

    workspace = CheckedWorkspace(service, hashlib.shake_128(b"name").hexdigest(128))
    a, b, p, r = map(longest, "abpr")
    scope = dict.fromkeys(["agent", "release", "channel", "test"], b)
    judged = check(rule("skipped", r, failure_mode=b), procedure_id=p, procedure_name=b)
    target = {"procedure_id": p, "rule_id": r}
    workspace.send("sessions", [session(each, judged, config_hash=b, **scope) for each in (a, b)])
    workspace.send("model-calls", call(a, session_id=a, model=b, purpose=b, input_hash=b, input_tokens=10**6))
    workspace.send("releases", release(b, {"rule_id": r}, procedure_id=p))
    workspace.send("rule-links", target | {"previous_rule_id": a})
    workspace.send("patterns", target | {"name": b, "theme": b})
    workspace.send("verdicts", target | {"failure_mode": b, "verdict": "real"})
    workspace.send("overrides", target | {"session_id": a, "correct": False})
    workspace.send("prices", {"model": b, "input": 2, "output": 1})
    workspace.send("model-roles", {"role": b, "model": b})
    workspace.refresh()
    assert_holds(workspace.get(f"sessions/{quote(a)}"), {"result": "followed", "cost_usd": 2})
    assert len(workspace.listed("sessions", 1, **DAY, agent=b, procedure=p)) == 2


def test_the_same_records_at_the_same_moment_count_once(workspace):
    calls = [call(n, cost_usd=1) for n in range(50)]
    judged = [session(n, check(rule("done"))) for n in range(50)]
    writes = [
        (kind, records[::way]) for kind, records in [("model-calls", calls), ("sessions", judged)] for way in (1, -1)
    ]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda write: workspace.send(*write), writes * 4))
    assert_holds(workspace.get("usage", **DAY)["total"], {"calls": 50, "cost_usd": 50})
    assert_holds(workspace.get("insights/procedures/p/rules/r", **DAY), {"wordings": [{"results": 50}]})


def test_deleting_a_session_takes_its_overrides_and_leaves_its_calls(workspace):
    sent = session("s", check(rule("violated")))
    workspace.send("sessions", sent)
    workspace.send("overrides", about(session_id="s", correct=False))
    workspace.send("model-calls", call(session_id="s"))
    workspace.send("sessions", sent)
    assert workspace.get("sessions/s")["result"] == "followed"
    workspace.delete("s")
    assert [workspace.request(method, "sessions/s").status_code for method in ("GET", "DELETE")] == [404, 404]
    workspace.send("sessions", sent)
    assert_holds(workspace.get("sessions/s"), {"result": "deviated", "model_calls": 1})


def test_every_body_that_the_docs_page_fills_in_is_stored(service, workspace):
    for path, methods in service.http.get("/openapi.json").json()["paths"].items():
        if "records" in methods.get("post", {}).get("tags", ()):
            for media_type, content in methods["post"]["requestBody"]["content"].items():
                if "json" in media_type:
                    body = content["example"] if "ndjson" in media_type else json.dumps(content["example"])
                    address, headers = path.format(ws=workspace.name), {"Content-Type": media_type}
                    answer = service.http.post(address, content=body, headers=headers)
                    assert (answer.status_code, answer.json().get("ignored_fields", [])) == (200, []), answer.text
    # 1,200 tokens at $0.50 a million and 80 at $1.50, once as a record and once as a span.
    assert_holds(workspace.get("usage", **DAY)["total"], {"calls": 2, "cost_usd": 0.00144})
    assert workspace.get("sessions/s1")["result"] == "deviated"

from decimal import Decimal

import pytest

from tallymark.errors import InvalidError

TIME = "2026-03-02"


@pytest.mark.parametrize(
    ("path", "tokens"),
    [
        ("usage.in", 5),
        ("steps.1.n", 20),
        ("steps[-1].n", 20),
        ("steps[?kind=='a'].n | [0]", 10),
        ("sum(steps[].n)", 30),
        ("usage.in + usage.cached-in + usage.none", 12),
        ("usage.gen_ai.total", 9),
        ("saved.n", 3),
    ],
)
def test_paths(read, path, tokens):
    usage = {"in": 5, "cached-in": "7", "gen_ai.total": 9}
    row = {"time": TIME, "usage": usage, "steps": [{"kind": "a", "n": 10}, {"n": 20.0}], "saved": '{"n": 3}'}
    other = {"time": TIME, "usage": {"none": 0}}
    assert read([row, other], columns={"input_tokens": path})[0].input_tokens == tokens


def test_columns_are_added_or_joined(read):
    table = 'Day,Clock,Run,N,Fresh,Cached\n2026-03-02,09:15,r,1,"1,200",30\n2026-03-02,09:16,r,2,5,\n'
    calls = read(table, columns={"called_at": "Day + Clock", "call_id": "Run + N", "input_tokens": "Fresh + Cached"})
    assert [(c.call_id, c.called_at.minute, c.input_tokens) for c in calls] == [("r 1", 15, 1230), ("r 2", 16, 5)]


def test_nested_rows_see_the_objects_around_them(read):
    days = [{"day": TIME, "runs": [{"case": "a", "ok": True, "judge": {"n": 0.25, "why": "x"}}, {"case": "b"}]}]
    columns = {"case_id": "case", "result": "ok", "score": "judge.n", "started_at": "_parent.day"}
    columns["procedure_id"] = "_parent._parent.suite"
    sessions = read({"suite": "tone", "host": "h", "days": days}, "sessions", rows="days[].runs", columns=columns)
    assert [(s.case_id, s.checks[0].procedure_id, s.checks[0].result, s.checks[0].score) for s in sessions] == [
        ("a", "tone", "followed", Decimal("0.25")),
        ("b", "tone", None, None),
    ]
    assert read.report.ignored == {"judge.why", "_parent._parent.host"}


def test_a_bad_nested_row_is_named(read):
    with pytest.raises(InvalidError):
        read({"calls": [{"time": TIME, "cost": 1}, {"time": TIME, "cost": "x"}, 7]}, rows="calls")
    assert [problem[:23] for problem in read.report.problems] == ["line 1, row 2: cost_usd", "line 1, row 3: expected"]


def test_attributes_and_a_calls_further_fields(read):
    table = (
        "time,model,tier,attr.region,attr.trial,provider,service_tier,extra_usage.web_searches,error,input_tokens\n"
        f'{TIME},m,gold,NA,TRUE,groq,flex,"1,200",None,5\n{TIME},m,,,,,,,429,\n'
    )
    first, second = read(table, columns={"attr.plan": "tier", "attr.m": "model"}, constants={"attr.app": "shop"})
    assert first.attributes == {"region": "NA", "trial": "true", "plan": "gold", "m": "m", "app": "shop"}
    assert (first.model, first.provider, first.service_tier, first.error) == ("m", "groq", "flex", None)
    assert (first.extra_usage, second.extra_usage, second.error) == ({"web_searches": 1200}, None, "429")


def test_reaching_into_a_field_does_not_lose_it(read):
    row = {"session_id": "s", "started_at": TIME, "agent": "a", "checks": [{"procedure_id": "p", "result": "pass"}]}
    [session] = read(row, "sessions", columns={"attr.first": "checks[0].procedure_id", "attr.by": "agent"})
    assert (session.attributes, session.agent, len(session.checks)) == ({"first": "p", "by": "a"}, "a", 1)


def test_rows_that_differ_in_an_attribute_alone_have_their_own_ids(read):
    ids = {read(f"time,cost\n{TIME},1\n", constants={"attr.team": team})[0].call_id for team in "ab"}
    assert len(ids) == 2


def test_an_ignored_column_is_listed(read):
    [session] = read(f"time,procedure,result,score\n{TIME},p,pass,87\n", "sessions", ignore=["Score"])
    assert (session.checks[0].score, read.report.ignored) == (None, {"score"})


@pytest.mark.parametrize(
    ("content", "kind", "options", "cause"),
    [
        ({"time": TIME, "runs": [{"ok": True}]}, "sessions", {}, "no session has a result.*--rows"),
        (f"time,procedure,verdict\n{TIME},p,pass\n", "sessions", {}, "no session has a result"),
        (f"time,model,n\n{TIME},m,5\n", "model-calls", {}, "no call has a token count"),
        ("time,cost\n", "model-calls", {}, "no records"),
        ({"a": []}, "model-calls", {"rows": "b"}, "no rows at 'b'"),
        ({"a": []}, "model-calls", {"rows": "a[?"}, "nor JMESPath"),
        ({"time": TIME, "cost": 1}, "model-calls", {"columns": {"model": "a[?"}}, "no row has"),
        (f"id,time,input_tokens\na,{TIME},1\na,{TIME},2\n", "model-calls", {}, "has other counts"),
    ],
)
def test_what_would_lose_or_invent_rows_is_refused(read, content, kind, options, cause):
    with pytest.raises(InvalidError, match=cause):
        read(content, kind, **options)


def test_the_parent_is_the_object_that_holds_the_array(read):
    run = {"id": "run", "info": {"id": "info", "checks": [{"passed": True}]}}
    columns = {"case_id": "_parent.id", "agent": "_parent._parent.id", "started_at": "_parent._parent._parent.at"}
    options = {"rows": "runs[].info.checks", "columns": columns, "constants": {"procedure_id": "p"}}
    [session] = read({"at": "2026-04-02", "runs": [run]}, "sessions", **options)
    assert (session.case_id, session.agent, session.started_at.day, read.report.ignored) == ("info", "run", 2, set())


@pytest.mark.parametrize(
    "content",
    [
        "timestamp,start_time,result,reason,index\n2026-03-02 10:05,2026-03-02 10:00,1_Full_Compliance,Fine,0\n"
        "2026-03-02 10:05,2026-03-02 10:00,2_full_refusal,Curt,1\n",
        [
            {"timestamp": "2026-03-02T10:05", "start_time": "2026-03-02T10:00", "result": label, "reason": "Why"}
            for label in ("1_full_compliance", "2_full_refusal")
        ],
    ],
)
def test_checks_with_labels_a_reason_and_two_times(read, content):
    labels = {"1_full_compliance": "pass", "2_full_refusal": "fail"}
    sessions = read(content, "sessions", constants={"procedure_id": "p"}, labels=labels)
    assert [(each.started_at.minute, each.checks[0].result) for each in sessions] == [(0, "followed"), (0, "deviated")]
    assert {"timestamp", "reason"} <= read.report.ignored

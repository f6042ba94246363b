"""All files here are made up, in the layouts that the tools write."""

import io
import json
from decimal import Decimal

import pytest
from backports.zstd import zipfile

from tallymark.errors import InvalidError


def outcomes(sessions):
    return [(s.status, *[(c.procedure_id, c.result, c.score) for c in s.checks or ()]) for s in sessions]


def promptfoo(run="eval-1"):
    def result(n, question, **more):
        test = {"description": "Sums", "vars": {"question": question}}
        return {"testIdx": n, "promptIdx": 0, "provider": {"id": "echo", "label": ""}, "testCase": test} | more

    parts = [
        {"pass": True, "assertion": {"type": "contains"}},
        {"pass": False, "reason": "Too curt", "assertion": {"type": "llm-rubric", "metric": "Tone"}},
        {"pass": True, "assertion": {"type": "llm-rubric", "metric": "Tone"}},
    ]
    graded = {"gradingResult": {"pass": False, "componentResults": parts}, "error": "Too curt", "failureReason": 1}
    results = [
        result(0, "1 + 1", success=True, score=1, response={"output": "2"}),
        result(1, "1 + 1", success=False, score=0.5, **graded),
        result(2, "2 + 2", success=False, score=0, error="timed out", failureReason=2),
    ]
    summary = {"version": 3, "timestamp": "2026-03-02T09:00:00Z", "results": results}
    return {"evalId": run, "results": summary, "config": {"description": "maths"}}


def test_promptfoo(read):
    sessions = read(promptfoo(), "sessions", columns={"attr.question": "testCase.vars.question"})
    assert outcomes(sessions) == [
        (None, ("maths", "followed", 1)),
        (None, ("maths", "deviated", Decimal("0.5"))),
        ("failed", ("maths", None, None)),
    ]
    assert [(rule.text, rule.status, rule.reason) for rule in sessions[1].checks[0].rules] == [
        ("contains", "done", None),
        ("Tone", "skipped", "Too curt"),
    ]
    assert (sessions[2].attributes, bytes(sessions[2].config)) == ({"question": "2 + 2"}, b'{"provider":"echo"}')
    assert "response" in read.report.ignored


def test_promptfoos_cases_last_across_repeats_and_runs(read):
    first, second = read(promptfoo(), "sessions"), read(promptfoo("eval-2"), "sessions")
    assert first[0].case_id == first[1].case_id == second[0].case_id != first[2].case_id
    assert len({session.session_id for session in first + second}) == 6


HEADER = {
    "status": "success",
    "eval": {"task": "quiz", "run_id": "r", "created": "2026-03-02T09:00:00+01:00", "scorers": [{"name": "match"}]},
}
SAMPLES = [
    {"id": 1, "epoch": 1, "scores": {"match": {"value": "I"}, "judge": {"value": {"tone": 0.75}}}},
    {"id": 1, "epoch": 2, "scores": {"match": {"value": "P"}, "judge": {"value": float("nan")}}},
    {"id": "two", "epoch": 1, "error": {"message": "sandbox died"}},
]


def archive(compression, header="header.json"):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as file:
        file.writestr(header, json.dumps(HEADER))
        for sample in SAMPLES:
            file.writestr(f"samples/{sample['id']}_epoch_{sample['epoch']}.json", json.dumps(sample))
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        HEADER | {"samples": SAMPLES},
        archive(zipfile.ZIP_DEFLATED),
        archive(zipfile.ZIP_ZSTANDARD, "_journal/start.json"),
    ],
    ids=["json", "eval", "unfinished eval in zstandard"],
)
def test_inspect(read, content):
    sessions = read(content, "sessions")
    assert outcomes(sessions) == [
        (None, ("quiz/match", "deviated", 0), ("quiz/judge/tone", None, Decimal("0.75"))),
        (None, ("quiz/match", "partial", Decimal("0.5")), ("quiz/judge", None, None)),
        ("failed", ("quiz/match", None, None)),
    ]
    assert [(s.case_id, s.started_at.hour) for s in sessions] == [("quiz/1", 8), ("quiz/1", 8), ("quiz/two", 8)]
    assert len({session.session_id for session in sessions}) == 3


def test_inspects_numbers_take_a_range_and_its_grades_do_not(read):
    log = HEADER | {"samples": [{"id": 1, "epoch": 1, "scores": {"a": {"value": "C"}, "b": {"value": 4}}}]}
    with pytest.raises(InvalidError, match="--score-range"):
        read(log, "sessions")
    assert outcomes(read(log, "sessions", score_range=(0, 10))) == [
        (None, ("quiz/a", "followed", 1), ("quiz/b", None, Decimal("0.4")))
    ]
    assert outcomes(read(log, "sessions", ignore=["scores.b"])) == [(None, ("quiz/a", "followed", 1))]


JUNIT = """<?xml version="1.0" encoding="utf-8"?>
<testsuites><testsuite name="all" timestamp="2026-03-02T09:00:00"><testsuite name="refund">
  <testcase classname="T" name="größe"><properties><property name="score" value="0.9"/></properties></testcase>
  <testcase classname="T" name="größe"><failure/><error/></testcase>
  <testcase classname="T" name="b"><error message="no network"/></testcase>
  <testcase name="c"><skipped message="later"/></testcase>
</testsuite></testsuite></testsuites>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_junit(read, encoding):
    sessions = read(JUNIT.encode(encoding), "sessions")
    assert outcomes(sessions) == [
        (None, ("refund", "followed", Decimal("0.9"))),
        (None, ("refund", "deviated", None)),
        ("failed", ("refund", None, None)),
        ("excluded", ("refund", None, None)),
    ]
    assert [(s.case_id, s.started_at.hour) for s in sessions] == [
        (c, 9) for c in ("T.größe", "T.größe", "T.b", "refund.c")
    ]
    later = read(JUNIT.replace("09:00", "10:00"), "sessions")
    assert len({session.session_id for session in sessions + later}) == 8


def report(suite, cases, root=""):
    """Each case is `name`, or `name:part`. The layouts are those that the runners write."""
    parts = {
        "": "",
        "teardown": '<error message="failed on teardown with &quot;X&quot;"/>',
        "rerun": '<failure message="no"/><rerunFailure message="no"/>',
    }
    written = [
        f'<testcase classname="t" name="{name}" time="{0 if name == "todo" else 1}">{parts.get(part, f"<{part}/>")}'
        "</testcase>"
        if name
        else '<testcase time="0.000"/>'
        for name, _, part in (case.partition(":") for case in cases.split(" "))
    ]
    return f"<testsuites {root}><testsuite {suite}{''.join(written)}</testsuite></testsuites>"


PYTEST = 'name="evals" errors="0" failures="1" skipped="0" tests="{}">'
GOTESTSUM = 'name="ex/a"><properties><property name="go.version" value="go1.19"/></properties>'


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (report(PYTEST.format(3), "a a a:failure b b c"), "a:deviated b:followed c:followed"),
        (report(PYTEST.format(4), "a b a:error b:failure b:teardown c:teardown"), "a:failed b:deviated c:failed"),
        (report('name="pytest" tests="1">', "a:failure "), "a:deviated"),
        (report(PYTEST.format(1), "a b"), "a:followed b:failed"),
        (report('name="x" tests="2">', "a:failure a todo", 'name="jest tests"'), "a:deviated a:followed todo:excluded"),
        (report('name="x" tests="1">', "todo", 'name="jest tests"'), "todo:followed"),
        (
            report(GOTESTSUM, "TestA:failure TestB:failure TestA:failure TestC TestB"),
            "TestA:deviated TestB:followed TestC:followed",
        ),
        (report(GOTESTSUM, "TestA:failure TestA"), "TestA:deviated TestA:followed"),
        (report(GOTESTSUM, "TestMain:failure"), "TestMain:failed"),
        (
            report('name="ex/a">', "TestA:failure TestA/x:failure TestA/y TestB:failure TestB/x TestC TestC/x"),
            "TestA/x:deviated TestA/y:followed TestB:deviated TestB/x:followed TestC/x:followed",
        ),
        (report('name="T" tests="6">', "a:flakyFailure b:rerun c:flakyError"), "a:followed b:deviated c:followed"),
        (report('name="T" tests="3">', "a:failure a classMethod:failure"), "a:deviated a:followed classMethod:failed"),
    ],
    ids=[
        *("pytest reruns", "pytest teardowns", "pytest stopped", "pytest stopped in a rerun", "jest", "jest is quick"),
        *("gotestsum reruns", "go -count", "go did not run", "go subtests", "surefire", "gradle"),
    ],
)
def test_junit_as_runners_write_it(read, content, expected):
    found = [f"{each.case_id[2:]}:{each.status or each.checks[0].result}" for each in read(content, "sessions")]
    assert " ".join(found) == expected


def test_deepeval(read):
    def metric(name, score, success, **more):
        return {"name": name, "threshold": 0.7, "score": score, "success": success} | more

    cases = [
        {"input": "Refund\n my order", "metricsData": [metric("Tone", 0.6, False), metric("Bias", 0.1, True)]},
        {"input": "Hello", "metricsData": [metric("Tone", 1, True), metric("Bias", None, False, error="away")]},
        {"input": "Skipped", "metricsData": [], "success": True},
    ]
    talk = {"turns": [{"role": "user", "content": "Hi"}], "metricsData": [metric("Tone", 1, True)] * 2}

    def run(cases):
        named = [case | {"name": f"test_case_{n}"} for n, case in enumerate(cases)]
        return {"testCases": named, "conversationalTestCases": [talk], "hyperparameters": {"model": "m"}}

    sessions = read({"testRunData": run(cases)}, "sessions")
    assert outcomes(sessions) == [
        (None, ("Tone", "deviated", Decimal("0.6")), ("Bias", "followed", Decimal("0.1"))),
        ("failed", ("Tone", "followed", 1), ("Bias", None, None)),
        ("excluded",),
        (None, ("Tone", "followed", 1), ("Tone 2", "followed", 1)),
    ]
    assert [each.case_id.rpartition(" ")[0] for each in sessions] == ["Refund my order", "Hello", "Skipped", "Hi"]
    assert sessions[0].attributes == {"threshold.Tone": "0.7", "threshold.Bias": "0.7"}
    assert bytes(sessions[0].config) == b'{"model":"m"}'
    assert read(run(cases[::-1]), "sessions")[2].case_id == sessions[0].case_id


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (JUNIT[:-20], "sessions", "not valid XML"),
        ("<?xml version='1.0'?><html/>", "sessions", "not JUnit's"),
        (JUNIT, "model-calls", "import it as sessions"),
        (archive(zipfile.ZIP_DEFLATED)[:-30], "sessions", "not a zip archive"),
        (archive(zipfile.ZIP_DEFLATED, "xl/workbook.xml"), "sessions", "save the table as CSV"),
        (HEADER | {"plan": {}}, "sessions", "no records"),
        (HEADER | {"samples": [{"id": 1, "epoch": 1}]}, "sessions", "no session has a result"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_rated_is_refused(read, content, kind, cause):
    with pytest.raises(InvalidError, match=cause):
        read(content, kind)

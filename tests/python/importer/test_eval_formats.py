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

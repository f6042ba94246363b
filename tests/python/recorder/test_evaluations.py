import copy
import gc
import json

import pytest

from recorder.mocks import TOKEN
from tallymark import recorder
from tallymark.errors import InvalidError, UnavailableError
from tallymark.storage.records import parse_batch


@pytest.fixture
def devset(dspy):
    """The mock always answers Paris, so every other example is right."""
    return [
        dspy.Example(question=f"q{n}", answer="Rome" if n % 2 else "Paris", n=n).with_inputs("question")
        for n in range(6)
    ]


def is_right(example, prediction, trace=None):
    return example.answer == prediction.answer


@pytest.mark.parametrize("way", ["one thread", "three threads", "BootstrapFewShot"])
def test_a_score_in_a_metric_is_its_examples_alone(dspy, devset, predict, recorded, way):
    def metric(example, prediction, trace=None):
        recorder.score(is_right(example, prediction))
        return False

    with recorder.scope(purpose="check"):
        if way == "BootstrapFewShot":
            dspy.BootstrapFewShot(metric=metric, max_labeled_demos=0).compile(predict, trainset=devset)
        else:
            dspy.Evaluate(devset=devset, metric=metric, num_threads=1 if way == "one thread" else 3)(predict)
    assert sorted(recorded("quality_score", "purpose")) == [(0, "check")] * 3 + [(1, "check")] * 3


@pytest.mark.parametrize("threads", [1, 3])
def test_an_evaluation_becomes_sessions_joined_to_their_calls(dspy, devset, predict, service, recorded, threads):
    def program(question):
        with recorder.scope(session_id="its own", attributes={"asked": question}):
            prediction, _ = predict.batch([dspy.Example(question=question).with_inputs("question")] * 2, num_threads=1)
        if question == "q5":
            raise KeyError
        return prediction

    with recorder.scope(attributes={"suite": "smoke"}):
        result = dspy.Evaluate(devset=devset, metric=is_right, num_threads=threads)(program)
    for _ in range(2):
        recorder.send_evaluation(
            result, release=7, case_id="n", attributes=lambda example: {"even": example.n % 2 == 0}
        )
    sessions = service.calls(kind="sessions")
    assert parse_batch("sessions", json.dumps(sessions).encode()).ignored_fields == []
    assert [(each["case_id"], each["status"], each["checks"][0]["score"]) for each in sessions] == [
        *((str(n), "checked", 1 - n % 2) for n in range(5)),
        ("5", "failed", None),
    ]
    assert (sessions[0]["release"], sessions[0]["attributes"]) == (7, {"suite": "smoke", "even": True})
    for session in sessions:
        calls = [call for call in service.calls() if call["session_id"] == session["session_id"]]
        expected = (f"q{session['case_id']}", session["checks"][0]["score"])
        assert [(call["attributes"]["asked"], call.get("quality_score")) for call in calls] == [expected] * 2


def test_a_case_is_known_by_its_inputs_in_every_run(dspy, devset, predict, service, recorded):
    for examples in (devset[:2] * 2, [devset[1].copy(answer="Oslo").with_inputs("question")]):
        recorder.send_evaluation(dspy.Evaluate(devset=examples, metric=is_right)(predict))
    first, second, *others = [session["case_id"] for session in service.calls(kind="sessions")]
    assert [first.split()[0], second.split()[0]] == ["q0", "q1"]
    assert others == [first, second, second]
    assert len(set(recorded("session_id"))) == 5


def test_an_evaluation_sent_after_the_recorder_has_stopped_has_its_calls(dspy, devset, predict, service, recorded):
    result = dspy.Evaluate(devset=devset[:2], metric=is_right)(predict)
    recorder.stop()
    recorder.send_evaluation(result)
    sessions = {session["session_id"] for session in service.calls(kind="sessions")}
    assert {call["session_id"] for call in service.calls()} == sessions and len(sessions) == 2


def test_scores_on_another_scale_need_its_range(dspy, devset, predict, service, recorded):
    result = dspy.Evaluate(devset=devset[:1], metric=lambda *_: dspy.Prediction(score=4, feedback="good"))(predict)
    with pytest.raises(InvalidError, match=r"example 1: the score 4\.0 is not within score_range"):
        recorder.send_evaluation(result)
    assert recorded("session_id") == [(None,)]
    recorder.send_evaluation(result, score_range=(1, 5))
    assert service.calls(kind="sessions")[0]["checks"] == [{"procedure_id": "evaluation", "score": 0.75}]


def test_an_evaluation_that_is_not_stored_raises(dspy, devset, predict, service, recorded):
    service.outage = (503, {"detail": "the database is away"})
    with pytest.raises(UnavailableError, match="the database is away"):
        recorder.send_evaluation(dspy.Evaluate(devset=devset[:1], metric=is_right)(predict))


def test_a_copied_result_is_sent_without_calls(dspy, devset, predict, service, recorded, monkeypatch, caplog):
    saved = copy.deepcopy(dspy.Evaluate(devset=devset[:2], metric=is_right)(predict))
    recorder.stop(30)
    gc.collect()
    assert recorder.evaluations._runs_by_result == {}
    monkeypatch.setenv("TALLYMARK_URL", service.url)
    monkeypatch.setenv("TALLYMARK_TOKEN", TOKEN)
    assert recorder.send_evaluation(saved).received == 2
    assert "These sessions have no calls" in caplog.text

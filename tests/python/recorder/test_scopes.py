import asyncio
import json
import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tallymark import recorder
from tallymark.storage.records import parse_record


@pytest.mark.parametrize("way", ["Parallel", "batch", "Evaluate", "threads", "pool"])
def test_calls_on_other_threads_are_under_their_callers_scope(dspy, predict, recorded, way):
    examples = [dspy.Example(question=f"q{n}").with_inputs("question") for n in range(4)]
    with recorder.scope(session_id="s1", purpose="check"), dspy.track_usage():
        if way == "Parallel":
            dspy.Parallel(num_threads=2)([(predict, example) for example in examples])
        elif way == "batch":
            predict.batch(examples, num_threads=2)
        elif way == "Evaluate":
            dspy.Evaluate(devset=examples, metric=lambda *_: 1, num_threads=2)(predict)
        elif way == "pool":
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(lambda example: predict(**example), examples))
        else:
            threads = [threading.Thread(target=predict, kwargs=example.toDict()) for example in examples]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
    assert recorded("session_id", "purpose") == [("s1", "check")] * 4


def test_a_shared_worker_does_not_keep_its_first_callers_scope(lm, recorded):
    with ThreadPoolExecutor(1) as pool:
        for session in ("s1", "s2"):
            with recorder.scope(session_id=session):
                pool.submit(lm, "a").result()
        pool.submit(lm, "a").result()
    assert recorded("session_id") == [("s1",), ("s2",), (None,)]


def test_two_tasks_keep_their_own_scopes(lm, recorded):
    async def converse(session, calls, both_open):
        with recorder.scope(session_id=session):
            await both_open.wait()
            for _ in range(calls):
                await lm.acall("a")

    async def main():
        both_open = asyncio.Barrier(2)
        await asyncio.gather(converse("s1", 2, both_open), converse("s2", 3, both_open))

    asyncio.run(main())
    assert Counter(recorded("session_id")) == {("s1",): 2, ("s2",): 3}


def test_an_inner_scope_inherits_what_it_leaves_out(lm, recorded):
    with recorder.scope(session_id=uuid.UUID(int=1), purpose="route"):
        with pytest.raises(KeyError), recorder.scope(purpose="check", shadow=True):
            lm("a")
            raise KeyError
        lm("b")
    session = "00000000-0000-0000-0000-000000000001"
    assert recorded("session_id", "purpose", "is_shadow") == [(session, "check", True), (session, "route", None)]


def test_a_decorated_function_is_scored_anew_on_each_run(lm, recorded):
    @recorder.scope(purpose="plain")
    def plain(quality):
        lm("a")
        recorder.score(quality)

    @recorder.scope(purpose="async")
    async def coroutine():
        return await lm.acall("a")

    plain(0), plain(1)
    assert asyncio.run(coroutine())
    assert recorded("purpose", "quality_score") == [("plain", 0), ("plain", 1), ("async", None)]


def test_a_decorated_generator_keeps_its_scope_from_its_consumer(lm, recorded):
    @recorder.scope(purpose="inside")
    def steps():
        try:
            yield lm("a")
        finally:
            lm("closing")

    @recorder.scope(purpose="inside")
    async def async_steps():
        yield await lm.acall("a")
        await lm.acall("last")

    async def consume():
        async for _ in async_steps():
            await lm.acall("b")

    running = steps()
    next(running), lm("b"), running.close()
    asyncio.run(consume())
    assert recorded("purpose") == [("inside",), (None,), ("inside",)] * 2


def test_a_late_score_replaces_calls_already_sent_and_an_inner_score_wins(lm, recorded):
    with recorder.scope(session_id="s1") as session:
        lm("a")
        with recorder.scope(purpose="check") as check:
            lm("b")
        with recorder.scope(purpose="route"):
            lm("c")
    assert recorded("quality_score") == [(None,)] * 3
    check.score(0.25)
    session.score(0.75)
    assert recorded("quality_score", "input_tokens") == [(0.75, 100), (0.25, 100), (0.75, 100)]


@pytest.mark.parametrize("quality", [-0.1, 1.5, float("nan"), "good", None])
def test_a_bad_score_is_logged_and_the_call_kept(lm, recorded, caplog, quality):
    with recorder.scope() as scope:
        lm("a")
        scope.score(quality)
    assert recorded("quality_score") == [(None,)]
    assert "Score ignored" in caplog.text


@pytest.mark.parametrize("name", ["", "x" * 257, "a\0b", "\ud800"], ids=["empty", "long", "NUL", "surrogate"])
def test_a_bad_name_is_logged_and_the_call_kept(lm, recorded, caplog, name):
    with recorder.scope(session_id="outer"), recorder.scope(session_id=name, purpose="check"):
        lm("a")
    assert recorded("session_id", "purpose") == [(None, "check")]
    assert "session_id left off" in caplog.text


def test_attributes_add_up_inwards_and_none_hides_one(lm, recorded):
    with recorder.scope(attributes={"plan": "pro", "language": "de", "paid": True}):
        with recorder.scope(attributes={"language": "fr", "plan": None, "seats": 3}):
            lm("a")
        lm("b")
    assert recorded("attributes") == [
        ({"language": "fr", "paid": True, "seats": "3"},),
        ({"plan": "pro", "language": "de", "paid": True},),
    ]


def test_attributes_that_the_service_would_refuse_are_left_off(lm, recorded, caplog):
    bad = {"": 1, "n" * 65: 1, "long": "x" * 257, "nested": {"a": 1}, "nul": "a\0"}
    with recorder.scope(attributes=bad | {f"a{n}": n for n in range(33)}):
        lm("a")
    [call] = recorded()
    assert parse_record("model-calls", json.dumps(call).encode(), set()).attributes == {
        f"a{n}": str(n) for n in range(32)
    }
    assert caplog.text.count("left off") == 6

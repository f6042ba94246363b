import json
import os
import random
import shutil
import socket
import stat
import subprocess
import sys

import pytest

from recorder.mocks import TOKEN, MockService, chat_usage
from tallymark import Client, recorder
from tallymark.recorder.sender import send_calls
from tallymark.recorder.spool import Spool

PROGRAM = """
import multiprocessing, os, signal, sys
import dspy
from tallymark import Client, recorder

recorder.start()
lm = dspy.LM("openai/gpt-4o-mini", api_base=sys.argv[1], api_key="made-up", model_type="chat", cache=False)
lm("a")
"""


def run_program(ending, provider, service):
    settings = {"TALLYMARK_URL": service.url, "TALLYMARK_TOKEN": TOKEN + "\n", "TALLYMARK_WORKSPACE": "acme"}
    command = [sys.executable, "-c", PROGRAM + ending, provider.url]
    return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, timeout=120)


def test_importing_loads_neither_dbt_nor_the_server():
    listing = "import sys, tallymark.recorder; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", listing], text=True).split())
    assert "tallymark.recorder" in loaded
    assert not loaded & {"dbt", "fastapi", "psycopg", "uvicorn", "dspy"}


def test_calls_are_sent_without_a_flush(lm, service, recorded):
    lm("a")
    assert service.has_calls.wait(30)


def test_exit_sends_the_calls_of_a_program_and_of_its_forks(provider, service):
    ending = """
def work(name):
    with recorder.scope(session_id=name):
        lm.copy()("b")
    assert name != "s0" or recorder.flush(30)

with multiprocessing.get_context("fork").Pool(2) as pool:
    pool.map(work, ["s0", "s1", "s2", "s3"])
"""
    done = run_program(ending, provider, service)
    assert done.returncode == 0, done.stderr
    assert sorted(call.get("session_id", "") for call in service.calls("acme")) == ["", "s0", "s1", "s2", "s3"]


def test_a_forked_worker_has_the_scope_of_each_job_and_not_that_of_its_first(provider, service):
    ending = """
from concurrent.futures import ProcessPoolExecutor

def work(prompt):
    lm.copy()(prompt)

with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
    for name in ("s1", "s2"):
        with recorder.scope(session_id=name) as outer, recorder.scope(purpose="check"):
            outer.score(0.5)
            pool.submit(work, prompt="b").result()
    pool.submit(work, "c").result()
"""
    done = run_program(ending, provider, service)
    assert done.returncode == 0, done.stderr
    labels = sorted((call.get("session_id", ""), call.get("purpose")) for call in service.calls("acme"))
    assert labels == [("", None), ("", None), ("s1", "check"), ("s2", "check")]
    assert [call.get("quality_score") for call in service.calls("acme") if "session_id" in call] == [0.5, 0.5]


def test_the_next_run_sends_what_a_killed_one_left(dspy, provider, service):
    service.outage = (503, {"detail": "the database is away"})
    assert run_program("os.kill(os.getpid(), signal.SIGKILL)", provider, service).returncode == -9
    service.outage = None
    recorder.start(service.url + "/", token=TOKEN, workspace="acme")
    assert recorder.flush(30)
    assert [call["input_tokens"] for call in service.calls("acme")] == [100]


@pytest.mark.parametrize(
    "outage",
    [
        *[(status, {"detail": "no"}) for status in (302, 401, 403, 404, 413, 422, 429, 500, 503)],
        (200, "<html>Sign in</html>"),
    ],
    ids=lambda outage: str(outage[0]),
)
def test_calls_wait_on_disk_until_the_service_takes_them(lm, service, spool, recorded, caplog, outage):
    service.outage = outage
    lm("a"), lm("b")
    assert not recorder.flush(30) and not recorder.flush(30)
    assert caplog.text.count(f"answered {outage[0]}") == 1
    [waiting] = spool.glob("*/*.jsonl")
    assert len(waiting.read_text().splitlines()) == 2
    service.outage = None
    assert len(recorded()) == 2
    assert [path.name for path in spool.glob("*/*")] in ([], ["lock"])


def test_a_closed_port_keeps_the_calls(lm, spool, caplog):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        recorder.start(f"http://127.0.0.1:{closed.getsockname()[1]}", token=TOKEN)
        assert lm("a")
        assert not recorder.stop(30)
    assert "cannot be reached" in caplog.text
    assert len(list(spool.glob("*/*.jsonl"))) == 1


def test_a_service_that_hangs_holds_up_neither_calls_nor_a_flush(lm, service, recorded):
    service.open.clear()
    lm("a")
    assert not recorder.flush(0.05)
    lm("b")
    service.open.set()
    assert len(recorded()) == 2


def test_calls_that_a_hanging_service_has_not_taken_by_the_end_are_told_of(lm, service, recorded, caplog):
    service.open.clear()
    lm("a")
    assert not recorder.stop(0.05)
    service.open.set()
    assert "Calls are kept for later: the service is slow" in caplog.text


def test_a_retry_after_a_lost_reply_has_the_same_ids(lm, service, recorded):
    service.loses_replies = True
    lm("a")
    assert not recorder.flush(30)
    service.loses_replies = False
    assert len(recorded()) == 1
    assert len(service.requests) >= 2


def test_a_score_given_during_an_outage_outlasts_the_unscored_call(lm, service, recorded):
    service.outage = (503, {})
    with recorder.scope() as scope:
        lm("a")
    for quality in (0.1, 0.9):
        assert not recorder.flush(30)
        scope.score(quality)
    service.outage = None
    assert recorded("quality_score") == [(0.9,)]


def test_a_bad_record_is_set_aside_and_the_others_stored(lm, provider, spool, recorded, caplog):
    provider.usages = [chat_usage(tokens, 1) for tokens in (1, 2, 3_000_000_000, 4)]
    for _ in range(4):
        lm("a")
    assert recorded("input_tokens") == [(1,), (2,), (4,)]
    [rejected] = spool.glob("*/rejected/*")
    assert json.loads(rejected.read_text())["input_tokens"] == 3_000_000_000
    assert "input_tokens: too large" in caplog.text


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_records_is_stored_or_refused_in_order(service, seed):
    rng = random.Random(seed)
    service.most_records = rng.choice([5, 100])
    records = [{"call_id": str(n), "input_tokens": rng.choice([1, 1, 3_000_000_000])} for n in range(20)]
    refused = []
    send_calls(Client(service.url, token=TOKEN), records, lambda record, reason: refused.append(record))
    assert service.calls() == [record for record in records if record["input_tokens"] == 1]
    assert refused == [record for record in records if record["input_tokens"] > 1]


def test_a_backlog_above_the_request_limit_goes_in_batches(dspy, service, spool):
    backlog = [{"call_id": str(n)} for n in range(10_001)]
    Spool(spool, f"{service.url}/v1/workspaces/default/model-calls").add(backlog)
    recorder.start(service.url, token=TOKEN)
    assert recorder.flush(30)
    assert service.calls() == backlog
    assert len(service.requests) == 21


def test_the_spool_is_private_and_neither_it_nor_the_log_holds_the_token(lm, service, spool, caplog):
    recorder.start(service.url, token="wrong-secret")
    lm("a")
    assert not recorder.stop(30)
    [folder] = spool.iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
    assert "answered 401" in caplog.text
    assert "wrong-secret" not in caplog.text + "".join(path.read_text() for path in folder.iterdir())
    recorder.start(service.url, token=TOKEN)
    assert recorder.flush(30)
    assert len(service.calls()) == 1


def test_waiting_calls_go_to_no_other_destination(lm, service):
    recorder.start(service.url, workspace="a/b")
    lm("a")
    assert not recorder.stop(30)
    with MockService() as other:
        for url, workspace in ((other.url, "a/b"), (service.url, "a")):
            recorder.start(url, token=TOKEN, workspace=workspace)
            assert recorder.stop(30)
        assert other.requests == service.requests == []
    recorder.start(service.url, token=TOKEN, workspace="a/b")
    assert recorder.flush(30)
    assert len(service.calls("a%2Fb")) == 1


def test_a_damaged_line_loses_no_other_call(lm, service, spool, recorded):
    service.outage = (503, {})
    lm("a")
    assert not recorder.flush(30)
    [waiting] = spool.glob("*/*.jsonl")
    waiting.write_bytes(b'{"call_\xff\n' + waiting.read_bytes())
    service.outage = None
    assert len(recorded()) == 1
    assert len(list(spool.glob("*/rejected/*"))) == 1


def test_without_a_writable_disk_calls_are_sent_from_memory(lm, service, spool, recorded, caplog):
    recorded()
    shutil.rmtree(spool)
    spool.write_text("a file where the folder should be")
    service.outage = (503, {})
    lm("a")
    assert not recorder.flush(30)
    service.outage = None
    assert len(recorded()) == 1
    assert "Calls wait in memory" in caplog.text


def test_no_number_of_calls_in_memory_is_dropped_and_their_loss_is_told(dspy, service, spool, caplog):
    spool.write_text("a file where the folder should be")
    service.outage = (503, {})
    recorder.start(service.url, token=TOKEN)
    for _ in range(3):
        recorder.capture.sender.store([{"call_id": "c"}] * 60_000)
    assert not recorder.stop(30)
    assert "180000 calls are lost" in caplog.text


def test_a_spool_folder_that_is_a_link_is_not_used(lm, service, spool, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir(), spool.mkdir()
    Spool(spool, f"{service.url}/v1/workspaces/default/model-calls").folder.symlink_to(elsewhere)
    recorder.start(service.url, token=TOKEN)
    lm("a")
    assert recorder.flush(30)
    assert (len(service.calls()), list(elsewhere.iterdir())) == (1, [])


@pytest.mark.parametrize(
    ("url", "token", "cause"),
    [
        ("", TOKEN, "TALLYMARK_URL"),
        ("{address}", TOKEN, "TALLYMARK_URL"),
        ("http://user:secret@{address}", TOKEN, "no password"),
        ("http://{address}", "secret\nsecret", "TALLYMARK_TOKEN"),
    ],
)
def test_bad_settings_are_logged_and_the_program_runs_on(lm, service, caplog, url, token, cause):
    assert not recorder.start(url.format(address=service.url.removeprefix("http://")), token=token)
    assert lm("a")
    assert cause in caplog.text
    assert "secret" not in caplog.text

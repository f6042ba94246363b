import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from threading import Thread

import pytest

from support.service import ADMIN_TOKEN, ROOT, SHARED
from tallymark.client import Client
from tallymark.sources.importer import destinations, entries
from tallymark.sources.importer.command import import_files
from tallymark.sources.importer.destinations import Database, Preview, Service
from tallymark.sources.importer.job import Options
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.schema import migrate
from tallymark.storage.store.tokens import create_token
from tallymark.storage.store.writer import is_awaited

CALLS = Options("model-calls")
MARCH = {"start": "2026-03-01", "end": "2026-03-31"}
# More than a request may hold, and so several batches.
MANY = "time,input_tokens\n" + "2026-03-02,2\n" * 10_001
real_data = pytest.mark.skipif(not (SHARED / "real").is_dir(), reason="the real data is not here")


def directly(workspace, options, *names, destination=Database):
    with connect(workspace.service.database_url) as connection:
        return import_files(names, options, destination(connection, workspace.name, options.kind))


def by_url(workspace, options, *names, token=None):
    """With a write token, which can read nothing."""
    with connect(workspace.service.database_url) as connection:
        token = token or create_token(connection, workspace.name, "write")
    client = Client(workspace.service.url, workspace=workspace.name, token=token)
    return import_files(names, options, Service(client, options.kind))


def totals(workspace, **window):
    total = workspace.get("usage", **window or MARCH)["total"]
    return total["calls"], total["input_tokens"], total["output_tokens"], total["cost_usd"]


@pytest.mark.parametrize("load", [directly, by_url])
def test_a_file_is_stored_whole_or_not_at_all(workspace, write, capsys, load):
    bad, good = write(MANY + "2026-03-02,many\n", "bad.csv"), write("time,input_tokens\n2026-03-03,5\n", "good.csv")
    assert load(workspace, CALLS, bad, "missing.csv", good) == 1
    errors = capsys.readouterr().err
    assert "bad.csv: line 10003: input_tokens: 'many'" in errors
    assert "missing.csv: No such file" in errors
    assert totals(workspace)[:2] == (1, 5)
    assert load(workspace, Options("model-calls", skip_bad=True), bad) == 3
    assert totals(workspace)[:2] == (10_002, 20_007)


@pytest.mark.parametrize("load", [directly, by_url])
def test_a_refused_file_makes_no_workspace(workspace, write, load):
    assert load(workspace, CALLS, write("id,time,cost\na,2026-03-02,1\nb,2026-03-02,much\n")) == 1
    assert workspace.request("GET", "usage").status_code == 404


def test_live_writers_get_turns_and_a_second_run_finishes_an_interrupted_one(workspace, write, capsys):
    class Interrupted(Database):
        def store(self, documents, progress):
            def after_a_batch(count):
                progress(count)
                # This would wait for ever if the import still held the workspace.
                workspace.send("model-calls", {"call_id": "live", "called_at": "2026-03-05", "input_tokens": 7})
                raise KeyboardInterrupt

            return super().store(documents, after_a_batch)

    with pytest.raises(KeyboardInterrupt):
        directly(workspace, CALLS, write(MANY), destination=Interrupted)
    assert "stopped after 5,000 of 10,001 records" in capsys.readouterr().err
    assert totals(workspace)[:2] == (5_001, 10_007)
    assert directly(workspace, CALLS, write(MANY)) == 0
    assert "imported 10,001 model-calls, 5,000 of them in place of an earlier record" in capsys.readouterr().out
    assert totals(workspace)[:2] == (10_002, 20_009)


def lines_of_calls(*ids):
    return "".join(f'{{"call_id": "{its_id}", "called_at": "2026-03-02", "input_tokens": 2}}\n' for its_id in ids)


@pytest.mark.parametrize(
    ("last", "code", "calls"),
    [
        (lines_of_calls("c"), 0, 3),
        ('{"time": "2026-03-02", "input_tokens": 2}', 0, 3),
        (lines_of_calls("a"), 0, 2),
        (lines_of_calls("a").replace("03-02", "03-03"), 1, 0),
        (lines_of_calls("c").replace("2}", "-2}"), 1, 0),
    ],
    ids=["new", "foreign", "repeated", "colliding", "bad"],
)
def test_json_lines_stored_as_they_are_read_are_still_checked(workspace, write, monkeypatch, last, code, calls):
    monkeypatch.setattr(entries, "BATCH_RECORDS", 1)
    workspace.send("model-calls", {"call_id": "earlier", "called_at": "2026-03-01"})
    assert directly(workspace, CALLS, write(lines_of_calls("a", "e") + last)) == code
    assert totals(workspace)[0] == 1 + calls


def test_a_waiting_writer_gets_its_turn_before_json_lines_are_all_read(workspace, write, monkeypatch):
    monkeypatch.setattr(entries, "BATCH_RECORDS", 1)
    live = Thread(target=workspace.send, args=("model-calls", {"call_id": "live", "called_at": "2026-03-05"}))
    asked = []

    def once_a_writer_waits(writer):
        asked.append(live.start())
        while not is_awaited(writer):
            time.sleep(0.01)
        return True

    monkeypatch.setattr(destinations, "is_awaited", once_a_writer_waits)
    assert directly(workspace, CALLS, write(lines_of_calls(*"abc"))) == 0
    live.join()
    assert (len(asked), totals(workspace)[:2]) == (1, (4, 6))


def test_links_that_close_a_cycle_leave_none_stored(workspace, write, monkeypatch, capsys):
    monkeypatch.setattr(entries, "BATCH_RECORDS", 1)
    links = write("procedure,rule,previous_rule_id\np,b,a\np,a,b\n")
    assert directly(workspace, Options("rule-links"), links) == 1
    assert "previous_rule_id" in capsys.readouterr().err
    assert workspace.request("GET", "usage").status_code == 404


@pytest.mark.parametrize("load", [directly, by_url])
def test_reused_call_ids_stop_the_import_or_are_all_kept(workspace, write, capsys, load):
    rows = [f"{its_id},2026-03-0{n},0.{n}" for n, its_id in enumerate(["r-1", "r-2", "r-1", *["None"] * 3], 1)]
    name, keeping = write("\n".join(["id,time,cost", *rows])), Options("model-calls", on_collision="keep")
    assert load(workspace, CALLS, name) == 1
    assert re.search("line 4: call_id: 'r-1' .* --on-collision keep", capsys.readouterr().err)
    # Again, and then in another order.
    for each in (name, name, write("\n".join(["id,time,cost", *reversed(rows)]), "reversed")):
        assert load(workspace, keeping, each) == 0
        assert totals(workspace) == (6, 0, 0, 2.1)


@pytest.mark.parametrize("load", [directly, by_url])
@pytest.mark.parametrize("second_run", [{"started_at": "2026-03-03"}, {"release": "2"}])
def test_a_second_run_cannot_erase_the_first(workspace, write, capsys, load, second_run):
    first, second = write("case,passed\na,yes\nb,yes\n", "first"), write("case,passed\na,no\nb,yes\n", "second")
    run = {"procedure_id": "p", "started_at": "2026-03-02", "release": "1"}

    def loaded(name, id_field, constants, **options):
        code = load(workspace, Options("sessions", {id_field: "case"}, constants, **options), name)
        tiles = workspace.get("insights/overview", **MARCH)["tiles"]["current"]
        return code, tiles["sessions_checked"], tiles["followed"]

    assert loaded(first, "session_id", run) == loaded(first, "session_id", run) == (0, 2, 2)
    assert loaded(second, "session_id", run | second_run) == (1, 2, 2)
    assert "--map case_id=" in capsys.readouterr().err
    assert loaded(second, "case_id", run | second_run) == (0, 4, 3)
    # In place of the first run's, which have these ids, and of those that were just made of these rows.
    assert loaded(second, "session_id", run | second_run, on_collision="replace") == (0, 2, 1)


@pytest.mark.parametrize("load", [directly, by_url])
@pytest.mark.parametrize("mended", [{"input_tokens": "b"}, {"called_at": "later"}, {"call_id": "request"}])
def test_a_file_read_another_way_stops_or_replaces_its_calls(workspace, write, capsys, load, mended):
    name = write("request,time,later,input_tokens,b\nx,2026-03-02,2026-03-09,1,10\ny,2026-03-02,2026-03-09,1,10\n")
    assert load(workspace, CALLS, name) == 0
    assert load(workspace, Options("model-calls", mended), name) == 1
    assert "line 2: this row was imported before with other options" in capsys.readouterr().err
    assert load(workspace, Options("model-calls", mended, on_collision="replace"), name) == 0
    tokens = 20 if "input_tokens" in mended else 2
    assert totals(workspace)[:2] == (2, tokens)
    assert load(workspace, Options("model-calls", constants={"model": "judge"}, on_collision="keep"), name) == 0
    assert load(workspace, CALLS, write("time,input_tokens\n2026-03-02,5\n", "another")) == 0
    assert totals(workspace)[:2] == (5, tokens + 7)


RESULTS = [
    {
        "chat": chat,
        "time": "2026-03-02 10:00",
        "later": "2026-03-09",
        "procedure": procedure,
        "passed": "no",
        "b": "yes",
    }
    for chat, procedure in ("xp", "xq", "yp", "yp")
]
SAVED_RESULTS = {
    "table": ("\n".join(",".join(row) for row in [RESULTS[0], *(each.values() for each in RESULTS)]), None),
    "lines": (RESULTS, None),
    "nested": ({"results": RESULTS}, "results"),
}


@pytest.mark.parametrize(
    ("load", "saved", "mended", "expected"),
    [
        (directly, "table", {"result": "b"}, (4, 4)),
        (by_url, "lines", {"started_at": "later"}, (4, 0)),
        (directly, "nested", {"result": "b"}, (4, 4)),
        (by_url, "table", {"session_id": "chat", "result": "b"}, (2, 2)),
    ],
)
def test_a_file_read_another_way_stops_or_replaces_its_sessions(
    workspace, write, capsys, load, saved, mended, expected
):
    content, rows = SAVED_RESULTS[saved]

    def loaded(columns, **options):
        code = load(workspace, Options("sessions", columns, rows=rows, **options), write(content))
        tiles = workspace.get("insights/overview", **MARCH)["tiles"]["current"]
        return code, tiles["sessions_checked"], tiles["followed"]

    assert loaded({}) == loaded({}) == (0, 4, 0)
    assert loaded(mended) == (1, 4, 0)
    assert "this row was imported before with other options" in capsys.readouterr().err
    assert loaded(mended, on_collision="replace") == loaded(mended, on_collision="replace") == (0, *expected)
    assert loaded({"agent": "chat"}, on_collision="keep")[:2] == (0, expected[0] + 4)


def test_equal_rows_are_another_run_under_another_release_unless_they_have_a_time_of_day(workspace, write):
    def loaded(time):
        name = write(f"time,procedure,passed\n{time},p,yes\n")
        return [directly(workspace, Options("sessions", constants={"release": each}), name) for each in "12"]

    assert (loaded("2026-03-02"), loaded("2026-03-02 10:00")) == ([0, 0], [0, 1])


@pytest.mark.parametrize("mended", [{"model": "engine"}, {"input_tokens": "b"}, {"called_at": "later"}])
def test_calls_that_were_imported_without_their_rows_hashes_do_not_double(workspace, write, capsys, mended):
    header = "time,later,engine,input_tokens,b\n"
    rows = [f"2026-03-02 10:{n:02},2026-03-09 11:{n:02},m,{n},{100 + n}\n" for n in range(1, 21)]
    assert directly(workspace, CALLS, write(header + "".join(rows[:4]))) == 0
    with connect(workspace.service.database_url) as connection:
        forget = "update tallymark_raw.model_calls set import_hash = 0 where workspace = %s"
        connection.execute(forget, [workspace.name])
    grown = write(header + "".join(rows))
    assert directly(workspace, Options("model-calls", mended), grown) == 1
    assert capsys.readouterr().err.count("would count twice, as a version before 0.3") == 4
    # Other calls, of which one has an earlier one's time and one its counts.
    others = "time,input_tokens\n2026-03-02 10:01,50\n2026-03-03,2\n2026-03-04,70\n"
    assert (directly(workspace, CALLS, write(others, "others")), directly(workspace, CALLS, grown)) == (0, 0)
    assert totals(workspace)[:2] == (23, 210 + 122)


def log(*minutes):
    return "time,input_tokens\n" + "".join(f"2026-03-02 10:{n:02},{n}\n" for n in minutes)


@pytest.mark.parametrize("load", [directly, by_url])
def test_equal_rows_of_two_logs_stop_the_import_and_those_of_two_exports_count_once(workspace, write, capsys, load):
    for export in (log(1, 2), log(2, 4), log(1, 2), log(1, 2, 4, 5)):
        assert load(workspace, CALLS, write(export)) == 0
    assert load(workspace, CALLS, write(log(1, 3))) == 1
    assert "line 2: this row has no id, and equals one" in capsys.readouterr().err
    for _ in range(2):
        assert load(workspace, Options("model-calls", on_collision="keep"), write(log(1, 3))) == 0
        assert totals(workspace)[:2] == (6, 16)
    # The first log has grown, beside the other.
    assert load(workspace, CALLS, write(log(1, 2, 4, 5, 6))) == 0
    assert totals(workspace)[:2] == (7, 22)


@pytest.mark.parametrize("load", [directly, by_url])
def test_two_trials_with_no_ids_are_not_merged_where_they_agree(workspace, write, load):
    run = {"constants": {"procedure_id": "p", "started_at": "2026-03-02"}}
    first, second = write("case_id,passed\na,yes\nb,yes\n", "first"), write("case_id,passed\na,yes\nb,no\n", "second")
    assert [load(workspace, Options("sessions", **run), name) for name in (first, first, second)] == [0, 0, 1]
    assert load(workspace, Options("sessions", **run, on_collision="keep"), second) == 0
    tiles = workspace.get("insights/overview", **MARCH)["tiles"]["current"]
    assert (tiles["sessions_checked"], tiles["followed"]) == (4, 3)


def openai_export(*rows):
    return "\n".join(["start_time,end_time,num_model_requests,model,project_id,input_tokens,output_tokens", *rows])


@pytest.mark.parametrize("load", [directly, by_url])
def test_an_export_does_not_repeat_calls_or_another_export(workspace, write, capsys, load):
    call = {"call_id": "a" * 32, "called_at": "2026-03-02T12:00:00Z", "model": "openai/m", "latency_ms": 9000}
    workspace.send("model-calls", call | {"input_tokens": 7, "output_tokens": 1})
    days = write(
        openai_export("2026-03-01,2026-03-02,2,m-2026-01-01,,20,2", "2026-03-02,2026-03-03,1,m-2026-01-01,,7,1")
    )
    assert load(workspace, CALLS, days) == 1
    assert "line 3: would count twice, as single calls" in capsys.readouterr().err
    assert [load(workspace, Options("model-calls", skip_bad=True), days) for _ in range(2)] == [3, 3]
    for content in (
        openai_export("2026-03-01,2026-03-02,2,m,p,20,2"),
        openai_export("2026-03-01 05:00,2026-03-01 06:00,2,m-2026-01-01,,20,2"),
        "time,model,input_tokens\n2026-03-01 05:30,m,10",
        "time,model,input_tokens,output_tokens\n2026-03-02 12:00:09,m,7,1",
    ):
        assert load(workspace, CALLS, write(content, "again")) == 1
        assert "would count twice" in capsys.readouterr().err
    assert totals(workspace)[:2] == (3, 27)
    for project in "pq":
        assert load(workspace, CALLS, write(openai_export(f"2026-03-02,2026-03-03,1,other,{project},1,1"))) == 0


def test_calls_that_arrive_within_a_stored_sum_are_flagged(workspace):
    call = {"called_at": "2026-03-02T12:00:00Z", "model": "m", "input_tokens": 7}
    day = call | {"called_at": "2026-03-02", "requests": 2}

    def flagged(*calls, **filters):
        for n, each in enumerate(calls):
            workspace.send("model-calls", each | {"call_id": f"{each['model']} {each['called_at']} {n}"})
        return workspace.get("usage", **MARCH | filters)["overlapping_sums"]

    assert flagged(day, call | {"called_at": "2026-03-03"}, call | {"model": "other"}) == 0
    assert flagged(call) == 1
    assert flagged(day | {"model": "other"}) == 2
    assert (flagged(model="m"), flagged(start="2026-03-03")) == (1, 0)


@pytest.mark.parametrize("load", [directly, by_url])
def test_an_older_export_lowers_no_total(workspace, write, capsys, load):
    def day(tokens):
        names = "usage_date_utc,model_version,usage_input_tokens_no_cache,usage_output_tokens"
        return write(f"{names}\n2026-03-02,m,{tokens},5", f"day-{tokens}.csv")

    def reply(tokens):
        rows = f"msg_0,2026-03-04,0,1\nmsg_1,2026-03-04,10,{tokens}"
        return write(f"call_id,time,input_tokens,output_tokens\n{rows}", f"reply-{tokens}.csv")

    assert load(workspace, CALLS, day(100), reply(4), day(300), reply(800)) == 0
    assert load(workspace, CALLS, reply(4)) == 0
    assert load(workspace, CALLS, day(100)) == 1
    assert "seems to be the older export" in capsys.readouterr().err
    assert totals(workspace)[:3] == (3, 310, 806)
    assert load(workspace, Options("model-calls", on_collision="replace"), day(100), reply(4)) == 0
    assert totals(workspace)[:3] == (3, 110, 10)


SONNET = "claude-sonnet-4-5-20250929"


def anthropic_export(*rows):
    """Of one day. Each row is a workspace and its input tokens."""
    results = [
        {"model": SONNET, "workspace_id": name, "uncached_input_tokens": n, "cache_creation": {}, "output_tokens": 1}
        for name, n in rows
    ]
    return {"data": [{"starting_at": "2026-03-02T00:00:00Z", "ending_at": "2026-03-03T00:00:00Z", "results": results}]}


OPENAI = "start_time,num_model_requests,model,batch,input_tokens,output_tokens\n"
CONSOLE = "usage_date_utc,model_version,workspace,usage_type,usage_input_tokens_no_cache,usage_output_tokens\n"
REGROUPED = {
    "by workspace, then not": (anthropic_export(("wrkspc_1", 10), (None, 10)), anthropic_export((None, 20))),
    "by batch, then not": (
        f"{OPENAI}1772409600,1,gpt-4o,true,10,1\n1772409600,1,gpt-4o,false,10,1",
        f"{OPENAI}1772409600,2,gpt-4o,,20,2",
    ),
    "by id, then by name": (anthropic_export(("wrkspc_1", 20)), f"{CONSOLE}2026-03-02,{SONNET},Prod,standard,20,1"),
}


@pytest.mark.parametrize("name", REGROUPED)
def test_a_day_that_is_exported_another_way_does_not_count_twice(workspace, write, capsys, name):
    first, second = (write(content, f"export-{n}") for n, content in enumerate(REGROUPED[name]))
    assert [directly(workspace, CALLS, each) for each in (first, first, second)] == [0, 0, 1]
    assert "would count twice" in capsys.readouterr().err
    assert totals(workspace)[1] == 20


def test_a_later_export_of_the_same_groups_replaces_them_and_another_workspace_adds(workspace, write):
    for rows in ([("wrkspc_1", 10), (None, 10)], [("wrkspc_1", 30), (None, 40)]):
        assert directly(workspace, CALLS, write(anthropic_export(*rows))) == 0
    assert totals(workspace)[1] == 70
    other = workspace.service.workspace()
    assert directly(other, CALLS, *(write(anthropic_export((f"wrkspc_{n}", 10)), str(n)) for n in (1, 2))) == 0
    assert totals(other)[1] == 20


def claude_code(output_tokens=None, has_summary=False):
    """A run of one reply, of which a stream shows only the first token."""
    usage = {"input_tokens": 100_000, "output_tokens": 10_000}
    reply = {"id": "msg_" + "a" * 24, "model": SONNET, "usage": usage | {"output_tokens": output_tokens}}
    by_model = {SONNET: {"inputTokens": 100_000, "outputTokens": 10_000}}
    lines = [{"type": "assistant", "message": reply}] * bool(output_tokens)
    lines += [{"type": "result", "subtype": "success", "usage": usage, "modelUsage": by_model}] * has_summary
    return "\n".join(json.dumps(line | {"session_id": "s", "timestamp": "2026-03-02T10:00:00Z"}) for line in lines)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("streamed", [1, None])
def test_a_runs_summary_and_its_transcript_do_not_count_twice(workspace, write, step, streamed):
    first, second = [write(claude_code(streamed, True), "summary"), write(claude_code(10_000), "log")][::step]
    assert [directly(workspace, CALLS, each) for each in (first, first, second)] == [0, 0, 1]
    # 0.1 x 3 + 0.01 x 15
    assert totals(workspace) == (1, 100_000, 10_000, 0.45)


def test_nor_do_replies_that_are_written_as_the_api_takes_them(workspace, write):
    reply = {"call_id": "msg_1", "session_id": "s", "called_at": "2026-03-02", "model": SONNET, "output_tokens": 9}
    assert [directly(workspace, CALLS, write(each)) for each in (claude_code(None, True), json.dumps(reply))] == [0, 1]


def test_a_log_that_grows_after_a_summary_is_imported_again(workspace, write):
    for tokens in (1, 40):
        turn = claude_code(tokens).replace("a" * 24, "b" * 24)
        assert directly(workspace, CALLS, write(f"{claude_code(1, has_summary=True)}\n{turn}")) == 0
    assert totals(workspace)[1:3] == (200_000, 10_040)


def test_an_export_of_batches_adds_to_one_of_other_requests(workspace, write):
    files = [write(f"{OPENAI}1772409600,1,gpt-4o,{is_batch},10,1", is_batch) for is_batch in ("False", "True")]
    assert (directly(workspace, CALLS, *files), totals(workspace)[1]) == (0, 20)


# Made up, with costs worked out by hand from the list prices.
BILLS = {
    # 0.9 x 3 + 0.1 x 3.75 + 0.01 x 6 + 2 x 0.3 + 0.03 x 15, and two searches at a cent
    "Anthropic's export": (
        "usage_date_utc,model_version,usage_type,context_window,usage_input_tokens_no_cache,"
        "usage_input_tokens_cache_write_5m,usage_input_tokens_cache_write_1h,usage_input_tokens_cache_read,"
        "usage_output_tokens,web_search_count\n"
        f"2026-03-02,{SONNET},standard,≤ 200k,900000,100000,10000,2000000,30000,2",
        (1, 4.205),
    ),
    # 0.16 x 2.5 + 0.04 x 1.25 + 0.01 x 10
    "OpenAI's export": (
        "start_time,num_model_requests,model,batch,input_tokens,output_tokens,input_cached_tokens\n"
        "1772409600,150.0,gpt-4o-2024-08-06,False,200000.0,10000.0,40000.0\n1772496000,,,,,,\n",
        (150, 0.55),
    ),
    # 6,000 x 3 + 4,000 x 0.3 + 100 x 15 millionths
    "Anthropic's replies": (
        [
            {"timestamp": "2026-03-02", "message": {"role": "user"}},
            {
                "timestamp": "2026-03-02",
                "message": {
                    "model": SONNET,
                    "usage": {"input_tokens": 6000, "cache_read_input_tokens": 4000, "output_tokens": 100},
                },
            },
        ],
        (1, 0.0207),
    ),
    # 2,000 x 2.5 + 300 x 10 millionths, and one search at a cent
    "OpenAI's responses": (
        {
            "created_at": 1772452800,
            "model": "gpt-4o",
            "output": [{"type": "web_search_call", "action": {"type": action}} for action in ("search", "open_page")],
            "usage": {"input_tokens": 2000, "output_tokens": 300, "input_tokens_details": {"cached_tokens": 0}},
        },
        (1, 0.018),
    ),
    # 1,000 x 0.3 + 2,400 x 2.5 millionths
    "Gemini's replies": (
        {
            "createTime": "2026-03-02T12:00:00Z",
            "modelVersion": "gemini-2.5-flash",
            "usageMetadata": {"promptTokenCount": 1000, "candidatesTokenCount": 400, "thoughtsTokenCount": 2000},
        },
        (1, 0.0063),
    ),
}


@pytest.mark.parametrize("name", BILLS)
def test_a_providers_file_costs_what_its_bill_says(workspace, write, name):
    content, expected = BILLS[name]
    assert directly(workspace, CALLS, write(content)) == 0
    total = workspace.get("usage", **MARCH)["total"]
    assert (total["calls"], total["cost_usd"], total["unpriced_calls"]) == (*expected, 0)


def test_both_ways_give_a_row_the_same_id(workspace, write):
    name = write("time,input_tokens,output_tokens,cost\n" + "2026-03-02 10:00:00.25,2,1,0.1\n" * 3)
    assert (directly(workspace, CALLS, name), by_url(workspace, CALLS, name)) == (0, 0)
    assert totals(workspace) == (3, 6, 3, 0.3)


def test_a_wrong_token_is_named_and_not_shown(workspace, write, capsys):
    assert by_url(workspace, CALLS, write("time,cost\n2026-03-02,1\n"), token="not-the-token") == 1
    errors = capsys.readouterr().err
    assert "401" in errors
    assert "not-the-token" not in errors


def test_a_dry_run_shows_the_first_records(write, capsys):
    assert import_files([write(MANY)], CALLS, Preview("model-calls")) == 0
    shown = capsys.readouterr().out.splitlines()
    assert len(shown) == 10
    assert shown[0].endswith('"called_at":"2026-03-02T00:00:00+00:00","input_tokens":2}')


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_examples_in_the_docs(service, tmp_path):
    pages = (ROOT / "docs/importing.md").read_text() + (ROOT / "docs/api.md").read_text()
    examples = re.findall(r"```sh\n(.*?)```", pages, re.DOTALL)
    workspace = service.workspace()
    env = service.env | {
        "TALLYMARK_URL": service.url,
        "TALLYMARK_TOKEN": ADMIN_TOKEN,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
    }
    script = re.sub(r"\$(URL|TOKEN)", r"$TALLYMARK_\1", "".join(examples)).replace("acme", workspace.name)
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert totals(workspace) == (4, 3200, 220, 0.13)
    scoreboard = workspace.get("insights/overview", **MARCH)["scoreboard"]
    assert {row["procedure_id"]: (row["checks"], row["followed"]) for row in scoreboard} == {
        "refund": (3, 2),
        "tone": (2, 1),
    }
    call = {"call_id": "c", "called_at": "2026-04-01", "model": "house-model", "input_tokens": 1_000_000}
    workspace.send("model-calls", call)
    assert workspace.get("model-calls/c")["cost_usd"] == 2


@real_data
def test_aider_calls_give_their_figures_twice(service):
    options = Options("model-calls", columns={"model": "main_model", "purpose": "edit_format"})
    recent, history = service.workspace(), service.workspace()
    for _ in range(2):
        assert directly(recent, options, str(SHARED / "real/aider-calls-recent.csv")) == 0
        assert directly(history, options, str(SHARED / "real/aider-calls-history.csv")) == 0
        assert totals(recent, start="2025-08-01", end="2026-07-31") == (107, 2_484_349, 45_772, 5.305332)
        assert [totals(history, start=f"{year}-01-01", end=f"{year}-12-31") for year in (2024, 2025, 2026)] == [
            (1833, 17_641_369, 597_945, 58.096259),
            (3646, 53_290_996, 2_317_169, 10_119.728541),
            (84, 2_087_640, 41_837, 4.875581),
        ]


@real_data
def test_ifeval_sessions_give_their_figures(workspace):
    assert directly(workspace, Options("sessions"), str(SHARED / "real/ifeval-sessions.jsonl")) == 0
    releases = {"a": "claude-3-haiku-20240307", "b": "gpt-4o-2024-08-06"}
    [row] = workspace.get("insights/releases/compare", start="2026-11-01", end="2026-11-30", **releases)["procedures"]
    assert (row["a"]["passes"], row["b"]["passes"], row["b"]["n"], row["flag"]) == (371, 455, 541, "improved")


def test_verdicts_sent_again_are_listed_again_only_to_be_in_force_again(new_database, read):
    def verdicts(*rows):
        return read("\n".join(["procedure,rule,verdict", *rows]), "verdicts")

    migrate(url := new_database(built=False))
    first, between = verdicts("p,r,real", "p,r,acceptable", "q,r,real"), verdicts("p,renamed,sop_wrong")
    with connect(url) as connection:
        for batch in (first, first, between, first, first):
            store_batch(connection, "w", "verdicts", batch)
        history = connection.execute("select procedure_id, verdict from tallymark_raw.verdicts order by sequence")
        on_p = [("p", "real"), ("p", "acceptable")]
        assert history.fetchall() == [*on_p, ("q", "real"), ("p", "sop_wrong"), *on_p]


def test_equal_calls_nested_in_the_documents_of_two_days_both_count(workspace, write):
    options = Options("model-calls", {"called_at": "_parent.day"}, rows="calls")
    for day in ("2026-03-02", "2026-03-03", "2026-03-03"):
        assert directly(workspace, options, write({"day": day, "calls": [{"input_tokens": 5}]})) == 0
    assert totals(workspace)[:2] == (2, 10)

"""All files here are made up, in the layouts that the tools write."""

import csv
import io
import json
from decimal import Decimal

import pytest

from tallymark.errors import InvalidError

TIME = "2026-03-02T09:00:00Z"


def counts(call):
    tokens = (call.input_tokens, call.cache_read_tokens or 0, call.cache_write_tokens or 0, call.output_tokens)
    return (*tokens, call.extra_usage or {})


def as_csv(rows):
    writer = csv.DictWriter(table := io.StringIO(), list({name: None for row in rows for name in row}))
    writer.writeheader()
    writer.writerows({k: json.dumps(v) if isinstance(v, dict) else v for k, v in row.items()} for row in rows)
    return table.getvalue()


def anthropic_csv(window="≤ 200k", output="30", delimiter=","):
    names = "no_cache", "cache_write_5m", "cache_write_1h", "cache_read"
    header = ["usage_date_utc", "model_version", "usage_type", "context_window", "usage_output_tokens"]
    header += [f"usage_input_tokens_{name}" for name in names]
    return "\n".join(map(delimiter.join, [header, [TIME[:10], "m", "batch", window, output, "1", "20", "300", "4000"]]))


def test_anthropics_console_and_api_agree(read):
    result = {"model": "m", "service_tier": "batch", "context_window": "0-200k", "uncached_input_tokens": 1}
    result |= {"cache_creation": {"ephemeral_5m_input_tokens": 20, "ephemeral_1h_input_tokens": 300}}
    result |= {"cache_read_input_tokens": 4000, "output_tokens": 30}
    buckets = [{"starting_at": "2026-03-01", "results": []}, {"starting_at": TIME[:10], "results": [result]}]
    [call] = read({"data": buckets})
    assert counts(call) == (4321, 4000, 320, 30, {"cache_write_1h_tokens": 300})
    assert (call.provider, call.service_tier, call.is_aggregate, call.requests) == ("anthropic", "batch", True, None)
    group = {name: result.pop(name) for name in ("model", "service_tier", "context_window")} | {"actor": None}
    newer = {"starting_at": TIME[:10], "ending_at": "2026-03-03", "group": group, "usage": result}
    assert read(anthropic_csv()) == read({"data": [newer]}) == [call]


@pytest.mark.parametrize("window", ["> 200k", "200k-1M", "200k \N{EN DASH} 1M"])
def test_a_long_context_is_what_the_export_says(read, window):
    assert read(anthropic_csv(window))[0].extra_usage["context_above"] == 200_000


def test_openais_searches_are_no_further_requests_and_a_page_says_that_it_is_one(read):
    result = {"num_model_requests": 400, "num_requests": 1000, "model": "m"}
    [call] = read({"data": [{"start_time": 1772409600, "results": [result]}], "has_more": True})
    assert (call.extra_usage, call.requests) == ({"web_searches": 1000}, None)
    assert "one page of several" in str(read.report.notes)


def test_openrouters_two_exports(read):
    day = {"date": TIME[:10], "model_permaslug": "a/m-2026", "model": "a/m", "endpoint_id": "e", "requests": 30}
    day |= {"usage": 0.05, "byok_usage_inference": 1, "prompt_tokens": 300, "completion_tokens": 50}
    [call] = read(as_csv([day]))
    assert (counts(call), call.requests, call.cost_usd) == ((300, 0, 0, 50, {}), 30, Decimal("1.05"))
    assert read({"data": [day]}) == [call]
    one = {"generation_id": "gen-1", "created_at": TIME, "model_permaslug": "a/m", "cost_total": 0.02}
    one |= {"cost_cache": -0.01, "tokens_prompt": 100, "tokens_cached": 80, "tokens_completion": 5}
    [call] = read(as_csv([one]))
    assert (call.call_id, counts(call), call.cost_usd) == ("gen-1", (100, 80, 0, 5, {}), Decimal("0.02"))


def test_a_later_export_replaces_a_day_that_had_only_begun(read):
    [early], [late] = read(anthropic_csv()), read(anthropic_csv(output="1.500", delimiter=";"))
    assert (late.call_id, late.output_tokens) == (early.call_id, 1500)


def test_a_missing_count_is_not_taken_for_zero(read):
    with pytest.raises(InvalidError):
        read(anthropic_csv(output="NaN"))
    assert read.report.problems[0].startswith("line 2: usage_output_tokens: is missing")


def test_openais_export(read):
    row = {"start_time": 1772409600, "num_model_requests": "3.0", "model": "m", "batch": True, "input_tokens": 100}
    row |= {"input_text_tokens": 50, "input_cached_tokens": 30, "input_audio_tokens": 20, "output_tokens": 7}
    row |= {"input_cached_audio_tokens": 10}
    calls = read(as_csv([row | {"user_id": "a"}, row | {"user_id": "b"}, {"start_time": 1772496000}]))
    assert counts(calls[0]) == (100, 30, 0, 7, {"input_audio_tokens": 30, "cache_audio_read_tokens": 10})
    assert [(call.requests, call.service_tier) for call in calls] == [(3, "batch")] * 2
    assert calls[0].call_id != calls[1].call_id
    assert read.report.tallies == {"rows left out, as they hold no usage": 1}


@pytest.mark.parametrize("saved", [list, as_csv, lambda rows: {"data": rows}])
def test_litellm(read, saved):
    row = {"startTime": TIME, "endTime": "2026-03-02T09:00:01.5Z", "model": "m", "custom_llm_provider": "groq"}
    row |= {"spend": 0, "prompt_tokens": 100, "completion_tokens": 7, "cache_hit": "None", "status": "success"}
    cached = {"usage_object": {"prompt_tokens_details": {"cached_tokens": 40}}, "user_api_key_team_alias": "search"}
    refused = {"error_information": {"error_code": "429", "error_class": "RateLimitError"}}
    changes = [
        {"spend": 0.25, "metadata": cached},
        {},
        {"cache_hit": "True"},
        {"status": "failure", "prompt_tokens": 0, "completion_tokens": 0, "metadata": refused},
    ]
    calls = read(saved([row | {"request_id": f"r{n}"} | change for n, change in enumerate(changes)]))
    assert [(call.cost_usd, call.input_tokens, call.error) for call in calls] == [
        (Decimal("0.25"), 100, None),
        (None, 100, None),
        (0, 0, None),
        (None, None, "429 RateLimitError"),
    ]
    first = calls[0]
    assert (first.cache_read_tokens, first.latency_ms, first.provider) == (40, 1500, "groq")
    assert first.attributes == {"team": "search"}


def snake_cased(rows):
    return [{"".join(f"_{c.lower()}" if c.isupper() else c for c in k): v for k, v in row.items()} for row in rows]


@pytest.mark.parametrize("saved", [as_csv, snake_cased, lambda rows: {"data": rows}])
def test_langfuse(read, saved):
    usage = {"input": 1, "input_cached_tokens": 20, "output": 300, "output_reasoning_tokens": 4000, "total": 4321}
    row = {"traceId": "t", "startTime": TIME, "type": "GENERATION", "providedModelName": "m", "usageDetails": usage}
    changes = [{"totalCost": 0.5}, {"totalCost": 0, "usageDetails": {"input": 2, "frames": 3}}, {"type": "SPAN"}]
    first, second = read(saved([row | {"id": f"o{n}"} | change for n, change in enumerate(changes)]))
    assert (counts(first), first.cost_usd) == ((21, 20, 0, 4300, {"output_reasoning_tokens": 4000}), Decimal("0.5"))
    assert (second.cost_usd, second.extra_usage) == (None, {"frames": 3})
    assert sum(read.report.tallies.values()) == 1


@pytest.mark.parametrize(("parent", "ids"), [((16, 3), "bc"), ((7, 2), "bc"), ((90, 10), "abc")])
def test_a_langfuse_generation_that_repeats_those_inside_it(read, parent, ids):
    tree = [("b", "span", (9, 1)), ("span", "a", (0, 0)), ("a", None, parent), ("c", "a", (7, 2))]
    rows = [
        {"id": name, "parentObservationId": above, "usageDetails": {"input": used[0], "output": used[1]}}
        | {"traceId": "t", "startTime": TIME, "type": "GENERATION" if used[0] else "SPAN", "model": "m"}
        for name, above, used in tree
    ]
    assert sorted(call.call_id for call in read(rows)) == list(ids)


USAGE = {"input_tokens": 6, "cache_read_input_tokens": 40, "output_tokens": 100}
REPLY = {"model": "m", "usage": USAGE}


@pytest.mark.parametrize(
    "content",
    [
        {"time": TIME, "log": {"response": REPLY}},
        {"time": TIME, "response": json.dumps(REPLY)},
        {"time": TIME, "model": "m", **USAGE},
        as_csv([{"time": TIME, "reply": REPLY}]),
        as_csv([{"time": TIME, "model": "m", **USAGE}]),
        as_csv([{"time": TIME, "reply.model": "m", **{f"reply.usage.{k}": f"{n}.0" for k, n in USAGE.items()}}]),
    ],
)
def test_a_usage_object_is_found_anywhere_in_a_row(read, content):
    [call] = read(content)
    assert (call.model, counts(call), read.report.ignored) == ("m", (46, 40, 0, 100, {}), set())


@pytest.mark.parametrize(("own", "read_as"), [(6, 46), (900, 900)])
def test_a_rows_own_counts_stand_only_if_they_cover_more(read, own, read_as):
    assert read({"time": TIME, "input_tokens": own, "output_tokens": 100, **REPLY})[0].input_tokens == read_as


def test_a_transcript(read):
    reply = {"id": "msg_01" + "a" * 22, "content": "Hello", **REPLY}
    rows = [
        {"timestamp": TIME, "message": {"role": "user"}, "tool": {"usage": USAGE}},
        {"timestamp": TIME, "message": reply},
        {"timestamp": "2026-03-02T09:00:04Z", "message": reply},
        {"timestamp": TIME, "message": {"id": "cut off", "model": "m"}},
    ]
    calls = {call.call_id: call.input_tokens for call in read(rows)}
    assert calls == {reply["id"]: 46, "cut off": None}
    assert (read.report.ignored, sum(read.report.tallies.values())) == ({"message.content"}, 1)


def message(its_id, output, second=0):
    reply = {"id": its_id, "model": "m", "usage": USAGE | {"output_tokens": output}}
    return {"type": "assistant", "timestamp": f"2026-03-02T09:00:{second:02}Z", "message": reply}


def test_the_lines_of_one_reply_are_one_call_with_its_whole_output(read):
    calls = read([message("msg_a", 3), message("msg_b", 40, 4), message("msg_a", 60, 9), message("msg_b", 2, 9)])
    assert {call.call_id: call.output_tokens for call in calls} == {"msg_a": 60, "msg_b": 40}


def test_a_notice_that_claude_code_wrote_itself_is_no_call(read):
    notice = {"id": "n", "model": "<synthetic>", "usage": {"input_tokens": 0, "output_tokens": 0}}
    calls = read([message("msg_a", 3), {"type": "assistant", "timestamp": TIME, "message": notice}])
    assert [call.call_id for call in calls] == ["msg_a"]


@pytest.mark.parametrize("runs_on", [True, False])
def test_a_summary_adds_only_what_its_replies_lack(read, runs_on):
    def summary(turns):
        totals = {"inputTokens": 6 * turns, "cacheReadInputTokens": 40 * turns, "outputTokens": 100 * turns}
        return {"type": "result", "usage": USAGE, "modelUsage": {"m": totals, "small": {"inputTokens": 5 * turns}}}

    start = {"type": "system", "model": "m"}
    calls = read([start, message("msg_a", 2), summary(1), message("msg_b", 3, 5), summary(1 + runs_on)])
    assert [(call.model, call.input_tokens, call.output_tokens, call.requests) for call in calls] == [
        ("m", 46, 2, None), ("m", 0, 98, 0), ("small", 5, 0, None),
        ("m", 46, 3, None), ("m", 0, 97, 0), ("small", 5, 0, None),
    ]  # fmt: skip


def test_a_summary_that_only_adds_up_its_rows_is_no_call(read):
    total = {"type": "summary", "usage": {name: 2 * count for name, count in USAGE.items()}}
    assert [call.output_tokens for call in read([row | {"time": TIME} for row in (REPLY, REPLY, total)])] == [100, 100]


def test_a_resumed_sessions_totals_are_not_taken_for_its_turn(read):
    totals = {"m[1m]": {"inputTokens": 900, "outputTokens": 500}}
    rows = [message("msg_a", 2), {"type": "result", "usage": USAGE, "modelUsage": totals}]
    with pytest.raises(InvalidError, match="resumed session: give --ignore modelUsage"):
        read(rows)
    assert [call.output_tokens for call in read(rows, ignore=["modelUsage"])] == [2, 98]


@pytest.mark.parametrize("ignore", [[], ["payload.info.total_token_usage"], ["payload.info.last_token_usage"]])
def test_running_totals_count_once(read, ignore):
    names = "input_tokens", "cached_input_tokens", "output_tokens"
    steps = [((100, 0, 4), (100, 0, 4))] * 2 + [((220, 80, 10), (120, 80, 6))] * 2
    infos = [
        {
            "total_token_usage": dict(zip(names, total, strict=True)),
            "last_token_usage": dict(zip(names, last, strict=True)),
        }
        for total, last in steps
    ]
    rows = [
        {"type": "turn_context", "payload": {"model": "m"}},
        *({"type": "event_msg", "payload": {"info": info}} for info in infos),
    ]
    calls = read([row | {"timestamp": 1772442000 + n} for n, row in enumerate(rows)], ignore=ignore)
    assert [(call.model, counts(call)) for call in calls] == [("m", (100, 0, 0, 4, {})), ("m", (120, 80, 0, 6, {}))]


def test_a_reply_from_openais_batch_api(read):
    body = {"created": 1772442000, "model": "m", "usage": {"prompt_tokens": 5, "completion_tokens": 1}}
    [call] = read({"id": "batch_req_1", "response": {"body": body}})
    assert (call.call_id, call.called_at.hour, call.service_tier) == ("batch_req_1", 9, "batch")


def test_counts_that_map_leaves_out_are_listed(read):
    row = {"time": TIME, "usageMetadata": {"promptTokenCount": 5, "thoughtsTokenCount": 9}}
    [call] = read(row, columns={"input_tokens": "usageMetadata.promptTokenCount"})
    assert (call.output_tokens, read.report.ignored) == (None, {"usageMetadata.thoughtsTokenCount"})


def test_several_replies_in_a_row_need_rows(read):
    row = {"time": TIME, "steps": [REPLY, {"model": "m", "usage": USAGE | {"output_tokens": 1}}]}
    with pytest.raises(InvalidError, match=r"several usage objects, at steps\.usage: give --rows"):
        read(row, skip_bad=True)
    calls = read(row, rows="steps", columns={"called_at": "_parent.time"})
    assert [call.output_tokens for call in calls] == [100, 1]


@pytest.mark.parametrize("closing", [{}, {"input_tokens": 10, "cache_read_input_tokens": 90}])
@pytest.mark.parametrize("is_wrapped", [False, True])
def test_the_events_of_a_stream_are_one_call(read, closing, is_wrapped):
    usage = {"input_tokens": 10, "cache_read_input_tokens": 90, "output_tokens": 1}
    events = [
        event
        for letter, output in (("a", 40), ("b", 50))
        for event in (
            {"type": "message_start", "message": {"id": "msg_" + letter * 24, "model": "m", "usage": usage}},
            {"type": "content_block_delta", "delta": {"text": "Hi"}},
            {"type": "message_delta", "usage": closing | {"output_tokens": output}},
        )
    ]
    rows = [{"type": "stream_event", "event": event} for event in events] if is_wrapped else events
    stored = {call.call_id: call for call in read(rows, constants={"called_at": "2026-03-02"})}
    assert [(c.model, c.input_tokens, c.output_tokens) for c in stored.values()] == [("m", 100, 40), ("m", 100, 50)]

import csv
import io
import json
import random
from decimal import Decimal

import pytest

from tallymark.errors import InvalidError
from tallymark.storage.records import parse_batch

HEADER = "session_id,started_at,procedure_id,rule_id,status\n"


def sent(kind, records):
    return parse_batch(kind, json.dumps(records).encode()).records


def test_shuffled_rows_make_the_sessions_they_came_from(read):
    dice = random.Random(5)
    spellings = {
        "done": ["pass", "TRUE", "1", "OK", "Done"],
        "skipped": ["FAIL", "false", "0"],
        "not_reached": ["Not reached"],
    }
    results = {
        (f"s{s}", f"p{p}", f"r{r}"): dice.choice(list(spellings)) for s in range(30) for p in "ab" for r in "xyz"
    }
    rows = [f"{s},2026-03-02,{p},{r},{dice.choice(spellings[status])}\n" for (s, p, r), status in results.items()]
    dice.shuffle(rows)
    sessions = read(HEADER + "".join(rows), "sessions")
    assert len(sessions) == 30
    assert {
        (s.session_id, c.procedure_id, r.rule_id): r.status for s in sessions for c in s.checks for r in c.rules
    } == results


def test_every_level_of_a_session(read):
    table = """session,time,session_status,config.temperature,procedure,goal_reached,kind,text,result,quote
s,2026-03-02 10:05,Incomplete,0.2,p,yes,never,Swear,fail,darn
s,2026-03-02 10:00,,,p,,step,Greet,pass,
"""
    rules = [
        {"text": "Swear", "status": "violated", "evidence": [{"quote": "darn"}]},
        {"text": "Greet", "status": "done"},
    ]
    [session] = read(table, "sessions")
    assert (session.started_at.minute, session.status, bytes(session.config)) == (
        0,
        "incomplete",
        b'{"temperature":0.2}',
    )
    checks = [{"procedure_id": "p", "goal_reached": True, "rules": rules}]
    assert (
        session.checks == sent("sessions", {"session_id": "s", "started_at": "2026-03-02", "checks": checks})[0].checks
    )


def test_a_row_per_check_with_no_ids(read):
    sessions = read("date,procedure,status\n2026-03-02,p,pass\n2026-03-02,p,pass\n2026-03-02,p,Failed\n", "sessions")
    assert [session.checks[0].result for session in sessions] == ["followed", "followed", "deviated"]
    assert len({session.session_id for session in sessions}) == 3


def test_pass_and_fail_in_nested_json(read):
    checks = [{"procedure_id": "p", "result": "FAIL", "rules": [{"rule_id": "r", "status": False}]}]
    [session] = read(json.dumps({"session_id": 1, "started_at": "2026-03-02", "checks": checks}), "sessions")
    assert (session.checks[0].result, session.checks[0].rules[0].status) == ("deviated", "skipped")


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("a,2026-03-02,p,r2,maybe", "line 4: status"),
        ("a,never,p,r2,fail", "line 4: started_at"),
        ("a,2026-03-02,p,r2", "line 4: has 4 cells"),
        (f"a,2026-03-02,p,{'r' * 300},fail", "line 4: rule_id"),
    ],
)
def test_a_skipped_row_takes_its_session_along(read, row, problem):
    sessions = read(f"{HEADER}a,2026-03-02,p,r1,pass\nb,2026-03-02,p,r1,pass\n{row}\n", "sessions", skip_bad=True)
    assert [session.session_id for session in sessions] == ["b"]
    assert read.report.problems[0].startswith(problem)


@pytest.mark.parametrize("row", ["a,2026-03-02,p,r2,fail,too,many", "a,2026-03-02,p,r2"])
@pytest.mark.parametrize("place", [1, 2])
def test_so_does_one_of_a_table_with_json_in_its_cells(read, row, place):
    rows = [f'{name},2026-03-02,p,r1,pass,"{{""lang"":""en""}}"' for name in "ab"]
    table = "\n".join([f"{HEADER.strip()},meta", *rows[:place], row, *rows[place:]])
    sessions = read(table, "sessions", columns={"attr.lang": "meta.lang"}, skip_bad=True)
    assert [(session.session_id, session.attributes) for session in sessions] == [("b", {"lang": "en"})]
    assert len(read.report.problems) == 1


@pytest.mark.parametrize(
    ("column", "last", "is_totals"),
    [
        ("passed", "Total,7,2", True),
        ("passed", "Total,,1", True),
        ("score", "sum,,0.5", True),
        ("passed", "sum,7,0", False),
        ("score", "Total,7,0.5", False),
    ],
)
def test_a_last_case_called_sum_is_not_taken_for_totals(read, column, last, is_totals):
    table = f"case_id,procedure,{column}\nadd,7,1\nproduct,7,1\n{last}\n"
    options = {"constants": {"started_at": "2026-03-02"}, "skip_bad": True}
    if is_totals:
        assert [session.case_id for session in read(table, "sessions", **options)] == ["add", "product"]
    else:
        with pytest.raises(InvalidError, match="line 4 may hold totals or a result"):
            read(table, "sessions", **options)
        assert len(read(f"{table}last,7,1\n", "sessions", **options)) == 4


def test_rows_of_one_session_must_agree(read):
    with pytest.raises(InvalidError):
        read("session,date,release,procedure,result\na,2026-03-02,4,p,pass\na,2026-03-02,5,q,pass\n", "sessions")
    assert read.report.problems[0].startswith("line 3: release: '5' differs from '4'")


RULE = {"procedure_id": "p", "rule_id": "r"}
TABLES = {
    "releases": (
        "release,procedure,kind,text\nb,p,step,One\na,p,Never,Two\nb,p,step,Three\n",
        [
            {
                "release": name,
                "procedures": [{"procedure_id": "p", "rules": [{"kind": kind, "text": t} for t in texts]}],
            }
            for name, kind, texts in [("b", "step", ["One", "Three"]), ("a", "never", ["Two"])]
        ],
    ),
    "prices": (
        'model,effective_from,above,input,output\nM,31/01/2026,"200,000",$2,\nm,31/01/2026,,$1,$4\n',
        {
            "model": "m",
            "effective_from": "2026-01-31",
            "input": 1,
            "output": 4,
            "tiers": [{"above": 200000, "input": 2}],
        },
    ),
    "rule-links": ("procedure_id,rule_id,previous_rule_id\np,r,\n", RULE | {"previous_rule_id": None}),
    "patterns": ("procedure,rule,name\np,r,Rushed\n", RULE | {"name": "Rushed"}),
    "verdicts": ("procedure,rule,verdict\np,r,SOP wrong\n", RULE | {"verdict": "sop_wrong"}),
    "overrides": ("session_id,procedure,rule,correct\n7,p,r,No\n", RULE | {"session_id": 7, "correct": False}),
    "model-roles": ("Role;Model\ncheck;jev\n", {"role": "check", "model": "jev"}),
}


@pytest.mark.parametrize("kind", TABLES)
def test_every_other_kind(read, kind):
    table, records = TABLES[kind]
    assert read(table, kind) == sent(kind, records)


def test_settings_and_release_dates(read):
    assert read("Time zone,Monthly budget (USD)\nEurope/Berlin,$500\n", "settings") == sent(
        "settings", {"timezone": "Europe/Berlin", "monthly_budget_usd": 500}
    )
    dated = sent("releases", {"release": "a1", "released_at": "2026-01-31"})
    assert read("release,released_at,procedure,text\na1,31/01/2026,,\n", "releases") == dated
    assert read("release,date\na1,31/01/2026\n", "releases") == dated


def test_only_a_null_withdraws_a_verdict(read):
    [verdict] = read({"procedure": "p", "rule": "r", "verdict": None}, "verdicts")
    assert verdict.verdict is None
    with pytest.raises(InvalidError):
        read("procedure,rule,verdict\np,r,\n", "verdicts")
    assert read.report.problems == ["line 2: verdict: is required"]


@pytest.mark.parametrize("seed", range(20))
def test_a_table_gives_the_sessions_that_it_was_written_from(read, seed):
    """Whatever the order of its columns and rows, and whatever its cells hold."""
    dice = random.Random(seed)
    sessions, rows = [], []
    for n in range(dice.randint(1, 12)):
        own = {"session_id": f"s{n}", "started_at": "2026-03-02", "agent": dice.choice(["a", 'b, "c"', "d\ne"])}
        sessions.append(own | {"checks": [], "attributes": {"plan": "pro"}})
        for procedure in dice.sample("pq", dice.randint(1, 2)):
            rules = [
                {"text": text, "status": dice.choice(["done", "skipped"]), "reason": dice.choice(["x", "y,\nz", '"'])}
                for text in ("One", "Two, or so")
            ]
            sessions[-1]["checks"].append({"procedure_id": procedure, "rules": rules})
            rows += [own | {"attr.plan": "pro", "procedure_id": procedure} | rule for rule in rules]
    columns = list(rows[0]) if seed % 2 else dice.sample(list(rows[0]), len(rows[0]))
    if seed % 3 == 0:
        rows.sort(key=lambda row: row["text"])
    table = io.StringIO()
    writer = csv.DictWriter(table, columns, quoting=dice.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    writer.writeheader()
    writer.writerows(rows)
    assert read(table.getvalue(), "sessions") == sent("sessions", sessions)
    assert read.report.records == len(sessions)


def test_a_session_that_goes_on_far_below_is_still_one(read):
    rows = [f"s{n},2026-03-02,p,r1,pass\n" for n in range(6000)]
    sessions = read(HEADER + "".join(rows) + "s0,,p,r2,fail\n", "sessions")
    assert (len(sessions), [rule.status for rule in sessions[0].checks[0].rules]) == (6000, ["done", "skipped"])


@pytest.mark.parametrize(("other", "status"), [("fail", "done"), ("violated", "ok")])
def test_ok_is_a_pass_like_any_other_if_a_later_row_says_fail(read, other, status):
    first, _ = read(f"{HEADER}a,2026-03-02,p,r,ok\nb,2026-03-02,p,r,{other}\n", "sessions")
    assert first.checks[0].rules[0].status == status


def test_rule_results_with_no_session_ids_gather_by_case(read):
    rows = [f"{case},{release},2026-03-02,p,{rule},pass" for rule in "xy" for release in "12" for case in "ab"]
    sessions = read("\n".join(["case_id,release,time,procedure,rule,status", *rows]), "sessions")
    assert [(s.case_id, s.release, len(s.checks[0].rules)) for s in sessions] == [
        (case, release, 2) for release in "12" for case in "ab"
    ]


def test_trials_that_share_an_id_are_not_merged(read):
    table = "session_id,time,procedure,result\n" + "a,2026-03-02,p,pass\n" * 2 + "a,2026-03-02,p,fail\n"
    with pytest.raises(InvalidError, match=r"line 3: session_id: 'a' .* --map case_id="):
        read(table, "sessions", skip_bad=True)
    for options in ({"on_collision": "keep"}, {"columns": {"case_id": "session_id"}}):
        sessions = read(table, "sessions", **options)
        assert [session.checks[0].result for session in sessions] == ["followed", "followed", "deviated"]
        assert len({session.session_id for session in sessions}) == 3
    assert [each.checks[0].result for each in read(table, "sessions", on_collision="replace")] == ["deviated"]


RATINGS = "time,procedure,rating\n" + "".join(f"2026-03-02,p,{n}\n" for n in (1, 2, 5, "4.5"))


@pytest.mark.parametrize("field", ["result", "score"])
def test_scores_need_their_range_even_when_skipping(read, field):
    with pytest.raises(InvalidError, match=r"line 3: .* --score-range"):
        read(RATINGS, "sessions", columns={field: "rating"}, skip_bad=True)
    sessions = read(RATINGS, "sessions", columns={field: "rating"}, score_range=(Decimal(1), Decimal(5)))
    assert [(each.checks[0].result, each.checks[0].score) for each in sessions] == [
        (None, Decimal(score)) for score in ("0", "0.25", "1", "0.875")
    ]


def test_a_range_reaches_nested_scores(read):
    session = {"session_id": "s", "started_at": "2026-03-02", "checks": [{"procedure_id": "p", "score": 1}]}
    assert read(session, "sessions", score_range=(Decimal(0), Decimal(10)))[0].checks[0].score == Decimal("0.1")


NAMES = "session,time,release,procedure,text,status\na,2026-03-02,4,refund,Ask for a name,pass\n"


def test_spaces_that_nobody_sees_make_no_other_rule(read):
    table = NAMES + "b,2026-03-02,4,refund\u200b,Ask for\u00a0a name,pass\n"
    first, second = read(table, "sessions")
    assert first.checks == second.checks


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (NAMES.replace(",4,", ",4.0,"), "line 2: release: '4.0': is not 4"),
        (NAMES + "b,2026-03-02,4.0,refund,Ask for a name,pass\n", "line 3: release: '4.0': is not 4"),
        (NAMES + "b,2026-03-02,4,REFUND,Ask for a name,pass\n", "line 3: procedure_id: 'REFUND': .* from 'refund'"),
        (NAMES + "b,2026-03-02,4,refund,Ask  for a name,pass\n", "line 3: text: .* from 'Ask for a name'"),
    ],
)
def test_a_name_that_would_count_apart_stops_the_import(read, table, cause):
    with pytest.raises(InvalidError, match=f"{cause}.*--verbatim"):
        read(table, "sessions", skip_bad=True)
    assert len(read(table, "sessions", verbatim=True)) == table.count("pass")


def test_version_numbers_stay_as_they_are(read):
    table = NAMES.replace(",4,", ",4.0,") + "b,2026-03-02,4.10,refund,Ask for a name,pass\n"
    assert [session.release for session in read(table, "sessions")] == ["4.0", "4.10"]


def test_made_ids_are_those_that_the_first_release_stored(read):
    [session] = read("time,release,procedure,result\n2026-03-02,4,p,pass\n", "sessions")
    [call] = read("time,model,input_tokens\n2026-03-02,m,5\n")
    assert (session.session_id, call.call_id) == ("1772409600-1d1ebd81d8f6d30f-1", "1772409600-70b58eb1067e52cb-1")


@pytest.mark.parametrize("above", ["", "Results, March\n\n", "Results,,\n"])
@pytest.mark.parametrize("first", ["name", ""])
def test_a_row_whose_values_are_known_names_is_not_taken_for_the_header(read, above, first):
    table = f"{above}{first},split,result\nc0,test,fail\n\nc1,test,pass\nc2,test,pass\n"
    sessions = read(table, "sessions", constants={"started_at": "2026-03-02", "procedure_id": "p"})
    assert [session.checks[0].result for session in sessions] == ["deviated", "followed", "followed"]


@pytest.mark.parametrize("rows", ["c0,fail\nc1,pass\nc2,fail", "c0,pass\nc1,pass\nc2,fail"])
def test_nor_where_the_header_has_no_known_name(read, rows):
    with pytest.raises(InvalidError, match="no header names a known field"):
        read(f"name,verdict\n{rows}", "sessions", constants={"started_at": "2026-03-02"})


@pytest.mark.parametrize(
    "table",
    [
        "Eval results, March 2026\ncase_id,passed\na,fail\nb,pass",
        "Release,5\nAgent,bot\n\ncase_id,result\na,fail\nb,pass",
        ",Result,Score\ncase_id,passed,score\na,no,0\nb,yes,1",
        "case,passed,\na,fail,\ntest,pass,flaky",
        "case,split,passed\na,test,0\ndate,test,1",
    ],
)
def test_the_header_is_found_among_rows_of_its_length(read, table):
    sessions = read(table, "sessions", constants={"started_at": "2026-03-02", "procedure_id": "p"})
    assert [session.checks[0].result for session in sessions] == ["deviated", "followed"]


def test_a_status_of_success_does_not_outrank_a_score_unasked(read):
    table = "time,procedure,status,score\n2026-03-02,p,{},0.1\n".format
    with pytest.raises(InvalidError, match="'Success' may say only that the run ended"):
        read(table("Success"), "sessions")
    ways = [("Success", {"ignore": ["status"]}), ("Success", {"columns": {"result": "status"}}), ("pass", {})]
    results = [read(table(word), "sessions", **options)[0].checks[0].result for word, options in ways]
    assert results == [None, "followed", "followed"]


def test_a_later_line_does_not_replace_a_finished_sessions_checks_unasked(read):
    def line(procedure, **fields):
        checks = [{"procedure_id": procedure, "result": "deviated"}]
        return json.dumps({"session_id": "s", "started_at": "2026-03-02", "checks": checks, **fields}) + "\n"

    with pytest.raises(InvalidError, match=r"line 2: .* an earlier row, which has other checks"):
        read(line("safety") + line("tone"), "sessions")
    kept = read(line("safety") + line("tone") + line("style"), "sessions", on_collision="keep")
    assert len({session.session_id for session in kept}) == 3
    updates = read(line("safety", status="open") + line("tone") + line("tone", channel="chat"), "sessions")
    assert [session.session_id for session in updates] == ["s"] * 3
    spellings = ([{"procedure_id": "p"}], [{"procedure_id": "p", "score": 1}], [{"procedure_id": "p", "score": 1.0}])
    assert len(read("".join(line("p", checks=checks) for checks in spellings), "sessions")) == 3

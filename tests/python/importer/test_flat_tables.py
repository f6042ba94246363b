import json
import random

import pytest

from tallymark.errors import InvalidError
from tallymark.records import parse_batch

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
    assert session.checks == sent("sessions", {"session_id": "s", "started_at": 0, "checks": checks})[0].checks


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

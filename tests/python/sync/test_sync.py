import random
from datetime import UTC, date, datetime, timedelta

import pytest

from support.service import environment, tallymark
from sync.tables import CALLS, SESSIONS, log_calls, refused, rows, send, stored_calls, sync
from tallymark.sources.sync.command import sync_all
from tallymark.sources.sync.erasing import Selection
from tallymark.sources.sync.source import Input
from tallymark.storage.records import KINDS
from tallymark.storage.removal import delete_workspace, has_workspace, prune
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ownership import note_deleted_session
from tallymark.storage.store.sessions import delete_sessions
from tallymark.storage.store.writer import writing


def test_inserts_updates_and_deletes_are_followed_and_nothing_else_is_written(database, capsys):
    send(database, "model-calls", {"call_id": "by hand", "called_at": datetime.now(UTC).isoformat()})
    log_calls(database, c1=400, c2=30, c3=30, c4=0)
    sync(database)
    assert stored_calls(database) == {"1": 1, "2": 1, "3": 1, "4": 1, "by hand": None}
    database.execute("update invocation_log set tokens_in = 9 where id = 2; delete from invocation_log where id = 4")
    database.execute("update invocation_log set prompt = 'not read'")
    sync(database), sync(database)
    assert stored_calls(database) == {"1": 1, "2": 9, "3": 1, "by hand": None}
    assert [line.partition(": ")[2] for line in capsys.readouterr().out.splitlines()] == [
        "4 stored, 0 deleted, 0 refused",
        "1 stored, 1 deleted, 0 refused",
        "0 stored, 0 deleted, 0 refused",
    ]


def test_a_bad_row_is_reported_by_its_key_and_its_last_good_record_stays(database, capsys):
    log_calls(database, c1=2, c2=2, c3=2)
    sync(database)
    database.execute(
        "update invocation_log set tokens_in = case id when 2 then -5 else 7 end;"
        " insert into invocation_log (id, timestamp)"
        " values (4, null), (5, 'infinity'), (6, '1970-01-01'), (null, now())"
    )
    sync(database)
    assert stored_calls(database) == {"1": 7, "2": 1, "3": 7}
    assert {key: reason.partition(":")[0] for key, reason in refused(database).items()} == {
        "2": "input_tokens", "4": "called_at", "5": "called_at", "6": "called_at", "": "call_id",
    }  # fmt: skip
    assert "refused '2' in 'default': input_tokens" in capsys.readouterr().err
    database.execute(
        "update invocation_log set tokens_in = 8, timestamp = now() where id in (2, 4);"
        " delete from invocation_log where id is null or id > 4"
    )
    sync(database)
    assert (stored_calls(database), refused(database)) == ({"1": 7, "2": 8, "3": 7, "4": 8}, {})


def test_a_missing_locked_or_empty_source_deletes_nothing_unasked(database, shared_url):
    def problem():
        return rows(database, "select problem from tallymark_raw.inputs")[0][0]

    log_calls(database, c1=3, c2=0)
    sync(database)
    database.execute("alter table invocation_log rename to away")
    assert not sync_all(database, [CALLS], Selection())
    assert "invocation_log" in problem()
    database.execute("alter table away rename to invocation_log")
    with connect(shared_url) as other, other.transaction():
        other.execute("truncate public.invocation_log")
        assert not sync_all(database, [CALLS])
    sync(database)
    assert "empty" in problem()
    assert stored_calls(database).keys() == {"1", "2"}
    sync(database, delete=Selection())
    assert (stored_calls(database), problem()) == ({}, None)


def test_sessions_with_a_row_per_rule_result(database):
    database.execute(
        """
        insert into conversations values
            ('a', 'acme', '2026-03-02 10:00', 4, 'de'), ('b', 'acme', '2026-03-02 11:00', 4, null),
            ('c', 'other', '2026-03-02 12:00', 5, 'fr');
        insert into rule_results values
            ('a', 'refund', 'ask', 1, 'done', null), ('a', 'refund', 'rude', 2, 'violated', '100% rude'),
            ('a', 'greet', 'hello', 1, 'done', null), ('b', 'refund', 'ask', 1, 'done', null)
        """
    )
    results = "select workspace, session_id, procedure_id, result from tallymark.checks"
    sync(database, SESSIONS)
    assert rows(database, results) == [
        ("acme", "a", "greet", "followed"), ("acme", "a", "refund", "deviated"), ("acme", "b", "refund", "followed"),
    ]  # fmt: skip
    send(
        database, "overrides", {"session_id": "b", "procedure_id": "refund", "rule_id": "ask", "correct": True}, "acme"
    )
    database.execute(
        "update rule_results set status = 'ok' where rule_id = 'rude'; delete from conversations where id = 'b'"
    )
    sync(database, SESSIONS)
    assert rows(database, results) == [("acme", "a", "greet", "followed"), ("acme", "a", "refund", "followed")]
    assert rows(database, "select workspace, session_id, started_at, attributes from tallymark_raw.sessions") == [
        ("acme", "a", datetime(2026, 3, 2, 10, tzinfo=UTC), {"language": "de"}),
        ("other", "c", datetime(2026, 3, 2, 12, tzinfo=UTC), {"language": "fr"}),
    ]
    assert rows(database, "select session_id from tallymark_raw.overrides") == [("b",)]


def test_a_deleted_session_does_not_come_back_and_its_id_is_not_kept(database):
    database.execute("insert into conversations values ('gone', 'acme', now()), ('stays', 'acme', now())")
    sync(database, SESSIONS)
    with writing(database, "acme") as writer:
        assert delete_sessions(writer, ["gone"])
        note_deleted_session(writer, "gone")
    assert rows(database, "select key from tallymark_raw.input_rows") == [("",), ("stays",)]
    database.execute("update conversations set release = 2")
    for model in (SESSIONS, SESSIONS._replace(name="renamed")):
        sync(database, model)
        assert rows(database, "select session_id, release from tallymark_raw.sessions") == [("stays", "2")]
        assert rows(database, "select key from tallymark_raw.input_rows") == [("",), ("stays",)]


def test_an_edit_brings_back_no_review_of_a_deleted_session(database):
    audits = Input("audits", "audits", "select 'gone' as session_id, 'p' as procedure_id, true as passed")
    sync(database, audits)
    with writing(database, "default") as writer:
        delete_sessions(writer, ["gone"])
        note_deleted_session(writer, "gone")
    sync(database, audits._replace(sql=f"{audits.sql}, 'why' as note"))
    assert rows(database, "select from tallymark_raw.audits") == []
    assert rows(database, "select key from tallymark_raw.input_rows") == [("",)]


def test_nor_of_a_pruned_one(database):
    audits = Input("audits", "audits", "select 'old' as session_id, 'p' as procedure_id, true as passed")
    send(database, "sessions", {"session_id": "old", "started_at": "2026-03-02"})
    sync(database, audits)
    prune(database, "default", date(2026, 3, 3))
    sync(database, audits._replace(sql=f"{audits.sql}, 'why' as note"))
    assert rows(database, "select from tallymark_raw.audits") == []
    assert rows(database, "select key from tallymark_raw.input_rows") == [("",)]


@pytest.mark.parametrize("command", [["build"], ["serve", "--port", "0"]])
def test_the_bundled_project_does_not_take_the_place_of_one_with_inputs_unasked(
    database, shared_url, tmp_path, command
):
    sync(database)
    env = environment(database_url=shared_url, project_dir=None)
    refusal = tallymark(*command, env=env, cwd=tmp_path, check=False, timeout=60).stderr
    assert f"follows the input {CALLS.name}: name its project with --project-dir" in refusal


def test_what_was_pruned_or_in_a_deleted_workspace_does_not_come_back(database):
    role = Input("roles", "model-roles", "select 'route' as role, 'jev' as model")
    log_calls(database, c1=30, c2=1)
    sync(database, CALLS, role)
    prune(database, "default", datetime.now(UTC).date() - timedelta(days=10))
    database.execute("update invocation_log set tokens_in = 2")
    sync(database, CALLS, role)
    assert stored_calls(database) == {"2": 2}
    assert rows(database, "select key from tallymark_raw.input_rows where kind = 'model-calls'") == [("2",)]
    delete_workspace(database, "default")
    sync(database, CALLS, role)
    assert not has_workspace(database, "default")
    log_calls(database, c3=0)
    sync(database, CALLS, role)
    assert stored_calls(database) == {"3": 1}


def test_a_key_in_two_inputs_is_the_first_ones_until_it_lets_go(database):
    second = Input("second", "model-calls", "select 2 as id, now()::date as timestamp, 5 as tokens_in -- all of it")
    log_calls(database, c1=9, c2=1)
    sync(database, CALLS, second)
    assert stored_calls(database) == {"1": 1, "2": 1}
    assert CALLS.name in refused(database, second)["2"]
    database.execute("delete from invocation_log where id = 2")
    sync(database, CALLS, second)
    assert (stored_calls(database), refused(database, second)) == ({"1": 1, "2": 5}, {})


@pytest.mark.parametrize(
    "time", ["'2026-03-02T11:00:00+01:00'::text", "1772445600", "1772445600000", "1772445600.0", "'1772445600'::text"]
)
def test_a_time_may_be_text_or_a_number(database, time):
    sync(database, Input("calls", "model-calls", f"select 1 as call_id, {time} as called_at"))
    assert rows(database, "select called_at from tallymark_raw.model_calls") == [
        (datetime(2026, 3, 2, 10, tzinfo=UTC),)
    ]


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (("calls", "select 1"), "expected one of sessions, model-calls"),
        (("sessions", "select 1 as session_id"), "no column started_at"),
        (("model-calls", CALLS.sql, "30"), "expected a time such as '30 days', or 'forever'"),
        (("prices", "select 'm' as model", "30 days"), "only 'forever'"),
        (("model-calls", "select id, timestamp, task_type::int as tokens_in from invocation_log"), "`tallymark sync`"),
        (("model-calls", "select id, timestamp, task_type::regclass as model from invocation_log"), "`tallymark sync`"),
        (("model-calls", "select id, timestamp, fail(task_type) as model from invocation_log"), "`tallymark sync`"),
        (("model-calls", "select id, timestamp, fail('secret') as model from invocation_log"), "`tallymark sync`"),
    ],
)
def test_an_input_that_cannot_be_read_says_why_and_holds_up_no_other(database, model, cause):
    database.execute(
        "create or replace function fail(text) returns text immutable language plpgsql"
        " as $$ begin raise 'bad: %', $1; end $$"
    )
    database.execute("insert into invocation_log (id, timestamp, task_type) values (1, now(), 'secret')")
    assert not sync_all(database, [Input("broken", *model), CALLS])
    [(problem,)] = rows(database, "select problem from tallymark_raw.inputs where input = 'broken'")
    assert cause in problem and "secret" not in problem
    assert stored_calls(database).keys() == {"1"}


def test_rows_of_an_invalid_workspace_are_reported(database, capsys):
    database.execute("insert into conversations values ('a', '', now()), ('b', null, now())")
    sync(database, SESSIONS)
    assert rows(database, "select workspace, session_id from tallymark_raw.sessions") == [("default", "b")]
    assert "every row of ''" in capsys.readouterr().err


RULE = "'p' as procedure_id, 'r' as rule_id"
# A row of each other kind, and what finds its record for as long as that is in force.
OTHER_KINDS = {
    "releases": ("""4 as release, '[{"procedure_id": "p"}]'::json as procedures""", "published_procedures"),
    "rule-links": (f"{RULE}, 'q' as previous_rule_id", "accepted_links"),
    "patterns": (f"{RULE}, 'n' as name", "patterns where name is not null"),
    "verdicts": (f"{RULE}, 'real' as verdict", "verdicts having count(verdict) = count(*)"),
    "overrides": (f"{RULE}, 's' as session_id, true as correct", "overrides having count(correct) = count(*)"),
    "audits": ("'s' as session_id, 'p' as procedure_id, true as passed", "audits having count(passed) = count(*)"),
    "prices": ("'M' as model, 1.5 as input, 2 as output, date '2026-01-01' as effective_from", "prices"),
    "model-roles": ("'route' as role, 'jev' as model", "model_roles"),
    "settings": ("'Europe/Berlin' as timezone", "settings where timezone is not null"),
}


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"sessions", "model-calls"}))
def test_every_other_kind_is_stored_and_taken_out(database, kind):
    columns, in_force = OTHER_KINDS[kind]
    model = Input("other", kind, "select * from theirs", "forever")
    database.execute(f"create table theirs as select {columns}, unnest(array['a', 'b']) as workspace")
    sync(database, model)
    of_a = f"select from (select * from tallymark_raw.{in_force.partition(' ')[0]} where workspace = 'a') as {in_force}"
    assert (database.execute(of_a).rowcount, refused(database, model)) == (1, {})
    database.execute("delete from theirs where workspace = 'a'")
    sync(database, model)
    assert database.execute(of_a).rowcount == 0


def test_a_link_that_makes_a_cycle_is_refused_alone(database):
    links = (
        "select 'p' as procedure_id, * from (values ('a', 'b'), ('b', 'a'), ('c', 'd')) v (rule_id, previous_rule_id)"
    )
    sync(database, model := Input("links", "rule-links", links))
    [reason] = refused(database, model).values()
    assert "cycle" in reason
    assert len(rows(database, "select from tallymark_raw.rule_links")) == 2


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes_ends_with_each_keys_latest_row(database, seed):
    rng, source = random.Random(seed), {}
    # So that the table is never empty.
    log_calls(database, c99=50)
    for _ in range(12):
        for hours_ago in rng.sample(range(0, 120, 7), 4):
            if rng.random() < 0.4:
                source.pop(hours_ago, None)
            else:
                source[hours_ago] = (rng.randrange(6), rng.randrange(1000))
        database.execute("delete from invocation_log where id <> 99")
        database.cursor().executemany(
            "insert into invocation_log (timestamp, id, tokens_in)"
            " values (current_date - %s * interval '1 hour', %s, %s)",
            [(hours_ago, *row) for hours_ago, row in source.items()],
        )
        sync(database)
        oldest_first = [source[hours_ago] for hours_ago in sorted(source, reverse=True)]
        keys = [str(key) for key, _ in oldest_first]
        assert stored_calls(database) == {"99": 1} | {str(key): tokens for key, tokens in oldest_first}
        assert refused(database).keys() == {key for key in keys if keys.count(key) > 1}

"""What goes when a row does, and what stays."""

import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import pytest

from sync.tables import CALLS, TABLES, kept, log_calls, refused, rows, send, stored_calls, sync
from tallymark.sources.sync import erasing
from tallymark.sources.sync.command import list_kept
from tallymark.sources.sync.erasing import Selection
from tallymark.sources.sync.follower import FollowedInput
from tallymark.sources.sync.source import Input
from tallymark.storage.removal import delete_workspace
from tallymark.storage.store.connect import connect
from tallymark.storage.store.schema import migrate, upgrade_to
from tallymark.tooling.diff.inputs import input_edits

NOW = datetime.now(UTC)
SILENT, MONTH = CALLS._replace(keeps=None), CALLS._replace(keeps="30 days")
RULE = {"procedure_id": "p", "rule_id": "r"}


def fill(database, first, last, days=3):
    database.execute(
        "insert into invocation_log (id, timestamp, tokens_in)"
        " select n, %s - n %% %s * interval '1 day', 1 from generate_series(%s::int, %s) as n",
        [NOW, days, first, last],
    )


def test_a_row_was_erased_only_if_it_is_over_a_day_younger_than_the_table_keeps(database):
    log_calls(database, c1=28.9, c2=29.1, c3=45, c4=0)
    sync(database, MONTH)
    database.execute("delete from invocation_log where id < 4")
    sync(database, MONTH)
    assert (stored_calls(database).keys(), kept(database)) == ({"2", "3", "4"}, 2)
    sync(database, CALLS._replace(keeps="forever"))
    assert stored_calls(database).keys() == {"2", "3", "4"}


def test_an_input_that_does_not_say_keeps_all_and_asks(database, status):
    log_calls(database, c1=2, c2=40, c3=0)
    sync(database, SILENT)
    assert status()["advice"] is None
    database.execute("delete from invocation_log where id < 3")
    sync(database, SILENT)
    assert (len(stored_calls(database)), status()["kept"], status()["rows"]) == (3, 2, 1)
    assert "source_keeps" in status()["advice"]
    [edit] = input_edits(database, [SILENT], [MONTH], ())
    assert edit.rows == [["default", "0", "0", "1", "0"]]
    sync(database, MONTH)
    assert (stored_calls(database).keys(), status()["kept"], status()["advice"]) == ({"2", "3"}, 1, None)


@pytest.mark.parametrize(("size", "gone", "left"), [(200, 100, 100), (1010, 101, 909), (1009, 101, 1009)])
def test_over_a_hundred_and_over_a_tenth_is_no_erasure(database, size, gone, left):
    fill(database, 1, size)
    sync(database, MONTH)
    database.execute("delete from invocation_log where id <= %s", [gone])
    sync(database, MONTH)
    assert len(stored_calls(database)) == left


def test_a_reload_loses_nothing_and_what_it_leaves_out_goes_once_it_has_ended(database, monkeypatch):
    fill(database, 1, 400)
    sync(database, MONTH)
    database.execute("truncate invocation_log")
    for first, last in [(1, 200), (201, 350), (351, 390), (391, 398)]:
        fill(database, first, last)
        sync(database, MONTH), sync(database, MONTH)
        assert (len(stored_calls(database)), kept(database)) == (400, 400 - last)
    monkeypatch.setattr(erasing, "_RELOAD_ENDS_AFTER", timedelta(0))
    fill(database, 399, 399)
    sync(database, MONTH), sync(database, MONTH)
    assert (len(stored_calls(database)), kept(database)) == (399, 0)


def test_an_edit_is_shown_first_and_deletes_only_what_is_then_asked_for(database, capsys):
    log_calls(database, c1=1, c2=2, c3=3, c4=4)
    sync(database, MONTH)
    edited = MONTH._replace(sql=f"select id + 3 as id, timestamp, 7 as tokens_in from ({CALLS.sql}) c (id, timestamp)")
    [edit] = input_edits(database, [MONTH], [edited], ())
    assert (edit.rows, list(input_edits(database, [MONTH], [MONTH], ()))) == ([["default", "3", "1", "0", "3"]], [])
    sync(database, edited), sync(database, edited)
    assert (len(stored_calls(database)), kept(database)) == (7, 3)
    chosen = Selection(["default"], NOW - timedelta(days=2.5), NOW - timedelta(days=1.5))
    capsys.readouterr()
    list_kept(database, edited, chosen)
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["'2'", "1"]
    sync(database, edited, delete=Selection(["other"])), sync(database, edited, delete=chosen)
    assert stored_calls(database) == {"1": 1, "3": 1, "4": 7, "5": 7, "6": 7, "7": 7}


def test_a_row_whose_workspace_turns_invalid_keeps_its_record(database):
    model = MONTH._replace(sql="select task_type as workspace, id, timestamp, tokens_in from invocation_log")
    log_calls(database, c1=1, c2=1)
    sync(database, model)
    database.execute("update invocation_log set task_type = '' where id = 1")
    sync(database, model)
    assert stored_calls(database).keys() == {"1", "2"}


@pytest.mark.parametrize(("spoiled", "left"), [("id = null", {"1", "3"}), ("id = null, timestamp = null", {*"123"})])
def test_a_row_whose_id_turns_null_keeps_its_record_while_it_is_there(database, spoiled, left):
    log_calls(database, c1=1, c2=1.001, c3=1.002)
    sync(database, MONTH)
    database.execute(f"update invocation_log set {spoiled} where id = 1; delete from invocation_log where id = 2")
    sync(database, MONTH), sync(database, MONTH)
    assert stored_calls(database).keys() == left
    database.execute("delete from invocation_log where id is null")
    sync(database, MONTH)
    assert stored_calls(database).keys() == {"3"}


def test_a_verdict_whose_rule_turns_null_stands(database):
    model = Input("theirs", "verdicts", "select * from theirs", "forever")
    database.execute("create table theirs as select 'p' as procedure_id, 'r' as rule_id, 'real' as verdict")
    sync(database, model)
    database.execute("update theirs set rule_id = null")
    sync(database, model)
    assert rows(database, "select verdict from tallymark_raw.verdicts") == [("real",)]


@pytest.mark.parametrize(
    ("name", "shift"), [("renamed", 0), ("renamed", 5), *((MONTH.name, shift) for shift in (1, 5, 20, -1, -2))]
)
def test_a_replaced_record_outlasts_an_edit_to_any_day_until_its_row_changes(database, name, shift):
    log_calls(database, c1=2, c2=3)
    sync(database, MONTH)
    send(database, "model-calls", {"call_id": 1, "called_at": NOW.isoformat(), "input_tokens": 99})
    select = f"select id, timestamp - interval '{shift} days' as timestamp, tokens_in + 1 as tokens_in"
    edited = MONTH._replace(name=name, sql=f"{select} from invocation_log")
    sync(database, edited), sync(database, edited)
    assert (stored_calls(database), kept(database)) == ({"1": 99, "2": 2}, 0)
    database.execute("update invocation_log set tokens_in = 5")
    sync(database, edited)
    assert stored_calls(database) == {"1": 6, "2": 6}


def test_a_replaced_record_outlasts_an_edit_that_was_made_while_its_row_was_away(database):
    log_calls(database, c1=2, c2=2)
    sync(database, SILENT)
    send(database, "model-calls", {"call_id": 1, "called_at": NOW.isoformat(), "input_tokens": 99})
    database.execute("create table away as select * from invocation_log where id = 1")
    database.execute("delete from invocation_log where id = 1")
    sync(database, SILENT)
    edited = SILENT._replace(sql="select id, timestamp, tokens_in + 1 as tokens_in from invocation_log")
    sync(database, edited)
    database.execute("insert into invocation_log table away")
    sync(database, edited)
    assert stored_calls(database) == {"1": 99, "2": 2}


def test_a_row_that_took_its_record_back_keeps_it_when_it_returns_to_its_first_day(database):
    log_calls(database, c1=20, c2=1)
    sync(database, SILENT)
    send(database, "model-calls", {"call_id": 1, "called_at": NOW.isoformat(), "input_tokens": 99})
    for shift, tokens in ((10, 5), (-10, 1)):
        move = "timestamp = timestamp + %s * interval '1 day', tokens_in = %s"
        database.execute(f"update invocation_log set {move} where id = 1", [shift, tokens])
        sync(database, SILENT)
        assert (stored_calls(database), kept(database)) == ({"1": tokens, "2": 1}, 0)


@pytest.mark.parametrize("on_rule", ["r", "reworded"])
def test_a_reviewers_verdict_outlasts_a_reload_a_rename_an_edit_and_the_rows_deletion(database, on_rule):
    model = Input("theirs", "verdicts", "select * from theirs", "forever")
    fill_table = "insert into theirs values ('p', 'r', '', 'real'), ('p', 'other', null, 'real')"
    database.execute("create table theirs (procedure_id text, rule_id text, failure_mode text, verdict text)")
    database.execute(fill_table)
    sync(database, model)
    send(database, "rule-links", RULE | {"rule_id": "reworded", "previous_rule_id": "r"})
    send(database, "verdicts", RULE | {"rule_id": on_rule, "verdict": "acceptable"})
    renamed = model._replace(name="renamed")
    edited = renamed._replace(sql="select *, 'imported' as note from theirs")
    steps = [("truncate theirs", model), (fill_table, model), ("", renamed), ("", edited)]
    steps.append(("", edited := model._replace(name="both", sql="select *, 'again' as note from theirs")))
    for statement, reading in [*steps, ("delete from theirs where rule_id = 'r'", edited)]:
        database.execute(statement)
        sync(database, reading)
        latest = "select verdict from tallymark_raw.verdicts where rule_id <> 'other' order by sequence desc limit 1"
        assert rows(database, latest) == [("acceptable",)], statement


def test_a_settings_input_sets_and_clears_only_its_own_fields(database):
    model = Input("zones", "settings", "select * from theirs", "forever")
    database.execute("create table theirs as select 'Asia/Tokyo' as timezone")
    sync(database, model)
    send(database, "settings", {"monthly_budget_usd": 5})
    database.execute("delete from theirs")
    sync(database, model)
    assert rows(database, "select timezone, monthly_budget_usd from tallymark_raw.settings") == [(None, 5)]


def test_a_deleted_workspaces_rows_without_a_time_come_back_only_once_they_change(database):
    prices = Input("prices", "prices", "select * from theirs", "forever")
    database.execute("create table theirs as select unnest(array['a', 'b']) as model, 1 as input, 2 as output")
    sync(database, CALLS, prices)
    delete_workspace(database, "default")
    assert rows(database, "select distinct key from tallymark_raw.input_rows") == [("",)]
    database.execute("update theirs set input = 3 where model = 'b'; insert into theirs values ('c', 1, 1)")
    log_calls(database, c1=0)
    sync(database, CALLS, prices)
    assert rows(database, "select model from tallymark_raw.prices") == [("b",), ("c",)]


def test_a_text_that_is_no_time_refuses_only_its_row(database):
    times = "unnest(array['2026-03-02T11:00+01', 'n/a', '2026-02-30', 'now', '']) with ordinality t (called_at, id)"
    sync(database, model := Input("calls", "model-calls", f"select * from {times}"))
    assert (stored_calls(database).keys(), refused(database, model).keys()) == ({"1"}, {"2", "3", "4", "5"})


def test_an_upgrade_from_format_0002_deletes_nothing(new_database):
    with connect(url := new_database(built=False)) as connection, connection.transaction():
        upgrade_to(connection, "0002")
        # Of three rows that it stored, it had seen 1 purged. Row 2 goes before the new version first reads.
        connection.execute(
            """
            insert into tallymark_raw.input_rows
            select 'default', hashtextextended(n::text, 0), now(), current_date, true, n = 1, %(name)s, %(kind)s, n, 5
            from generate_series(1, 3) as n
            """,
            about := {"name": CALLS.name, "kind": CALLS.kind},
        )
        connection.execute(
            "insert into tallymark_raw.input_days values ('default', %(name)s, current_date, %(kind)s, 2, 1, 10)", about
        )
    migrate(url)
    with connect(url) as database:
        database.execute(TABLES)
        log_calls(database, c3=0, c4=0)
        sync(database)
        assert kept(database) == 2
        database.execute("delete from invocation_log where id = 3")
        sync(database)
        assert (kept(database), stored_calls(database).keys()) == (2, {"4"})


@dataclass
class Expected:
    tokens: int
    age: float
    is_the_inputs: bool = True


class Team:
    """Does things to its table, and says after each what must be stored, from the rules alone."""

    def __init__(self, database, rng, keeps):
        self.database, self.rng, self.keeps = database, rng, keeps
        self.table, self.expected, self.hidden_below, self.last_id = {}, {}, 0, 0

    def visible(self):
        return [key for key in self.table if key >= self.hidden_below]

    def some(self, most):
        return self.rng.sample(self.visible(), min(len(self.visible()), self.rng.randint(1, most)))

    def write(self, key):
        age, tokens = self.rng.choice([0, 0, 3, 20, 28, 29.5, 40]), self.rng.randrange(10**9)
        self.table[key], self.expected[key] = (age, tokens), Expected(tokens, age)

    def insert(self, count=4):
        for key in range(self.last_id, self.last_id + count):
            self.write(key)
        self.last_id += count
        yield

    def update(self):
        for key in self.some(4):
            self.write(key)
        yield

    def spoil(self):
        for key in self.some(4):
            self.table[key] = self.rng.choice([(None, 1), (-5 * 365, 1), (self.table[key][0], -1), (12, -1)])
        yield

    def erase(self):
        for key in self.some(2):
            del self.table[key]
            if self.keeps and self.expected[key].is_the_inputs and self.expected[key].age < 29:
                del self.expected[key]
        yield

    def purge(self):
        for key in self.some(20):
            if self.expected[key].age > 29:
                del self.table[key]
        yield

    def reload(self):
        waiting, self.table = list(self.table.items()), {}
        self.rng.shuffle(waiting)
        yield
        while waiting:
            self.table.update(waiting.pop() for _ in range(len(waiting) * 2 // 3 + 1))
            yield

    def edit(self):
        self.hidden_below = self.rng.choice([0, 3, 20])
        yield

    def send(self):
        for key in self.rng.sample(sorted(self.expected), 3):
            self.expected[key] = Expected(tokens := self.rng.randrange(10**9), 0, is_the_inputs=False)
            call = {"call_id": key, "called_at": NOW.isoformat(), "input_tokens": tokens}
            send(self.database, "model-calls", call, f"w{key % 2}")
        yield

    def save(self):
        """Returns the input as it now is."""
        self.database.execute("truncate invocation_log")
        self.database.cursor().executemany(
            "insert into invocation_log (id, timestamp, tokens_in) values (%s, %s - %s * interval '1 day', %s)",
            [(key, NOW, *row) for key, row in self.table.items()],
        )
        select = "select 'w' || id % 2 as workspace, id, timestamp, tokens_in from invocation_log"
        return Input("calls", "model-calls", f"{select} where id >= {self.hidden_below}", self.keeps)


@pytest.mark.parametrize(
    ("seed", "keeps", "is_served"), [(1, "30 days", False), (2, "30 days", True), (3, None, False)]
)
def test_no_run_of_purges_reloads_bad_rows_edits_and_other_writes_costs_history(database, seed, keeps, is_served):
    def stored():
        return {int(key): tokens for name in ("w0", "w1") for key, tokens in stored_calls(database, name).items()}

    team = Team(database, rng := random.Random(seed), keeps)
    deeds = [team.insert, team.update, team.spoil, team.erase, team.purge, team.edit, team.send] * 3 + [team.reload] * 2
    for deed in [team.insert(30), *(each() for each in rng.sample(deeds, len(deeds)))]:
        for _ in deed:
            model = team.save()
            if is_served:
                followed = FollowedInput(model, clock=lambda: 0)
                while followed.step(database) or followed.step(database):
                    pass
            else:
                sync(database, model)
            assert stored() == {key: each.tokens for key, each in team.expected.items()}, deed
            without_a_row = {key for key, each in team.expected.items() if each.is_the_inputs} - {*team.visible()}
            assert kept(database) == len(without_a_row), deed
    sync(database, model, delete=Selection())
    assert stored().keys() == team.expected.keys() - without_a_row

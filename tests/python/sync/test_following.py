import pytest

from sync.tables import CALLS, log_calls, stored_calls
from tallymark.sources.sync import reading
from tallymark.sources.sync.follower import FollowedInput


@pytest.fixture
def follow(database, monkeypatch):
    """Call it to let some seconds pass, and take one step. Each look at the clock takes a second."""
    monkeypatch.setattr(reading, "_ROWS_IN_A_SLICE", 1)
    now = [0]

    def clock():
        now[0] += 1
        return now[0]

    followed = FollowedInput(CALLS, clock)

    def step(seconds=10):
        now[0] += seconds
        return followed.step(database)

    return step


def state(database):
    return database.execute("select fully_read_at is not null, problem from tallymark_raw.inputs").fetchone()


def test_today_does_not_wait_for_history(database, follow):
    log_calls(database, c1=30, c2=20, c3=10)
    assert follow()
    log_calls(database, c4=0)
    assert follow()
    assert (stored_calls(database).keys(), state(database)) == ({"2", "3", "4"}, (False, None))
    while follow():
        pass
    follow()
    assert (len(stored_calls(database)), state(database)) == (4, (True, None))


def test_recent_changes_show_at_once_and_older_ones_in_the_next_pass(database, follow):
    log_calls(database, c1=30, c2=20, c3=0.9)
    for _ in range(5):
        follow()
    database.execute("update invocation_log set tokens_in = 2")
    follow()
    assert stored_calls(database) == {"1": 1, "2": 1, "3": 2}
    follow(1800)
    assert stored_calls(database) == {"1": 1, "2": 2, "3": 2}
    follow()
    assert stored_calls(database) == {"1": 2, "2": 2, "3": 2}


def test_a_missing_row_brings_the_next_pass_forward(database, follow):
    log_calls(database, c1=30, c2=20, c3=0)
    for _ in range(5):
        follow()
    database.execute("delete from invocation_log where id = 3")
    while follow(30):
        assert "3" in stored_calls(database)
    assert stored_calls(database).keys() == {"1", "2"}


@pytest.mark.parametrize("loss", ["drop table invocation_log", "truncate invocation_log"])
def test_a_lost_source_is_shown_and_followed_again_when_it_is_back(database, follow, caplog, loss):
    log_calls(database, c1=0, c3=0)
    follow()
    database.execute(f"create table copy as table invocation_log; {loss}")
    for _ in range(3):
        follow(1800)
    assert stored_calls(database) == {"1": 1, "3": 1}
    assert caplog.text.count(state(database)[1]) == 1
    database.execute("drop table if exists invocation_log; alter table copy rename to invocation_log")
    log_calls(database, c2=0)
    follow()
    assert (stored_calls(database), state(database)[1]) == ({"1": 1, "2": 1, "3": 1}, None)

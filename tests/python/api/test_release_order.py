"""What dates a release, and what must not move it."""

from datetime import date

import pytest

from support.records import MARCH, about, check, on, release, rule, session
from tallymark.storage.removal import prune
from tallymark.storage.store.connect import connect


def ran(release, day, name=None, **fields):
    return session(name or f"{release}-{day}", check(rule("done")), release=release, started_at=on(day)) | fields


def order(workspace):
    return workspace.get("")["releases"]


def pruned(workspace, day):
    with connect(workspace.service.database_url) as connection:
        prune(connection, workspace.name, date(2026, 3, day))
    return order(workspace)


@pytest.mark.parametrize(
    ("arrived", "expected"),
    [
        (["1.10.0", "v1.9", 2, "1.10.0-rc1", "1.10.0b2"], ["v1.9", "1.10.0b2", "1.10.0-rc1", "1.10.0", 2]),
        (["2026.10.01", "2026.09.30"], ["2026.09.30", "2026.10.01"]),
        (["1.2.0+b", "1.2", "1.2.0+a", "1.1"], ["1.1", "1.2.0+b", "1.2", "1.2.0+a"]),
        # One name among them, and all go by date: here a tie.
        (["1.10-rc1", "1.9"], ["1.10-rc1", "1.9"]),
        ([5, "04", 3], [5, "04", 3]),
        (["f00dfeed", "1234567", "0badc0de"], ["f00dfeed", 1234567, "0badc0de"]),
    ],
)
def test_releases_loaded_with_one_date(workspace, arrived, expected):
    workspace.send("sessions", [ran(each, 2) for each in arrived])
    assert order(workspace) == expected
    workspace.send("sessions", [ran(each, 2) for each in reversed(arrived)])
    assert order(workspace) == expected


def test_only_a_rated_session_dates_a_release_that_has_one(workspace):
    unrated = [
        ran("new", 1, "open", status="open"),
        ran("new", 1, "no result", checks=[check()]),
        ran("new", 1, "excluded", checks=[check(rule("done"), excluded_reason="test call")]),
    ]
    workspace.send("sessions", [*unrated, ran("old", 3)])
    assert order(workspace) == ["new", "old"]
    workspace.send("sessions", [ran("new", 5), ran("new", 6)])
    assert order(workspace) == ["old", "new"]
    workspace.send("sessions", ran("new", 1, "open"))
    assert order(workspace) == ["new", "old"]
    workspace.send("sessions", ran("new", 1, "open", status="failed"))
    assert order(workspace) == ["old", "new"]
    workspace.send("sessions", ran("old", 9))
    workspace.request("DELETE", "sessions/old-3")
    assert order(workspace) == ["new", "old"]


def test_pruning_moves_no_date(workspace):
    failed = [ran("failed", day, status="failed") for day in (2, 25)]
    workspace.send("sessions", [ran("new", 10), ran("old", 1), ran("old", 20), ran("gone", 3), *failed])
    assert pruned(workspace, 5) == pruned(workspace, 8) == ["old", "failed", "new"]
    workspace.send("sessions", [ran("old", 20), ran("gone", 28)])
    assert order(workspace) == ["old", "failed", "gone", "new"]


def test_a_record_with_only_a_date_orders_and_publishes_nothing(workspace):
    workspace.send("sessions", [ran("x", 1), ran("y", 2)])
    workspace.send("releases", {"release": "x", "released_at": on(3)})
    answer = workspace.get("insights/releases/compare", **MARCH)
    assert (answer["a"], answer["b"], answer["rules"][0]["rule_change"]) == ("y", "x", None)


def test_a_revert_is_told_by_release_order(workspace):
    first, second, revert = {"rule_id": "a"}, about("b", previous_rule_id="a"), about("a", previous_rule_id="b")
    workspace.send("releases", [release("1.10", revert), release("1.9", second), release("1.8", first)])
    assert workspace.get("insights/procedures/p/rules/b", **MARCH)["lineage_id"] == "a"


def test_a_release_whose_sessions_were_all_deleted_arrives_anew(workspace):
    workspace.send("sessions", [ran("x", 2), ran("y", 2, status="open")])
    workspace.request("DELETE", "sessions/x-2")
    workspace.send("sessions", ran("x", 2))
    assert order(workspace) == ["y", "x"]

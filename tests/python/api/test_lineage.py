"""Links between rules, and the answers that look at all of a workspace's history."""

import pytest

from support.records import MARCH, about, check, column, on, release, rule, session
from support.shapes import assert_holds


def read(workspace, rule_id):
    return workspace.get(f"insights/procedures/p/rules/{rule_id}", **MARCH)


def lineages(workspace, rule_ids):
    return "".join(read(workspace, rule_id)["lineage_id"] for rule_id in rule_ids)


def worded(rule_id, words, **fields):
    return {"rule_id": rule_id, "text": " ".join(f"w{n}" for n in words), **fields}


@pytest.mark.parametrize(
    ("old", "new", "fields", "lineage"),
    [
        (range(13), range(6, 20), {}, "a"),  # 7 of 20
        (range(13), range(6, 21), {}, "b"),  # 7 of 21
        (range(3), range(1, 4), {"index": 2}, "a"),  # 2 of 4
        (range(13), range(6, 20), {"index": 2}, "b"),
        (range(3), range(3), {"kind": "never"}, "b"),
    ],
)
def test_similar_rules_are_linked(workspace, old, new, fields, lineage):
    workspace.send("releases", [release(1, worded("a", old)), release(2, worded("b", new, **fields))])
    assert lineages(workspace, "b") == lineage


def test_function_words_do_not_count(workspace):
    workspace.send("releases", release(1, {"rule_id": "a", "text": "Do not ever be rude to the caller"}))
    workspace.send("releases", release(2, {"rule_id": "b", "text": "Do not be late to the meeting"}))
    workspace.send("releases", release(3, {"rule_id": "c", "text": "LATE for a meeting?"}))
    assert lineages(workspace, "bc") == "bb"


def test_the_best_match_goes_first_and_one_to_one(workspace):
    workspace.send("releases", release(1, worded("a", range(10)), worded("k", range(20, 30))))
    new = [worded("b", range(6)), worded("c", range(9)), worded("k", range(20, 30)), worded("d", range(20, 29))]
    workspace.send("releases", release(2, *new))
    assert lineages(workspace, "bcd") == "bad"
    link = {"rule_id": "c", "previous_rule_id": "a", "source": "similarity", "release": 2, "similarity": 0.9}
    assert read(workspace, "a")["links"] == [link]


def test_stated_links_outrank_guesses_and_rule_links_outrank_both(workspace):
    second = release(2, worded("b", range(5)), worded("c", [9], previous_rule_id="a"))
    workspace.send("releases", [release(1, worded("a", range(5))), second])
    assert lineages(workspace, "bc") == "ba"
    workspace.send("rule-links", [about("c", previous_rule_id=None), about("b", previous_rule_id="a")])
    workspace.send("releases", second)
    assert lineages(workspace, "bc") == "ac"
    assert column(read(workspace, "b")["links"], "source") == ["rule_link"]


def test_a_wrong_guess_can_be_undone_or_reversed(workspace):
    workspace.send("releases", [release(1, worded("a", range(5))), release(2, worded("b", range(4)))])
    workspace.send("rule-links", about("a", previous_rule_id="b"))
    assert lineages(workspace, "ab") == "bb"
    workspace.send("rule-links", [about(each, previous_rule_id=None) for each in "ab"])
    assert lineages(workspace, "ab") == "ab"


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (0, 2, 1)])
def test_a_revert_changes_nothing(workspace, order):
    rules = [{"rule_id": "a"}, {"rule_id": "b", "previous_rule_id": "a"}, {"rule_id": "a", "previous_rule_id": "b"}]
    for n in order:
        workspace.send("releases", release(n + 1, rules[n]))
    assert lineages(workspace, "ab") == "aa"


@pytest.mark.parametrize("rule_id", ["a", "c"])
def test_a_wording_that_comes_back_rejoins_its_lineage(workspace, rule_id):
    rules = [worded("a", range(5)), worded("b", range(10, 15)), worded(rule_id, range(5))]
    workspace.send("releases", [release(n, each) for n, each in enumerate(rules)])
    assert lineages(workspace, [rule_id, "b"]) == "ab"


def test_a_release_sent_again_keeps_its_links(workspace):
    releases = [release(n, worded(rule_id, range(n, n + 5))) for n, rule_id in enumerate("abc")]
    for each in [*releases, *releases[::-1]]:
        workspace.send("releases", each)
    assert lineages(workspace, "abc") == "aaa"


def test_wordings_and_names_follow_replacement_and_deletion(workspace):
    def ran(day, text, name):
        return session(day, check(rule("done", text=text), procedure_name=name), started_at=on(day), release=day)

    def shown():
        answer = workspace.get("insights/procedures/p", start="2026-03-01", end="2026-03-01")
        [row] = answer["rules"]
        return answer["procedure_name"], row["text"], row["reworded_in"], column(row["wording_history"], "text")

    workspace.send("releases", release(1, {"rule_id": "r", "text": "one"}, procedure_name="Published"))
    workspace.send("sessions", [ran(1, None, None), ran(2, "two", "Second"), ran(3, "three", None)])
    assert shown() == ("Second", "three", 3, ["one", "two", "three"])
    workspace.send("sessions", ran(3, "two", "Third"))
    assert shown() == ("Third", "two", 2, ["one", "two"])
    workspace.delete(3)
    assert shown() == ("Second", "two", 2, ["one", "two"])
    workspace.delete(2)
    assert shown() == ("Published", "one", None, ["one"])


def test_release_order_and_letters_follow_replacement_and_deletion(workspace):
    def ran(release, day):
        return session(release, check(rule("done")), started_at=on(day), release=release)

    def order():
        versions = workspace.get("insights/versions", start="2026-03-05", end="2026-03-31")["versions"]
        return workspace.get("")["releases"], dict(column(versions, "release", "label"))

    workspace.send("sessions", [ran(10, 1), ran(9, 5), ran(0, 6)])
    assert order() == ([0, 9, 10], {9: "B", 0: "C"})
    workspace.send("sessions", [ran("beta", 2), ran(10, 7)])
    assert order() == (["beta", 9, 0, 10], {9: "B", 0: "C", 10: "D"})
    workspace.delete("beta")
    assert order() == ([0, 9, 10], {9: "A", 0: "B", 10: "C"})
    workspace.send("releases", [release("a"), release("Z")])
    assert order()[0] == [9, 0, 10, "Z", "a"]
    assert_holds(workspace.get("insights/releases/compare", **MARCH), {"releases": [9, 0, 10], "a": 0, "b": 10})
    assert_holds(workspace.get("insights/releases/compare", **MARCH, b="Z"), {"a": 10, "sessions_b": 0})

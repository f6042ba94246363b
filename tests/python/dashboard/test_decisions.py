import re

import pytest

from support.pages import YESTERDAY, call, counts_and_lists, link, links, rows, section, session, step, words
from support.records import evals


def arms(**passes):
    """Each arm of the test `t` runs 100 sessions on each of two releases, and passes so many of each 100."""
    return [
        session(
            f"{arm}{release}-{n}",
            step("done" if n < count else "skipped"),
            release=release,
            test="t",
            config={"arm": arm},
        )
        for arm, count in passes.items()
        for release in (1, 2)
        for n in range(100)
    ]


def compared(response):
    return re.findall(r'class="letter">(\w+)', section(response.text, "compared"))


def test_a_safety_regression_leads_the_page_and_nothing_calls_it_steady(workspace, page):
    workspace.send(
        "sessions",
        [
            session(f"{release}-{n}", step("violated" if release == 2 and n < 12 else "ok"), release=release)
            for release in (1, 2)
            for n in range(300)
        ],
    )
    releases, versions = words(page("/releases").text), words(page("/tests").text)
    assert "release 2 is worse than release 1" in releases
    assert "version B ( release 2 ) is worse than version A" in versions
    assert "steady" not in (releases + versions).lower()
    assert "Safety regression. In release 2" in words(page("/procedure", id="p").text)
    assert "is worse than" not in page("/releases", a=2, b=1).text


def test_the_cases_that_changed_are_listed_with_their_sessions_and_scores(workspace, page):
    scores = {"broken": ([1], [0]), "mended": ([0], [1]), "unsteady": ([1], [1, 0]), "same": ([1], [1])}
    scores["gone"] = ([1], [])
    workspace.send(
        "sessions",
        [
            session(f"{case}-{release}-{n}", release=release, case_id=case)
            | {"checks": [{"procedure_id": "p", "score": score}]}
            for case, sides in scores.items()
            for release, trials in enumerate(sides, 1)
            for n, score in enumerate(trials)
        ],
    )
    shown = page("/releases").text
    assert "No decision yet on release 2 against release 1" in words(shown)
    assert "Mean score 0.6, against 0.8" in words(shown)
    cases = {row["case_id"]: row["change"] for row in rows(page("/releases", csv="list"))}
    assert cases == {"broken": "broke", "mended": "fixed", "unsteady": "flaky", "gone": "not_run"}
    assert "1 case passed before and did not run" in shown
    assert "did not run" not in page("/releases", allow_missing="true").text
    assert any("pair=broken-1-0&id=broken-2-0" in url for url in links(section(shown, "list")))


def test_each_case_leads_to_its_sessions(workspace, signed_in, page):
    for release, results in ((1, {"a&b": "+-", "sound": "++"}), (2, {"a&b": "-", "sound": "+"})):
        workspace.send("sessions", evals(release, results, started_at=YESTERDAY))
    shown = page("/cases")
    assert "pass^3 50%" in words(shown.text)
    assert len(rows(signed_in.get(link(shown.text, "a&b") + "&csv=list"))) == 3
    assert len(rows(signed_in.get(link(shown.text, "1 : 1/2") + "&csv=list"))) == 2
    counts, listed = counts_and_lists(signed_in, shown)
    assert len(counts) == 4 and listed == counts
    [flaky] = rows(signed_in.get(link(shown.text, "1 flaky") + "&csv=list"))
    assert (flaky["case_id"], flaky["releases"]) == ("a&b", "1: 1 of 2\n2: 0 of 1")
    assert "No cases to show here" in page("/cases", agent="nobody").text


@pytest.mark.parametrize(
    ("groups", "said"),
    [
        # Each agent gains 10 points, but traffic moves to the weaker: 34 of 50 falls to 21 of 50.
        ([(1, "easy", 40, 32), (1, "hard", 10, 2), (2, "easy", 10, 9), (2, "hard", 40, 12)], "\u221226 raw, +10"),
        # Each loses 20, but traffic moves to the stronger: 340 of 500 rises to 360, which holds.
        (
            [(1, "easy", 100, 100), (1, "hard", 400, 240), (2, "easy", 400, 320), (2, "hard", 100, 40)],
            "+4 raw, \u221220",
        ),
    ],
)
def test_a_change_that_the_mix_reverses_is_announced(workspace, page, groups, said):
    workspace.send(
        "sessions",
        [
            session(f"{release}{agent}{n}", step("done" if n < passes else "skipped"), release=release, agent=agent)
            for release, agent, size, passes in groups
            for n in range(size)
        ],
    )
    assert f"p ({said} adjusted)" in words(page("/releases").text)


def test_a_test_pools_its_arms_names_the_winner_and_takes_any_baseline(workspace, signed_in, page):
    workspace.send("sessions", arms(a=60, b=95, c=20))
    costs = {"a": 2, "b": 4, "c": 1}
    workspace.send("model-calls", [call(arm, session_id=f"{arm}1-0", cost_usd=usd) for arm, usd in costs.items()])
    shown = page("/tests", test="t")
    assert compared(shown) == ["A", "C", "E"]
    assert "The winner is arm C ( arm b )" in words(shown.text)
    assert "The cheapest that holds is arm A, at $0.01" in words(shown.text)
    assert "arm E ( arm c ) is worse than arm A" in words(shown.text)
    counts, listed = counts_and_lists(signed_in, shown)
    assert set(counts.values()) == {200} and listed == counts

    rebased = signed_in.get(link(shown.text, "Make baseline"))
    assert compared(rebased) == ["C", "A", "E"]
    fewer = signed_in.get(link(rebased.text, "Remove"))
    assert compared(fewer) == ["A", "E"]
    assert compared(signed_in.get(link(fewer.text, "Add"))) == ["A", "E", "C"]


def test_two_arms_that_both_beat_the_baseline_have_no_winner(workspace, page):
    workspace.send("sessions", arms(a=60, b=83, c=82))
    shown = words(page("/tests", test="t").text)
    assert "The winner" not in shown and "It was not tested against arm E" in shown


def test_a_test_of_agents_with_one_config_has_an_arm_for_each(workspace, page):
    sent = [
        session(f"{agent}{n}", step("done" if n < passes else "skipped"), agent=agent, test="t")
        for agent, passes in (("a", 90), ("b", 50))
        for n in range(100)
    ]
    workspace.send("sessions", [*sent, session("old", step("done"), agent="c", test="t", started_at="2021-03-04")])
    assert "version C ( agent b ) is worse than version B" in words(page("/tests", test="t").text)
    assert "The baseline has no measurable check" in page("/tests", test="t", v=["A", "B"]).text


def test_the_page_fails_with_the_gate_when_one_agent_s_own_release_fell(workspace, page):
    runs = [("a", "1.0.0", 90), ("a", "1.1.0", 40), ("b", "7.0.0", 95), ("b", "7.1.0", 96)]
    sent = [
        session(f"{release}-{n}", step("done" if n < passes else "skipped"), agent=agent, release=release)
        for agent, release, passes in runs
        for n in range(100)
    ]
    workspace.send("sessions", sent)
    shown = page("/releases").text
    assert "The gate fails" in shown and "Release 1.1.0 against 1.0.0, agent a" in section(shown, "gate")
    assert "decision is-holds" not in shown and "decision is-holds" in page("/releases", agent="b").text


def test_another_test_drops_the_versions_and_split_of_the_last(workspace, page):
    workspace.send("sessions", [session(test, step("done"), test=test, config={"arm": test}) for test in "tu"])
    choices = {"v": "A", "split": "1", "test_was": "t"}
    assert dict(page("/tests", test="u", **choices).url.params) == {"workspace": workspace.name, "test": "u"}
    assert page("/tests", test="t", **choices).url.params["split"] == "1"


@pytest.mark.parametrize(
    ("split", "said"),
    [("50, 50", "No sign of a broken split"), ("1:1:1", "chi-squared 30.00"), ("half", 'value="half"')],
)
def test_a_split_is_read_or_answered_at_its_field(workspace, page, split, said):
    sent = [session(f"{arm}{n}", step("done"), test="t", config={"arm": arm}) for arm in "ab" for n in range(30)]
    workspace.send("sessions", sent)
    card = section(page("/tests", test="t", split=split).text, "split")
    assert said in card
    assert ('class="problem"' in card) == (split == "half")

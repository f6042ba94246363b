import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.pages import link, section, session, step, submit, token_for, words

RULE = {"in": "p", "id": "r"}


@pytest.fixture(autouse=True)
def findings(workspace):
    """Three findings in ten, one of them with a failure mode."""
    results = [step("skipped", failure_mode="curt"), step("skipped"), step("skipped"), *[step("done")] * 7]
    workspace.send("sessions", [session(f"s{n}", result) for n, result in enumerate(results)])


def test_a_verdict_says_what_it_will_suppress_acts_at_once_and_can_be_undone(signed_in, page):
    before = page("/rule", **RULE).text
    assert "Pass rate 70%" in words(before)
    assert "Acceptable Suppresses 3 findings" in words(before) and "Acceptable Suppresses 1 finding," in words(before)
    after = submit(
        signed_in, before, "Save the verdict", verdict="acceptable", note="Fine by us", reviewer="first"
    ).text
    assert "Pass rate 100%" in words(after) and "Withdraw Restores 3 findings" in words(after)
    undone = submit(signed_in, after, "Undo", undo="").text
    assert "Pass rate 70%" in words(undone)
    assert "Acceptable no longer in force The whole pattern Fine by us first" in words(section(undone, "verdicts"))
    assert "toast" not in page("/rule", **RULE).text


def test_a_second_reviewer_does_not_erase_the_first(signed_in, page):
    first = submit(signed_in, page("/session", id="s0").text, "Wrong", correct="false", note="It did", reviewer="one")
    assert "Suppressed" in first.text
    second = words(submit(signed_in, first.text, "Right", correct="true", note="It did not", reviewer="two").text)
    assert re.search("Right It did not two .* Wrong no longer in force It did one", second)
    assert "Checker's precision 100% 1 right of 1 reviewed" in words(page("/rule", **RULE).text)


def test_a_pattern_is_named_and_a_mistake_loses_nothing(signed_in, page):
    refused = submit(signed_in, page("/rule", **RULE).text, "Save the name", name="x" * 300, theme="Manners")
    assert refused.status_code == 422 and 'value="Manners"' in refused.text
    assert "256" in refused.text.partition("x" * 300)[2].partition("</label>")[0]
    named = submit(signed_in, refused.text, "Save the name", name="No greeting").text
    assert "Name: No greeting Theme: Manners" in words(named)


def test_a_rewording_is_linked_and_unlinked(workspace, signed_in, page):
    workspace.send("sessions", session("new", {"rule_id": "hello", "text": "Welcome the caller", "status": "done"}))
    linking = signed_in.get(link(page("/rule", **RULE | {"id": "hello"}).text, "Link to an earlier rule")).text
    assert '<option value="r">Greet' in linking
    linked = submit(signed_in, linking, "Link", previous_rule_id="r").text
    assert "n = 11" in words(linked)
    assert "n = 1 ," in words(submit(signed_in, linked, "Unlink").text)


def test_an_undone_link_leaves_the_rule_for_a_release_to_link(workspace, signed_in, page):
    hello = {"rule_id": "hello", "text": "Welcome the caller"}
    workspace.send("sessions", session("new", hello | {"status": "done"}))
    linking = signed_in.get(link(page("/rule", **RULE | {"id": "hello"}).text, "Link to an earlier rule")).text
    linked = submit(signed_in, linking, "Link", previous_rule_id="r").text
    assert "n = 1 ," in words(submit(signed_in, linked, "Undo", undo="").text)
    rules = [hello | {"kind": "step", "previous_rule_id": "r"}]
    workspace.send("releases", {"release": 2, "procedures": [{"procedure_id": "p", "rules": rules}]})
    assert "n = 11" in words(page("/rule", **RULE | {"id": "hello"}).text)


@pytest.mark.parametrize(
    ("path", "query", "button", "first", "second", "stands"),
    [
        (
            "/session",
            {"id": "s0"},
            "Wrong",
            {"correct": "false", "reviewer": "ann"},
            {"correct": "false"},
            "the checker was wrong, by ann",
        ),
        (
            "/rule",
            RULE,
            "Save the verdict",
            {"verdict": "real", "note": "<b>"},
            {"verdict": "acceptable"},
            "real problem (“<b>”)",
        ),
        ("/rule", RULE, "Save the name", {"theme": "Manners"}, {"name": "Rude"}, "no name, and the theme “Manners”"),
        (
            "/workspace",
            {},
            "Save the settings",
            {"timezone": "asia/tokyo"},
            {"monthly_budget_usd": "5"},
            "Asia/Tokyo, with no budget",
        ),
    ],
)
def test_a_stale_page_is_refused_and_shows_what_stands(signed_in, page, path, query, button, first, second, stands):
    drawn = page(path, **query).text
    saved = submit(signed_in, drawn, button, **first)
    refused = submit(signed_in, drawn, button, **second)
    assert (saved.status_code, refused.status_code) == (200, 409)
    assert f"What stands now: {stands}" in words(refused.text).replace(" .", ".")
    assert "Undone." in submit(signed_in, saved.text, "Undo").text


def test_saving_again_after_a_refusal_keeps_both_changes(signed_in, page):
    drawn = page("/workspace").text
    submit(signed_in, drawn, "Save the settings", timezone="Asia/Tokyo")
    refused = submit(signed_in, drawn, "Save the settings", monthly_budget_usd="12.5").text
    saved = submit(signed_in, refused, "Save the settings").text
    assert "Time zone Asia/Tokyo Monthly budget $12.50" in words(saved)
    assert submit(signed_in, saved, "Save the settings", monthly_budget_usd="lots").status_code == 422
    assert "Time zone Asia/Tokyo Monthly budget —" in words(submit(signed_in, saved, "Undo").text)


@pytest.mark.parametrize("theirs", ["real", "acceptable"])
def test_an_undo_does_not_wipe_a_later_verdict_on_any_wording(workspace, signed_in, page, theirs):
    workspace.send("rule-links", {"procedure_id": "p", "rule_id": "later", "previous_rule_id": "r"})
    saved = submit(signed_in, page("/rule", **RULE).text, "Save the verdict", verdict="real").text
    workspace.send("verdicts", {"procedure_id": "p", "rule_id": "later", "verdict": theirs, "reviewer": "bo"})
    refused = submit(signed_in, saved, "Undo")
    assert refused.status_code == 409 and re.search(f"What stands now: {theirs}[ a-z]*, by bo", words(refused.text))
    assert workspace.get("insights/procedures/p/rules/r")["verdict"] == theirs


def test_two_reviewers_in_the_queue_meet_once(workspace, signed_in, page):
    workspace.send("sessions", [session(f"more{n}", step("skipped")) for n in range(70)])
    pages, statuses = [page("/review").text] * 2, []
    for turn in range(8):
        answer = submit(signed_in, pages[turn % 2], "Wrong", correct="false")
        pages[turn % 2] = answer.text
        statuses.append(answer.status_code)
    assert statuses == [200, 409, 200, 200, 200, 200, 200, 200]


def test_of_conditional_writes_at_once_one_is_stored(workspace):
    def send(passed):
        audit = {"session_id": "s0", "procedure_id": "p", "passed": passed}
        return workspace.request("POST", 'audits?was={"passed":null}', json=audit).status_code

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(send, [True, False] * 2)) == [200, 409, 409, 409]
    for address in ("sessions?since=1", 'settings?was={"zone":1}', "settings?was=[]"):
        assert workspace.request("POST", address, json=session("s") | {"timezone": "UTC"}).status_code == 422


@pytest.mark.parametrize(("scope", "status"), [("write", 403), ("review", 409)])
def test_only_a_token_that_reads_can_write_on_a_condition(service, workspace, scope, status):
    mark = {"session_id": "s0", "procedure_id": "p", "rule_id": "r", "correct": False}
    workspace.send("overrides", mark | {"note": "private"})
    headers = {"Authorization": f"Bearer {token_for(service, workspace.name, scope)}"}
    for condition in ("since=0", 'was={"note":"a guess"}'):
        answer = workspace.request("POST", f"overrides?{condition}", json=mark, headers=headers)
        assert (answer.status_code, "private" in answer.text) == (status, scope == "review")


def test_the_reviews_of_a_session_that_is_not_stored_can_be_deleted(workspace):
    workspace.send("overrides", {"session_id": "gone", "procedure_id": "p", "rule_id": "r", "correct": False})
    assert [workspace.request("DELETE", "sessions/gone").status_code for _ in range(2)] == [204, 404]
    assert workspace.get("insights/procedures/p/rules/r")["overrides"] == []


def test_a_setting_that_is_left_out_keeps_its_value_and_null_clears_it(workspace, page):
    def shown_after(*records):
        workspace.send("settings", list(records))
        return re.search("Time zone (.*?) Monthly budget (.*?) ", words(page("/workspace").text)).groups()

    assert shown_after({"timezone": "Asia/Tokyo"}) == ("Asia/Tokyo", "—")
    assert shown_after({"monthly_budget_usd": 5}) == shown_after({}) == ("Asia/Tokyo", "$5.00")
    assert shown_after({"timezone": None}, {"monthly_budget_usd": 0}) == ("UTC", "$0.00")


def test_another_site_cannot_send_a_form(workspace, signed_in, page):
    queue = page("/review").text
    assert submit(signed_in, queue, "Wrong", correct="false", proof="").status_code == 403
    assert submit(signed_in, queue, "Wrong", {"Sec-Fetch-Site": "same-site"}, correct="false").status_code == 403
    assert "1 of 3 findings to review" in page("/review").text


def test_only_a_token_that_may_review_sees_the_forms(service, workspace, signed_in, page):
    pages = {"/rule": RULE, "/session": {"id": "s0"}, "/review": {}}
    for scope, may_review in [("review", True), ("read", False)]:
        signed_in.get("/sign-in", params={"token": token_for(service, workspace.name, scope)})
        assert {'name="proof"' in page(path, **query).text for path, query in pages.items()} == {may_review}
        assert "Save the settings" not in page("/workspace").text

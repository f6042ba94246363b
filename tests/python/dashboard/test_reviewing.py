import html
import re

import pytest

from support.pages import link, section, session, step, token_for, words

RULE = {"in": "p", "id": "r"}


@pytest.fixture(autouse=True)
def findings(workspace):
    """Three findings in ten, one of them with a failure mode."""
    results = [step("skipped", failure_mode="curt"), step("skipped"), step("skipped"), *[step("done")] * 7]
    workspace.send("sessions", [session(f"s{n}", result) for n, result in enumerate(results)])


def submit(client, page, button, headers=None, **typed):
    """Sends the first form that has the button, as a browser would."""
    form = next(each for each in re.findall(r"<form class=\"review.*?</form>", page, re.S) if f">{button}" in each)
    filled = re.findall(r'<input (?:type="hidden" )?name="(\w+)" value="([^"]*)"', form)
    action = html.unescape(re.search(r'action="([^"#]*)', form)[1])
    data = {name: html.unescape(value) for name, value in filled} | typed
    return client.post(action, data=data, headers=headers, follow_redirects=True)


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

"""The audit page, and audited rates on other pages."""

import re

from support.pages import link, rows, section, session, step, submit, words
from support.records import audit


def test_the_checkers_result_is_hidden_until_the_answer(workspace, signed_in, page):
    def shown():
        return re.sub(r'value="[^"]*"', "", section(page("/audit").text, "check"))

    workspace.send("sessions", session("s", step("done")))
    if_passed = shown()
    workspace.send("sessions", session("s", step("skipped", reason="No greeting")))
    assert shown() == if_passed and "Step 1 Greet" in words(if_passed) and "/session?" not in if_passed

    colleagues = page("/audit").text
    answered = submit(signed_in, page("/audit").text, "Pass", passed="true", reviewer="ann").text
    assert "You passed s s , and the checker did not: Deviated" in words(answered)
    assert "No check to audit" in answered
    refused = submit(signed_in, colleagues, "Fail", passed="false")
    assert refused.status_code == 409 and "audited as a pass, by ann" in words(refused.text)
    assert "Did this session follow" in submit(signed_in, answered, "Undo").text

    changed = submit(signed_in, page("/session", id="s").text, "Fail", passed="false", reviewer="bo").text
    assert re.search("Audit: Deviated bo.* Withdrawn Undo .* Followed no longer in force ann", words(changed))


def test_only_a_web_address_is_a_link(workspace, page):
    attributes = {"transcript": "https://example.com/t?a=1&b=2", "odd": "javascript:alert(1)//https://example.com"}
    workspace.send("sessions", session("s", step("done"), attributes=attributes))
    for shown in (page("/audit").text, page("/session", id="s").text):
        assert re.findall(r'<a href="([^/#][^"]*)', shown) == ["https://example.com/t?a=1&amp;b=2"]


def test_pages_say_what_is_needed_and_then_that_people_disagree(workspace, signed_in, page):
    workspace.send("sessions", [session(f"s{n}", step("done" if n < 80 else "skipped"), release=1) for n in range(100)])
    assert "udit" not in page("/").text
    workspace.send("audits", [audit(n < 10, f"s{n}") for n in range(20)])
    waiting = page("/").text
    assert "disagree" not in waiting
    assert "Did this session follow" in signed_in.get(link(waiting, "Needs at least 5 more audits")).text

    # 0.8 x 10/20 + 0.2 x 1/10 = 42%
    workspace.send("audits", [audit(n == 80, f"s{n}") for n in range(80, 90)])
    for shown in (page("/").text, page("/procedure", id="p").text):
        assert "The checker passes 80% of p , where people would pass about 42% (25\u201359%)" in words(shown)
        assert "31% 10 of 20 that it passed 1 of 10 that it failed" in words(section(shown, "audits"))
    assert "80% of p on release 1 , where people would pass about 42%" in words(page("/releases").text)
    [row] = rows(page("/", csv="audits", tz="Asia/Tokyo"))
    assert row["first_at"].endswith("+09:00")
    assert [row[name] for name in ("checker_pass_rate", "pass_rate", "interval_low")] == ["80", "42", "25"]

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from support.service import ADMIN_TOKEN
from tallymark.demo import REGRESSED_RELEASE, TEST_NAME

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def tab(browser, service):
    """A tab that fails its test on a script error, a breach of the page's policy, or a request to another host."""
    problems = []

    def stop(route):
        problems.append(route.request.url)
        route.abort()

    with browser.new_context(base_url=service.url) as context:
        context.route(lambda url: not url.startswith(f"{service.url}/"), stop)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        yield page
    assert not problems


@pytest.fixture
def overview(tab, story):
    tab.goto(f"/sign-in?token={ADMIN_TOKEN}&next=/?workspace={story.name}")
    return tab


def test_three_clicks_lead_from_the_overview_to_a_quoted_session(overview):
    worst = overview.locator("#scoreboard tbody tr").first
    expect(worst.locator(".points")).to_contain_text("\u2212")
    worst.get_by_role("link", name="Refund request").click()

    overview.locator("#split tr", has_text="Improved").locator(".rule a").click()
    regressed = overview.locator("#releases tbody tr", has=overview.get_by_text(str(REGRESSED_RELEASE), exact=True))
    assert int(regressed.locator("b").inner_text().rstrip("%")) < 60

    finding = overview.locator("#quotes tbody tr").first
    quote, session_id = finding.locator("blockquote").first.inner_text(), finding.get_by_role("link").inner_text()
    finding.get_by_role("link").click()
    expect(overview.get_by_role("heading", level=1)).to_have_text(session_id)
    expect(overview.locator("#check-refund tr", has_text=quote).first).to_contain_text(
        re.compile("Skipped|Out of order")
    )


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_fits_its_screen_and_draws_its_chart(overview, story, width, scheme):
    overview.set_viewport_size({"width": width, "height": 800})
    overview.emulate_media(color_scheme=scheme)
    charted = ["/?", "/procedure?id=refund", "/spend?"]
    others = ["/rule?in=refund&id=state-amount", "/releases?", f"/tests?test={TEST_NAME}", "/report?", "/sessions?"]
    for url in charted + others:
        assert overview.goto(f"{url}&workspace={story.name}").ok
        assert overview.evaluate("() => document.documentElement.scrollWidth") <= width, url
        if url in charted:
            days = overview.evaluate("() => Chart.getChart(document.querySelector('canvas')).data.labels.length")
            assert days == 31, url


def test_filters_work_by_keyboard_and_live_in_the_url(overview):
    overview.get_by_text("Dates and filters").press("Enter")
    overview.get_by_label("Agent").press("m")
    overview.get_by_label("Channel").press("Enter")
    expect(overview).to_have_url(re.compile("agent=marketplace"))
    overview.get_by_role("link", name="Releases").press("Enter")
    expect(overview).to_have_url(re.compile("/releases.*agent=marketplace"))


def test_a_link_on_another_site_signs_in_and_the_form_does_too(tab, service, story):
    link = f'<a href="{service.url}/sign-in?token={ADMIN_TOKEN}&next=/?workspace={story.name}">Open</a>'
    # The test answers for the other site itself, so nothing leaves the browser.
    tab.route("http://localhost/**", lambda route: route.fulfill(body=link, content_type="text/html"))
    tab.goto("http://localhost/")
    tab.get_by_role("link").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Overview")
    assert tab.evaluate("() => document.cookie") == ""

    tab.get_by_role("button", name="Sign out").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Sign in")
    tab.goto(f"/spend?workspace={story.name}")
    tab.get_by_label("Token").fill(ADMIN_TOKEN)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", level=1)).to_have_text("Spend")


def test_the_api_reference_needs_no_other_host(tab):
    tab.goto("/docs", wait_until="networkidle")
    expect(tab.get_by_text("Compare Releases")).to_be_visible(timeout=60_000)

import re
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from support.pages import call, session, step, token_for
from support.service import ADMIN_TOKEN, wait_for
from tallymark.sources.demo import REGRESSED_RELEASE, TEST_NAME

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
    fallen = overview.locator("#scoreboard tbody tr", has_text="Refund request")
    expect(fallen.locator(".points")).to_contain_text("\u2212")
    fallen.get_by_role("link", name="Refund request").click()

    overview.locator("#split tr", has_text="Better").locator(".rule a").click()
    regressed = overview.locator("#releases tbody tr", has=overview.get_by_text(str(REGRESSED_RELEASE), exact=True))
    assert int(regressed.locator("b").inner_text().rstrip("%")) < 60

    finding = overview.locator("#quotes tbody tr").first
    quote, session_id = finding.locator("blockquote").first.inner_text(), finding.locator(".code a").inner_text()
    finding.locator(".code a").click()
    expect(overview.get_by_role("heading", level=1)).to_have_text(session_id)
    expect(overview.locator("#check-refund tr", has_text=quote).first).to_contain_text(
        re.compile("Skipped|Out of order")
    )


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_fits_its_screen_and_draws_its_chart(overview, story, width, scheme):
    overview.set_viewport_size({"width": width, "height": 800})
    overview.emulate_media(color_scheme=scheme)
    charted = ["/?", "/procedure?id=refund", "/spend?", "/explore?by=day&by=attr.language"]
    others = [
        "/rule?in=refund&id=state-amount",
        "/releases?",
        "/cases?",
        f"/tests?test={TEST_NAME}",
        "/report?",
        "/sessions?",
        "/review?",
    ]
    for url in charted + others:
        assert overview.goto(f"{url}&workspace={story.name}").ok
        assert overview.evaluate("() => document.documentElement.scrollWidth") <= width, url
        if url in charted:
            days = overview.evaluate("() => Chart.getChart(document.querySelector('canvas')).data.labels.length")
            assert days == 31, url
        if url in ("/?", "/spend?"):
            expect(overview.locator("#movers")).to_contain_text("best explain the change", timeout=60_000)
            expect(overview.locator("#costs #top_cost_centers")).to_have_count(int(url == "/spend?"), timeout=60_000)
            assert overview.evaluate("() => document.documentElement.scrollWidth") <= width, url


def test_long_names_do_not_widen_a_phones_page(tab, workspace):
    name = "long_name_" * 12
    workspace.send("sessions", session(name, step("skipped"), procedure=name))
    workspace.send("model-calls", call("c", model=name, input_tokens=5))
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto(f"/sign-in?token={ADMIN_TOKEN}")
    for path in ("/spend", "/review", "/audit", "/report", "/"):
        assert tab.goto(f"{path}?workspace={workspace.name}").ok
        assert tab.evaluate("() => document.documentElement.scrollWidth") <= 390, path


def test_filters_work_by_keyboard_and_live_in_the_url(overview):
    overview.get_by_text("Dates and filters").press("Enter")
    overview.get_by_label("Agent").press("m")
    overview.get_by_role("button", name="Apply").press("Enter")
    expect(overview).to_have_url(re.compile("agent=marketplace"))
    overview.get_by_role("link", name="Releases").press("Enter")
    expect(overview).to_have_url(re.compile("/releases.*agent=marketplace"))


def test_a_quote_a_mark_and_its_undo_all_stay_at_the_finding(tab, service, workspace):
    rules = [step("done", rule_id=f"r{n}") for n in range(60)]
    workspace.send("sessions", session("s", *rules, step("skipped", rule_id="é #", text="Last")))
    tab.goto(f"/sign-in?token={token_for(service, workspace.name, 'review')}&next=/review")
    tab.get_by_role("link", name="s", exact=True).click()
    finding = tab.locator("tr", has_text="Last")
    expect(finding).to_be_in_viewport()
    finding.get_by_text("Mark", exact=True).click()
    finding.get_by_role("button", name="Wrong").click()
    expect(finding.get_by_text("Marked wrong")).to_be_in_viewport()
    tab.get_by_role("button", name="Undo").click()
    expect(finding.get_by_text("Mark", exact=True)).to_be_in_viewport()


def test_the_queue_is_worked_from_the_keyboard(tab, service, workspace):
    workspace.send("sessions", [session(f"s{n}", step("skipped")) for n in range(3)])
    tab.goto(f"/sign-in?token={token_for(service, workspace.name, 'review', 'night shift')}&next=/review")

    def press(key, then):
        with tab.expect_navigation():
            tab.keyboard.press(key)
        expect(tab.locator("#finding")).to_contain_text(then)

    press("j", then="2 of 3 findings")
    tab.keyboard.type("wany greeting\n")
    press("n", then="2 of 2 findings")
    press("u", then="2 of 3 findings")
    press("k", then="1 of 3 findings")
    press("y", then="1 of 2 findings")
    history = workspace.get("insights/procedures/p/rules/r")["overrides"]
    assert [(each["session_id"], each["correct"], each["note"], each["reviewer"]) for each in history] == [
        ("s2", True, None, "night shift"),
        ("s1", None, "Undo", "night shift"),
        ("s1", False, "any greeting", "night shift"),
    ]


def test_after_back_a_form_shows_the_choices_of_its_page(overview, story):
    overview.goto(f"/releases?workspace={story.name}")
    shown = overview.locator("select[name=b]").input_value()
    overview.locator("select[name=b]").select_option(index=1)
    overview.get_by_role("button", name="Compare").click()
    overview.wait_for_url(re.compile("b="))
    overview.go_back()
    expect(overview.locator("select[name=b]")).to_have_value(shown)


@pytest.fixture
def https_proxy(service, tmp_path):
    """nginx with TLS and nothing but `proxy_pass`, so the service is told neither the scheme nor the host."""
    if not (nginx := shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")):
        pytest.skip("no nginx")
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out certificate.pem"
    subprocess.run(certificate.split(), cwd=tmp_path, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folders = "".join(f"{name}_temp_path {name}; " for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {folders}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
                location / {{ proxy_pass {service.url}; }}
            }}
        }}"""
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for((tmp_path / "nginx.pid").exists)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.terminate()


def test_signing_in_and_reviewing_work_behind_an_https_proxy(browser, https_proxy, workspace):
    workspace.send("sessions", session("s", step("skipped")))
    with browser.new_context(ignore_https_errors=True) as context:
        tab = context.new_page()
        tab.goto(f"{https_proxy}/review?workspace={workspace.name}")
        tab.get_by_label("Token").fill(ADMIN_TOKEN)
        tab.keyboard.press("Enter")
        tab.get_by_role("button", name="Wrong").click()
        expect(tab.get_by_role("status")).to_contain_text("the checker was wrong")
        assert tab.url.startswith(f"{https_proxy}/review")
        assert [(each["name"], each["secure"]) for each in context.cookies()] == [("tallymark_pass", True)]
        tab.get_by_role("button", name="Sign out").click()
        expect(tab.get_by_role("heading", level=1)).to_have_text("Sign in")
        assert not context.cookies()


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

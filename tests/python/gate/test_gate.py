"""The gate against a real service, on made-up sessions."""

import json
import socket
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from support.records import call, check, evals, rule, session
from support.service import ADMIN_TOKEN, tallymark
from tallymark.cli import app
from tallymark.sources.demo import MENDED_RELEASE, REGRESSED_RELEASE, REGRESSED_RULE
from tallymark.storage.removal import prune
from tallymark.storage.store.connect import connect

EARLIER = (datetime.now(UTC) - timedelta(hours=1)).isoformat()


def gate(workspace, *options, token=ADMIN_TOKEN):
    arguments = ["gate", "--url", workspace.service.url, "--workspace", workspace.name, *map(str, options)]
    return CliRunner().invoke(app, arguments, env={"TALLYMARK_TOKEN": token, "NO_PROXY": "*", "COLUMNS": "200"})


def run(workspace, release, n, fails, agent="bot", statuses=("done", "skipped"), is_suite=False, **fields):
    """Sends n sessions of one rule, and returns their ids."""
    sessions = [
        {
            "session_id": f"{agent}-{release}-{fields}-{number}",
            "started_at": EARLIER,
            "case_id": f"case-{number}" if is_suite else None,
            "agent": agent,
            "release": release,
            "checks": [{"procedure_id": "refund", "rules": [{"rule_id": "ask", "status": statuses[number < fails]}]}],
            **fields,
        }
        for number in range(n)
    ]
    workspace.send("sessions", sessions)
    return [session["session_id"] for session in sessions]


@pytest.fixture
def steady(workspace):
    run(workspace, 1, 100, 20)
    run(workspace, 2, 100, 20)
    return workspace


def test_the_story_fails_on_the_regression_and_passes_on_its_mend(story):
    failed = gate(story, "--b", REGRESSED_RELEASE, "--window", "30d")
    assert failed.exit_code == 1
    assert f"refund, rule {REGRESSED_RULE}" in failed.stdout
    assert gate(story, "--b", REGRESSED_RELEASE).exit_code == 1
    passed = gate(story)
    assert passed.exit_code == 0, passed.output
    assert f"Release {MENDED_RELEASE} against {REGRESSED_RELEASE}" in passed.stdout


def test_a_regression_in_each_format(workspace):
    run(workspace, 1, 50, 0)
    run(workspace, 2, 50, 25)
    markdown = gate(workspace, "--format", "markdown").stdout
    assert "| refund |  | 100% of 50 | 50% of 50 | -50 | -62 to -37 | worse |" in markdown
    answer = json.loads(gate(workspace, "--format", "json").stdout)
    assert (answer["outcome"], answer["exit_code"], answer["comparisons"][0]["decision"]) == ("fail", 1, "worse")
    env = workspace.service.env | {"TALLYMARK_TOKEN": ADMIN_TOKEN, "NO_PROXY": "*"}
    done = tallymark("gate", "--url", workspace.service.url, "--workspace", workspace.name, env=env, check=False)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Tallymark gate: failed")


@pytest.mark.parametrize(
    ("old", "new", "mishap"),
    [
        *(("1.9.0", "1.10.0", mishap) for mishap in ("one date", "prune", "open session")),
        *(("f00dfeed", "0badc0de", mishap) for mishap in ("prune", "open session")),
    ],
)
def test_nothing_swaps_the_two_releases(workspace, old, new, mishap):
    run(workspace, new, 100, 50)
    run(workspace, old, 100, 10)
    long_ago = datetime.now(UTC) - timedelta(days=400)
    if mishap != "one date":
        run(workspace, old, 1, 0, started_at=(long_ago + timedelta(days=1)).isoformat())
    if mishap == "open session":
        run(workspace, new, 1, 0, started_at=long_ago.isoformat(), status="open")
    if mishap == "prune":
        with connect(workspace.service.database_url) as connection:
            assert prune(connection, workspace.name, (long_ago + timedelta(days=9)).date())[0] == 1
    answer = json.loads(gate(workspace, "--format", "json").stdout)
    assert (answer["exit_code"], answer["comparisons"][0]["overall"]["delta_points"]) == (1, -40)


def test_the_comment_on_a_suite_in_which_20_cases_broke(workspace):
    run(workspace, 1, 200, 40, is_suite=True)
    ids = run(workspace, 2, 200, 60, is_suite=True)
    workspace.send("model-calls", {"call_id": "c", "session_id": ids[0], "called_at": EARLIER, "cost_usd": 3})
    result = gate(workspace, "--format", "markdown")
    assert result.exit_code == 1
    assert result.stdout.startswith("### Tallymark gate: failed\n\n**Release 2 against 1: worse**\n\n- ")
    assert "| All checks |  | 80% of 200 | 70% of 200 | -10 | -15 to -6 | worse |" in result.stdout
    assert "Cases: 20 broke, 0 fixed, 0 flaky" in result.stdout
    assert all(
        f"| case-{number} | 1 of 1 | 0 of 1 | refund | {ids[number]} |" in result.stdout for number in range(40, 60)
    )
    assert result.stdout.endswith("Cost per session: not known before, \\$0.015 after\n")


def test_a_suite_that_stopped_early_names_what_did_not_run(workspace):
    for release, n in ((1, 100), (2, 40)):
        workspace.send("sessions", evals(release, {f"c{case}": "+" for case in range(n)}, started_at=EARLIER))
    result = gate(workspace, "--format", "markdown")
    assert result.exit_code == 3
    assert "Cases that passed before and did not run: 60. The first 20" in result.stdout
    assert "| c40 | 1 of 1 | absent |" in result.stdout
    assert gate(workspace, "--allow-missing").exit_code == 0
    workspace.send("sessions", evals(2, {"c99": "!"}, started_at=EARLIER))
    live = gate(workspace, "--sequential", "--format", "markdown").stdout
    assert ("| c99 | 1 of 1 | crashed |" in live, "absent" in live) == (True, False)
    assert "sessions_needed" not in gate(workspace, "--format", "json").stdout


@pytest.mark.parametrize("first", ["pr-12", "main"])
def test_two_runs_of_a_suite_do_not_say_which_is_the_candidate(workspace, first):
    for release, fails in (("pr-12", 30), ("main", 10)):
        started_at = datetime.fromisoformat(EARLIER) - timedelta(minutes=release == first)
        run(workspace, release, 100, fails, is_suite=True, started_at=started_at.isoformat())
    result = gate(workspace)
    assert (result.exit_code, "Name it with --b" in result.stdout) == (3, True)
    assert [gate(workspace, "--b", release).exit_code for release in ("pr-12", "main")] == [1, 0]
    workspace.send("releases", [{"release": "main", "released_at": "2026-01-01"}])
    assert gate(workspace).exit_code == 1


def test_half_of_ten_failing_is_no_pass(workspace):
    run(workspace, 1, 10, 0)
    run(workspace, 2, 10, 5)
    assert gate(workspace).exit_code == 1


def test_nine_violations_fail_beside_49_unchanged_steps(workspace):
    for release, violations in ((1, 0), (2, 9)):
        sessions = []
        for n in range(300):
            rules = [rule("skipped" if (n + step) % 100 == 0 else "done", f"step-{step}") for step in range(49)]
            rules.append(rule("violated" if n < violations else "ok", "leak"))
            sessions.append(session(f"{release}-{n}", check(*rules), release=release, started_at=EARLIER))
        workspace.send("sessions", sessions)
    answer = json.loads(gate(workspace, "--format", "json").stdout)
    assert answer["failures"] == [
        "Release 2 against 1: p, rule leak is worse: violated in 9 of 300, against 0 of 300 before."
    ]


@pytest.mark.parametrize("fields", [{"status": "failed"}, {"checks": []}])
def test_a_run_that_mostly_errored_names_them(workspace, fields):
    run(workspace, 1, 100, 20)
    run(workspace, 2, 20, 4)
    run(workspace, 2, 80, 0, **fields)
    result = gate(workspace)
    assert result.exit_code == 3
    assert "80 of 100 sessions failed or are unrated" in result.stdout


def test_an_old_verdict_does_not_clear_new_violations(workspace):
    workspace.send("verdicts", {"procedure_id": "refund", "rule_id": "ask", "verdict": "checker_wrong"})
    run(workspace, 1, 300, 0, statuses=("ok", "violated"))
    run(workspace, 2, 300, 150, statuses=("ok", "violated"))
    result = gate(workspace)
    assert result.exit_code == 3
    assert "suppresses 150 of 300 results" in result.stdout


def test_the_tolerance_the_sequential_mode_and_attributes(steady):
    choices = ([], ["--tolerance", 5], ["--sequential"], ["--tz", "Asia/Tokyo"])
    assert [gate(steady, *options).exit_code for options in choices] == [0, 3, 3, 0]
    run(steady, 1, 20, 0, attributes={"language": "d=e"})
    run(steady, 2, 20, 10, attributes={"language": "d=e"})
    assert gate(steady).exit_code == 3
    assert gate(steady, "--attr", "language=d=e", "--attr", "language=fr").exit_code == 1


def test_an_agent_on_other_releases_is_compared_too(workspace):
    run(workspace, 1, 50, 0, agent="lagging")
    run(workspace, 3, 50, 0)
    run(workspace, 4, 50, 0)
    assert gate(workspace).exit_code == 0
    run(workspace, 2, 5, 0, agent="lagging")
    assert gate(workspace).exit_code == 3
    run(workspace, 2, 50, 25, agent="lagging")
    result = gate(workspace)
    assert result.exit_code == 1
    assert "Release 2 against 1, agent lagging" in result.stdout
    assert gate(workspace, "--agent", "bot").exit_code == 0


def test_no_data_is_never_a_pass(workspace):
    run(workspace, 1, 50, 0)
    assert gate(workspace).exit_code == 3
    run(workspace, 2, 9, 0)
    assert gate(workspace).exit_code == 3
    run(workspace, 2, 10, 0)
    assert gate(workspace).exit_code == 3
    run(workspace, 2, 30, 0)
    assert gate(workspace).exit_code == 0
    for options in (["--end", "2020-01-01"], ["--agent", "nobody"], ["--a", 2]):
        assert gate(workspace, *options).exit_code == 3
    run(workspace, 3, 50, 0, status="failed")
    for options in ([], ["--agent", "bot"], ["--a", 1], ["--b", 3]):
        assert gate(workspace, *options).exit_code == 3
    assert gate(workspace, "--b", 2).exit_code == 0


def test_versions(workspace):
    for prompt, fails in (("a", 0), ("b", 0), ("c", 25)):
        run(workspace, 1, 50, fails, config={"prompt": prompt}, test="t")
    ids = {each["prompt"]: each["id"] for each in workspace.get("insights/versions")["versions"]}
    pair = ["--version", ids["a"], "--version", ids["b"]]
    assert gate(workspace, *pair, "--test", "t").exit_code == 0
    assert gate(workspace, *pair, "--test", "t", "--split", "8,1,1").exit_code == 3
    assert gate(workspace, *pair, "--version", ids["c"]).exit_code == 1
    assert gate(workspace, "--version", ids["c"], "--version", ids["a"]).exit_code == 0
    for prompt, usd in (("a", 2), ("b", 1)):
        [session_id] = run(workspace, 1, 1, 0, config={"prompt": prompt}, test="t")
        workspace.send("model-calls", call(prompt, session_id=session_id, called_at=EARLIER, cost_usd=usd))
    assert "The cheapest version that holds is B, at $0.02 a session" in gate(workspace, *pair).stdout


def test_the_least_pass_rate(steady):
    assert [gate(steady, "--min-pass-rate", rate).exit_code for rate in (80, 81)] == [0, 1]


@pytest.mark.parametrize(("procedures", "codes"), [(12, [0, 1]), (1, [3, 3])])
def test_the_least_pass_rate_holds_for_thin_procedures_together(workspace, procedures, codes):
    for release in (1, 2):
        for n in range(procedures):
            for result in ("followed", "deviated"):
                checks = [{"procedure_id": f"p{n}", "result": result}]
                run(workspace, release, 4, 0, checks=checks)
    assert [gate(workspace, "--tolerance", 50, "--min-pass-rate", rate).exit_code for rate in (50, 51)] == codes
    assert ("too few checks" in gate(workspace, "--min-pass-rate", 50).stdout) == (procedures == 1)


def test_spend_limits(steady):
    assert gate(steady, "--max-spend", 1).exit_code == gate(steady, "--max-session-cost", 1).exit_code == 3
    calls = [
        {"call_id": session_id, "session_id": session_id, "called_at": EARLIER, "cost_usd": 0.1}
        for session_id in run(steady, 2, 100, 20)
    ]
    steady.send("model-calls", calls)
    assert [gate(steady, "--max-spend", usd).exit_code for usd in ("10", "9.999999")] == [0, 1]
    assert [gate(steady, "--max-session-cost", usd).exit_code for usd in ("0.1", "0.09")] == [0, 1]
    steady.send("model-calls", {"call_id": "unpriced", "called_at": EARLIER})
    assert [gate(steady, "--max-spend", usd).exit_code for usd in ("10", "9")] == [3, 1]
    [baseline] = run(steady, 1, 1, 0)
    steady.send("model-calls", {"call_id": "before", "session_id": baseline, "called_at": EARLIER})
    assert "not known (unpriced or partly priced calls: 1) before, $0.1 after" in gate(steady).stdout


def test_whatever_stops_it_asking_exits_2(steady, monkeypatch):
    monkeypatch.setattr("tallymark.cli.gate._ATTEMPTS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for options in (
            ["--url", f"http://127.0.0.1:{unused.getsockname()[1]}"],
            ["--url", "no-scheme"],
            ["--url", f"{steady.service.url}/elsewhere"],
            ["--workspace", "never-written"],
            ["--unknown"],
            ["--window", "1y"],
            ["--max-spend", "nan"],
            ["--b", ""],
            ["--b", 9],
            ["--a", 1, "--b", 1],
            ["--version", "A"],
            ["--tolerance", 101],
            ["--attr", "language"],
            ["--tz", "Mars/Olympus"],
            ["--pool"],
        ):
            result = gate(steady, *options)
            assert (result.exit_code, result.stdout) == (2, ""), options
    for token in ("", "hunter2", "hunter2\nx", "hunter2é"):
        result = gate(steady, token=token)
        assert result.exit_code == 2
        assert "token" in result.stderr
        assert "hunter2" not in result.output

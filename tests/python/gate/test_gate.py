"""The gate against a real service, on made-up sessions."""

import json
import socket
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from support.service import ADMIN_TOKEN, tallymark
from tallymark.cli import app
from tallymark.demo import MENDED_RELEASE, REGRESSED_RELEASE, REGRESSED_RULE

EARLIER = (datetime.now(UTC) - timedelta(hours=1)).isoformat()


def gate(workspace, *options, token=ADMIN_TOKEN):
    arguments = ["gate", "--url", workspace.service.url, "--workspace", workspace.name, *map(str, options)]
    return CliRunner().invoke(app, arguments, env={"TALLYMARK_TOKEN": token, "NO_PROXY": "*", "COLUMNS": "200"})


def run(workspace, release, n, fails, agent="bot", statuses=("done", "skipped"), **fields):
    """Sends n sessions of one rule, and returns their ids."""
    sessions = [
        {
            "session_id": f"{agent}-{release}-{fields}-{number}",
            "started_at": EARLIER,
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
    run(workspace, 1, 50, 10)
    run(workspace, 2, 50, 10)
    return workspace


def test_the_story_fails_on_the_regression_and_passes_on_its_mend(story):
    failed = gate(story, "--b", REGRESSED_RELEASE, "--window", "30d")
    assert failed.exit_code == 1
    assert f"refund, rule {REGRESSED_RULE}: regressed" in failed.stdout
    assert gate(story, "--b", REGRESSED_RELEASE).exit_code == 1
    passed = gate(story)
    assert passed.exit_code == 0, passed.output
    assert f"Release {MENDED_RELEASE} against {REGRESSED_RELEASE}" in passed.stdout


def test_a_regression_in_each_format(workspace):
    run(workspace, 1, 50, 0)
    run(workspace, 2, 50, 25)
    assert "| refund |  | 100% of 50 | 50% of 50 | -50 | regressed |" in gate(workspace, "--format", "markdown").stdout
    answer = json.loads(gate(workspace, "--format", "json").stdout)
    assert (answer["outcome"], answer["exit_code"], len(answer["failures"])) == ("fail", 1, 2)
    env = workspace.service.env | {"TALLYMARK_TOKEN": ADMIN_TOKEN, "NO_PROXY": "*"}
    done = tallymark("gate", "--url", workspace.service.url, "--workspace", workspace.name, env=env, check=False)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Tallymark gate: failed")


def test_a_safety_regression_of_four_points_fails(workspace):
    run(workspace, 1, 1000, 0, statuses=("ok", "violated"))
    run(workspace, 2, 1000, 40, statuses=("ok", "violated"))
    answer = json.loads(gate(workspace, "--format", "json").stdout)
    assert answer["failures"] == ["Release 2 against 1: refund, rule ask: safety regression"]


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
    assert gate(workspace).exit_code == 0
    for options in (["--end", "2020-01-01"], ["--agent", "nobody"], ["--a", 2]):
        assert gate(workspace, *options).exit_code == 3
    run(workspace, 3, 50, 0, status="failed")
    assert gate(workspace).exit_code == 3


def test_versions(workspace):
    for prompt, fails in (("a", 0), ("b", 0), ("c", 25)):
        run(workspace, 1, 50, fails, config={"prompt": prompt}, test="t")
    ids = {each["prompt"]: each["id"] for each in workspace.get("insights/versions")["versions"]}
    pair = ["--version", ids["a"], "--version", ids["b"]]
    assert gate(workspace, *pair, "--test", "t").exit_code == 0
    assert gate(workspace, *pair, "--test", "t", "--split", "8,1,1").exit_code == 3
    assert gate(workspace, *pair, "--version", ids["c"]).exit_code == 1
    assert gate(workspace, "--version", ids["c"], "--version", ids["a"]).exit_code == 0


def test_the_least_pass_rate(steady):
    assert [gate(steady, "--min-pass-rate", rate).exit_code for rate in (80, 81)] == [0, 1]


def test_spend_limits(steady):
    assert gate(steady, "--max-spend", 1).exit_code == 3
    calls = [
        {"call_id": session_id, "session_id": session_id, "called_at": EARLIER, "cost_usd": 0.1}
        for session_id in run(steady, 2, 50, 10)
    ]
    steady.send("model-calls", calls)
    assert [gate(steady, "--max-spend", usd).exit_code for usd in ("5", "4.999999")] == [0, 1]
    assert [gate(steady, "--max-session-cost", usd).exit_code for usd in ("0.1", "0.09")] == [0, 1]
    steady.send("model-calls", {"call_id": "unpriced", "called_at": EARLIER})
    assert [gate(steady, "--max-spend", usd).exit_code for usd in ("5", "4")] == [3, 1]


def test_whatever_stops_it_asking_exits_2(steady):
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
        ):
            result = gate(steady, *options)
            assert (result.exit_code, result.stdout) == (2, ""), options
    for token in ("", "hunter2", "hunter2\nx", "hunter2é"):
        result = gate(steady, token=token)
        assert result.exit_code == 2
        assert "token" in result.stderr
        assert "hunter2" not in result.output

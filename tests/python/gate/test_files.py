"""The gate on two made-up result files, with no service."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from typer.testing import CliRunner

from support.checkout import edit
from support.service import COMMAND, environment, tallymark, wait_for
from tallymark.cli import app
from tallymark.storage.postgres.locks import in_use
from tallymark.tooling.building.project import BUNDLED, copy_project


def junit(path, cases=100, failing=(), crashing=(), year=2026):
    """Every tenth case always fails."""
    parts = dict.fromkeys((*range(9, cases, 10), *failing), "<failure/>") | dict.fromkeys(crashing, "<error/>")
    written = "".join(f'<testcase classname="t" name="c{n}">{parts.get(n, "")}</testcase>' for n in range(cases))
    path.write_text(f'<testsuite name="evals" timestamp="{year}-03-02T09:00:00">{written}</testsuite>')
    return path


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("good.xml", "give two result files"),
        ("good.xml good.xml --b 5", "--b is for a service"),
        ("--url http://localhost --workspace w --rows runs", "--rows is for files"),
        ("good.xml absent.xml", "absent.xml: No such file"),
        ("cut.xml good.xml", "cut.xml: not valid XML"),
        ("good.xml unrated.csv", "name the fields with --map"),
    ],
)
def test_what_cannot_be_compared_is_exit_2_with_its_cause(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("cut.xml").write_text(junit(Path("good.xml")).read_text()[:-50])
    Path("unrated.csv").write_text("case_id,procedure,verdict\na,tone,pass\n")
    done = CliRunner().invoke(app, ["gate", *arguments.split()])
    assert (done.exit_code, done.stdout, cause in done.stderr) == (2, "", True), done.stderr


def test_a_run_that_was_stopped_in_its_first_test_cannot_tell(tmp_path):
    (after := tmp_path / "after.xml").write_text('<testsuite name="pytest" tests="0"><testcase time="0"/></testsuite>')
    done = CliRunner().invoke(app, ["gate", str(junit(tmp_path / "before.xml")), str(after)])
    assert (done.exit_code, "holds no results" in done.stdout) == (3, True), done.output


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def env(home, tmp_path):
    (tmp_path / "tmp").mkdir()
    unused = {"database_url": f"host={tmp_path}/no-socket", "data_dir": tmp_path / "data"}
    yield environment(**unused) | {"XDG_CACHE_HOME": str(home), "TMPDIR": str(tmp_path / "tmp")}
    assert (list((tmp_path / "tmp").iterdir()), unused["data_dir"].exists()) == ([], False)


def gate(env, *arguments):
    done = tallymark("gate", *arguments, "--format", "json", env=env, check=False)
    assert done.stdout, done.stderr
    [done.comparison] = json.loads(done.stdout)["comparisons"]
    return done


@pytest.mark.slow
def test_first_runs_at_once_share_one_build_and_nothing_else(env, home, tmp_path):
    before = junit(tmp_path / "before.xml")
    afters = [
        before,
        junit(tmp_path / "worse.xml", failing=range(20), year=2020),
        junit(tmp_path / "stopped.xml", cases=40),
        junit(tmp_path / "crashed.xml", crashing=range(100)),
    ]
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(lambda after: gate(env, before, after), afters))
    assert [run.returncode for run in runs] == [0, 1, 3, 3]
    assert [run.comparison["overall"]["b"]["passes"] for run in runs] == [90, 72, 36, 0]
    assert runs[1].comparison["overall"]["broke"] == 18
    assert sum("building" in run.stderr for run in runs) == 1
    [archive] = home.glob("tallymark/*.zip")
    kept = archive.read_bytes()
    assert gate(env, before, afters[2], "--allow-missing").returncode == 0
    assert archive.read_bytes() == kept


@pytest.mark.slow
def test_rows_need_no_time_or_procedure_and_a_folder_is_one_run(env, tmp_path):
    (before := tmp_path / "before.csv").write_text("case,passed\n" + "".join(f"c{n},yes\n" for n in range(40)))
    (after := tmp_path / "after").mkdir()
    for name, cases, label in (("one", range(30), "good"), ("two", range(30, 40), "bad")):
        rows = [{"case": f"c{n}", "passed": label, "release": 1, "date": "01/02/2020"} for n in cases]
        (after / name).write_text(json.dumps(rows))
    (after / "one again").write_text((after / "one").read_text())
    done = gate(env, before, after, "--label", "good=pass", "--label", "bad=fail")
    overall = done.comparison["overall"]
    assert (done.returncode, overall["broke"], overall["b"]["n"]) == (1, 10, 70)
    (blank := tmp_path / "blank.csv").write_text("case,passed\nc1,\nc2,\n")
    assert gate(env, before, blank).returncode == 3


@pytest.mark.slow
def test_a_killed_run_and_a_damaged_cache_are_cleared_away(env, home, tmp_path):
    before = junit(tmp_path / "before.xml", cases=5000)
    gate(env, before, before)
    with subprocess.Popen([*COMMAND, "gate", before, before], env=env) as killed:
        [log] = wait_for(lambda: [each for each in tmp_path.glob("tmp/*/postgres.log") if "ready" in each.read_text()])
        killed.kill()
    pid_file = log.parent / "postgres/postmaster.pid"
    assert in_use(pid_file.parent)
    server = int(pid_file.read_text().split()[0])
    for archive in home.glob("tallymark/*.zip"):
        os.truncate(archive, 1000)
    assert gate(env, before, before).returncode == 0
    assert not Path(f"/proc/{server}/cwd").exists()


@pytest.mark.slow
def test_an_edited_project_decides(env, tmp_path):
    copy_project(BUNDLED, project := tmp_path / "project")
    edit(project / "dbt_project.yml", "pass_score: 0.5", "pass_score: 0.9")
    for name, score in (("before", 0.95), ("after", 0.8)):
        (tmp_path / name).write_text("id,score\n" + "".join(f"{n},{score}\n" for n in range(100)))
    files = tmp_path / "before", tmp_path / "after"
    assert [gate(env, *files, *options).returncode for options in ((), ("--project-dir", project))] == [0, 1]

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.service import ADMIN_TOKEN, ROOT, SHARED
from tallymark.importer.command import import_files, preview
from tallymark.importer.direct import store_file
from tallymark.importer.job import Options
from tallymark.importer.remote import Remote
from tallymark.store.connect import connect
from tallymark.store.ingest import store_batch
from tallymark.store.schema import migrate

CALLS = Options("model-calls")
MARCH = {"start": "2026-03-01", "end": "2026-03-31"}
# More than a request may hold, and so several batches.
MANY = "time,input_tokens\n" + "2026-03-02,2\n" * 10_001
real_data = pytest.mark.skipif(not (SHARED / "real").is_dir(), reason="the real data is not here")


def directly(workspace, options, *names, through=iter):
    with connect(workspace.service.database_url) as connection:
        return import_files(
            names, options, lambda batches, _: store_file(connection, workspace.name, options.kind, through(batches))
        )


def by_url(workspace, options, *names, token=ADMIN_TOKEN):
    with Remote(workspace.service.url, token, workspace.name, options.kind) as remote:
        return import_files(names, options, remote.send_file)


def totals(workspace, **window):
    total = workspace.get("usage", **window or MARCH)["total"]
    return total["calls"], total["input_tokens"], total["output_tokens"], total["cost_usd"]


@pytest.mark.parametrize("load", [directly, by_url])
def test_a_file_is_stored_whole_or_not_at_all(workspace, write, capsys, load):
    bad, good = write(MANY + "2026-03-02,many\n", "bad.csv"), write("time,input_tokens\n2026-03-03,5\n", "good.csv")
    assert load(workspace, CALLS, bad, "missing.csv", good) == 1
    errors = capsys.readouterr().err
    assert "bad.csv: line 10003: input_tokens: 'many'" in errors
    assert "missing.csv: No such file" in errors
    assert totals(workspace)[:2] == (1, 5)
    assert load(workspace, Options("model-calls", skip_bad=True), bad) == 3
    assert totals(workspace)[:2] == (10_002, 20_007)


def test_an_interrupt_leaves_nothing(workspace, write):
    def interrupted(batches):
        yield next(batches)
        yield next(batches)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        directly(workspace, CALLS, write(MANY), through=interrupted)
    assert workspace.request("GET", "usage").status_code == 404


def test_both_ways_give_a_row_the_same_id(workspace, write):
    name = write("time,input_tokens,output_tokens,cost\n" + "2026-03-02 10:00:00.25,2,1,0.1\n" * 3)
    assert (directly(workspace, CALLS, name), by_url(workspace, CALLS, name)) == (0, 0)
    assert totals(workspace) == (3, 6, 3, 0.3)


def test_a_wrong_token_is_named_and_not_shown(workspace, write, capsys):
    assert by_url(workspace, CALLS, write("time\n2026-03-02\n"), token="not-the-token") == 1
    errors = capsys.readouterr().err
    assert "401" in errors
    assert "not-the-token" not in errors


def test_a_dry_run_shows_the_first_records(write, capsys):
    assert import_files([write(MANY)], CALLS, preview) == 0
    shown = capsys.readouterr().out.splitlines()
    assert len(shown) == 10
    assert shown[0].endswith('"called_at":"2026-03-02T00:00:00+00:00","input_tokens":2}')


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_examples_in_the_docs(service, tmp_path):
    examples = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/importing.md").read_text(), re.DOTALL)
    workspace = service.workspace()
    env = service.env | {
        "TALLYMARK_URL": service.url,
        "TALLYMARK_TOKEN": ADMIN_TOKEN,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
    }
    script = "".join(examples).replace("acme", workspace.name)
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert totals(workspace) == (4, 3200, 220, 0.13)
    scoreboard = workspace.get("insights/overview", **MARCH)["scoreboard"]
    assert {row["procedure_id"]: (row["checks"], row["followed"]) for row in scoreboard} == {
        "refund": (3, 2),
        "tone": (2, 1),
    }
    call = {"call_id": "c", "called_at": "2026-04-01", "model": "house-model", "input_tokens": 1_000_000}
    workspace.send("model-calls", call)
    assert workspace.get("model-calls/c")["cost_usd"] == 2


@real_data
def test_aider_calls_give_their_figures_twice(service):
    options = Options("model-calls", columns={"model": "main_model", "purpose": "edit_format"})
    recent, history = service.workspace(), service.workspace()
    for _ in range(2):
        assert directly(recent, options, str(SHARED / "real/aider-calls-recent.csv")) == 0
        assert directly(history, options, str(SHARED / "real/aider-calls-history.csv")) == 0
        assert totals(recent, start="2025-08-01", end="2026-07-31") == (107, 2_484_349, 45_772, 5.305332)
        assert [totals(history, start=f"{year}-01-01", end=f"{year}-12-31") for year in (2024, 2025, 2026)] == [
            (1833, 17_641_369, 597_945, 58.096259),
            (3646, 53_290_996, 2_317_169, 10_119.728541),
            (84, 2_087_640, 41_837, 4.875581),
        ]


@real_data
def test_ifeval_sessions_give_their_figures(workspace):
    assert directly(workspace, Options("sessions"), str(SHARED / "real/ifeval-sessions.jsonl")) == 0
    releases = {"a": "claude-3-haiku-20240307", "b": "gpt-4o-2024-08-06"}
    [row] = workspace.get("insights/releases/compare", start="2026-11-01", end="2026-11-30", **releases)["procedures"]
    assert (row["a"]["passes"], row["b"]["passes"], row["b"]["n"], row["flag"]) == (371, 455, 541, "improved")


def test_verdicts_sent_again_are_listed_again_only_to_be_in_force_again(new_database, read):
    def verdicts(*rows):
        return read("\n".join(["procedure,rule,verdict", *rows]), "verdicts")

    migrate(url := new_database(built=False))
    first, between = verdicts("p,r,real", "p,r,acceptable", "q,r,real"), verdicts("p,renamed,sop_wrong")
    with connect(url) as connection:
        for batch in (first, first, between, first, first):
            store_batch(connection, "w", "verdicts", batch)
        history = connection.execute("select procedure_id, verdict from tallymark_raw.verdicts order by sequence")
        on_p = [("p", "real"), ("p", "acceptable")]
        assert history.fetchall() == [*on_p, ("q", "real"), ("p", "sop_wrong"), *on_p]

"""The docs' examples as real dbt models, from `init` to the answers."""

import shutil
from datetime import UTC, datetime

import pytest

from support.service import ADMIN_TOKEN, environment, serving, tallymark, wait_for
from sync.tables import EXAMPLES, TABLES, log_calls
from tallymark.storage.store.connect import connect

pytestmark = pytest.mark.slow


def test_a_teams_tables_are_synced_and_then_followed(new_database, tmp_path):
    url, project = new_database(built=False), tmp_path / "project"
    env = environment(database_url=url, data_dir=tmp_path, project_dir=None)
    tallymark("init", project, env=env)
    (project / "models/inputs").mkdir()
    shutil.copy(EXAMPLES / "conversations_input.sql", project / "models/inputs")
    # As a view, which is dbt's default, it must still neither need its table nor hold on to it.
    as_view = (EXAMPLES / "invocation_log_input.sql").read_text().replace("materialized='ephemeral', ", "")
    (project / "models/inputs/calls_input.sql").write_text(as_view)

    missing = tallymark("sync", "--project-dir", project, env=env, check=False)
    assert missing.returncode == 1
    assert 'calls_input: relation "public.invocation_log" does not exist' in missing.stderr

    with connect(url) as database:
        database.execute(TABLES)
        log_calls(database, c1=3, c2=0)
        database.execute("insert into conversations values ('a', 'acme', now())")
        database.execute("insert into rule_results values ('a', 'refund', 'ask', 1, 'done')")
        assert "calls_input: 2 stored" in tallymark("sync", env=env).stdout

        # An edit is shown, and what it would leave without a row is listed, before it goes live.
        (project / "models/inputs/calls_input.sql").write_text(f"{as_view} where id <> 1")
        shown = tallymark("diff", "--project-dir", project, "--format", "markdown", env=env).stdout
        assert "1 input is edited" in shown and "| default | 0 | 0 | 0 | 1 |" in shown
        asked = ("--delete", "--dry-run", "--input", "calls_input", "--end", datetime.now(UTC).date())
        assert "'1' in 'default'" in tallymark("sync", "--project-dir", project, *asked, env=env).stdout
        (project / "models/inputs/calls_input.sql").write_text(as_view)

        with serving(env, tmp_path / "log", "--project-dir", project) as service:
            default, acme = service.workspace("default"), service.workspace("acme")

            def state():
                [calls] = service.http.get("/v1/workspaces/default").json()["inputs"]
                return calls

            assert acme.get("insights/overview")["tiles"]["current"]["followed"] == 1
            assert acme.request("DELETE", "sessions/a").status_code == 204
            database.execute(
                "update conversations set release = 2; insert into invocation_log (id, timestamp, tokens_in)"
                " values (3, now(), 40), (4, now(), -1); update invocation_log set tokens_in = 5 where id = 1"
            )
            wait_for(lambda: default.get("usage")["total"]["input_tokens"] == 46)
            assert [state()[field] for field in ("input", "rows", "refused", "problem")] == ["calls_input", 4, 1, None]
            assert state()["refused_rows"] == [{"key": "4", "reason": "input_tokens: Expected `int` >= 0"}]

            database.execute("delete from invocation_log where id = 2")
            wait_for(lambda: default.get("usage")["total"]["calls"] == 2)

            database.execute("drop table invocation_log")
            assert "does not exist" in wait_for(lambda: state()["problem"])
            assert default.get("usage")["total"]["calls"] == 2
            service.http.get("/sign-in", params={"token": ADMIN_TOKEN})
            assert "may be behind" in service.http.get("/spend?workspace=default").text
            assert acme.request("GET", "sessions/a").status_code == 404

import json
import uuid
import zipfile
from datetime import UTC, date, datetime
from functools import partial

import pytest
from typer.testing import CliRunner

from support.records import call, check, rule, session
from tallymark.cli import app
from tallymark.errors import NotFoundError
from tallymark.sources.demo import STORY, generate
from tallymark.storage.backup import back_up
from tallymark.storage.live import require_live_build
from tallymark.storage.records import parse_batch
from tallymark.storage.refreshing.refresh import refresh
from tallymark.storage.removal import delete_workspace, prune, rollup_tables
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.tokens import create_token, list_tokens


def store(connection, workspace, kind, records):
    store_batch(connection, workspace, kind, parse_batch(kind, json.dumps(records).encode()).records)


def rollup_days(connection, workspace):
    """The day on which each stored stretch's records begin."""
    stretches = f"{require_live_build(connection).schema}.rollup_stretches where workspace = %s"
    return {
        day
        for (day,) in connection.execute(
            f"select (lower(extent) at time zone 'utc')::date from {stretches}", [workspace]
        )
    }


def test_deleting_a_workspace_leaves_nothing_of_it_and_all_of_the_others(restored, raw_rows):
    with connect(restored) as connection:
        store(connection, "other", "sessions", {"session_id": "s1", "started_at": "2026-03-01"})
        create_token(connection, "other", "read")
        refresh(connection, require_live_build(connection))
        others = {table: [row for row in rows if "made-up" not in row] for table, rows in raw_rows(restored).items()}
        arguments, env = ["delete-workspace", "--workspace", "made-up"], {"TALLYMARK_DATABASE_URL": restored}
        assert CliRunner().invoke(app, arguments, env=env, input="n\n").exit_code == 1
        assert rollup_days(connection, "made-up")
        assert CliRunner().invoke(app, [*arguments, "--yes"], env=env).exit_code == 0
        assert raw_rows(restored) == others
        assert (rollup_days(connection, "made-up"), rollup_days(connection, "other")) == (set(), {date(2026, 3, 1)})


def test_a_workspace_with_only_a_token_can_be_deleted(restored):
    with connect(restored) as connection:
        create_token(connection, "unused", "write")
        delete_workspace(connection, "unused")
        assert list_tokens(connection, "unused") == []
        with pytest.raises(NotFoundError):
            delete_workspace(connection, "unused")


def test_pruning_by_hand(restored, ask, raw_rows):
    arguments = ["prune", "--workspace", "made-up", "--before", "2026-03-02", "--yes"]
    result = CliRunner().invoke(app, arguments, env={"TALLYMARK_DATABASE_URL": restored})
    assert result.stdout.startswith("Deleted 2 sessions")
    rows = raw_rows(restored)
    assert [len(rows[table]) for table in ("sessions", "model_calls", "spans", "overrides")] == [3, 1, 0, 1]
    rule = ask(restored, "rule", procedure="refund", rule_id="ask2")
    assert (rule["lineage_id"], [wording["rule_id"] for wording in rule["wordings"]]) == ("ask", ["ask2"])
    assert [(each["label"], each["release"]) for each in ask(restored, "compare_versions")["versions"]] == [("A", 2)]
    with connect(restored) as connection:
        assert prune(connection, "made-up", date(2026, 3, 2)) == (0, 0)
        prune(connection, "made-up", date(2027, 1, 1))
    assert raw_rows(restored)["configs"] == []


@pytest.mark.parametrize("command", [["prune", "--before", "2026-03-02", "--yes"], ["refresh"]])
def test_a_misspelled_workspace_is_refused(restored, command):
    result = CliRunner().invoke(app, [*command, "--workspace", "madeup"], env={"TALLYMARK_DATABASE_URL": restored})
    assert "'madeup'" in str(result.exception)


def test_a_pruned_workspace_answers_as_if_its_past_had_never_been_sent(restored, ask):
    cut = datetime(2026, 3, 3, tzinfo=UTC)
    across_the_cut = [
        {"call_id": day, "session_id": "long", "called_at": f"2026-03-0{day}", "cost_usd": 1} for day in (2, 3, 4)
    ]
    batches = [*generate(STORY, sessions=200, days=4, end=datetime(2026, 3, 5, tzinfo=UTC))]
    with connect(restored) as connection:
        gone = set()
        for kind, records in (*batches, ("model-calls", across_the_cut)):
            store(connection, "pruned", kind, records)
            parsed = parse_batch(kind, json.dumps(records).encode()).records
            is_old = [getattr(each, "started_at", getattr(each, "called_at", cut)) < cut for each in parsed]
            gone |= {(kind, each.key) for each, old in zip(parsed, is_old, strict=True) if old}
            store(connection, "fresh", kind, [each for each, old in zip(records, is_old, strict=True) if not old])
        refresh(connection, require_live_build(connection), "pruned")
        assert sum(prune(connection, "pruned", cut.date())) == len(gone) > 100
        assert min(rollup_days(connection, "pruned")) == cut.date()
    for endpoint in ("overview", "procedure", "compare_releases", "compare_versions", "usage", "cost_insights"):
        values = {"procedure": "refund"} if endpoint == "procedure" else {}
        pruned, fresh = (ask(restored, endpoint, workspace=name, **values) for name in ("pruned", "fresh"))
        assert pruned == fresh, endpoint
    assert ask(restored, "get_workspace", workspace="pruned") == ask(restored, "get_workspace", workspace="fresh") | {
        "workspace": "pruned"
    }


def tables_that_hold(url, text):
    """Of every table in the database."""
    with connect(url) as connection:
        tables = connection.execute(
            "select oid::regclass::text from pg_class where relkind = 'r' and oid::regclass::text ~ '^tallymark'"
        )
        holds = "select from {} as stored where strpos(stored::text, %s) > 0 limit 1"
        return {table for (table,) in tables.fetchall() if connection.execute(holds.format(table), [text]).rowcount}


def secretive(session_id, secret):
    """A session with the secret wherever it can have text."""
    finding = rule("skipped", secret, text=secret, reason=secret, failure_mode=secret, evidence=[{"quote": secret}])
    named = dict.fromkeys(("agent", "release", "channel", "test", "case_id"), secret)
    judged = check(finding, procedure_id=secret, procedure_name=secret)
    return session(session_id, judged, config={"prompt": secret}, attributes={"customer": secret}, **named)


def test_text_goes_with_the_last_session_that_had_it(workspace):
    url, secret = workspace.service.database_url, f"secret-{uuid.uuid4().hex}"
    workspace.send("sessions", [secretive(name, secret) for name in "abc"])
    raw = tables_that_hold(url, secret)
    assert {"tallymark_raw.configs", "tallymark_raw.wordings"} < raw
    workspace.send("sessions", secretive("a", "plain"))
    assert workspace.request("DELETE", "sessions/b").status_code == 204
    assert tables_that_hold(url, secret) == raw
    assert workspace.get("sessions/c")["config"] == {"prompt": secret}
    workspace.send("sessions", secretive("c", "plain"))
    assert tables_that_hold(url, secret) == set()


def test_a_model_name_goes_with_its_last_call(workspace):
    url, secret = workspace.service.database_url, f"secret-{uuid.uuid4().hex}"
    workspace.send("model-calls", [call(name, model=secret) for name in "ab"])
    for name, holders in (("a", {"tallymark_raw.models", "tallymark_raw.model_calls"}), ("b", set())):
        workspace.send("model-calls", call(name, model="plain"))
        assert tables_that_hold(url, secret) == holders


@pytest.mark.parametrize("removal", [delete_workspace, partial(prune, before=date(2027, 1, 1))])
def test_nothing_is_left_in_any_schema_or_in_a_later_backup(restored, tmp_path, removal):
    secret = f"secret-{uuid.uuid4().hex}"
    with connect(restored) as connection:
        store(connection, "gone", "sessions", secretive(secret, secret))
        store(connection, "gone", "model-calls", call(secret, session_id=secret, model=secret, purpose=secret))
        refresh(connection, build := require_live_build(connection))
        # As `tallymark dbt` leaves them.
        connection.execute("drop schema if exists tallymark_dev cascade; create schema tallymark_dev")
        for table in (*rollup_tables(connection)[build.schema], f"{build.schema}.stored_measures"):
            connection.execute(f"create table tallymark_dev.{table.partition('.')[2]} as table {table}")
        schemas = {table.partition(".")[0] for table in tables_that_hold(restored, secret)}
        assert schemas == {"tallymark_raw", "tallymark_dev", build.schema}
        removal(connection, "gone")
        # A pruned release keeps its name and date, so that the order of releases holds.
        kept = set() if removal is delete_workspace else {"tallymark_raw.release_dates"}
        assert tables_that_hold(restored, secret) == kept
        connection.execute("drop schema tallymark_dev cascade")
    back_up(restored, tmp_path / "later.zip")
    with zipfile.ZipFile(tmp_path / "later.zip") as later:
        holders = [name for name in later.namelist() if secret.encode() in later.read(name)]
    assert {f"tallymark_raw.{name.removesuffix('.copy')}" for name in holders} == kept

"""Tallymark as a package in a team's dbt project, whose names clash with ours wherever they can."""

import json
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from postgres.support import query
from support.checkout import edit, files_shown
from support.hosting import ROLE, administer
from support.records import MARCH, session, sessions
from support.service import environment, serving, tallymark, wait_for
from tallymark.settings import load_settings
from tallymark.storage.live import require_live_build
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.tooling.building.project import find_project

pytestmark = pytest.mark.slow

FILES = {
    "dbt_project.yml": """
name: shop
profile: warehouse
model-paths: [transform]
on-run-start: ["insert into public.runs default values"]
vars: {tallymark: {min_n: 5, own_measures: [durations]}}
models: {shop: {+materialized: table, staging: {+materialized: view}, api: {+materialized: served}}}
""",
    "macros/clashes.sql": """
{% macro generate_schema_name(name, node) %}{{ name or target.schema }}{% endmacro %}
{% macro generate_alias_name(name, node) %}shop_{{ node.name }}{% endmacro %}
{% macro percent() %}not ours{% endmacro %}
""",
    "transform/sources.yml": "sources: [{name: raw, schema: public, tables: [{name: sessions}, {name: llm_calls}]}]",
    "transform/staging/stg_sessions.sql": "select * from {{ source('raw', 'sessions') }}",
    "transform/staging/stg_calls.sql": "select * from {{ source('raw', 'llm_calls') }}",
    "transform/staging/api/request.sql": "select 1 as unrelated",
    "transform/measures/call_measures.sql": "select 1 as unrelated",
    "transform/marts/sessions.sql": "select agent, owner from {{ ref('stg_sessions') }}",
    "transform/marts/rates.sql": """
select {{ tallymark.rate_columns(5, 20) }}, {{ tallymark.is_thin(7) }} as is_seven_thin,
    (select count(*) from {{ ref('tallymark', 'sessions') }}, {{ ref('check_measures') }}) as pairs
""",
    "transform/api/checked.sql": "select session_id, channel from {{ tallymark.in_request('checks') }} as checks",
    "transform/api/checked.yml": """
models:
  - name: checked
    columns:
      - {name: session_id, data_tests: [not_null]}
      - {name: channel, data_tests: [{not_null: {config: {severity: warn}}}]}
""",
    "transform/api/started.sql": "select session_id from {{ tallymark.in_request(ref('tallymark', 'sessions')) }} as s",
    "transform/api/called.sql": "select call_id from {{ tallymark.in_request('model_calls') }} as calls",
    "transform/api/ever.sql": "select count(*) from {{ tallymark.in_workspace('checks') }} as checks",
    "transform/api/ended.sql": "select ended from ({{ tallymark.summed('durations') }}) as sums",
    "transform/measures/outputs.sql": """
{{ config(meta={'time': 'called_at', 'metrics': {'mean_output': {'numerator': 'output_tokens', 'denominator': 'n'}}}) }}
select *, 1 as n from {{ ref('model_calls') }}
""",
    "transform/measures/outputs.yml": "models: [{name: outputs, columns: [{name: n}, {name: output_tokens}]}]",
    "transform/api/overview.sql": """
{{ config(meta={'for_all_workspaces': true}) }}
select owner, followed, {{ tallymark.is_thin('followed') }} as thin
from ({{ tallymark.summed('check_measures', by=['agent']) }}) as sums inner join {{ ref('sessions') }} using (agent)
""",
    "transform/alerts/busy.sql": """
select workspace, 'busy' as key, count(*) || ' sessions' as text
from {{ tallymark.in_workspace(ref('tallymark', 'sessions')) }} as sessions group by workspace
""",
    "transform/usage.sql": """
{{ config(materialized='ephemeral', meta={'tallymark_input': 'model-calls'}) }}
select 'acme' as workspace, id as call_id, at as called_at, 'm' as model, 1 as input_tokens, 1 as output_tokens
from {{ ref('stg_calls') }}
""",
}
TABLES = """
    create table public.runs (at timestamptz default now());
    create table public.sessions as select 'helper' as agent, 'support' as owner;
    create table public.llm_calls as select 'c' as id, timestamptz '2026-03-02Z' as at;
    create table public.customers as
    select 1 as id, 'free' as plan, 'EU' as region, timestamptz '2026-03-01Z' as updated_at;
    create table public.conversations as
    select 'shop' as workspace, id, 1 as customer_id, at::timestamptz as started_at, checks::jsonb from (values
        ('early', '2026-03-02Z', '[{"procedure_id": "refund", "result": "followed"}]'),
        ('soon', '2026-03-03Z', '[{"procedure_id": "refund", "result": "followed"}]'),
        ('late', '2026-03-09Z', '[{"procedure_id": "refund", "result": "deviated"}]')
    ) as rows (id, at, checks);
    create table public.surveys (workspace text, session_id text, score int)
"""
SHOWN = {
    name.replace("models/", "transform/"): text
    for page in ("adding-a-metric.md", "business-data.md", "review.md")
    for name, text in files_shown(page).items()
}
REFUND, RETURN = ({"procedure_id": name, "result": "followed"} for name in ("refund", "return"))
TIMED = [
    session("both", REFUND, RETURN, started_at="2026-03-02T12:00Z", ended_at="2026-03-02T12:01Z", channel="chat"),
    session("refund", REFUND, started_at="2026-03-03T12:00Z", ended_at="2026-03-03T12:00:10Z"),
    session("neither", started_at="2026-03-03T12:00Z", ended_at="2026-03-03T12:00:20Z", channel="chat"),
]
OVERRIDE = "{% macro default__is_thin(n) %}({{ n }} < 100){% endmacro %}"


@pytest.fixture(scope="module")
def url(cluster, new_database):
    query(url := new_database(built=False), TABLES)
    # dbt's snapshots need it.
    administer(cluster.url, f"grant temporary on database {query(url, 'select current_database()')} to {ROLE}")
    return url


@pytest.fixture(scope="module")
def env(url, tmp_path_factory):
    chosen = environment(database_url=url, data_dir=tmp_path_factory.mktemp("data"), project_dir=None, alert_seconds=1)
    return {name: value for name, value in chosen.items() if not name.startswith("DBT_")}


def dbt(folder, env, *arguments):
    command = [Path(sys.executable).with_name("dbt"), "--no-send-anonymous-usage-stats", *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def shop(url, env, tmp_path_factory):
    """The team's project, after their own dbt has built their marts with a definition overridden."""
    folder = tmp_path_factory.mktemp("shop")
    with psycopg.connect(url) as connection:
        output = {name: getattr(connection.info, name) for name in ("host", "port", "user", "dbname")}
    output |= {"type": "postgres", "password": "", "schema": "analytics", "threads": 4}
    more = {
        "profiles.yml": json.dumps({"warehouse": {"target": "prod", "outputs": {"prod": output}}}),
        "packages.yml": json.dumps({"packages": [{"local": str(find_project(load_settings().project_dir))}]}),
        "macros/override.sql": OVERRIDE,
    }
    for name, text in (FILES | SHOWN | more).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    tallymark("migrate", env=env)
    with connect(url) as connection:
        store_batch(connection, "timed", "sessions", parse_batch("sessions", json.dumps(TIMED).encode()).records)
    dbt(folder, env, "deps")
    selected = "+shop.marts +sample_rates +checked customer_history"
    said = dbt(folder, env, "build", "--select", selected, "--indirect-selection", "buildable")
    assert "worked answers are switched off, since this project overrides is_thin." in said
    (folder / "macros/override.sql").unlink()
    return folder


def relations(url, schema):
    listed = "select json_object_agg(relname, oid) from pg_class where relnamespace = %s::regnamespace"
    return query(url, listed, [schema])


def test_their_dbt_calls_our_macros_and_keeps_our_relations_apart(shop, url):
    # Wilson's interval for 5 of 20 is 11.2% to 46.9%. Only the override makes 20 results thin.
    rates = query(url, "select to_json(rates) from analytics.shop_rates as rates")
    assert (rates["pass_rate"], rates["interval"], rates["thin"]) == (25, [11, 47], True)
    assert relations(url, "analytics").keys() == {
        f"shop_{name}" for name in ("stg_sessions", "sessions", "rates", "checked", "checked__sql", "customer_history")
    }
    assert relations(url, "analytics_tallymark").keys() > {"sessions", "rollup_check_measures", "rollup_state"}
    assert query(url, "select count(*) from pg_proc where pronamespace = 'analytics'::regnamespace") == 0
    results = json.loads((shop / "target/run_results.json").read_text())["results"]
    failures = {each["unique_id"].split(".")[2]: each["failures"] for each in results}
    assert (failures["not_null_checked_session_id"], failures["not_null_checked_channel"]) == (0, 1)
    assert any(each["unique_id"].startswith("unit_test.tallymark.sample_rates") for each in results)
    assert any(
        "overview_answers" in name for name in json.loads((shop / "target/manifest.json").read_text())["disabled"]
    )


def test_their_dbt_adds_the_metrics_of_the_measures_that_a_var_names(shop, env):
    dbt(shop, env, "build", "--select", "+quality_metrics", "--exclude-resource-types", "test unit_test")
    asked = ["--vars", json.dumps({"params": MARCH | {"workspace": "timed"}})]
    shown = json.loads(dbt(shop, env, "show", "--quiet", "--output", "json", "--select", "quality_metrics", *asked))
    assert [row["long_pct"] for row in shown["show"] if row["period"] == "current"] == [33]


@pytest.fixture(scope="module")
def service(shop, env, tmp_path_factory):
    with serving(env, tmp_path_factory.mktemp("log") / "log", "--project-dir", shop) as running:
        yield running


def breakdown(workspace, by, *metrics, path="insights/breakdown", **asked):
    """Each row's key and metrics, and then the total's metrics."""
    answer = workspace.get(path, by=by, **MARCH, **asked)
    return [
        (*(row.get("key") or {}).values(), *map(row.__getitem__, metrics)) for row in (*answer["rows"], answer["total"])
    ]


def test_their_metrics_are_stored_and_in_the_breakdowns(service, url):
    timed, metrics = service.workspace("timed"), ("mean_duration_seconds", "long_pct")
    for _ in ("before the refresh", "after it"):
        assert breakdown(timed, "procedure", *metrics) == [("refund", 35, 50), ("return", 60, 100), (30, 33)]
        assert breakdown(timed, "channel", *metrics) == [("chat", 40, 50), (None, 10, 0), (30, 33)]
        assert breakdown(timed, "channel", *metrics, procedure="refund") == [("chat", 60, 100), (None, 10, 0), (35, 50)]
        assert timed.get("insights/breakdown", by="channel", limit=1, **MARCH)["others"]["mean_duration_seconds"] == 10
        assert timed.get("insights/overview", procedure="return", **MARCH)["tiles"]["current"]["long_pct"] == 100
        assert timed.get("queries/ended", procedure="refund", **MARCH)["rows"] == [{"ended": 2}]
        timed.refresh()
    with connect(url) as connection:
        schema = require_live_build(connection).schema
    stored = query(url, f"select array_agg(measure) from {schema}.stored_measures")
    assert {"durations", "durations__checked", "outputs"} <= set(stored)
    assert "satisfaction" not in stored
    assert query(url, f"select sum(ended) from {schema}.rollup_durations__checked where workspace = 'timed'") == 3


def test_a_query_applies_each_filter_or_refuses_it(service):
    timed = service.workspace("timed")
    call = {"called_at": "2026-03-02T12:00Z", "model": "m", "input_tokens": 1}
    purposes = {"a": "route", "bb": "route", "cccc": "check"}
    timed.send(
        "model-calls", [call | {"call_id": k, "purpose": v, "output_tokens": len(k)} for k, v in purposes.items()]
    )
    assert breakdown(timed, "purpose", "mean_output", path="usage/breakdown") == [("check", 4), ("route", 1.5), (2.33,)]

    def found(name, **asked):
        return sorted(next(iter(row.values())) for row in timed.get(f"queries/{name}", **MARCH, **asked)["rows"])

    assert (found("checked", procedure="return"), found("checked", procedure="nope")) == (["both"], [])
    assert found("started", procedure="refund") == ["both", "refund"]
    assert found("called", purpose="route") == ["a", "bb"]
    assert [len(found("pass_rate_by_channel", min_checks=least)) for least in (0, 2)] == [2, 1]
    assert "start" not in timed.get("queries/ever")["filters"]
    refused = "checked?purpose called?procedure ended?model ever?agent ever?attr.x ever?tz checked?min_checks"
    for asked in [*refused.split(), "pass_rate_by_channel?min_checks"]:
        response = timed.request("GET", f"queries/{asked}=UTC")
        assert (response.status_code, response.json()["detail"].split(":")[0]) == (422, asked.split("?")[1])
    paths = service.http.get("/openapi.json").json()["paths"]
    listed = {each["name"] for each in paths["/v1/workspaces/{ws}/queries/pass_rate_by_channel"]["get"]["parameters"]}
    assert listed & {"min_checks", "procedure", "purpose"} == {"min_checks", "procedure"}


def test_the_recipes_for_business_data(service, shop, url, env):
    workspace = service.workspace("shop")

    wait_for(lambda: workspace.request("GET", "sessions").is_success)
    query(url, "update public.customers set plan = 'pro', updated_at = '2026-03-05Z'")
    dbt(shop, env, "snapshot")
    tallymark("sync", env=env, cwd=shop)
    assert breakdown(workspace, "attr.plan", "sessions_checked") == [("free", 2), ("pro", 1), (3,)]
    assert breakdown(workspace, "attr.region", "sessions_checked") == [("EU", 3), (3,)]

    metrics = ("satisfaction_if_followed", "satisfaction_if_not", "surveyed_checks")
    assert breakdown(workspace, "procedure", *metrics)[0] == ("refund", None, None, 0)
    workspace.refresh()
    answers = "('shop', 'early', 5), ('shop', 'soon', 4), ('shop', 'late', 2), ('acme', 'late', 5)"
    query(url, f"insert into public.surveys values {answers}")
    assert breakdown(workspace, "procedure", *metrics)[0] == ("refund", 4.5, 2, 3)


def test_it_is_served_and_diffed_and_nothing_of_theirs_is_run(service, shop, url, env):
    theirs, runs = relations(url, "analytics"), query(url, "select count(*) from public.runs")
    acme = service.workspace("acme")
    acme.send("sessions", sessions(7, 8, agent="helper"))
    service.workspace("other").send("sessions", sessions(1, 1, agent="helper"))
    assert acme.get("insights/overview", **MARCH)["thresholds"]["min_n"] == 5
    assert acme.get("queries/overview", **MARCH)["rows"] == [{"owner": "support", "followed": 7, "thin": False}]
    assert acme.request("GET", "queries/request").status_code == 404
    wait_for(lambda: acme.get("model-calls", **MARCH)["items"])
    wait_for(lambda: "8 sessions" in [alert["text"] for alert in acme.get("alerts")["items"]])
    assert "rates" not in relations(url, "tallymark")

    (shop / "macros/override.sql").write_text(OVERRIDE)
    (shop / "transform/api/new.sql").write_text("select 'a' as name, 7 as n")
    edit(shop / "transform/measures/durations.sql", "30 seconds", "15 seconds")
    with connect(url) as connection:
        live = require_live_build(connection)
        asked = f"--workspace acme --workspace timed --end {MARCH['end']} --window 90d --format markdown"
        shown = tallymark("diff", *asked.split(), env=env, cwd=shop)
        assert require_live_build(connection) == live
    assert "**Workspace acme: queries/overview**" in shown.stdout
    assert "| rows\\[support\\].thin | false | true |" in shown.stdout
    assert "**Workspace acme: quality_breakdown agent**" in shown.stdout
    assert "| total.long_pct | 33 | 67 |" in shown.stdout.replace("\\", "")
    assert "| rows[a].n | (absent) | 7 |" in shown.stdout.replace("\\", "")
    assert "usage" not in shown.stdout
    assert query(url, "select array_agg(nspname::text) from pg_namespace where nspname ~ '_build_'") == [live.schema]
    assert (relations(url, "analytics"), query(url, "select count(*) from public.runs")) == (theirs, runs)

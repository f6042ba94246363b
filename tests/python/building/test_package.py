"""Tallymark as a package in a team's dbt project, whose names clash with ours wherever they can."""

import json
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from postgres.support import query
from support.records import MARCH, sessions
from support.service import environment, serving, tallymark, wait_for
from tallymark.answering.live import require_live_build
from tallymark.building.project import find_project
from tallymark.settings import load_settings
from tallymark.store.connect import connect

pytestmark = pytest.mark.slow

FILES = {
    "dbt_project.yml": """
name: shop
profile: warehouse
model-paths: [transform]
on-run-start: ["insert into public.runs default values"]
vars: {tallymark: {min_n: 5}}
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
    "transform/api/overview.sql": """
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
    create table public.llm_calls as select 'c' as id, timestamptz '2026-03-02Z' as at
"""
OVERRIDE = "{% macro default__is_thin(n) %}({{ n }} < 100){% endmacro %}"


@pytest.fixture(scope="module")
def url(new_database):
    query(url := new_database(built=False), TABLES)
    return url


@pytest.fixture(scope="module")
def env(url, tmp_path_factory):
    chosen = environment(database_url=url, data_dir=tmp_path_factory.mktemp("data"), project_dir=None, alert_seconds=1)
    return {name: value for name, value in chosen.items() if not name.startswith("DBT_")}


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
    for name, text in (FILES | more).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    tallymark("migrate", env=env)
    for arguments in (
        ["deps"],
        ["build", "--select", "+shop.marts +sample_rates", "--indirect-selection", "buildable"],
    ):
        command = [Path(sys.executable).with_name("dbt"), "--no-send-anonymous-usage-stats", *arguments]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "worked answers are switched off, since this project overrides is_thin." in done.stdout
    (folder / "macros/override.sql").unlink()
    return folder


def relations(url, schema):
    listed = "select json_object_agg(relname, oid) from pg_class where relnamespace = %s::regnamespace"
    return query(url, listed, [schema])


def test_their_dbt_calls_our_macros_and_keeps_our_relations_apart(shop, url):
    # Wilson's interval for 5 of 20 is 11.2% to 46.9%. Only the override makes 20 results thin.
    rates = query(url, "select to_json(rates) from analytics.shop_rates as rates")
    assert (rates["pass_rate"], rates["interval"], rates["thin"]) == (25, [11, 47], True)
    assert relations(url, "analytics").keys() == {"shop_stg_sessions", "shop_sessions", "shop_rates"}
    assert relations(url, "analytics_tallymark").keys() > {"sessions", "rollup_check_measures", "rollup_state"}
    assert query(url, "select count(*) from pg_proc where pronamespace = 'analytics'::regnamespace") == 0
    results = json.loads((shop / "target/run_results.json").read_text())["results"]
    assert any(each["unique_id"].startswith("unit_test.tallymark.sample_rates") for each in results)
    assert any(
        "overview_answers" in name for name in json.loads((shop / "target/manifest.json").read_text())["disabled"]
    )


def test_it_is_served_and_diffed_and_nothing_of_theirs_is_run(shop, url, env, tmp_path):
    theirs = relations(url, "analytics")
    with serving(env, tmp_path / "log", "--project-dir", shop) as service:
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
    with connect(url) as connection:
        live = require_live_build(connection)
        shown = tallymark("diff", "--end", MARCH["end"], "--window", "90d", "--format", "markdown", env=env, cwd=shop)
        assert require_live_build(connection) == live
    assert "**Workspace acme: queries/overview**" in shown.stdout
    assert "| rows\\[support\\].thin | false | true |" in shown.stdout
    assert "**Workspace acme: quality_breakdown agent**" in shown.stdout
    assert "usage" not in shown.stdout
    assert query(url, "select array_agg(nspname::text) from pg_namespace where nspname ~ '_build_'") == [live.schema]
    assert (relations(url, "analytics"), query(url, "select count(*) from public.runs")) == (theirs, 1)

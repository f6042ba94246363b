"""The project as an analytics engineer runs it: plain dbt, in a copy of the project, with the example profile."""

import json
import re
import shutil

import psycopg
import pytest
import yaml

from support.checkout import Checkout, edit
from support.records import check, on, rule, session
from support.service import ROOT, environment, tallymark
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import connect
from tallymark.storage.store.ingest import store_batch
from tallymark.tooling.building.project import copy_project

pytestmark = pytest.mark.slow

SCHEMA = "tallymark_dev"
WORKFLOW = yaml.safe_load((ROOT / "docs/examples/dbt-pull-request.yml").read_text())
RECIPE = WORKFLOW["jobs"]["build"]["steps"][-1]["run"].splitlines()


@pytest.fixture(scope="module")
def checkout(project, new_database, tmp_path_factory):
    """After the recipe's `dbt build`."""
    assert RECIPE == [
        "cp profiles.yml.example profiles.yml",
        "tallymark migrate --sample",
        "dbt build",
        "sqlfluff lint models",
    ]
    folder, url = tmp_path_factory.mktemp("checkout"), new_database(built=False)
    copy_project(project, folder)
    shutil.copyfile(folder / "profiles.yml.example", folder / "profiles.yml")
    settings = environment(database_url=url, data_dir=tmp_path_factory.mktemp("data"), project_dir=folder)
    tallymark("migrate", "--sample", env=settings)
    with psycopg.connect(url) as connection:
        info = connection.info
        profile = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user, "PGDATABASE": info.dbname}
    inherited = {name: value for name, value in settings.items() if not name.startswith("DBT_")}
    checkout = Checkout(folder, url, inherited | profile)
    checkout.run("dbt", "build")
    return checkout


@pytest.fixture(scope="module", autouse=True)
def built(checkout):
    """Each node's result in that build."""
    return {result["unique_id"]: result for result in checkout.artifact("run_results")["results"]}


def test_every_test_passes_and_none_only_warns(checkout, built):
    manifest = checkout.artifact("manifest")
    data_tests = {name: node for name, node in manifest["nodes"].items() if node["resource_type"] == "test"}
    assert {built[name]["status"] for name in data_tests.keys() | manifest["unit_tests"].keys()} == {"pass"}
    assert {node["config"]["severity"].lower() for node in data_tests.values()} == {"error"}


def test_the_worked_workspace_leaves_nothing_behind(checkout):
    for table in ("tallymark_raw.workspaces", "tallymark_raw.checks", f"{SCHEMA}.rollup_check_measures"):
        assert checkout.sql(f"select from {table} where workspace like 'worked%'") == []
    assert checkout.sql("select model_prices from tallymark_raw.deployment") == [({},)]
    assert checkout.sql(f"select count(*) > 1000 from {SCHEMA}.int_default_prices") == [(True,)]


def test_docs_generate(checkout):
    checkout.run("dbt", "docs", "generate", "--no-compile")
    assert "outcome" in checkout.artifact("catalog")["nodes"]["model.tallymark.sessions"]["columns"]


def rewriting(function, old, new):
    definition = f"pg_get_functiondef('{SCHEMA}.{function}'::regproc)"
    return f"do $$ begin execute replace({definition}, $o${old}$o$, $n${new}$n$); end $$"


BAD_DATA = [
    ("bitmaps_match_numbers", rewriting("last_one", "- 5)", "- 4)")),
    ("crowded_rollups_match_views", rewriting("by_code", "(1 << place)", "(2 << place)")),
    ("refresh_stores_each_record_once", rewriting("refresh_stretch", "{stretches,labels,bitmaps}", "{stretches}")),
    (
        "own_metrics_follow_the_request",
        f"create or replace view {SCHEMA}.stg_sessions as select * from tallymark_raw.sessions where channel = 'voice'",
    ),
    ("check_tallies_match_rule_results", "update tallymark_raw.checks set not_reached = not_reached + 1"),
    ("check_tallies_match_rule_results", "update tallymark_raw.checks set indexes = indexes[2:]"),
    ("findings_match_rule_results", "delete from tallymark_raw.findings"),
    ("findings_match_rule_results", "update tallymark_raw.findings set agent = 'another'"),
    ("sessions_match_checks", "update tallymark_raw.sessions set channel = 'another'"),
    ("sessions_match_checks", "delete from tallymark_raw.sessions"),
    ("run_tallies_match_rows", "update tallymark_raw.version_runs set runs = 1"),
    ("run_tallies_match_rows", "update tallymark_raw.procedure_runs set last_at = last_at - interval '1 second'"),
    ("run_tallies_match_rows", "delete from tallymark_raw.wording_runs"),
    ("costs_match_rates", "delete from tallymark_raw.models"),
    (
        "unique_key_int_shared_prices",
        f"insert into {SCHEMA}.int_default_prices select * from {SCHEMA}.int_default_prices where above < 0",
    ),
    ("unique_key_int_wording_runs", "update tallymark_raw.wording_runs set release = null"),
    ("unique_key_rule_results", "delete from tallymark_raw.wording_runs"),
]


def fails(connection, query):
    try:
        return connection.execute(query).rowcount > 0
    except psycopg.errors.RaiseException as error:
        return "gives other answers" in str(error)


@pytest.mark.parametrize(("test", "damage"), BAD_DATA)
def test_a_data_test_fails_on_bad_data(checkout, built, test, damage):
    [query] = [result["compiled_code"] for name, result in built.items() if name.startswith(f"test.tallymark.{test}")]
    with psycopg.connect(checkout.url) as connection, connection.transaction(force_rollback=True):
        assert not fails(connection, query)
        connection.execute(damage)
        assert fails(connection, query)


def test_each_singular_test_has_bad_data(project):
    tested = {"stored_days_match_views", "worked_rollups_match_views", *(test for test, _ in BAD_DATA)}
    assert {path.stem for path in project.glob("tests/*.sql")} <= tested


def test_a_damaged_rollup_of_real_data_is_named(checkout):
    with checkout.undoing():
        checkout.run("dbt", "run-operation", "refresh_rollups")
        # Compiled only now, because it asks nothing of a schema that has stored nothing.
        checkout.run("dbt", "test", "--select", "stored_days_match_views")
        query = next(checkout.folder.glob("target/compiled/**/stored_days_match_views.sql")).read_text()
        with psycopg.connect(checkout.url) as connection:
            connection.execute(f"update {SCHEMA}.rollup_rule_measures set passes = passes + 1")
            connection.execute(f"delete from {SCHEMA}.rollup_call_measures where is_shadow")
            connection.execute("set jit = off")
            damaged = {damage.partition(",")[0] for (damage,) in connection.execute(query)}
    assert damaged == {"rule_measures", "call_measures"}


# Each is a file, a slip in it, what to build, and what the build then says.
SLIPS = {
    "deviated counts as passed": (
        "models/metrics/quality/quality_metrics.sql",
        ("percent('followed', 'measurable')", "percent('deviated', 'measurable')"),
        "quality_breakdown quality_breakdown_answers",
        "by channel: answer.total.pass_rate is",
    ),
    "ok is no pass": (
        "macros/definitions/rule_results.sql",
        ("('done', 'ok')", "('done')"),
        "rule_measures procedure procedure_answers",
        "refunds: answer.",
    ),
    "not_measurable is in the denominator": (
        "models/measures/check_measures.sql",
        ("(is_rated and {{ is_measurable('result') }})::int as measurable,", "is_rated::int as measurable,"),
        "check_measures report_answers",
        "answer.headline.measurable_checks is",
    ),
    "a tile is renamed": (
        "models/metrics/quality/quality_metrics.sql",
        ("as multi_problem_sessions", "as troubled_sessions"),
        "report report_answers",
        "answer.headline.multi_problem_sessions is missing",
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_fails_dbt_build(checkout, name):
    path, change, selected, message = SLIPS[name]
    with checkout.undoing():
        edit(checkout.folder / path, *change)
        assert message in checkout.run(
            "dbt", "build", "--select", selected, "--indirect-selection=empty", succeeds=False
        )


def test_slips_fail_tallymark_build(checkout):
    """All at once, since a build is slow. None of these hides another's message."""
    slips = {
        "answer.spent_usd is": (
            "models/measures/call_measures.sql",
            "cost_measures('calls') }}",
            "cost_measures('calls') | replace('then ', 'then 2 * ') }}",
        ),
        'column "callid" does not exist': ("models/api/get_call.sql", "where call_id =", "where callid ="),
        "every rollup: answer.rows is": (
            "macros/engine/packing.sql",
            "select * from records\n",
            "select * from records where row_record > 1\n",
        ),
    }
    with checkout.undoing():
        for path, old, new in slips.values():
            edit(checkout.folder / path, old, new)
        said = checkout.run("tallymark", "build", succeeds=False)
        assert [message for message in slips if message not in said] == []
        assert checkout.sql("select from tallymark_raw.live_build") == []


def test_a_misspelt_parameter_does_not_compile(checkout):
    with checkout.undoing():
        edit(checkout.folder / "models/api/get_call.sql", "param('call_id')", "param('cal_id')")
        said = checkout.run("dbt", "compile", "--select", "get_call", succeeds=False)
        assert "param('cal_id'): declare it in the endpoint's YAML" in said


def test_what_fails_is_a_finding(checkout):
    count = f"select count(*) from {SCHEMA}.{{}} where status = 'not_reached'"
    assert checkout.sql(count.format("findings")) == [(0,)] != (results := checkout.sql(count.format("rule_results")))
    with checkout.undoing():
        edit(
            checkout.folder / "macros/definitions/rule_results.sql", "'out_of_order',", "'out_of_order', 'not_reached',"
        )
        checkout.run("dbt", "run", "--select", "int_finding_results+,+findings")
        assert checkout.sql(count.format("findings")) == results


def test_a_measure_with_a_new_column_builds_over_its_stored_rollup(checkout):
    with checkout.undoing():
        measure = checkout.folder / "models/measures/session_measures"
        edit(measure.with_suffix(".sql"), "1 as sessions,", "1 as sessions, 2 as duration_seconds,")
        edit(measure.with_suffix(".yml"), "columns:\n", "columns:\n      - {name: duration_seconds}\n")
        checkout.run("dbt", "build", "--select", "session_measures quality_breakdown", "--indirect-selection=empty")
        assert checkout.sql(f"select duration_seconds from {SCHEMA}.rollup_session_measures") == []


def test_dbt_show_prints_an_endpoint_for_the_newest_workspace(checkout):
    [(workspace,)] = checkout.sql("select workspace from tallymark_raw.workspaces")
    shown = checkout.run("dbt", "show", "--select", "overview")
    assert f"Workspace '{workspace}'." in shown
    assert '"top_failing_rules": [' in shown
    assert re.search(r"\| +200 \|", shown)


def test_what_is_rated_orders_the_releases(checkout):
    ran = [("new", 1, "trial"), ("old", 2, "web"), ("new", 3, "web")]
    sessions = [
        session(str(day), check(rule("done")), release=release, started_at=on(day), channel=channel)
        for release, day, channel in ran
    ]
    with connect(checkout.url) as connection:
        store_batch(connection, "ordered", "sessions", parse_batch("sessions", json.dumps(sessions).encode()).records)
    order = f"select release from {SCHEMA}.int_releases where workspace = 'ordered' order by release_order"
    with checkout.undoing():
        checkout.run("dbt", "run", "--select", "+int_releases")
        assert checkout.sql(order) == [("new",), ("old",)]
        rated = "{{ tallymark.has_result(check) }})"
        edit(checkout.folder / "macros/definitions/check_result.sql", rated, "channel <> 'trial' and " + rated)
        checkout.run("dbt", "run", "--select", "int_releases")
        assert checkout.sql(order) == [("old",), ("new",)]


# Last, because other vars make dbt parse the whole project again.
def test_dbt_show_takes_a_bare_end_date_as_the_api_does(checkout):
    [(workspace, day, checks)] = checkout.sql(
        f"select workspace, day::text, sum(checks) from {SCHEMA}.check_measures group by 1, 2 order by 3 desc limit 1"
    )
    asked = json.dumps({"params": {"workspace": workspace, "start": day, "end": day, "tz": "UTC"}})
    shown = checkout.run("dbt", "show", "--quiet", "--output", "json", "--select", "quality_metrics", "--vars", asked)
    assert [row["checks"] for row in json.loads(shown)["show"] if row["period"] == "current"] == [checks]

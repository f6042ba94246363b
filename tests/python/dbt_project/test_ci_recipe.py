"""The project as an analytics engineer runs it: plain dbt, in a copy of the project, with the example profile."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psycopg
import pytest
import yaml

from support.service import ROOT, environment, tallymark
from tallymark.building.project import copy_project

pytestmark = pytest.mark.slow

SCHEMA = "tallymark_dev"
NEWEST_DAY = "(select max(day) from tallymark_raw.findings)"


@dataclass
class Checkout:
    folder: Path
    url: str
    env: dict

    def dbt(self, *arguments, succeeds=True):
        """Each node's result, by its unique id."""
        command = [Path(sys.executable).with_name("dbt"), *arguments]
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return {result["unique_id"]: result for result in self.artifact("run_results")["results"]}

    def artifact(self, name):
        return json.loads((self.folder / "target" / f"{name}.json").read_text())

    def sql(self, statement):
        with psycopg.connect(self.url) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else cursor.rowcount


@pytest.fixture(scope="module")
def checkout(project, new_database, tmp_path_factory):
    """After `tallymark migrate --sample` and `dbt build`."""
    folder, url = tmp_path_factory.mktemp("checkout"), new_database(built=False)
    copy_project(project, folder)
    shutil.copyfile(folder / "profiles.yml.example", folder / "profiles.yml")
    tallymark("migrate", "--sample", env=environment(database_url=url, data_dir=tmp_path_factory.mktemp("data")))
    with psycopg.connect(url) as connection:
        info = connection.info
        profile = {"PGHOST": info.host, "PGPORT": str(info.port), "PGUSER": info.user, "PGDATABASE": info.dbname}
    inherited = {name: value for name, value in environment().items() if not name.startswith("DBT_")}
    checkout = Checkout(folder, url, inherited | profile)
    checkout.dbt("build")
    return checkout


@pytest.fixture(scope="module")
def tested(checkout):
    return checkout.dbt("test")


def test_every_test_passes_and_none_only_warns(checkout, tested):
    assert {result["status"] for name, result in tested.items() if not name.startswith("operation.")} == {"pass"}
    manifest = checkout.artifact("manifest")
    data_tests = {name: node for name, node in manifest["nodes"].items() if node["resource_type"] == "test"}
    assert data_tests.keys() | manifest["unit_tests"].keys() <= tested.keys()
    assert {node["config"]["severity"].lower() for node in data_tests.values()} == {"error"}


def test_the_documented_recipe_is_the_one_tested_here():
    """`checkout` runs its first three commands, and test_lint.py the last."""
    workflow = yaml.safe_load((ROOT / "docs/examples/dbt-pull-request.yml").read_text())
    assert workflow["jobs"]["build"]["steps"][-1]["run"].splitlines() == [
        "cp profiles.yml.example profiles.yml",
        "tallymark migrate --sample",
        "dbt build",
        "sqlfluff lint",
    ]


def test_docs_generate(checkout):
    checkout.dbt("docs", "generate")
    assert "outcome" in checkout.artifact("catalog")["nodes"]["model.tallymark.sessions"]["columns"]


BAD_DATA = [
    ("check_tallies_match_rule_results", "update tallymark_raw.checks set not_reached = not_reached + 1"),
    ("check_tallies_match_rule_results", "update tallymark_raw.checks set indexes = indexes[2:]"),
    ("findings_match_rule_results", "delete from tallymark_raw.findings"),
    ("findings_match_rule_results", "update tallymark_raw.findings set agent = 'another'"),
    ("findings_match_rule_results", "update tallymark_raw.checks set unheeded = unheeded + 1"),
    ("sessions_match_checks", "update tallymark_raw.sessions set channel = 'another'"),
    ("sessions_match_checks", "delete from tallymark_raw.sessions"),
    ("run_tallies_match_rows", "update tallymark_raw.version_runs set runs = 1"),
    ("run_tallies_match_rows", "update tallymark_raw.procedure_runs set last_at = last_at - interval '1 second'"),
    ("run_tallies_match_rows", "delete from tallymark_raw.wording_runs"),
    ("stored_days_match_views", f"update {SCHEMA}.daily_rules set passes = passes + 1"),
    ("stored_days_match_views", f"delete from {SCHEMA}.daily_spend where level is not null"),
    ("costs_match_rates", "delete from tallymark_raw.models"),
    ("costs_match_rates", "update tallymark_raw.model_calls set cache_read_tokens = 1000000000"),
    (
        "unique_key_int_shared_prices",
        f"insert into {SCHEMA}.int_default_prices select * from {SCHEMA}.int_default_prices where above < 0",
    ),
    ("unique_key_int_wording_runs", "update tallymark_raw.wording_runs set release = null"),
    ("unique_key_rule_results", "delete from tallymark_raw.wording_runs"),
]


@pytest.mark.parametrize(("test", "damage"), BAD_DATA)
def test_a_data_test_fails_on_bad_data(checkout, tested, test, damage):
    [query] = [result["compiled_code"] for name, result in tested.items() if name.startswith(f"test.tallymark.{test}")]
    with psycopg.connect(checkout.url) as connection, connection.transaction(force_rollback=True):
        assert connection.execute(query).rowcount == 0
        connection.execute(damage)
        assert connection.execute(query).rowcount > 0


def test_each_singular_test_has_bad_data(project):
    assert {path.stem for path in project.glob("tests/*.sql")} <= {test for test, _ in BAD_DATA}


def test_a_run_counts_only_changed_days_until_a_macro_changes(checkout, tested):
    def run(*selection):
        """The days that a run stored anew. A row that is written again has another xmin."""
        stored = f"select day, xmin::text from {SCHEMA}.daily_checks"
        before = set(checkout.sql(stored))
        checkout.dbt("run", *selection)
        return {day for day, _ in set(checkout.sql(stored)) - before}

    def followed_and_partial():
        return checkout.sql(f"select sum(followed), sum(partial) from {SCHEMA}.daily_checks")[0]

    [(day,)] = checkout.sql(
        f"update tallymark_raw.days set sessions_stamp = 'new' where day = {NEWEST_DAY} returning day"
    )
    followed, partial = followed_and_partial()
    assert run() == {day}
    assert followed_and_partial() == (followed, partial)

    macro = checkout.folder / "macros/definitions/check_result.sql"
    original = macro.read_text()
    macro.write_text(original.replace("then 'partial'", "then 'followed'"))
    try:
        assert run("--select", "+daily_checks") == {
            day for (day,) in checkout.sql("select day from tallymark_raw.days")
        }
        now_followed, now_partial = followed_and_partial()
        assert now_partial < partial
        assert now_followed + now_partial == followed + partial
        failed = checkout.dbt("test", "--select", "int_checks,test_type:unit", succeeds=False)
        assert failed["unit_test.tallymark.int_checks.every_line_of_the_check_result_table"]["status"] == "fail"
    finally:
        macro.write_text(original)
        # The partial run dropped the views downstream of its own.
        checkout.dbt("run")


# Last, because other vars make dbt parse the whole project again.
def test_unit_tests_hold_under_other_thresholds(checkout):
    changed = "{min_n: 30, flag_points: 2, z: 2.58, z_power: 1.28, tolerance: 3, rollups: false}"
    assert len(checkout.dbt("test", "--select", "test_type:unit", "--vars", changed)) > 10

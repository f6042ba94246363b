"""What every model owes its readers."""

import re

import psycopg
import pytest
import yaml


@pytest.fixture(scope="module")
def properties(project):
    return [yaml.load(path.read_text(), yaml.CSafeLoader) for path in project.glob("models/**/*.yml")]


@pytest.fixture(scope="module")
def models(properties):
    return {model["name"]: model for file in properties for model in file.get("models", [])}


def names(project, folder):
    found = {path.stem for path in (project / "models" / folder).rglob("*.sql")}
    assert found
    return found


def test_every_model_is_described(project, models):
    assert {name for name, model in models.items() if model.get("description")} == names(project, ".")


def test_every_macro_is_described(project):
    files = [yaml.load(path.read_text(), yaml.CSafeLoader) for path in project.glob("macros/**/*.yml")]
    described = {macro["name"] for file in files for macro in file["macros"] if macro.get("description")}
    texts = "".join(path.read_text() for path in project.glob("macros/**/*.sql"))
    assert set(re.findall(r"\{%-? macro (?:default__)?(\w+)", texts)) - described == set()


def test_every_source_column_is_described(properties, new_database):
    tables = [table for file in properties for source in file.get("sources", []) for table in source["tables"]]
    described = {(table["name"], each["name"]) for table in tables for each in table["columns"] if each["description"]}
    with psycopg.connect(new_database()) as connection:
        stored = connection.execute(
            "select table_name, column_name from information_schema.columns"
            " where table_schema = 'tallymark_raw' and table_name = any(%s)",
            [[table["name"] for table in tables]],
        )
        assert set(stored) == described


def test_every_step_of_a_model_is_read(project):
    """sqlfluff cannot tell, since a macro may be what reads it."""
    for path in project.glob("models/**/*.sql"):
        text = path.read_text()
        for step in re.findall(r"(?m)^(?:with )?(\w+) as .*\($", text):
            assert len(re.findall(rf"\b{step}\b", text)) > 1, (path.name, step)


def test_the_views_for_bi_tools_have_their_descriptions(models, new_database):
    with psycopg.connect(new_database()) as connection:
        comments = connection.execute(
            "select relname, obj_description(attrelid), attname, col_description(attrelid, attnum)"
            " from pg_class join pg_attribute on attrelid = oid where relnamespace = 'tallymark'::regnamespace"
        ).fetchall()
    assert all(of_view == models[view]["description"] for view, of_view, _, _ in comments)
    assert ("sessions", "Always 1.") in [(column, comment) for _, _, column, comment in comments]
    assert [(view, column) for view, _, column, comment in comments if not comment] == []


def test_no_step_of_an_answer_lists_its_columns_after_its_name(project):
    """Citus drops such a list when it puts the step inline. The worked examples never run there."""
    files = [*project.glob("models/**/*.sql"), *project.glob("macros/**/*.sql")]
    listing = re.compile(r"^ *(with )?\w+ \([\w, ]+\) as (\(|materialized|{{)", re.MULTILINE)
    assert [path.name for path in files if path.parent.name != "worked" and listing.search(path.read_text())] == []


def test_only_staging_models_read_sources(project):
    pattern = r"\bsource\(|\b(from|join) +tallymark_raw\b"
    readers = {path for path in project.glob("models/**/*.sql") if re.search(pattern, path.read_text())}
    assert readers == set(project.glob("models/staging/*.sql"))


def test_the_worked_answers_pin_every_threshold(project):
    texts = "".join(path.read_text() for top in ("models", "macros") for path in project.glob(f"{top}/**/*.sql"))
    pinned = re.findall(r"'(\w+)':", re.search(r"(?s)macro worked_thresholds.*?endmacro", texts)[0])
    assert set(re.findall(r"\bthreshold\('(\w+)'\)", texts)) == set(pinned)


def test_marts_have_contracts_and_described_columns(project, models):
    configs = yaml.safe_load((project / "dbt_project.yml").read_text())["models"]["tallymark"]
    assert configs["marts"]["+contract"] == {"enforced": True}
    for name in names(project, "marts"):
        assert "contract" not in models[name].get("config", {}), name
        assert models[name]["columns"], name
        assert all(column.get("data_type") and column.get("description") for column in models[name]["columns"]), name


def test_marts_have_a_tested_key(project, models):
    keyed = {name for name, model in models.items() if any("unique_key" in t for t in model.get("data_tests", []))}
    assert names(project, "marts") <= keyed


def test_the_rollups_are_tested_after_every_measure_is_built(project):
    listed = re.search(r"(?s)macro built_in_measures.*?endmacro", (project / "macros/engine/measures.sql").read_text())
    assert set(re.findall(r"'(\w+)'", listed[0])) == names(project, "measures")


@pytest.mark.parametrize(("exposure", "folder"), [("api", "api"), ("bi_schema", "marts")])
def test_what_is_served_is_exposed(project, properties, exposure, folder):
    exposures = {each["name"]: each for file in properties for each in file.get("exposures", [])}
    assert set(exposures[exposure]["depends_on"]) == {
        f"ref('tallymark', '{path.stem}')" for path in (project / "models" / folder).glob("*.sql")
    }

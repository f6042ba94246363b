"""What every model owes its readers."""

import re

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


def test_only_staging_reads_sources(project):
    files = [*project.glob("models/**/*.sql"), *project.glob("macros/**/*.sql")]
    readers = {path for path in files if re.search(r"\bsource\(|\b(from|join) +tallymark_raw\b", path.read_text())}
    # The tests' own macro looks up which days to test, before any model is built.
    assert readers == {*project.glob("models/staging/*.sql"), project / "macros/testing/tested_days.sql"}


def test_marts_have_contracts_and_described_columns(project, models):
    configs = yaml.safe_load((project / "dbt_project.yml").read_text())["models"]["tallymark"]
    assert configs["marts"]["+contract"] == {"enforced": True}
    for name in names(project, "marts"):
        assert "contract" not in models[name].get("config", {}), name
        assert models[name]["columns"], name
        assert all(column.get("data_type") and column.get("description") for column in models[name]["columns"]), name


def test_marts_and_intermediate_models_have_a_tested_key(project, models):
    keyed = {name for name, model in models.items() if any("unique_key" in t for t in model.get("data_tests", []))}
    # int_model_calls has a row for each of int_real_calls, so its key stands for both.
    assert names(project, "marts") | names(project, "intermediate") <= keyed | {"int_real_calls"}


@pytest.mark.parametrize(("exposure", "folder"), [("api", "queries/endpoints"), ("bi_schema", "marts")])
def test_what_is_served_is_exposed(project, properties, exposure, folder):
    exposures = {each["name"]: each for file in properties for each in file.get("exposures", [])}
    assert set(exposures[exposure]["depends_on"]) == {f"ref('{name}')" for name in names(project, folder)}

import jinja2
import psycopg
import pytest
import yaml

from tallymark.settings import load_settings
from tallymark.tooling.building.project import find_project

# The tests' references are worked out for these, whatever dbt_project.yml says.
THRESHOLDS = {
    "min_n": 10,
    "flag_points": 5,
    "z": 1.96,
    "z_power": 0.8416212335729143,
    "tolerance": 10,
    "error_budget": 0.05,
}


@pytest.fixture(scope="session")
def project():
    return find_project(load_settings().project_dir)


@pytest.fixture(scope="module")
def select(project, new_database):
    """A function that renders a select with the project's macros and runs it. Keywords type the columns of `cases`."""
    variables = yaml.safe_load((project / "dbt_project.yml").read_text())["vars"] | THRESHOLDS
    files = [*project.glob("macros/definitions/*.sql"), *project.glob("macros/statistics/*.sql")]
    files.append(project / "macros/engine/hints.sql")
    with psycopg.connect(new_database(built=False), autocommit=True) as connection:
        jinja = jinja2.Environment(extensions=["jinja2.ext.do"], undefined=jinja2.StrictUndefined)
        ours = {"get_var": variables.get, "engine_relation": "public.{}".format, "in_force": lambda found: found}
        jinja.globals.update(tallymark=ours, adapter={"dispatch": lambda name, _: ours[f"default__{name}"]})
        macros = jinja.from_string("".join(path.read_text() for path in files)).module
        ours |= vars(macros)
        connection.execute(f"{macros.create_chi_squared_tail()} {macros.create_exact_tail()}")
        connection.execute("set jit = off; set enable_nestloop = off")

        def run(template, rows, **types):
            columns = ", ".join(f"${place}::{name}[]" for place, name in enumerate(types.values(), 1))
            cases = f"select * from unnest({columns}) with ordinality as cases ({', '.join(types)}, place)"
            query = f"with cases as ({cases}) {jinja.from_string(template).render(vars(macros))}"
            return psycopg.RawCursor(connection).execute(query, [list(c) for c in zip(*rows, strict=True)]).fetchall()

        yield run

"""What a macro must do to work when a team's model calls it."""

import pytest
from dbt_common.clients.jinja import get_environment
from jinja2 import nodes

from tallymark.tooling.building.project import BUNDLED

# dbt's own, which the package only overrides.
BUILT_IN = {"ref"}


@pytest.fixture(scope="module")
def macros():
    files = (get_environment().parse(path.read_text()) for path in BUNDLED.glob("macros/**/*.sql"))
    return {macro.name.removeprefix("dbt_macro__"): macro for file in files for macro in file.find_all(nodes.Macro)}


def calls(macros):
    for name, macro in macros.items():
        for call in macro.find_all(nodes.Call):
            if isinstance(call.node, nodes.Name):
                yield name, call.node.name, [each.value for each in call.args if isinstance(each, nodes.Const)], call


def test_macros_name_each_other_with_the_prefix(macros):
    bare = {(name, called) for name, called, *_ in calls(macros) if called in macros.keys() - BUILT_IN}
    for name, macro in macros.items():
        used = list(macro.find_all(nodes.Name))
        local = {each.name for each in used if each.ctx != "load"} | BUILT_IN
        bare |= {(name, each.name) for each in used if each.name in macros and each.name not in local}
    assert not bare, "write tallymark.NAME"


def test_macros_read_vars_through_get_var(macros):
    """A var with a default in place, such as `params`, is no setting of the package."""
    readers = {name for name, called, _, call in calls(macros) if called == "var" and len(call.args) == 1}
    assert readers == {"get_var"}


def test_refs_that_dbt_resolves_outside_our_models_name_the_package(macros):
    assert not [name for name, called, texts, call in calls(macros) if called == "ref" and texts and not call.args[1:]]
    inputs = [line for path in BUNDLED.glob("models/**/*.yml") for line in path.read_text().splitlines()]
    assert not [line for line in inputs if "input: ref(" in line and "ref('tallymark', " not in line]

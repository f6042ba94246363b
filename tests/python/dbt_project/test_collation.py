"""No answer depends on the database's collation, whatever the data: PostgreSQL's own parse trees show it."""

import re
from itertools import pairwise

import pytest

from tallymark.storage.live import require_live_build
from tallymark.storage.store.connect import connect

DEFAULT_COLLATION = "100"
COLLATED_FUNCTIONS = "^(min|max|lower|upper|initcap|text_[lg][te]|array_[lg][te]|textic.*)$"
# Each kind of expression has its own name for this field.
OWN_COLLATION = re.compile(r":(?!input)\w*coll(id|Oid)")


def parse(tokens, end=None):
    """A node becomes a dict of its fields, and a list a list."""
    items = []
    for token in tokens:
        if token == end:
            break
        if token == "{":
            pairs = pairwise(parse(tokens, "}"))
            items.append({name: value for name, value in pairs if isinstance(name, str) and name[0] == ":"})
        else:
            items.append(parse(tokens, ")") if token == "(" else token)
    return items


def listed(node, field):
    return found if isinstance(found := node.get(field), list) else []


def has_default_collation(expression):
    if ":subselect" in expression:
        return has_default_collation(expression[":subselect"][":targetList"][0][":expr"])
    return any(OWN_COLLATION.fullmatch(name) and value == DEFAULT_COLLATION for name, value in expression.items())


def faults(node, functions, place=""):
    if isinstance(node, list):
        return {fault for item in node for fault in faults(item, functions, place)}
    if not isinstance(node, dict):
        return set()
    place, found = node.get(":ctename", place), set()
    orders = [*listed(node, ":sortClause"), *listed(node, ":aggorder")]
    orders += [order for window in listed(node, ":windowClause") for order in listed(window, ":orderClause")]
    sorted_by = {order[":tleSortGroupRef"] for order in orders}
    for target in listed(node, ":targetList") + listed(node, ":args"):
        if target.get(":ressortgroupref") in sorted_by and has_default_collation(target[":expr"]):
            found.add(f"{place}: order by {target[':resname']}")
    if DEFAULT_COLLATION in (node.get(":inputcollid"), *listed(node, ":inputcollids")):
        called = [node.get(field) for field in (":funcid", ":opfuncid", ":aggfnoid", ":winfnoid")]
        found |= {f"{place}: {functions[oid]}" for oid in called if oid in functions}
        found |= {f"{place}: a comparison" for field in (":minmaxtype", ":inputcollids") if field in node}
    return found | faults(list(node.values()), functions, place)


def faults_of(connection, view):
    functions = dict(
        connection.execute("select oid::text, proname from pg_proc where proname ~ %s", [COLLATED_FUNCTIONS])
    )
    [(tree,)] = connection.execute("select ev_action from pg_rewrite where ev_class = %s::regclass", [view])
    return faults(parse(iter(re.findall(r"[(){}]|(?:\\.|[^\s(){}\\])+", tree))), functions)


def test_the_check_finds_each_use_of_the_databases_collation(new_database):
    with connect(new_database(built=False)) as connection:
        connection.execute(
            """
            create view public.faulty as
            with words as (select 'a' as word, 'b' collate "C" as name),
                sorted as (select from words order by word),
                ranked as (select rank() over (order by word || 'x') from words),
                joined as (select string_agg(name, '' order by word) from words),
                compared as (select word < 'b', least(word, 'b'), max(word) over () from words),
                sound as (select name < word, word = 'b', lower(name) from words order by word || name)
            select
            """
        )
        places = sorted(fault.partition(":")[0] for fault in faults_of(connection, "public.faulty"))
    assert places == ["compared", "compared", "compared", "joined", "ranked", "sorted"]


@pytest.mark.slow
def test_text_is_sorted_and_compared_by_code_point(new_database):
    with connect(new_database()) as connection:
        build = require_live_build(connection)
        for name, model in build.models.items():
            connection.execute(f'create view {build.schema}."served {name}" as select from ({model.sql}) as answer')
        views = connection.execute(
            "select oid::regclass::text from pg_class where relkind = 'v' and relnamespace = %s::regnamespace",
            [build.schema],
        )
        found = {fault: view for (view,) in views.fetchall() for fault in faults_of(connection, view)}
    assert not found, 'write collate "C":\n' + "\n".join(f"{view}, {fault}" for fault, view in found.items())

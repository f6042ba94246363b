"""What the service needs to know of a built dbt project."""

import re
from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.service.api.parameters import shared, validator
from tallymark.storage.live import Model, Parameter
from tallymark.tooling.building.bi_views import Marts
from tallymark.tooling.building.leaks import WORKSPACE, Suspect, find_suspects
from tallymark.tooling.building.project import BUNDLED, OURS
from tallymark.tooling.building.responses import Columns, fields_of, object_schema
from tallymark.tooling.building.selection import kinds
from tallymark.tooling.building.worked.answers import answer_files

_ROWS = "query_rows"
# The filter is here, so that no alert of a team's own can tell one workspace about another. `link` is optional.
_ALERT = """
    select key::text, text::text, to_jsonb(alert) ->> 'link' as link from (\n{}\n) as alert
    where workspace = cast(/*:workspace*/null/*:*/ as text) and key is not null
"""


class Job(msgspec.Struct):
    """`only` names the endpoints to build, if not all."""

    test: bool = False
    is_distributed: bool = False
    only: Sequence[str] = ()
    add_metrics: bool = True


class Built(msgspec.Struct):
    """`untested` has the select of each model without worked answers."""

    failures: list[str] = []
    warnings: list[str] = []
    models: dict[str, Model] = {}
    marts: Marts = {}
    untested: dict[str, str] = {}
    suspects: dict[str, Suspect] = {}


def describe(manifest: Any) -> Built:
    built, built_in, statements = Built(), answer_files(BUNDLED), {}
    nodes = [node for node in manifest.nodes.values() if node.resource_type == "model"]
    ours = {node.name: node for node in nodes if node.package_name == OURS}
    # Where a team's model has the name of one of ours, the name means ours.
    declared = _declared_columns(manifest, [*nodes, *ours.values()])
    for name, kind in kinds(manifest).items():
        node = manifest.nodes[name]
        if kind == "measure":
            statements[name] = f"select * from (\n{_compiled(node)}\n) as measure where workspace = '{WORKSPACE}'"
            continue
        key = f"queries/{node.name}" if kind == "query" else node.name
        key = f"{node.package_name}.{key}" if ours.get(key, node) is not node else key
        built.models[key] = _served(node, kind, ours, declared, is_own=key not in built_in)
        if kind != "input":
            statements[name] = built.models[key].sql
            built.untested |= {} if key in built_in else {key: _compiled(node)}
    built.suspects = find_suspects(manifest, statements)
    marts = [node for node in ours.values() if {"marts", "measures"} & set(node.fqn[1:-1])]
    built.marts = {node.name: (node.description, _meanings(node, marts)) for node in marts}
    return built


def _served(node: Any, kind: Any, ours: dict[str, Any], declared: dict[str, Columns], *, is_own: bool) -> Model:
    """A team's own model takes every filter that it can apply."""
    takes = shared(*(ours[_ROWS] if is_own else node).config.meta.get("takes", ()))
    sql, columns = _compiled(node), _columns(node, declared)
    cannot_apply = _cannot_apply(sql, takes) if is_own else ()
    if kind == "query":
        unechoed = "'start', 'end', 'prior_start', 'prior_end'" if "start" in cannot_apply else "''"
        sql = _compiled(ours[_ROWS]).replace("'unapplied'", unechoed).replace("/*rows*/select", sql)
        declared, columns = declared | {"its rows": columns}, {**declared[_ROWS], "rows": ("its rows[]", "")}
    elif kind == "alert":
        sql = _ALERT.format(sql)
    # As a constant, so that the planner drops what a shared model does only for other endpoints.
    sql = sql.replace("/*:endpoint*/null/*:*/", f"'{node.name}'")
    response, parameters = object_schema(columns, declared), takes | _parameters(node, takes)
    return Model(kind, sql, node.description, node.config.meta, response, parameters, cannot_apply)


def _meanings(node: Any, marts: list[Any]) -> dict[str, str]:
    """A measure's YAML lists only what it sums. Its other columns are those of the marts that have its time."""
    alike = [mart for mart in marts if node.config.meta.get("time") in mart.columns]
    return {name: column.description for each in (*alike, node) for name, column in each.columns.items()}


def _declared_columns(manifest: Any, nodes: list[Any]) -> dict[str, Columns]:
    declared: dict[str, Columns] = {
        macro.name: {name: (data_type, "") for name, data_type in macro.config.meta["columns"].items()}
        for macro in manifest.macros.values()
        if macro.package_name == OURS and "columns" in macro.config.meta
    }
    declared |= {node.name: _columns(node, {}) for node in nodes}
    for node in nodes:
        declared[node.name] = _columns(node, declared)
    return declared


def _columns(node: Any, declared: dict[str, Columns]) -> Columns:
    own = {name: (each.data_type or "", each.description) for name, each in node.columns.items()}
    return fields_of(str(node.config.meta.get("includes", "")), declared) | own


def _compiled(node: Any) -> str:
    """Without the database's name, so that a build still works in a copy of its database."""
    statement = str(node.compiled_code or "")
    # A team's view that is put inline must still be read for just one workspace and window, however often.
    for step in (step for step in node.extra_ctes if not step.id.startswith(f"model.{OURS}.")):
        statement = statement.replace(step.sql, step.sql.replace(" as (", " as not materialized (", 1))
    return statement.replace(f'"{node.database}"."', '"')


def _cannot_apply(statement: str, filters: Collection[str]) -> tuple[str, ...]:
    """The filters that it only echoes, and those that one of its reads has no column for."""
    used = set(re.findall(r"/\*:(\w+)\*/", re.sub(r"(?s)/\*echo\*/.*?/\*echo\*/", "", statement)))
    used -= set(" ".join(re.findall(r"/\*cannot apply: ([\w ]*)\*/", statement)).split())
    return tuple(name for name in filters if name not in used)


def _parameters(node: Any, filters: Collection[str]) -> dict[str, Parameter]:
    parameters = {}
    for name, declared in node.config.meta.get("parameters", {}).items():
        if name in (*filters, "workspace", "endpoint", "now", "today"):
            raise InvalidError(f"{node.name}: every query has the parameter {name}, so yours needs another name")
        try:
            parameters[name] = msgspec.convert(declared, Parameter)
            takes = validator({name: parameters[name]})
            if not parameters[name].required:
                takes()
        except (msgspec.ValidationError, ValueError, TypeError, NameError, KeyError) as error:
            raise InvalidError(f"{node.name}: the parameter {name}: {' '.join(str(error).split())}") from None
    return parameters

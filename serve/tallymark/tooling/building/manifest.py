"""What the service needs to know of a built dbt project."""

import re
from collections.abc import Collection
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.service.api.declared import parameters_of
from tallymark.service.api.parameters import Parameters
from tallymark.storage.live import Model, Parameter
from tallymark.tooling.building.project import OURS
from tallymark.tooling.building.responses import Columns, fields_of, object_schema
from tallymark.tooling.building.selection import kind_of

_ROWS = "query_rows"
_WINDOW = ("start", "end", "window", "tz")
_FILTERS = ("agent", "release", "channel", "test", "attributes", "procedure", "purpose", "model", "provider")
# The filter is here, so that no alert of a team's own can tell one workspace about another. `link` is optional.
_ALERT = """
    select key::text, text::text, to_jsonb(alert) ->> 'link' as link from (\n{}\n) as alert
    where workspace = cast(/*:workspace*/null/*:*/ as text) and key is not null
"""


def served_models(manifest: Any, built_in: Collection[str]) -> dict[str, Any]:
    """The service knows which filters the `built_in` endpoints take."""
    nodes = [node for node in manifest.nodes.values() if node.resource_type == "model"]
    ours = {node.name: node for node in nodes if node.package_name == OURS}
    # Where a team's model has the name of one of ours, the name means ours.
    declared = _declared_columns(manifest, [*nodes, *ours.values()])
    models = {}
    for node in nodes:
        if kind := kind_of(node, manifest.metadata.project_name):
            name, statement, columns = node.name, _compiled(node), _columns(node, declared)
            cannot_apply = _cannot_apply(statement)
            if kind == "query":
                unechoed = "'start', 'end', 'prior_start', 'prior_end'" if "start" in cannot_apply else "''"
                answer = _compiled(ours[_ROWS]).replace("'unapplied'", unechoed)
                name, statement = f"queries/{name}", answer.replace("/*rows*/select", statement)
                declared[name], columns = columns, {**declared[_ROWS], "rows": (f"{name}[]", "")}
            elif ours.get(name, node) is not node:
                name = f"{node.package_name}.{name}"
            if kind == "alert":
                statement = _ALERT.format(statement)
            models[name] = {
                "kind": kind,
                "node": node.unique_id,
                # As a constant, so that the planner drops what a shared model does only for other endpoints.
                "sql": statement.replace("/*:endpoint*/null/*:*/", f"'{node.name}'"),
                "description": node.description,
                "meta": node.config.meta,
                "response": object_schema(columns, declared),
                "parameters": _parameters(node, is_own=name not in built_in),
                "cannot_apply": cannot_apply if name not in built_in else [],
            }
    marts = [node for node in ours.values() if {"marts", "measures"} & set(node.fqn[1:-1])]
    return {"models": models, "marts": {node.name: (node.description, _meanings(node, marts)) for node in marts}}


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


def _cannot_apply(statement: str) -> list[str]:
    """The filters that it only echoes, and those that one of its reads has no column for."""
    used = set(re.findall(r"/\*:(\w+)\*/", re.sub(r"(?s)/\*echo\*/.*?/\*echo\*/", "", statement)))
    used -= set(" ".join(re.findall(r"/\*cannot apply: ([\w ]*)\*/", statement)).split())
    return [name for name in (*_WINDOW, *_FILTERS) if name not in used]


def _parameters(node: Any, *, is_own: bool) -> dict[str, Any]:
    declared: dict[str, Any] = node.config.meta.get("parameters", {})
    for name, parameter in declared.items():
        if is_own and name in (*_WINDOW, *_FILTERS, "workspace", "endpoint", "now", "today"):
            raise InvalidError(f"{node.name}: every query has the parameter {name}, so yours needs another name")
        try:
            model = Model("query", "", parameters={name: msgspec.convert(parameter, Parameter)})
            takes = parameters_of(Parameters, model)
            if not parameter.get("required"):
                takes()
        except (msgspec.ValidationError, ValueError, TypeError, NameError) as error:
            raise InvalidError(f"{node.name}: the parameter {name}: {' '.join(str(error).split())}") from None
    return declared

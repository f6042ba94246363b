"""What the service needs to know of a built dbt project."""

from typing import Any

from tallymark.building.project import OURS
from tallymark.building.responses import Columns, fields_of, object_schema
from tallymark.building.selection import kind_of

_ROWS = "query_rows"
# The filter is here, so that no alert of a team's own can tell one workspace about another. `link` is optional.
_ALERT = """
    select key::text, text::text, to_jsonb(alert) ->> 'link' as link from (\n{}\n) as alert
    where workspace = cast(/*:workspace*/null/*:*/ as text) and key is not null
"""


def served_models(manifest: Any) -> dict[str, Any]:
    nodes = [node for node in manifest.nodes.values() if node.resource_type == "model"]
    ours = {node.name: node for node in nodes if node.package_name == OURS}
    # Where a team's model has the name of one of ours, the name means ours.
    declared = _declared_columns(manifest, [*nodes, *ours.values()])
    models = {}
    for node in nodes:
        if kind := kind_of(node, manifest.metadata.project_name):
            name, statement, columns = node.name, _compiled(node), _columns(node, declared)
            if kind == "query":
                name, statement = f"queries/{name}", _compiled(ours[_ROWS]).replace("/*rows*/select", statement)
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
    return str(node.compiled_code or "").replace(f'"{node.database}"."', '"')

"""What the service needs to know of a built dbt project."""

from typing import Any

from tallymark.building.responses import Columns, fields_of, object_schema

_ROWS = "query_rows"
# The filter is here, so that no alert of a team's own can tell one workspace about another. `link` is optional.
_ALERT = """
    select key::text, text::text, to_jsonb(alert) ->> 'link' as link from (\n{}\n) as alert
    where workspace = cast(/*:workspace*/null/*:*/ as text) and key is not null
"""


def served_models(manifest: Any) -> dict[str, Any]:
    nodes = [node for node in manifest.nodes.values() if node.resource_type == "model"]
    declared: dict[str, Columns] = {
        macro.name: {name: (data_type, "") for name, data_type in macro.config.meta["columns"].items()}
        for macro in manifest.macros.values()
        if "columns" in macro.config.meta
    }
    for node in nodes:
        declared[node.name] = {name: (each.data_type or "", each.description) for name, each in node.columns.items()}
    for node in nodes:
        declared[node.name] = {**fields_of(node.config.meta.get("includes", ""), declared), **declared[node.name]}
    # Without the database's name, so that a build still works in a copy of its database.
    compiled = {node.name: (node.compiled_code or "").replace(f'"{node.database}"."', '"') for node in nodes}
    models = {}
    for node in nodes:
        if kind := _kind(node):
            name, statement, columns = node.name, compiled[node.name], declared[node.name]
            if kind == "query":
                name, statement = f"queries/{name}", compiled[_ROWS].replace("/*rows*/select", statement)
                columns = {**declared[_ROWS], "rows": (f"{node.name}[]", "")}
            elif kind == "alert":
                statement = _ALERT.format(statement)
            models[name] = {
                "kind": kind,
                # As a constant, so that the planner drops what a shared model does only for other endpoints.
                "sql": statement.replace("/*:endpoint*/null/*:*/", f"'{node.name}'"),
                "description": node.description,
                "meta": node.config.meta,
                "response": object_schema(columns, declared),
            }
    return {"models": models, "marts": [node.name for node in nodes if {"marts", "measures"} & set(node.fqn[1:-1])]}


def _kind(node: Any) -> str | None:
    folders = node.fqn[1:-1]
    if "tallymark_input" in node.config.meta:
        return "input"
    if "parts" in folders:
        return None
    if "alerts" in folders:
        return "alert"
    if "api" in folders:
        return "endpoint" if any(macro.endswith(".respond") for macro in node.depends_on.macros) else "query"
    return None

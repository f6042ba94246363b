"""JSON Schemas of the answers, from the columns that the dbt project's YAML declares.

A `data_type` is an SQL type, or names the models and macros whose columns an object has, joined by `+`; `[]` makes
either a list. A dotted column name adds a field to an object further in.
"""

from collections.abc import Mapping
from typing import Any

from tallymark.storage.store.connect import Connection

# Each column's data type and description.
Columns = Mapping[str, tuple[str, str]]

_SCALARS: dict[str, dict[str, Any]] = {
    **{name: {"type": ["integer", "null"]} for name in ("smallint", "int", "integer", "bigint")},
    **{name: {"type": ["number", "null"]} for name in ("numeric", "float8", "real", "double precision")},
    **{name: {"type": ["string", "null"]} for name in ("text", "character varying")},
    **{
        name: {"type": ["string", "null"], "format": "date-time"}
        for name in ("timestamptz", "timestamp with time zone")
    },
    "date": {"type": ["string", "null"], "format": "date"},
    "boolean": {"type": ["boolean", "null"]},
    "release": {"type": ["integer", "string", "null"]},
}


def object_schema(columns: Columns, declared: Mapping[str, Columns]) -> dict[str, Any]:
    """`declared` has the columns of every model and macro, by name."""
    properties = {}
    for name, (data_type, description) in columns.items():
        if "." not in name:
            inner = {key.partition(".")[2]: column for key, column in columns.items() if key.startswith(f"{name}.")}
            properties[name] = _schema(data_type, inner, declared) | (
                {"description": description} if description else {}
            )
    return {"type": "object", "properties": properties}


def fields_of(data_type: str, declared: Mapping[str, Columns]) -> dict[str, tuple[str, str]]:
    return {name: column for part in data_type.split("+") for name, column in declared.get(part.strip(), {}).items()}


def add_column_types(connection: Connection, select: str, rows_schema: dict[str, Any]) -> None:
    """Gives the schema of a model's rows the columns that its YAML leaves out."""
    described = connection.execute(f"select * from (\n{select}\n) as found limit 0".encode()).description or []
    types = connection.execute("select unnest(%s::oid[])::regtype::text", [[each.type_code for each in described]])
    declared = rows_schema["items"].get("properties", {})
    columns = {
        each.name: _schema(name, {}, {}) | declared.get(each.name, {})
        for each, (name,) in zip(described, types, strict=True)
    }
    rows_schema["items"] = {"type": "object", "properties": columns}


def _schema(data_type: str, inner: Columns, declared: Mapping[str, Columns]) -> dict[str, Any]:
    if data_type.endswith("[]"):
        return {"type": ["array", "null"], "items": _schema(data_type.removesuffix("[]"), inner, declared)}
    if data_type in _SCALARS:
        return _SCALARS[data_type]
    if fields := {**fields_of(data_type, declared), **inner}:
        return object_schema(fields, declared) | {"type": ["object", "null"]}
    return {}

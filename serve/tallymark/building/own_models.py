"""A team's own endpoints and alerts, which have no worked answers to vouch for them."""

import re
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
import psycopg

from tallymark.building.responses import object_schema
from tallymark.store.connect import Connection

_NAME = r'(?:"[^"]+"|[A-Za-z_]\w*)'
_QUALIFIED_NAME = re.compile(rf'{_NAME}\s*\.\s*{_NAME}(?![\w."])')
# What `in_workspace` and `summed` compile to; then comments and strings.
_HARMLESS = re.compile(
    r"\(select \* from \S+ where workspace = cast\(/\*:workspace\*/(?:null|'[^']*')/\*:\*/ as text\)"
    r"(?: and stretch = \w+\.stretch)?\)|--[^\n]*|/\*.*?\*/|'[^']*'",
    re.DOTALL,
)
_OF_WORKSPACES = """
    select distinct relname from unnest(%(names)s::text[]) as names (name)
    inner join pg_class on relname = (parse_ident(name))[2]
    inner join pg_namespace on pg_namespace.oid = relnamespace and nspname = (parse_ident(name))[1]
    where nspname || '.' || relname = any(%(derived)s::text[])
        or exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'workspace')
    order by relname
"""


class OwnModel(msgspec.Struct):
    """`uncut` is what may name a relation that it reads whole. `derived` is those that come of workspaces' records."""

    statement: str
    uncut: list[str]
    derived: list[str]


def own_models(manifest: Any, served: Mapping[str, str], tested: Collection[str]) -> dict[str, OwnModel]:
    """The `served` models but those that are `tested`, whose answers show that they read one workspace.

    `served` has each one's node by its key in the build, since a team's model can have the name of one of ours.
    """
    nodes = manifest.nodes
    models = [node for node in nodes.values() if node.resource_type == "model"]
    ours = [node.unique_id for node in models if node.package_name == "tallymark" and node.name in tested]
    trusted = _ancestors(manifest, ours)
    found = {}
    for key, unique_id in served.items():
        node = nodes[unique_id]
        if unique_id not in trusted:
            own = node.compiled_code
            for step in node.extra_ctes:
                own = own.replace(step.sql, "") if step.id in trusted else own
            read = [nodes[name] for name in _ancestors(manifest, [node.unique_id]) if name in nodes]
            found[key] = OwnModel(
                node.compiled_code,
                sorted(set(_QUALIFIED_NAME.findall(_HARMLESS.sub(" ", own)))),
                [f"{each.schema}.{each.alias}" for each in read if _comes_of_records(manifest, each.unique_id)],
            )
    return found


def served_name(key: str) -> str:
    """The model's name, from the key under which a build has it."""
    return key.removeprefix("queries/").rpartition(".")[2]


def leak(connection: Connection, name: str, model: OwnModel) -> str | None:
    """Why it could show one workspace the rows of another."""
    rows = connection.execute(_OF_WORKSPACES, {"names": model.uncut, "derived": model.derived})
    if not (whole := [relation for (relation,) in rows]):
        return None
    return (
        f"{name} reads every workspace's rows of {', '.join(whole)}. In place of ref('{whole[0]}'), write"
        f" in_request('{whole[0]}') for the rows in the request's workspace, window and filters, or"
        f" in_workspace('{whole[0]}') for all of its workspace's; or add a measure up with summed()."
        " What these read needs a `workspace` column"
    )


def add_column_types(connection: Connection, model: OwnModel, rows_schema: dict[str, Any]) -> None:
    """Gives the JSON Schema of a model's rows the columns that its YAML leaves out."""
    cursor = psycopg.RawCursor(connection).execute(f"select * from (\n{model.statement}\n) as found limit 0".encode())
    described = cursor.description or []
    types = connection.execute("select unnest(%s::oid[])::regtype::text", [[each.type_code for each in described]])
    found = object_schema({each.name: (name, "") for each, (name,) in zip(described, types, strict=True)}, {})
    declared = rows_schema["items"].get("properties", {})
    columns = {name: schema | declared.get(name, {}) for name, schema in found["properties"].items()}
    rows_schema["items"] = found | {"properties": columns}


def _ancestors(manifest: Any, names: list[str]) -> set[str]:
    """With those nodes themselves."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += manifest.nodes[name].depends_on_nodes if name in manifest.nodes else []
    return found


def _comes_of_records(manifest: Any, name: str) -> bool:
    sources = (manifest.sources[each] for each in _ancestors(manifest, [name]) if each in manifest.sources)
    return any(source.schema == "tallymark_raw" and source.name != "deployment" for source in sources)

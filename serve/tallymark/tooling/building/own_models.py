"""A team's own endpoints and alerts, which have no worked answers to vouch for them."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import msgspec
import psycopg

from tallymark.storage.store.connect import Connection, first_line
from tallymark.tooling.building.responses import object_schema
from tallymark.tooling.building.selection import ancestors, is_measure

_NAME = r'(?:"[^"]+"|[A-Za-z_]\w*)'
_QUALIFIED_NAME = re.compile(rf'{_NAME}\s*\.\s*{_NAME}(?![\w."])')
# What `in_workspace` and `summed` compile to; then comments and strings.
_HARMLESS = re.compile(
    r"\(select \* from \S+ where workspace = cast\(/\*:workspace\*/(?:null|'[^']*')/\*:\*/ as text\)"
    r"(?: and stretch = \w+\.stretch)?\)|--[^\n]*|/\*.*?\*/|'[^']*'",
    re.DOTALL,
)
# Of what is read whole: whether it holds workspaces' records, or else is a team's own.
_READ_WHOLE = """
    select distinct relname, is_tallymarks from unnest(%(names)s::text[]) as names (name)
    inner join pg_class on relname = (parse_ident(name))[2]
    inner join pg_namespace on pg_namespace.oid = relnamespace and nspname = (parse_ident(name))[1]
    cross join lateral (
        select nspname || '.' || relname = any(%(derived)s::text[])
            or exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'workspace')
                and nspname ~ '(^|_)tallymark(_|$)'
    ) as kinds (is_tallymarks)
    where is_tallymarks or nspname || '.' || relname <> all(%(public)s::text[]) and not %(is_for_all)s
    order by relname
"""
_WITHOUT_WORKSPACE = """
    select relname from pg_class inner join pg_namespace on pg_namespace.oid = relnamespace
    where array[nspname, relname]::text[] in (select parse_ident(name) from unnest(%s::text[]) as name)
        and nspname !~ '(^|_)tallymark(_|$)'
        and not exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'workspace')
"""


class OwnModel(msgspec.Struct):
    """`uncut` is what may name a relation that it reads whole. `derived` is those that come of workspaces' records,
    and `public` those of the project's own that do not, such as the default prices."""

    statement: str
    uncut: list[str]
    derived: list[str]
    public: list[str]
    is_for_all: bool


def own_models(manifest: Any, served: Mapping[str, str], tested: Collection[str]) -> dict[str, OwnModel]:
    """The `served` models but those that are `tested`, whose answers show that they read one workspace.

    `served` has each one's node by its key in the build, since a team's model can have the name of one of ours.
    """
    nodes, root = manifest.nodes, manifest.metadata.project_name
    models = [node for node in nodes.values() if node.resource_type == "model"]
    ours = [node.unique_id for node in models if node.package_name == "tallymark" and node.name in tested]
    trusted = ancestors(manifest, ours, short_of=[node.unique_id for node in models if is_measure(node, root)])
    public = ancestors(manifest, ["model.tallymark.int_default_prices", "model.tallymark.stg_deployment"]) | trusted
    found = {}
    for key, unique_id in served.items():
        if unique_id not in trusted:
            node = nodes[unique_id]
            read = [nodes[name] for name in ancestors(manifest, [unique_id]) if name in nodes]
            found[key] = OwnModel(
                node.compiled_code,
                sorted(set(_QUALIFIED_NAME.findall(_uncut_text(manifest, node, trusted)))),
                [f"{each.schema}.{each.alias}" for each in read if _comes_of_records(manifest, each.unique_id)],
                [f"{each.schema}.{each.alias}" for each in read if each.unique_id in public],
                node.config.meta.get("for_all_workspaces") is True,
            )
    return found


def tables_of_measures(manifest: Any) -> dict[str, list[str]]:
    """What may name a table that each measure reads, itself or through inline steps that give it no workspace."""
    found = {}
    for node in manifest.nodes.values():
        if is_measure(node, manifest.metadata.project_name) and node.config.meta.get("for_all_workspaces") is not True:
            text = node.compiled_code or ""
            for step in (step for step in node.extra_ctes if "workspace" in _HARMLESS.sub(" ", step.sql)):
                text = text.replace(step.sql, "")
            found[node.name] = _QUALIFIED_NAME.findall(_HARMLESS.sub(" ", text))
    return found


def leaks_of_measures(connection: Connection, tables: Mapping[str, list[str]]) -> list[str]:
    """A row that is joined by its session's id alone would count in each workspace that uses that id."""
    return [
        f"{measure} reads {table}, which has no `workspace` column. Add one, in a view if need be, and join on it; or,"
        " if any workspace may see it, put `for_all_workspaces: true` in this measure's `meta`"
        for measure, names in tables.items()
        for (table,) in (connection.execute(_WITHOUT_WORKSPACE, [names]) if names else ())
    ]


def _uncut_text(manifest: Any, node: Any, trusted: Collection[str]) -> str:
    """The model's own SQL, and that of each inline step that it reads whole, without the reads of one workspace."""
    text = node.compiled_code
    for step in node.extra_ctes:
        text = text.replace(step.sql, "")
    text = _HARMLESS.sub(" ", text)
    for step in reversed(node.extra_ctes):
        if step.id not in trusted and re.search(rf"__dbt__cte__{manifest.nodes[step.id].alias}\b", text, re.I):
            text += _HARMLESS.sub(" ", step.sql)
    return str(text)


def served_name(key: str) -> str:
    """The model's name, from the key under which a build has it."""
    return key.removeprefix("queries/").rpartition(".")[2]


def leak(connection: Connection, name: str, model: OwnModel) -> str | None:
    """Why it could show one workspace the rows of another."""
    rows = connection.execute(_READ_WHOLE, msgspec.structs.asdict(model) | {"names": model.uncut}).fetchall()
    if not (whole := [relation for relation, is_tallymarks in rows if is_tallymarks]):
        theirs = ", ".join(relation for relation, _ in rows) or _unqualified_table(connection, model)
        return theirs and (
            f"{name} shows every workspace all of {theirs}. Give that a `workspace` column, and read it through"
            " in_workspace(ref(...)) or in_workspace(source(...)); or, if any workspace may see it, put"
            " `meta: {for_all_workspaces: true}` in this model's YAML"
        )
    return (
        f"{name} reads every workspace's rows of {', '.join(whole)}. In place of ref('{whole[0]}'), write"
        f" in_request('{whole[0]}') for the rows in the request's workspace, window and filters, or"
        f" in_workspace('{whole[0]}') for all of its workspace's; or add a measure up with summed()."
        " What these read needs a `workspace` column"
    )


def _unqualified_table(connection: Connection, model: OwnModel) -> str | None:
    """A table that is named without its schema is not found once there is no search path."""
    try:
        with suppress(psycopg.errors.UndefinedFunction, psycopg.errors.UndefinedObject), connection.transaction():
            connection.execute("set local search_path = ''")
            psycopg.RawCursor(connection).execute(f"prepare vetted as {model.statement}\n; deallocate vetted".encode())
    except psycopg.errors.UndefinedTable as error:
        return None if model.is_for_all else first_line(error).split('"')[1]
    return None


def add_column_types(connection: Connection, model: OwnModel, rows_schema: dict[str, Any]) -> None:
    """Gives the JSON Schema of a model's rows the columns that its YAML leaves out."""
    cursor = psycopg.RawCursor(connection).execute(f"select * from (\n{model.statement}\n) as found limit 0".encode())
    described = cursor.description or []
    types = connection.execute("select unnest(%s::oid[])::regtype::text", [[each.type_code for each in described]])
    found = object_schema({each.name: (name, "") for each, (name,) in zip(described, types, strict=True)}, {})
    declared = rows_schema["items"].get("properties", {})
    columns = {name: schema | declared.get(name, {}) for name, schema in found["properties"].items()}
    rows_schema["items"] = found | {"properties": columns}


def _comes_of_records(manifest: Any, name: str) -> bool:
    sources = (manifest.sources[each] for each in ancestors(manifest, [name]) if each in manifest.sources)
    return any(source.schema == "tallymark_raw" and source.name != "deployment" for source in sources)

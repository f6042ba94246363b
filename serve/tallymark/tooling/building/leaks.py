"""Refusing a model that could show one workspace the rows of another.

PostgreSQL plans the model for one workspace, and carries that condition along every join on `workspace`. A table that
it would still scan without the condition is read for all workspaces, whatever views and steps lie between.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import msgspec

from tallymark.storage.store.connect import Connection
from tallymark.tooling.building.project import BUNDLED, OURS
from tallymark.tooling.building.selection import ancestors

WORKSPACE = "the asked workspace"

# With a value that the planner cannot see, it drops no branch.
_UNKNOWN = "current_setting('tallymark.unknown', true)"
_PARAMETER = re.compile(r"/\*:(\w+)\*/.*?/\*:\*/")
# In a subquery it may be the outer row's workspace, whose own scan is looked at too.
_OF_WORKSPACE = rf" = '{WORKSPACE}'|'{WORKSPACE}'::text = | = \(?(\w+|\"[^\"]+\")\.workspace\b"
_OUR_SCHEMA = re.compile(r"(\w+_)?tallymark(_\w+)?\.")
# postgres_fdw sends each of a table's conditions in two pairs of parentheses.
_SENT_WORKSPACE = re.compile(rf"\(\([\w.\"]+ = '{WORKSPACE}'(::text)?\)\)")
_READING_FUNCTIONS = r"""
    select distinct pronamespace::regnamespace::text, proname from pg_proc
    where provolatile <> 'i' and pronamespace <> 'pg_catalog'::regnamespace
        and case when prokind = 'f' then pg_get_functiondef(oid) ~* '\mfrom\M' end
"""
_WITHOUT_WORKSPACE = """
    select table_schema || '.' || table_name from information_schema.columns
    where table_schema in ('tallymark_raw', %s) group by 1 having not bool_or(column_name = 'workspace')
"""


class Suspect(msgspec.Struct):
    name: str
    sql: str
    # Then its worked answers show that it keeps to one workspace in Tallymark's own tables.
    is_shipped: bool
    # Itself, or the measures that it reads, where the YAML lets any workspace see the team's tables.
    for_all: list[str]
    # The relations of the team's models that it reads, and whether each comes of workspaces' records.
    added: dict[str, bool]


def find_suspects(manifest: Any, statements: Mapping[str, str]) -> dict[str, Suspect]:
    """Each of these measures, and each of these served models with a step that the team has written or edited."""
    nodes, found = manifest.nodes, {}
    ours = (name for name in nodes if name.startswith((f"model.{OURS}.", f"seed.{OURS}.")))
    files = {name: BUNDLED / nodes[name].original_file_path for name in ours}
    shipped = {name: path.read_text("utf-8").strip() for name, path in files.items() if path.is_file()}
    unedited = {name for name, text in shipped.items() if nodes[name].raw_code in ("", text)}
    for name, sql in statements.items():
        steps = ancestors(manifest, name, short_of=statements)
        if "time" in nodes[name].config.meta or any(each in nodes and each not in unedited for each in steps):
            read = [nodes[each] for each in ancestors(manifest, name) if each in nodes]
            found[name] = Suspect(
                nodes[name].name,
                sql,
                name in shipped,
                [each.unique_id for each in read if each.config.meta.get("for_all_workspaces") is True],
                {
                    f"{each.schema}.{each.alias}": _comes_of_records(manifest, each.unique_id)
                    for each in read
                    if each.unique_id not in shipped
                },
            )
    return found


def _comes_of_records(manifest: Any, name: str) -> bool:
    sources = (manifest.sources[each] for each in ancestors(manifest, name) if each in manifest.sources)
    return any(source.schema == "tallymark_raw" and source.name != "deployment" for source in sources)


def leaks(connection: Connection, schema: str, suspects: Mapping[str, Suspect]) -> list[str]:
    shared = {table for (table,) in connection.execute(_WITHOUT_WORKSPACE, [schema])}
    functions = [each for each in connection.execute(_READING_FUNCTIONS) if not _OUR_SCHEMA.match(f"{each[0]}.")]
    whole = {}
    for key, suspect in suspects.items():
        text = str(plan := _plan(connection, suspect.sql))
        # A plan does not show what a function reads.
        whole[key] = set(_read_whole(plan)) | {
            f"what {home}.{name}() reads (if nothing, declare it immutable)"
            for home, name in functions
            if re.search(rf"(?<![\w.])({re.escape(home)}\.)?\"?{re.escape(name)}\"?\(", text)
        }
    found = []
    for key, suspect in suspects.items():
        added = suspect.added
        tables = whole[key] - (shared - added.keys())
        records = {table for table in tables if added.get(table, _OUR_SCHEMA.match(table))}
        theirs = (tables - records).difference(*(whole.get(other, ()) for other in suspect.for_all))
        if records := records & added.keys() if suspect.is_shipped else records:
            found.append(
                f"{suspect.name} reads every workspace's rows of {', '.join(sorted(records))}. An endpoint or alert"
                " reads records through in_request(), in_workspace() or summed(). Every join, grouping and window"
                " needs `workspace`, and a step that is used twice `as not materialized`"
            )
        elif theirs:
            found.append(
                f"{suspect.name} shows every workspace all of {', '.join(sorted(theirs))}. Give that a `workspace`"
                " column, in a view if need be, and join on it; if you do, read it through in_workspace() too. If any"
                " workspace may see it, put `for_all_workspaces: true` in this model's `meta`"
            )
    return found


def _plan(connection: Connection, sql: str) -> Any:
    bound = _PARAMETER.sub(lambda found: f"'{WORKSPACE}'" if found[1] == "workspace" else _UNKNOWN, sql)
    return connection.execute(f"explain (verbose, costs off, format json) {bound}".encode(), prepare=False).fetchall()


def _read_whole(plan: Any) -> Iterator[str]:
    if isinstance(plan, dict):
        conditions = (plan.get(kind, "") for kind in ("Index Cond", "Recheck Cond", "Filter"))
        # One foreign scan may join or group several tables.
        tables = re.findall(r"\(([^()\s]+\.[^()\s]+)", plan.get("Relations", ""))
        if "Relation Name" in plan and not any(map(_requires_workspace, conditions)):
            # Citus numbers a table's shards.
            tables = [re.sub(r"_\d{6,}$", "", f"{plan['Schema']}.{plan['Relation Name']}")]
        if len(_SENT_WORKSPACE.findall(plan.get("Remote SQL", ""))) < len(tables):
            yield from tables
    for part in plan.values() if isinstance(plan, dict) else plan if isinstance(plan, list | tuple) else ():
        yield from _read_whole(part)


def _requires_workspace(condition: str) -> bool:
    """A plan has each operator in parentheses of its own, so the outermost is the one that is in no further ones."""
    inner = condition[1:-1]

    def outermost(pattern: str) -> list[int]:
        places = (found.start() for found in re.finditer(pattern, inner))
        return [place for place in places if inner.count("(", 0, place) == inner.count(")", 0, place)]

    for word, combine in ((" AND ", any), (" OR ", all)):
        if places := outermost(word):
            parts = (inner[start:end].removeprefix(word) for start, end in pairwise([0, *places, len(inner)]))
            return combine(map(_requires_workspace, parts))
    return bool(outermost(_OF_WORKSPACE))

"""Refusing a model that could show one workspace the rows of another.

PostgreSQL plans the model for one workspace, and carries that condition along every join on `workspace`. A table that
it would still scan without the condition is read for all workspaces, whatever views and steps lie between.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from tallymark.storage.store.connect import Connection

WORKSPACE = "the asked workspace"

# With a value that the planner cannot see, it drops no branch.
_UNKNOWN = "current_setting('tallymark.unknown', true)"
_PARAMETER = re.compile(r"/\*:(\w+)\*/.*?/\*:\*/")
# In a subquery it may be the outer row's workspace, whose own scan is looked at too.
_OF_WORKSPACE = rf" = '{WORKSPACE}'|'{WORKSPACE}'::text = | = \(?\w+\.workspace\b"
_OUR_SCHEMA = re.compile(r"(\w+_)?tallymark(_\w+)?\.")
_WITHOUT_WORKSPACE = """
    select table_schema || '.' || table_name from information_schema.columns
    where table_schema in ('tallymark_raw', %s) group by 1 having not bool_or(column_name = 'workspace')
"""


class Suspect(msgspec.Struct):
    """The worked answers show that one that `is_tested` keeps to its workspace in Tallymark's own tables.

    `for_all` names it, or the suspects that it reads, if their YAML says that any workspace may see the team's tables.
    """

    name: str
    sql: str
    is_tested: bool
    for_all: list[str]


def leaks(connection: Connection, schema: str, suspects: Mapping[str, Suspect], added: Mapping[str, bool]) -> list[str]:
    """`added` has the relations of a team's own models, and whether each comes of workspaces' records."""
    shared = {table for (table,) in connection.execute(_WITHOUT_WORKSPACE, [schema])} - added.keys()
    whole = {key: set(_read_whole(_plan(connection, each.sql))) - shared for key, each in suspects.items()}
    found = []
    for key, suspect in suspects.items():
        records = {table for table in whole[key] if added.get(table, _OUR_SCHEMA.match(table))}
        theirs = (whole[key] - records).difference(*(whole.get(other, ()) for other in suspect.for_all))
        if records := records & added.keys() if suspect.is_tested else records:
            found.append(
                f"{suspect.name} reads every workspace's rows of {', '.join(sorted(records))}. An endpoint or alert"
                " reads records through in_request(), in_workspace() or summed(). Every join, grouping and window"
                " needs `workspace`, and a step that is used twice `as not materialized`"
            )
        elif theirs:
            found.append(
                f"{suspect.name} shows every workspace all of {', '.join(sorted(theirs))}. Give that a `workspace`"
                " column, in a view if need be, and join on it or read it through in_workspace(); or, if any"
                " workspace may see it, put `for_all_workspaces: true` in this model's `meta`"
            )
    return found


def _plan(connection: Connection, sql: str) -> Any:
    bound = _PARAMETER.sub(lambda found: f"'{WORKSPACE}'" if found[1] == "workspace" else _UNKNOWN, sql)
    return connection.execute(f"explain (verbose, costs off, format json) {bound}".encode(), prepare=False).fetchall()


def _read_whole(plan: Any) -> Iterator[str]:
    if isinstance(plan, dict):
        conditions = (plan.get(kind, "") for kind in ("Index Cond", "Recheck Cond", "Filter"))
        if "Relation Name" in plan and not any(map(_requires_workspace, conditions)):
            # Citus numbers a table's shards.
            yield re.sub(r"_\d{6,}$", "", f"{plan['Schema']}.{plan['Relation Name']}")
    for part in plan.values() if isinstance(plan, dict) else plan if isinstance(plan, list | tuple) else ():
        yield from _read_whole(part)


def _requires_workspace(condition: str) -> bool:
    """A plan has each operator in parentheses. The comparison must be all of the condition, or one part of an `and`."""

    def depths(pattern: str) -> set[int]:
        places = (found.start() for found in re.finditer(pattern, condition))
        return {condition.count("(", 0, place) - condition.count(")", 0, place) for place in places}

    return (2 if 1 in depths(" AND ") else 1) in depths(_OF_WORKSPACE)

"""The views that BI tools read. Their grants, and what users have built on them, last through every build."""

import secrets
from contextlib import suppress
from typing import NamedTuple

import psycopg
from psycopg import sql

from tallymark.storage.store.connect import Connection

# The description of each mart, and of its columns.
Marts = dict[str, tuple[str, dict[str, str]]]

BI_SCHEMA = "tallymark"
# Holds a mart in its earlier shape, for as long as a user's view is built on that.
_KEPT_SCHEMA = "tallymark_kept"

_GRANTS = """
    select
        privilege_type, column_name, case grantee when 0 then 'public' else grantee::regrole::text end, is_grantable
    from (
        select null::text as column_name, relacl as acl from pg_class where oid = %(view)s::regclass
        union all
        select attname, attacl from pg_attribute where attrelid = %(view)s::regclass
    ) as lists, aclexplode(acl)
"""
_COLUMNS = """
    select
        attname,
        format_type(atttypid, atttypmod),
        coalesce(' collate ' || nullif(attcollation, 0)::regcollation::text, ''),
        exists (select from pg_depend where (refobjid, refobjsubid, deptype) = (attrelid, attnum, 'n'))
    from pg_attribute where attrelid = %s::regclass order by attnum
"""
# The views of the BI schema that read a build directly: its marts, and none that a user made on top of them.
_MART_VIEWS = """
    select distinct view_name from information_schema.view_table_usage
    where view_schema = %s and starts_with(table_schema, 'tallymark_build_')
"""
# Oldest first, since each may be built on a newer one.
_KEPT_VIEWS = "select relname from pg_class where relnamespace = to_regnamespace(%s) order by oid"
_SET_ASIDE = f"""
    create schema if not exists {_KEPT_SCHEMA};
    alter view {{view}} rename to {{kept}};
    alter view {BI_SCHEMA}.{{kept}} set schema {_KEPT_SCHEMA};
    {{create}};
    create or replace view {_KEPT_SCHEMA}.{{kept}} as select {{as_before}} from {{view}}
"""
_INTEGERS = {"smallint", "integer", "bigint"}


class _Column(NamedTuple):
    name: str
    type: str
    collation: str
    is_used: bool


def point_views(connection: Connection, schema: str, marts: Marts) -> None:
    """Call inside a transaction. Raises DependentObjectsStillExist if a user's view needs what the build lacks."""
    connection.execute(f"create schema if not exists {BI_SCHEMA}")
    for (kept,) in connection.execute(_KEPT_VIEWS, [_KEPT_SCHEMA]).fetchall():
        with suppress(psycopg.errors.DependentObjectsStillExist), connection.transaction():
            _drop(connection, sql.Identifier(_KEPT_SCHEMA, kept))
    for mart in sorted(marts):
        # On Citus the build has a second view of each, which routes its own queries.
        routed = sql.Identifier(schema, f"{mart}_routed")
        [(is_routed,)] = connection.execute("select to_regclass(%s) is not null", [routed.as_string()])
        _point_view(connection, mart, routed if is_routed else sql.Identifier(schema, mart))
        _comment(connection, mart, *marts[mart])
    for (view,) in connection.execute(_MART_VIEWS, [BI_SCHEMA]).fetchall():
        if view not in marts:
            _drop(connection, sql.Identifier(BI_SCHEMA, view))


def _point_view(connection: Connection, mart: str, source: sql.Identifier) -> None:
    view = sql.Identifier(BI_SCHEMA, mart)
    create = sql.SQL("create or replace view {} as select * from {}").format(view, source)
    with suppress(psycopg.errors.InvalidTableDefinition), connection.transaction():
        # This keeps the grants and all that is built on the view, but can only add columns at the end.
        connection.execute(create)
        return
    grants = connection.execute(_GRANTS, {"view": view.as_string()}).fetchall()
    before, types = _columns(connection, view), {column.name: column.type for column in _columns(connection, source)}
    # A cast between integers is exact or fails. Any other might round.
    same = {old.name for old in before if (new := types.get(old.name)) == old.type or {new, old.type} <= _INTEGERS}
    try:
        with connection.transaction():
            _drop(connection, view)
        connection.execute(create)
    except psycopg.errors.DependentObjectsStillExist:
        if any(column.is_used and column.name not in same for column in before):
            raise
        # Views that are built on it follow it, whoever owns them.
        kept = sql.Identifier(f"{mart[:50]}_{secrets.token_hex(4)}")
        as_before = sql.SQL(", ").join(_as_before(column, is_left=column.name in same) for column in before)
        connection.execute(sql.SQL(_SET_ASIDE).format(view=view, kept=kept, create=create, as_before=as_before))
    for privilege, column, role, is_grantable in grants:
        if column is None or column in types:
            columns = "" if column is None else f"({sql.Identifier(column).as_string()})"
            option = " with grant option" if is_grantable else ""
            connection.execute(f"grant {privilege} {columns} on {view.as_string()} to {role}{option}".encode())


def _comment(connection: Connection, mart: str, description: str, of_columns: dict[str, str]) -> None:
    view = sql.Identifier(BI_SCHEMA, mart)
    comments = [sql.SQL("comment on view {} is {}").format(view, description)]
    for name, *_ in _columns(connection, view):
        column = sql.Identifier(BI_SCHEMA, mart, name)
        comments.append(sql.SQL("comment on column {} is {}").format(column, of_columns.get(name)))
    connection.execute(sql.SQL("; ").join(comments))


def _as_before(column: _Column, *, is_left: bool) -> sql.Composed:
    name = sql.Identifier(column.name)
    return sql.SQL("{}::{} as {}").format(name if is_left else sql.NULL, sql.SQL(column.type + column.collation), name)


def _columns(connection: Connection, view: sql.Identifier) -> list[_Column]:
    return [_Column(*row) for row in connection.execute(_COLUMNS, [view.as_string()])]


def _drop(connection: Connection, view: sql.Identifier) -> None:
    connection.execute(sql.SQL("drop view {}").format(view))

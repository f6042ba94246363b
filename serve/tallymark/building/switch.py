"""Putting a build live in one transaction: for the API, and for BI tools in the schema `tallymark`."""

import logging

import psycopg
import tenacity
from psycopg import sql
from psycopg.types.json import Jsonb

from tallymark.answering.live import Build
from tallymark.errors import ConflictError
from tallymark.store.connect import Connection

log = logging.getLogger("tallymark")

BI_SCHEMA = "tallymark"
LONGEST_WAIT_MINUTES = 10

_GRANTS = """
    select privilege_type, case grantee when 0 then 'public' else grantee::regrole::text end, is_grantable
    from pg_class, aclexplode(relacl) where oid = %s::regclass and grantee <> relowner
"""
# The views of the BI schema that read a build directly: its marts, and none that a user made on top of them.
_MART_VIEWS = """
    select distinct view_name from information_schema.view_table_usage
    where view_schema = %s and starts_with(table_schema, 'tallymark_build_')
"""


def switch(connection: Connection, build: Build, marts: list[str]) -> None:
    try:
        _switch(connection, build, marts)
    except psycopg.errors.LockNotAvailable:
        raise ConflictError(
            f"other queries kept the schema {BI_SCHEMA} in use for {LONGEST_WAIT_MINUTES} minutes. Nothing was changed"
        ) from None
    except psycopg.errors.DependentObjectsStillExist as error:
        dependant = (error.diag.message_detail or "").partition("\n")[0]
        raise ConflictError(
            f"a mart's columns changed, but {dependant}: drop that first. Nothing was changed"
        ) from None


def _say_waiting(state: tenacity.RetryCallState) -> None:
    if state.attempt_number == 1:
        log.info("waiting for the queries on the schema %s to end", BI_SCHEMA)


@tenacity.retry(
    retry=tenacity.retry_if_exception_type(psycopg.errors.LockNotAvailable),
    wait=tenacity.wait_fixed(0.5),
    stop=tenacity.stop_after_delay(60 * LONGEST_WAIT_MINUTES),
    before_sleep=_say_waiting,
    reraise=True,
)
def _switch(connection: Connection, build: Build, marts: list[str]) -> None:
    with connection.transaction():
        # New BI queries queue behind this wait, so it is short: shorter too than the look for a deadlock.
        connection.execute("set local lock_timeout = '500ms'")
        connection.execute(f"create schema if not exists {BI_SCHEMA}")
        for mart in sorted(marts):
            _point_view(connection, build, mart)
        for (view,) in connection.execute(_MART_VIEWS, [BI_SCHEMA]).fetchall():
            if view not in marts:
                connection.execute(sql.SQL("drop view {}").format(sql.Identifier(BI_SCHEMA, view)))
        connection.execute("delete from tallymark_raw.live_build")
        connection.execute(
            "insert into tallymark_raw.live_build (schema_name, fingerprint, queries) values (%s, %s, %s)",
            [build.schema, build.fingerprint, Jsonb(build.compiled)],
        )


def _point_view(connection: Connection, build: Build, mart: str) -> None:
    view = sql.Identifier(BI_SCHEMA, mart)
    create = sql.SQL("create or replace view {} as select * from {}").format(view, sql.Identifier(build.schema, mart))
    try:
        # Replacing keeps the view's grants, and whatever users have built on it.
        with connection.transaction():
            connection.execute(create)
    except psycopg.errors.InvalidTableDefinition:
        grants = connection.execute(_GRANTS, [view.as_string()]).fetchall()
        connection.execute(sql.SQL("drop view {}").format(view))
        connection.execute(create)
        for privilege, role, is_grantable in grants:
            option = " with grant option" if is_grantable else ""
            connection.execute(f"grant {privilege} on {view.as_string()} to {role}{option}".encode())

"""Putting a build live in one transaction: for the API, and for BI tools in the schema `tallymark`."""

import logging

import msgspec
import psycopg
import tenacity
from psycopg.types.json import Jsonb

from tallymark.errors import ConflictError
from tallymark.storage.live import Build
from tallymark.storage.store.connect import Connection
from tallymark.tooling.building.bi_views import BI_SCHEMA, Marts, point_views

log = logging.getLogger("tallymark")

LONGEST_WAIT_MINUTES = 10


def switch(connection: Connection, build: Build, marts: Marts) -> None:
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
def _switch(connection: Connection, build: Build, marts: Marts) -> None:
    with connection.transaction():
        # New BI queries queue behind this wait, so it is short: shorter too than the look for a deadlock.
        connection.execute("set local lock_timeout = '500ms'")
        point_views(connection, build.schema, marts)
        connection.execute("delete from tallymark_raw.live_build")
        connection.execute(
            "insert into tallymark_raw.live_build (schema_name, fingerprint, queries) values (%s, %s, %s)",
            [build.schema, build.fingerprint, Jsonb(msgspec.to_builtins(build))],
        )

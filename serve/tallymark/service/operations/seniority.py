"""What services on one database share: the build, and the prices and roles of the environment.

What a running service put in force stays so. One that starts later with other wishes waits until the earlier ones end.
"""

import time
from collections.abc import Callable
from pathlib import Path

import psycopg

from tallymark.errors import ConflictError
from tallymark.settings import Settings
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.deployment import is_deployed, store_deployment
from tallymark.storage.store.locks import Lock, call_lock
from tallymark.tooling.building.build import BuildError, build_and_switch
from tallymark.tooling.building.project import fingerprint

_BUILD_RETRY_SECONDS = 600
# When the database restarts, an earlier service has this many rounds to take its lock again.
_ROUNDS_OF_GRACE = 3


class Wish:
    """A job. A service holds `lock`, shared, for as long as it runs with its wish in force."""

    def __init__(
        self, lock: Lock, what: str, is_in_force: Callable[[Connection], bool], enforce: Callable[[Connection], None]
    ) -> None:
        self._lock, self._what, self._is_in_force, self._enforce = lock, what, is_in_force, enforce
        self._holder: Connection | None = None
        self._grace = 0

    def __call__(self, connection: Connection) -> None:
        """After an error the caller closes the connection, which frees the lock."""
        if connection is self._holder:
            connection.execute("select")
            return
        is_alone = call_lock(connection, "pg_try_advisory_lock", self._lock)
        call_lock(connection, "pg_advisory_lock_shared", self._lock)
        if not self._is_in_force(connection):
            if not is_alone or self._grace:
                self._grace = self._grace - 1 if is_alone else _ROUNDS_OF_GRACE
                raise ConflictError(f"an earlier service runs with {self._what}, which stay in force until it ends")
            self._enforce(connection)
        if is_alone:
            call_lock(connection, "pg_advisory_unlock", self._lock)
        self._holder = connection


def prices_and_roles(settings: Settings) -> Wish:
    return Wish(
        Lock.DEPLOYMENT,
        "other TALLYMARK_MODEL_PRICES or TALLYMARK_MODEL_ROLES",
        lambda connection: is_deployed(connection, settings),
        lambda connection: store_deployment(connection, settings),
    )


def live_fingerprint(connection: Connection) -> str | None:
    row = connection.execute(
        "select fingerprint from tallymark_raw.live_build where to_regnamespace(schema_name) is not null"
    ).fetchone()
    return str(row[0]) if row else None


def built_project(url: str, project: Path) -> Wish:
    build = _FirstBuild(url, project)
    return Wish(Lock.PROJECT, "other dbt models", build.is_done, build.run)


class _FirstBuild:
    """Only once, so that a later `tallymark build` stands."""

    def __init__(self, url: str, project: Path) -> None:
        self._url, self._project = url, project
        self._is_done = False
        self._failure, self._retry_at = "", 0.0

    def is_done(self, connection: Connection) -> bool:
        self._is_done = self._is_done or live_fingerprint(connection) == fingerprint(self._project)
        return self._is_done

    def run(self, _: Connection) -> None:
        if time.monotonic() >= self._retry_at:
            try:
                build_and_switch(self._url, self._project, only_if_changed=True)
                self._is_done = True
                return
            # Not an outage, which is soon over: these would fail again, after as much work.
            except (BuildError, ConflictError, psycopg.ProgrammingError, psycopg.DataError) as error:
                self._failure, self._retry_at = str(error), time.monotonic() + _BUILD_RETRY_SECONDS
        raise ConflictError(f"{self._failure}\nserving the last build that passed")

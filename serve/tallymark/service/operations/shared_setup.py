"""What services on one database share: the build, and the prices and roles of the environment.

What a running service put in force stays so. One that starts later with another setup waits until the earlier ones end.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psycopg
from psycopg.types.json import Jsonb

from tallymark.errors import ConflictError
from tallymark.settings import Settings
from tallymark.storage.live import live_fingerprint
from tallymark.storage.records.spend import folded
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.locks import Lock, call_lock
from tallymark.tooling.building.build import BuildError, build_and_switch
from tallymark.tooling.building.project import fingerprint

_BUILD_RETRY_SECONDS = 600
# When the database restarts, an earlier service has this many rounds to take its lock again.
_ROUNDS_OF_GRACE = 3


@dataclass
class Setup:
    """A job. A service holds `lock`, shared, for as long as it runs with its own setup in force."""

    lock: Lock
    what: str
    is_in_force: Callable[[Connection], bool]
    enforce: Callable[[Connection], None]
    _holder: Connection | None = None
    _grace: int = 0

    def __call__(self, connection: Connection) -> None:
        """After an error the caller closes the connection, which frees the lock."""
        if connection is self._holder:
            connection.execute("select")
            return
        is_alone = call_lock(connection, "pg_try_advisory_lock", self.lock)
        call_lock(connection, "pg_advisory_lock_shared", self.lock)
        if not self.is_in_force(connection):
            if not is_alone or self._grace:
                self._grace = self._grace - 1 if is_alone else _ROUNDS_OF_GRACE
                raise ConflictError(f"an earlier service runs with {self.what}, which stay in force until it ends")
            self.enforce(connection)
        if is_alone:
            call_lock(connection, "pg_advisory_unlock", self.lock)
        self._holder = connection


def prices_and_roles(settings: Settings) -> Setup:
    prices = {folded(model): [str(price) for price in pair] for model, pair in settings.model_prices.items()}
    values = [Jsonb(prices), Jsonb(settings.model_roles)]

    def is_in_force(connection: Connection) -> bool:
        select = "select from tallymark_raw.deployment where model_prices = %s and model_roles = %s"
        return connection.execute(select, values).rowcount > 0

    def enforce(connection: Connection) -> None:
        connection.execute("update tallymark_raw.deployment set model_prices = %s, model_roles = %s", values)

    return Setup(Lock.DEPLOYMENT, "other TALLYMARK_MODEL_PRICES or TALLYMARK_MODEL_ROLES", is_in_force, enforce)


def built_project(url: str, project: Path) -> Setup:
    """It is built only once, so that a later `tallymark build` stands."""
    is_built, failure, retry_at = False, "", 0.0

    def is_in_force(connection: Connection) -> bool:
        nonlocal is_built
        return (is_built := is_built or live_fingerprint(connection) == fingerprint(project))

    def build(_: Connection) -> None:
        nonlocal is_built, failure, retry_at
        if time.monotonic() >= retry_at:
            try:
                build_and_switch(url, project, only_if_changed=True)
                is_built = True
                return
            # Not an outage, which is soon over: these would fail again, after as much work.
            except (BuildError, ConflictError, psycopg.ProgrammingError, psycopg.DataError) as error:
                failure, retry_at = str(error), time.monotonic() + _BUILD_RETRY_SECONDS
        raise ConflictError(f"{failure}\nserving the last build that passed")

    return Setup(Lock.PROJECT, "other dbt models", is_in_force, build)

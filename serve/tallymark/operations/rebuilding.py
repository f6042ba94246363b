"""Building a changed dbt project at the start, while the last good build serves."""

import time
from pathlib import Path

from tallymark.building.build import BuildError, build_and_switch
from tallymark.errors import ConflictError
from tallymark.store.connect import Connection

_RETRY_SECONDS = 600


def has_live_build(connection: Connection) -> bool:
    found = connection.execute("select from tallymark_raw.live_build where to_regnamespace(schema_name) is not null")
    return found.fetchone() is not None


class Rebuilder:
    """Builds once, so that a later `tallymark build` stands."""

    def __init__(self, url: str, project: Path) -> None:
        self._url, self._project = url, project
        self._is_done = False
        self._failure: Exception | None = None
        self._retry_at = 0.0

    def __call__(self, _: Connection) -> None:
        if self._is_done:
            return
        if self._failure and time.monotonic() < self._retry_at:
            raise self._failure.with_traceback(None)
        try:
            build_and_switch(self._url, self._project, only_if_changed=True)
        except (BuildError, ConflictError) as error:
            self._failure = ConflictError(f"{error}\nserving the last build that passed")
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            raise self._failure from None
        self._is_done = True

"""Which database a command works on: the team's own, or the private one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from tallymark.settings import Settings
from tallymark.storage.store.connect import Connection, connect
from tallymark.storage.store.schema import migrate


@dataclass(frozen=True, repr=False)
class Database:
    url: str
    ensure_running: Callable[[], None] = lambda: None

    def connect(self) -> Connection:
        return connect(self.url)


@contextmanager
def open_database(settings: Settings, *, migrated: bool = True) -> Iterator[Database]:
    with _running(settings) as database:
        if migrated:
            migrate(database.url)
        yield database


@contextmanager
def _running(settings: Settings) -> Iterator[Database]:
    if settings.database_url:
        yield Database(settings.database_url.get_secret_value())
        return
    from tallymark.storage.postgres import PrivateServer

    with PrivateServer(settings.data_dir, settings.postgres_bin) as server:
        yield Database(server.url, server.ensure_running)

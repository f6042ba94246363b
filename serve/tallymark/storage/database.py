"""Which database a command works on: the team's own, or the private one."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tallymark.settings import Settings
from tallymark.storage.store.schema import migrate


@dataclass(frozen=True, repr=False)
class Database:
    url: str
    ensure_running: Callable[[], None] = lambda: None


@contextmanager
def open_database(settings: Settings, *, migrated: bool = True) -> Iterator[Database]:
    with ExitStack() as stack:
        if settings.database_url:
            database = Database(settings.database_url.get_secret_value())
        else:
            from tallymark.storage.postgres import PrivateServer

            server = stack.enter_context(PrivateServer(settings.data_dir, settings.postgres_bin))
            database = Database(server.url, server.ensure_running)
        if migrated:
            migrate(database.url)
        yield database

"""Creating and upgrading the raw tables."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import psycopg

from tallymark.errors import ConflictError
from tallymark.store import citus
from tallymark.store.connect import Connection, connect, first_line
from tallymark.store.locks import Lock, holding
from tallymark.store.older_versions import refuse_beside_older_version

log = logging.getLogger("tallymark")

MIGRATIONS = Path(__file__).with_name("migrations")
# Read from the file names, so that a start with nothing to migrate need not import Alembic.
FORMATS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))


def migrate(url: str) -> None:
    with connect(url) as connection:
        if stored_format(connection) == FORMATS[-1]:
            return
        with holding(connection, Lock.MIGRATE):
            # Another process may have migrated it while this one waited.
            if (found := stored_format(connection)) != FORMATS[-1]:
                _upgrade(url, is_new=found is None)


def stored_format(connection: Connection) -> str | None:
    try:
        row = connection.execute("select version_num from tallymark_raw.alembic_version").fetchone()
    except psycopg.errors.UndefinedTable:
        return None
    if row:
        check_format(row[0])
    return str(row[0]) if row else None


def check_format(found: str) -> None:
    if found not in FORMATS:
        raise ConflictError(
            f"the data has storage format {found}, newer than this Tallymark's ({FORMATS[-1]}): upgrade Tallymark"
        )


@contextmanager
def migrating(url: str) -> Iterator[tuple[Connection, Callable[[str], None]]]:
    """A transaction, and a function that migrates to a format within it. It is rolled back unless committed."""
    import sqlalchemy
    from alembic import command, config

    connection = connect(url)
    connection.autocommit = False
    engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection)
    with closing(connection), engine.connect() as wrapped:
        # Alembic commits only a transaction that it began itself.
        wrapped.begin()
        settings = config.Config(attributes={"connection": wrapped})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        try:
            yield connection, partial(command.upgrade, settings)
        except sqlalchemy.exc.DBAPIError as error:
            if not isinstance(cause := error.orig, psycopg.Error) or not cause.diag.message_detail:
                raise
            # The detail names what is in the way, such as another role's view of a raw table.
            detail = cause.diag.message_detail.partition("\n")[0]
            raise ConflictError(f"the upgrade changed nothing: {first_line(cause)} ({detail})") from None


def _upgrade(url: str, *, is_new: bool) -> None:
    if not is_new:
        refuse_beside_older_version(url)
        log.info("upgrading the stored data to format %s", FORMATS[-1])
    with migrating(url) as (connection, upgrade_to):
        # Citus changes no view in a transaction that has worked on several shards at once.
        connection.execute("set local citus.multi_shard_modify_mode = sequential")
        connection.execute("create schema if not exists tallymark_raw")
        upgrade_to("head")
        if citus.is_installed(connection) and (is_new or citus.is_distributed(connection)):
            citus.distribute(connection)
        if not is_new:
            # One may have been restarted meanwhile.
            refuse_beside_older_version(url)
        connection.commit()

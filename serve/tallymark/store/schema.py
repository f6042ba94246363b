"""Creating and upgrading the raw tables."""

from pathlib import Path

import psycopg

from tallymark.errors import ConflictError
from tallymark.store import citus
from tallymark.store.connect import Connection, connect, connection_options
from tallymark.store.locks import Lock, holding

MIGRATIONS = Path(__file__).with_name("migrations")
# Read from the file names, so that a start with nothing to migrate need not import Alembic.
FORMATS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/*.py"))


def migrate(url: str) -> None:
    with connect(url) as connection:
        if stored_format(connection) == FORMATS[-1]:
            return
        with holding(connection, Lock.MIGRATE):
            _upgrade(url, is_new=stored_format(connection) is None)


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


def _upgrade(url: str, *, is_new: bool) -> None:
    import sqlalchemy
    from alembic import command, config

    connection = psycopg.connect(**connection_options(url) | {"autocommit": False})
    engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection)
    with connection, engine.begin() as transaction:
        transaction.exec_driver_sql("create schema if not exists tallymark_raw")
        settings = config.Config(attributes={"connection": transaction})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
        if citus.is_installed(connection) and (is_new or citus.is_distributed(connection)):
            citus.distribute(connection)

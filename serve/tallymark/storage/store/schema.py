"""Creating and upgrading the raw tables."""

import logging
import re
from contextlib import suppress
from pathlib import Path

import psycopg
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_fixed

from tallymark.errors import ConflictError
from tallymark.storage.records.settings import zone_name
from tallymark.storage.store import citus
from tallymark.storage.store.connect import APPLICATION_NAME, Connection, connect, first_line
from tallymark.storage.store.locks import NAMESPACE, Lock, holding

log = logging.getLogger("tallymark")

# A storage format is a folder of SQL files, which run in the order of their names.
MIGRATIONS = Path(__file__).with_name("migrations") / "versions"
FORMATS = sorted(folder.name for folder in MIGRATIONS.glob("[0-9]*"))

# Up to a semicolon that is in no function body, comment or string.
_STATEMENT = re.compile(r"(?:\$\$.*?\$\$|--[^\n]*|'[^']*'|[^;])+", re.DOTALL)
# A URL can give its connections another name. The locks then show a service, since none is taken before migrating.
_OLDER = """
    select
        min(application_name),
        coalesce(host(client_addr), case when client_port = -1 then 'the database''s own machine' else 'elsewhere' end),
        usename,
        string_agg(pid::text, ', ' order by pid)
    from pg_stat_activity
    where datname = current_database() and (
        (application_name ~ '^tallymark( [0-9.]+)?$' and application_name <> %s)
        or pid in (
            select pid from pg_locks where locktype = 'advisory' and objsubid = 2 and classid = %s and objid = any(%s)
        )
    )
    group by 2, 3
"""


def migrate(url: str) -> None:
    with connect(url) as connection:
        if stored_format(connection) == FORMATS[-1]:
            return
        with holding(connection, Lock.MIGRATE):
            # Another process may have migrated it while this one waited.
            if (found := stored_format(connection)) == FORMATS[-1]:
                return
            if found:
                _refuse_beside_older_version(url)
                log.info("upgrading the stored data to format %s", FORMATS[-1])
            with connection.transaction():
                # Citus changes no view in a transaction that has worked on several shards at once.
                connection.execute("set local citus.multi_shard_modify_mode = sequential")
                upgrade_to(connection, FORMATS[-1])
                if citus.is_installed(connection) and (not found or citus.is_distributed(connection)):
                    citus.distribute(connection)
                if found:
                    # One may have been restarted meanwhile.
                    _refuse_beside_older_version(url)


def stored_format(connection: Connection) -> str | None:
    try:
        row = connection.execute("select version_num from tallymark_raw.alembic_version").fetchone()
    except psycopg.errors.UndefinedTable:
        return None
    return check_format(row[0]) if row else None


def check_format(found: str) -> str:
    if found not in FORMATS:
        raise ConflictError(
            f"the data has storage format {found}, newer than this Tallymark's ({FORMATS[-1]}): upgrade Tallymark"
        )
    return found


def upgrade_to(connection: Connection, target: str) -> None:
    """Call inside a transaction. The table of the format keeps the name under which every version looks for it."""
    connection.execute("create schema if not exists tallymark_raw")
    connection.execute(
        "create table if not exists tallymark_raw.alembic_version"
        " (version_num varchar(32) constraint alembic_version_pkc primary key)"
    )
    found = stored_format(connection) or ""
    for name in (name for name in FORMATS if found < name <= target):
        for file in sorted((MIGRATIONS / name).glob("*.sql")):
            _run_file(connection, file)
        if name == "0003":
            _rename_zones(connection)
    connection.execute("delete from tallymark_raw.alembic_version")
    connection.execute("insert into tallymark_raw.alembic_version values (%s)", [target])


def _run_file(connection: Connection, file: Path) -> None:
    try:
        # One at a time, since Citus passes on to its workers the whole text that a statement came in.
        for statement in _STATEMENT.findall(file.read_text(encoding="utf-8").strip()):
            connection.execute(statement)
    except psycopg.Error as error:
        if not error.diag.message_detail:
            raise
        # The detail names what is in the way, such as another role's view of a raw table.
        detail = error.diag.message_detail.partition("\n")[0]
        raise ConflictError(f"the upgrade changed nothing: {first_line(error)} ({detail})") from None


def _rename_zones(connection: Connection) -> None:
    rename = "update tallymark_raw.settings set timezone = %s where timezone = %s"
    for (zone,) in connection.execute("select distinct timezone from tallymark_raw.settings where timezone <> ''"):
        with suppress(ValueError):
            connection.execute(rename, [zone_name(zone), zone])


# The connections of one that has just been stopped take a moment to close.
@retry(retry=retry_if_exception_type(ConflictError), stop=stop_after_delay(2), wait=wait_fixed(0.2), reraise=True)
def _refuse_beside_older_version(url: str) -> None:
    with connect(url) as connection:
        older = connection.execute(_OLDER, [APPLICATION_NAME, NAMESPACE, [Lock.PROJECT.value, Lock.FOLLOW.value]])
        named = [f"{name!r} from {host}, as {role}, in PostgreSQL processes {pids}" for name, host, role, pids in older]
    if named:
        raise ConflictError(
            f"an older Tallymark service or command is using this database ({'; '.join(named)}), "
            "and upgrading the data would break it. Nothing was changed: stop it, and try again"
        )

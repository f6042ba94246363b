"""Backups: a zip of the raw tables as COPY text, which any supported PostgreSQL reads, with or without Citus."""

import io
import os
import tempfile
import zipfile
import zlib
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

import msgspec
import psycopg
from psycopg import sql

from tallymark.errors import ConflictError, InvalidError, NotFoundError
from tallymark.operations.removal import rollup_tables
from tallymark.store import schema
from tallymark.store.citus import workspace_tables
from tallymark.store.connect import Connection, connect, first_line
from tallymark.store.locks import Lock, holding

_MANIFEST = "tallymark-backup.json"
_CHUNK = 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, EOFError, KeyError, OSError, RuntimeError, ValueError)
# Whatever the server's defaults: no time limit, and values spelt one way, without loss.
_SETTINGS = (
    "set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0;"
    " set local datestyle = 'ISO, YMD'; set local timezone = 'UTC'; set local extra_float_digits = 3;"
    # One connection to each Citus worker, and so one snapshot of each workspace.
    " set local citus.multi_shard_modify_mode = sequential; set local citus.max_adaptive_executor_pool_size = 1"
)


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    storage_format: str
    created_at: datetime
    tables: dict[str, Table]


class _AnyManifest(msgspec.Struct):
    storage_format: str


def back_up(url: str, path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it. It replaces only an earlier backup."""
    path = path.resolve()
    if not path.parent.is_dir():
        raise NotFoundError(f"there is no folder {path.parent}")
    if path.exists() and not _may_replace(path):
        raise ConflictError(f"{path} exists and is not a backup: choose another name")
    with connect(url) as connection, holding(connection, Lock.MIGRATE):
        if (storage_format := schema.stored_format(connection)) is None:
            raise NotFoundError("the database holds no Tallymark tables, so there is nothing to back up")
        connection.isolation_level, connection.read_only = psycopg.IsolationLevel.REPEATABLE_READ, True
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".tallymark-backup-") as folder:
            partial = Path(folder, "partial")
            partial.touch(mode=0o600)
            with partial.open("wb") as file, connection.transaction():
                manifest = _dump(connection, storage_format, file)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    return manifest


def read_manifest(path: Path) -> Manifest:
    """Reads the whole file, and refuses one that is damaged or of a newer storage format."""
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                written = archive.read(_MANIFEST)
                schema.check_format(msgspec.json.decode(written, type=_AnyManifest).storage_format)
                manifest = msgspec.json.decode(written, type=Manifest)
                if archive.testzip() is None and set(archive.namelist()) >= set(map(_member, manifest.tables)):
                    return manifest
        except _DAMAGE:
            pass
    raise InvalidError(f"{path} is damaged, or is not a Tallymark backup")


def restore(url: str, path: Path, manifest: Manifest, *, replace: bool = False) -> None:
    """All or nothing. Readers see the old data until the new is whole, and writers wait."""
    with connect(url) as connection, tempfile.TemporaryFile() as upgraded, path.open("rb") as file:
        if not replace and schema.stored_format(connection):
            _require_empty(connection)
        schema.migrate(url)
        try:
            if is_older := manifest.storage_format != schema.FORMATS[-1]:
                manifest = _upgrade(url, file, manifest, upgraded)
            with holding(connection, Lock.BUILD), connection.transaction():
                connection.execute(f"set transaction isolation level read committed; {_SETTINGS}")
                connection.execute("lock tallymark_raw.workspaces, tallymark_raw.tokens in exclusive mode")
                if not replace:
                    _require_empty(connection)
                raw = [_raw(table).as_string() for table in _tables(connection)]
                for table in (*raw, *rollup_tables(connection)):
                    connection.execute(f"delete from {table}")
                _load(connection, upgraded if is_older else file, manifest)
                # This is how a running service learns that the rollups need counting again.
                connection.execute("update tallymark_raw.workspaces set created_at = now()")
                for table in raw:
                    connection.execute(f"analyze {table}")
        except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.UndefinedColumn) as error:
            raise InvalidError(f"{path} does not fit the tables, so nothing changed: {first_line(error)}") from None


def _may_replace(path: Path) -> bool:
    if not (path.is_file() and zipfile.is_zipfile(path)):
        return path.is_file() and path.stat().st_size == 0
    with zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist()


def _require_empty(connection: Connection) -> None:
    for table in ("workspaces", "tokens"):
        if connection.execute(sql.SQL("select 1 from {} limit 1").format(_raw(table))).fetchone():
            raise ConflictError(f"the database already has {table}: --replace deletes all of its data and tokens first")


def _tables(connection: Connection) -> list[str]:
    return [*workspace_tables(connection), "tokens"]


def _raw(table: str) -> sql.Identifier:
    return sql.Identifier("tallymark_raw", table)


def _member(table: str) -> str:
    return f"{table}.copy"


def _dump(connection: Connection, storage_format: str, file: IO[bytes]) -> Manifest:
    connection.execute(_SETTINGS)
    manifest = Manifest(storage_format, datetime.now(UTC), {})
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, connection.cursor() as cursor:
        for table in _tables(connection):
            select = sql.SQL("select * from {}").format(_raw(table))
            columns = [column.name for column in cursor.execute(select + sql.SQL(" limit 0")).description or ()]
            with (
                archive.open(_member(table), "w", force_zip64=True) as member,
                io.BufferedWriter(member, _CHUNK) as buffered,  # type: ignore[arg-type]
                cursor.copy(sql.SQL("copy ({}) to stdout").format(select)) as copy,
            ):
                buffered.writelines(copy)
            manifest.tables[table] = Table(columns, cursor.rowcount)
        archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _load(connection: Connection, file: IO[bytes], manifest: Manifest) -> None:
    if odd := set(manifest.tables) ^ set(_tables(connection)):
        raise InvalidError(f"the backup and the database differ in the table {min(odd)!r}, so nothing changed")
    with zipfile.ZipFile(file) as archive, connection.cursor() as cursor:
        for name, table in manifest.tables.items():
            columns = sql.SQL(", ").join(map(sql.Identifier, table.columns))
            statement = sql.SQL("copy {} ({}) from stdin").format(_raw(name), columns)
            with archive.open(_member(name)) as member, cursor.copy(statement) as copy:
                while chunk := member.read(_CHUNK):
                    copy.write(chunk)
            if cursor.rowcount != table.rows:
                raise InvalidError(f"the backup is damaged: rows of {name} are missing, so nothing changed")


def _upgrade(url: str, older: IO[bytes], manifest: Manifest, upgraded: IO[bytes]) -> Manifest:
    """Writes the backup again in today's format, by migrating it in a transaction that is never committed."""
    with schema.migrating(url) as (connection, upgrade_to):
        connection.execute(
            f"{_SETTINGS}; set local citus.enable_ddl_propagation = off;"
            " alter schema tallymark_raw rename to tallymark_raw_aside; create schema tallymark_raw"
        )
        upgrade_to(manifest.storage_format)
        _load(connection, older, manifest)
        upgrade_to("head")
        return _dump(connection, schema.FORMATS[-1], upgraded)

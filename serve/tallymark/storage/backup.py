"""Backups: a zip of the raw tables as COPY text, which any supported PostgreSQL reads, with or without Citus."""

import io
import os
import tempfile
import zipfile
import zlib
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import IO, Any

import msgspec
import psycopg
from psycopg import sql

from tallymark.errors import ConflictError, InvalidError, NotFoundError
from tallymark.storage.removal import rollup_tables
from tallymark.storage.store import schema
from tallymark.storage.store.citus import workspace_tables
from tallymark.storage.store.connect import Connection, connect, first_line
from tallymark.storage.store.locks import Lock, holding

_MANIFEST = "tallymark-backup.json"
_WHICH_DATABASE = "Are TALLYMARK_DATABASE_URL and TALLYMARK_DATA_DIR set as for the service?"
_CHUNK = 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, msgspec.DecodeError, EOFError, KeyError, OSError, RuntimeError, ValueError)
# One connection to each Citus worker, and so one snapshot of each workspace.
_SETTINGS = "set local citus.multi_shard_modify_mode = sequential; set local citus.max_adaptive_executor_pool_size = 1"


class Table(msgspec.Struct):
    columns: list[str]
    rows: int


class _AnyManifest(msgspec.Struct, kw_only=True):
    """What the manifest of every storage format has, even a newer one."""

    storage_format: str
    # Tells one database from another. Format 0001 has none.
    founded_at: datetime | None = None


class Manifest(_AnyManifest, kw_only=True):
    created_at: datetime
    tables: dict[str, Table]

    def contents(self) -> str:
        shown = ("workspaces", "sessions", "model_calls", "tokens")
        return ", ".join(f"{table.replace('_', ' ')} {self.tables[table].rows:,}" for table in shown)


def back_up(url: str, path: Path) -> Manifest:
    """The file appears whole or not at all, and only its owner can read it. It replaces only an earlier backup
    of the same database, since a job that lacks the service's environment reaches another one.
    """
    path = path.resolve()
    if not path.parent.is_dir():
        raise NotFoundError(f"there is no folder {path.parent}")
    earlier = _earlier_backup(path)
    with connect(url) as connection, holding(connection, Lock.MIGRATE):
        if (storage_format := schema.stored_format(connection)) is None or not _filled_tables(connection):
            raise NotFoundError(f"the database is empty, so there is nothing to back up. {_WHICH_DATABASE}")
        if earlier and not _is_backup_of(connection, earlier.founded_at):
            raise ConflictError(f"{path} is a backup of another database, so it was kept. {_WHICH_DATABASE}")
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
    with path.open("rb") as file, suppress(*_DAMAGE), zipfile.ZipFile(file) as archive:
        written = archive.read(_MANIFEST)
        schema.check_format(msgspec.json.decode(written, type=_AnyManifest).storage_format)
        manifest = msgspec.json.decode(written, type=Manifest)
        if archive.testzip() is None and set(archive.namelist()) >= set(map(_member, manifest.tables)):
            return manifest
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
                connection.execute(_SETTINGS)
                connection.execute("lock tallymark_raw.workspaces, tallymark_raw.tokens in exclusive mode")
                if not replace:
                    _require_empty(connection)
                raw = [f"tallymark_raw.{table}" for table in _tables(connection)]
                for table in (*raw, *chain(*rollup_tables(connection).values())):
                    connection.execute(f"delete from {table}")
                _load(connection, upgraded if is_older else file, manifest)
                connection.execute(
                    "delete from tallymark_raw.tokens where token_hash in (table tallymark_raw.revoked_tokens)"
                )
                connection.execute("update tallymark_raw.deployment set founded_at = %s", [manifest.founded_at])
                # This is how a running service learns that the rollups need counting again.
                connection.execute("update tallymark_raw.workspaces set created_at = now()")
                for table in raw:
                    connection.execute(f"analyze {table}")
        except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.UndefinedColumn) as error:
            raise InvalidError(f"{path} does not fit the tables, so nothing changed: {first_line(error)}") from None


def _earlier_backup(path: Path) -> _AnyManifest | None:
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return None
    with suppress(*_DAMAGE):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return msgspec.json.decode(archive.read(_MANIFEST), type=_AnyManifest)
    raise ConflictError(f"{path} exists and is not a backup: choose another name")


def _is_backup_of(connection: Connection, founded_at: datetime | None) -> bool:
    return founded_at == _founded_at(connection) if founded_at else "workspaces" in _filled_tables(connection)


def _founded_at(connection: Connection) -> Any:
    # By way of JSON, since a database that has not been migrated yet has no such column.
    select = "select (to_jsonb(deployment) ->> 'founded_at')::timestamptz from tallymark_raw.deployment"
    return connection.execute(select).fetchall()[0][0]


def _filled_tables(connection: Connection) -> list[str]:
    tables = ("workspaces", "tokens")
    return [table for table in tables if connection.execute(f"select from tallymark_raw.{table} limit 1").rowcount]


def _require_empty(connection: Connection) -> None:
    if filled := _filled_tables(connection):
        raise ConflictError(f"the database already has {filled[0]}: --replace deletes all of its data and tokens first")


def _tables(connection: Connection) -> list[str]:
    return [*workspace_tables(connection), "tokens"]


def _member(table: str) -> str:
    return f"{table}.copy"


def _dump(connection: Connection, storage_format: str, file: IO[bytes]) -> Manifest:
    connection.execute(_SETTINGS)
    now, founded_at = datetime.now(UTC), _founded_at(connection)
    manifest = Manifest(storage_format=storage_format, founded_at=founded_at, created_at=now, tables={})
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, connection.cursor() as cursor:
        for table in _tables(connection):
            select = f"select * from tallymark_raw.{table}"
            columns = [column.name for column in cursor.execute(f"{select} limit 0").description or ()]
            with (
                archive.open(_member(table), "w", force_zip64=True) as member,
                io.BufferedWriter(member, _CHUNK) as buffered,  # type: ignore[arg-type]
                cursor.copy(f"copy ({select}) to stdout") as copy,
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
            statement = sql.SQL("copy {} ({}) from stdin").format(sql.Identifier("tallymark_raw", name), columns)
            with archive.open(_member(name)) as member, cursor.copy(statement) as copy:
                while chunk := member.read(_CHUNK):
                    copy.write(chunk)
            if cursor.rowcount != table.rows:
                raise InvalidError(f"the backup is damaged: rows of {name} are missing, so nothing changed")


def _upgrade(url: str, older: IO[bytes], manifest: Manifest, upgraded: IO[bytes]) -> Manifest:
    """Writes the backup again in today's format, by migrating it in a transaction that is never committed."""
    with connect(url) as connection, connection.transaction(force_rollback=True):
        connection.execute(
            f"{_SETTINGS}; set local citus.enable_ddl_propagation = off;"
            " alter schema tallymark_raw rename to tallymark_raw_aside; create schema tallymark_raw"
        )
        schema.upgrade_to(connection, manifest.storage_format)
        _load(connection, older, manifest)
        schema.upgrade_to(connection, schema.FORMATS[-1])
        return _dump(connection, schema.FORMATS[-1], upgraded)

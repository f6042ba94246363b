"""Storing verdicts, themes and links so that the rollups stay fresh. macros/engine/corrections.sql says how."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import psycopg
from psycopg import errors, sql

from tallymark.storage.live import LIVE_SCHEMA
from tallymark.storage.records import Record
from tallymark.storage.store import citus
from tallymark.storage.store.connect import SET_LOCAL, routing
from tallymark.storage.store.ingest import Stored, store_records
from tallymark.storage.store.writer import Row, Writer

_BEARING_ON_ALL_TIME = ("verdicts", "patterns", "rule-links", "releases")
# The build can be replaced meanwhile, or be another role's.
_CANNOT_CORRECT = (errors.InvalidSchemaName, errors.UndefinedTable, errors.InsufficientPrivilege)


def store_and_correct(writer: Writer, kind: str, records: Sequence[Record]) -> Stored:
    """Without the corrections the answers are the same, but slow until every day has been counted again."""
    connection = writer.connection
    if kind in _BEARING_ON_ALL_TIME and (live := connection.execute(LIVE_SCHEMA).fetchone()):
        with suppress(*_CANNOT_CORRECT), connection.transaction():
            return _corrected(writer, live[0], kind, records)
    return store_records(writer, kind, records)


def _corrected(writer: Writer, schema: str, kind: str, records: Sequence[Record]) -> Stored:
    def call(function: str, arguments: str = "", **values: object) -> list[Row]:
        name = sql.Identifier(schema, function).as_string()
        return writer.run(f"select * from {name}(%(workspace)s{arguments})", **values).fetchall()

    def correct(keys: list[int], sign: int) -> bool:
        return bool(call("correct_rollups", ", %(keys)s::bigint[], %(sign)s::int", keys=keys, sign=sign)[0][0])

    writer.connection.execute(f"{SET_LOCAL}; set local cpu_tuple_cost to default; set local lock_timeout = '30s'")
    if on_citus := citus.is_installed(writer.connection):
        writer.connection.execute(routing(writer.workspace))
    call("note_changes")
    before = set(call("wording_states"))
    with writer.connection.transaction() as trial:
        stored = store_records(replace(writer), kind, records)
        if not (changed := list({key for key, _ in before ^ set(call("wording_states"))})):
            correct([], 1)
            return stored
        # Only now is it known which sessions to measure as they were.
        raise psycopg.Rollback(trial)
    is_measured = not on_citus and correct(changed, -1)
    stored = store_records(replace(writer), kind, records)
    if is_measured:
        correct(changed, 1)
    return stored

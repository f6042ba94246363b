"""The raw rows that ingest makes of the worked records, as the seed from which dbt loads them."""

import csv
import io
import json
import secrets
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec
from psycopg import sql

from tallymark.errors import InvalidError
from tallymark.storage.records import KINDS, parse_batch
from tallymark.storage.store.citus import workspace_tables
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.ingest import store_batch
from tallymark.tooling.building.worked import RECORDS

# Stands for the clock, in every column that ingest fills from it.
_RECEIVED_AT = "2026-03-20T00:00:00+00:00"
_ROWS = """
    select (
        select json_object_agg(key, case when value #>> '{{}}' = to_json(now()) #>> '{{}}' then %s::json else value end)
        from json_each(to_json(stored)) where key <> 'workspace' and json_typeof(value) <> 'null'
    )::text
    from tallymark_raw.{} as stored where workspace = %s
"""
# It only orders writes that overlap, and no model reads it.
_UNREAD_TABLE = "recent_writes"


class _Stages(msgspec.Struct, forbid_unknown_fields=True):
    """In each, the records by kind, in the order in which they are sent."""

    first: dict[str, msgspec.Raw]
    reviews: dict[str, msgspec.Raw]
    late: dict[str, msgspec.Raw]
    # By table, the rows that no record makes, such as the alerts that were raised.
    rows: dict[str, list[msgspec.Raw]] = {}


def seed_of(connection: Connection, project: Path) -> str:
    """The records are stored in a transaction that is rolled back."""
    try:
        sent = msgspec.json.decode((project / RECORDS).read_bytes(), type=_Stages)
    except msgspec.DecodeError as error:
        raise InvalidError(f"{RECORDS}: {error}") from None
    workspace, stages = f"worked_{secrets.token_hex(6)}", defaultdict(list)
    with connection.transaction(force_rollback=True):
        connection.execute("set local timezone = 'UTC'")
        for stage, batches in enumerate((sent.first, sent.reviews, sent.late), 1):
            for kind, records in batches.items():
                if kind not in KINDS:
                    raise InvalidError(f"{RECORDS}: {kind!r} is no kind of record")
                store_batch(connection, workspace, kind, parse_batch(kind, bytes(records)).records)
            for row in _raw_rows(connection, workspace):
                stages[row].append(stage)
    stages.update({(table, _compact(bytes(row).decode())): [1, 3] for table, rows in sent.rows.items() for row in rows})
    seed = io.StringIO()
    lines = [(table, found[0], found[-1], row) for (table, row), found in sorted(stages.items())]
    csv.writer(seed, lineterminator="\n").writerows([("raw_table", "first_stage", "last_stage", "raw_row"), *lines])
    return seed.getvalue()


def _raw_rows(connection: Connection, workspace: str) -> Iterator[tuple[str, str]]:
    for table in workspace_tables(connection):
        if table != _UNREAD_TABLE:
            query = sql.SQL(_ROWS).format(sql.Identifier(table))
            for (row,) in connection.execute(query, [json.dumps(_RECEIVED_AT), workspace]):
                yield table, _compact(row)


def _compact(row: str) -> str:
    return msgspec.json.format(row, indent=-1)

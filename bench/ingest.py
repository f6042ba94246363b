"""Ingest over HTTP, against PostgreSQL's own bulk upsert of the same rows into the same tables."""

from functools import partial
from typing import Any

import msgspec

from bench.service import Service, seconds
from bench.workspaces import END
from tallymark.demo import STORY, generate
from tallymark.operations.removal import delete_workspace, has_workspace
from tallymark.store.connect import Connection

SESSIONS = 30_000
_OURS, _THEIRS = "ingest-a", "ingest-b"
# For each kind: the field that names a record, and the tables that hold it, with their keys.
_KINDS = {
    "sessions": (
        "session_id",
        {"sessions": "session_id", "checks": "session_id, procedure_id", "findings": "session_id, wording_key"},
    ),
    "model-calls": ("call_id", {"model_calls": "call_id"}),
}


def time_ingest(service: Service, connection: Connection) -> dict[str, dict[str, float]]:
    """Records a second. The two take turns, batch by batch, so that both meet the same checkpoints."""
    totals = {kind: {"records": 0.0, "ours": 0.0, "postgres": 0.0} for kind in _KINDS}
    service.post(_THEIRS, "sessions", b"[]")
    try:
        for kind, records in generate(STORY, sessions=SESSIONS, days=11, end=END, seed=2):
            elapsed = seconds(partial(service.post, _OURS, kind, msgspec.json.encode(records)))
            if kind in _KINDS:
                field, tables = _KINDS[kind]
                ids = [record[field] for record in records]
                copies = [_prepare(connection, table, key, field, ids) for table, key in tables.items()]
                totals[kind]["records"] += len(records)
                totals[kind]["ours"] += elapsed
                totals[kind]["postgres"] += seconds(partial(_upsert, connection, copies))
    finally:
        for workspace in (_OURS, _THEIRS):
            if has_workspace(connection, workspace):
                delete_workspace(connection, workspace)
    return {kind: {who: sums["records"] / sums[who] for who in ("ours", "postgres")} for kind, sums in totals.items()}


def _prepare(connection: Connection, table: str, key: str, field: str, ids: list[Any]) -> tuple[str, bytes, str]:
    """Untimed: the staging table, the rows as COPY text, and the upsert."""
    connection.execute(
        f"create temp table if not exists new_{table} (like tallymark_raw.{table}) on commit delete rows"
    )
    columns = [column.name for column in connection.execute(f"table new_{table}").description or ()][1:]
    select = f"select %s, {', '.join(columns)} from tallymark_raw.{table} where workspace = %s and {field} = any(%s)"
    with connection.cursor() as cursor, cursor.copy(f"copy ({select}) to stdout", [_THEIRS, _OURS, ids]) as rows:
        text = b"".join(rows)
    updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
    upsert = (
        f"insert into tallymark_raw.{table} table new_{table} on conflict (workspace, {key}) do update set {updates}"
    )
    return f"new_{table}", text, upsert


def _upsert(connection: Connection, copies: list[tuple[str, bytes, str]]) -> None:
    with connection.transaction(), connection.cursor() as cursor:
        for staging, text, upsert in copies:
            with cursor.copy(f"copy {staging} from stdin") as copy:
                copy.write(text)
            cursor.execute(upsert)

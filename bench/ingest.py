"""Ingest over HTTP, against PostgreSQL's own bulk upsert of the same rows into the same tables."""

from collections import Counter
from functools import partial
from typing import Any

import msgspec

from bench.run import Results, Run
from bench.timing import seconds
from bench.workspaces import END
from tallymark.demo import STORY, generate
from tallymark.store.connect import Connection, connect

_OURS, _BARE, _THEIRS = "ours", "bare", "postgres"
# For each kind: the field that names a record, and the tables that hold it, with their keys.
_KINDS = {
    "sessions": (
        "session_id",
        {"sessions": "session_id", "checks": "session_id, procedure_id", "findings": "session_id, wording_key"},
    ),
    "model-calls": ("call_id", {"model_calls": "call_id"}),
}


def ingest(run: Run) -> Results:
    """Records a second. The three take turns, batch by batch, so that all meet the same checkpoints."""
    counts: Counter[str] = Counter()
    elapsed = {kind: dict.fromkeys((_OURS, _BARE, _THEIRS), 0.0) for kind in _KINDS}
    batches = generate(STORY, sessions=run.workspaces["small"].sessions // 5, days=7, end=END, seed=2, customers=50_000)
    with run.serving() as service, connect(run.url) as connection, run.scratch(_OURS, _BARE, _THEIRS):
        service.post(_THEIRS, "sessions", b"[]")
        for kind, records in batches:
            if kind not in _KINDS:
                continue
            counts[kind] += len(records)
            bare = [{name: value for name, value in record.items() if name != "attributes"} for record in records]
            for workspace, sent in ((_OURS, records), (_BARE, bare)):
                elapsed[kind][workspace] += seconds(partial(service.post, workspace, kind, msgspec.json.encode(sent)))
            field, tables = _KINDS[kind]
            ids = [record[field] for record in records]
            copies = [_prepare(connection, table, key, field, ids) for table, key in tables.items()]
            elapsed[kind][_THEIRS] += seconds(partial(_upsert, connection, copies))
        yield "ingest", {kind: {who: counts[kind] / took for who, took in elapsed[kind].items()} for kind in _KINDS}
        yield "memory in ingest", service.peak_megabytes()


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

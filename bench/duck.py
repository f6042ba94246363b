"""The overview and usage over HTTP, taking turns with DuckDB in this process, on all cores.

Its rows are ready-made: results, suppression, prices and each zone's day are worked out, labels are coded, session ids
are hashed, nothing is null, and they are sorted by time.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from bench.questions import QUESTIONS
from bench.service import Service
from bench.timing import medians_ms
from bench.workspaces import END, Workspace, window
from tallymark.storage.store.connect import SET_LOCAL, connect

ZONE = "Asia/Kolkata"
_DAYS = {"UTC": "utc_day", ZONE: "local_day"}
_LABELS = {name: ("text", f"coalesce({name}, '-')") for name in ("agent", "channel")} | {
    name: ("text", f"coalesce(attributes ->> '{name}', '-')") for name in ("language", "region", "customer")
}


class Table(NamedTuple):
    mart: str
    time: str
    condition: str
    # Each column's type, and its expression over the mart.
    columns: dict[str, tuple[str, str]]


_TABLES = {
    "sessions": Table("sessions", "started_at", "outcome is not null", {"outcome": ("text", "outcome")}),
    "checks": Table(
        "checks",
        "started_at",
        "is_rated",
        {
            "procedure_id": ("text", "procedure_id"),
            "result": ("text", "result"),
            "goal": ("tinyint", "coalesce(goal_reached::int, -1)"),
        },
    ),
    "rule_results": Table(
        "rule_results",
        "started_at",
        "is_rated and not is_suppressed",
        {"rule": ("text", "procedure_id || '/' || lineage_id"), "status": ("text", "status")},
    ),
    "calls": Table(
        "model_calls",
        "called_at",
        "true",
        {
            "purpose": ("text", "purpose"),
            "model": ("text", "model"),
            "session_key": ("bigint", "coalesce(hashtextextended(session_id, 0), 0)"),
            "tokens_in": ("integer", "coalesce(input_tokens, 0)"),
            "tokens_out": ("integer", "coalesce(output_tokens, 0)"),
            "cost": ("decimal(18, 12)", "coalesce(cost_usd, 0)"),
            "is_unpriced": ("tinyint", "(cost_usd is null)::int"),
        },
    ),
}


class Race(NamedTuple):
    question: str
    days: int
    asked: dict[str, str]


def ready_made(url: str, folder: Path, workspace: Workspace) -> duckdb.DuckDBPyConnection:
    database = duckdb.connect()
    for name, table in _TABLES.items():
        if not (path := folder / f"{workspace.name}-{name}.parquet").exists():
            _export(url, workspace, table, path)
        labels = [label for label, (kind, _) in (table.columns | _LABELS).items() if kind == "text"]
        for label in labels:
            database.execute(f"create type {name}_{label} as enum (select distinct {label} from '{path}')")
        coded = ", ".join(
            f"{'enum_code' if label in _LABELS else ''}({label}::{name}_{label}) as {label}" for label in labels
        )
        database.execute(f"create table {name} as select * replace ({coded}) from '{path}'")
    return database


def _export(url: str, workspace: Workspace, table: Table, path: Path) -> None:
    columns = {"instant": ("uinteger", f"date_part('epoch', {table.time})::bigint")} | table.columns | _LABELS
    select = (
        f"select {', '.join(expression for _, expression in columns.values())} from tallymark.{table.mart}"
        f" where workspace = %s and {table.time} <= %s and {table.condition}"
    )
    text, draft = path.with_suffix(".csv"), path.with_suffix(".part")
    with connect(url) as connection, connection.transaction(), text.open("wb") as file:
        connection.execute(SET_LOCAL)
        with connection.cursor().copy(f"copy ({select}) to stdout (format csv)", [workspace.name, END]) as rows:
            file.writelines(rows)
    days = ", ".join(f"timezone('{zone}', to_timestamp(instant))::date as {day}" for zone, day in _DAYS.items())
    with duckdb.connect() as database:
        types = {column: kind for column, (kind, _) in columns.items()}
        database.read_csv(str(text), header=False, columns=types).create_view("exported")
        database.sql(f"select *, {days} from exported order by instant").write_parquet(str(draft))
    text.unlink()
    draft.rename(path)


def race(service: Service, duck: duckdb.DuckDBPyConnection, workspace: Workspace, run: Race) -> tuple[float, float]:
    """Tallymark's milliseconds, and DuckDB's. It stops the benchmark if their numbers differ."""
    question, last, span = QUESTIONS[run.question], int(END.timestamp()), run.days * 86_400
    queries = [
        query.format(
            prior=last - 2 * span,
            first=last - span,
            last=last,
            day=_DAYS[run.asked.get("tz", "UTC")],
            filters=" and ".join(_conditions(duck, run.asked, query)) or "true",
        )
        for query in question.queries
    ]

    def theirs() -> list[Any]:
        return [duck.sql(query).to_arrow_table() for query in queries]

    asked = (workspace.name, question.path, window(run.days) | run.asked)
    for what, expected, found in question.pairs(service.answer(*asked), *(table.to_pylist() for table in theirs())):
        if found != expected:
            raise SystemExit(f"{workspace.name}, {run}, {what}: DuckDB has {found}, and Tallymark {expected}")
    works: dict[str, Callable[[], object]] = {"ours": partial(service.get, *asked), "theirs": theirs}
    times = medians_ms(works, runs=11, budget_seconds=2, least_rounds=5)
    return times["ours"], times["theirs"]


def _conditions(duck: duckdb.DuckDBPyConnection, asked: dict[str, str], query: str) -> Iterator[str]:
    """A value's code is looked up before the race."""
    table = query.split("from ")[1].split()[0]
    for name, value in asked.items():
        if (label := name.removeprefix("attr.")) != "tz":
            typed = f"'{value}'::{table}_{label}"
            yield f"{label} = {duck.sql(f'select enum_code({typed})').fetchall()[0][0] if label in _LABELS else typed}"


def ratio(ours: float, theirs: float) -> str:
    """Rounded down."""
    return f"{math.floor(100 * theirs / ours) / 100:.2f}x ({ours:,.0f} / {theirs:,.0f})"

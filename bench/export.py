"""A workspace's rows as Parquet, ready-made for the baselines.

Results, suppression, prices and each zone's day are worked out, nothing is null, and the rows are sorted by time.
"""

from pathlib import Path
from typing import NamedTuple

import duckdb

from bench.run import Run
from bench.workspaces import END, ZONE, Workspace
from tallymark.answering.planner import SET_LOCAL
from tallymark.store.connect import connect

DAYS = {"UTC": "utc_day", ZONE: "local_day"}


class Table(NamedTuple):
    mart: str
    time: str
    condition: str
    # Each column's type, and its expression over the mart.
    columns: dict[str, tuple[str, str]]

    @property
    def labels(self) -> list[str]:
        return [name for name, (kind, _) in self.columns.items() if kind == "text"]


TABLES = {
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


def parquet(run: Run, workspace: Workspace, name: str) -> Path:
    return run.folder / f"{workspace.name}-{name}.parquet"


def export(run: Run, workspace: Workspace, name: str) -> None:
    table, path = TABLES[name], parquet(run, workspace, name)
    if path.exists():
        return
    print(f"exporting {path.name}", flush=True)
    columns = {"instant": ("uinteger", f"date_part('epoch', {table.time})::bigint")} | table.columns
    select = (
        f"select {', '.join(expression for _, expression in columns.values())} from tallymark.{table.mart}"
        f" where workspace = %s and {table.time} <= %s and {table.condition}"
    )
    text, draft = path.with_suffix(".csv"), path.with_suffix(".part")
    with connect(run.url) as connection, connection.transaction(), text.open("wb") as file:
        connection.execute(SET_LOCAL)
        with connection.cursor().copy(f"copy ({select}) to stdout (format csv)", [workspace.name, END]) as rows:
            file.writelines(rows)
    days = ", ".join(f"timezone('{zone}', to_timestamp(instant))::date as {day}" for zone, day in DAYS.items())
    with duckdb.connect() as database:
        types = {column: kind for column, (kind, _) in columns.items()}
        database.read_csv(str(text), header=False, columns=types).create_view("exported")
        database.sql(f"select *, {days} from exported order by instant").write_parquet(str(draft))
    text.unlink()
    draft.rename(path)

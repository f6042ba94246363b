"""DuckDB and ClickHouse in this process, on all cores. Each answers in Arrow, its cheapest way out."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import pyarrow
from chdb.session import Session

from bench.export import TABLES, parquet
from bench.run import Run
from bench.workspaces import Workspace

# From a query to an Arrow table.
Engine = Callable[[str], Any]


@contextmanager
def engines(run: Run, workspace: Workspace) -> Iterator[dict[str, Engine]]:
    with (
        duckdb.connect() as duck,
        TemporaryDirectory(dir=run.folder) as folder,
        closing(Session(folder)) as clickhouse,
    ):
        clickhouse.query(
            f"set max_threads = {os.cpu_count()}, output_format_arrow_compression_method = 'none',"
            " schema_inference_make_columns_nullable = 0"
        )
        for name, table in TABLES.items():
            path = parquet(run, workspace, name).absolute()
            for label in table.labels:
                duck.execute(f"create type {label}_enum as enum (select distinct {label} from '{path}')")
            enums = ", ".join(f"{label}::{label}_enum as {label}" for label in table.labels)
            duck.execute(f"create table {name} as select * replace ({enums}) from '{path}'")

            coded = ", ".join(f"toLowCardinality({label}) as {label}" for label in table.labels)
            clickhouse.query(
                f"create table {name} engine MergeTree order by instant"
                f" as select * replace ({coded}) from file('{path}')"
            )
            clickhouse.query(f"optimize table {name} final")
        yield {
            "DuckDB": lambda query: duck.sql(query).to_arrow_table(),
            "ClickHouse": lambda query: pyarrow.ipc.open_file(clickhouse.query(query, "Arrow").bytes()).read_all(),
        }

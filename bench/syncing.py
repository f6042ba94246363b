"""What following a table costs: python -m bench.syncing --rows 5000000"""

import argparse
import contextlib
import io
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tallymark.postgres import PrivateServer
from tallymark.store.connect import Connection, connect
from tallymark.store.schema import migrate
from tallymark.sync.command import sync_all
from tallymark.sync.follower import ROUND_SECONDS
from tallymark.sync.reading import Backlog, older_days, recent_days
from tallymark.sync.source import Days, Input, Source

EXAMPLE = Path(__file__).parents[1] / "docs/examples/invocation_log_input.sql"
# A made-up year that ends now.
TABLE = """
    create table invocation_log as
    select
        n as id, now() - interval '365 days' * (1 - n / {rows}::float) as timestamp,
        (array['route', 'check', 'review'])[n % 3 + 1] as task_type, 'claude-haiku-4-5' as model_actual,
        500 + n % 4000 as tokens_in, 20 + n % 300 as tokens_out, null::numeric as cost_usd, 200 + n % 900 as latency_ms
    from generate_series(1, {rows}) as n;
    alter table invocation_log add primary key (id);
    create index on invocation_log (timestamp);
    analyze invocation_log
"""


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        work()
    return time.perf_counter() - began


def measure(connection: Connection, rows: int) -> None:
    connection.execute(TABLE.format(rows=rows))
    model = Input("calls", "model-calls", EXAMPLE.read_text().partition("\n")[2])
    first = seconds(lambda: sync_all(connection, [model]))
    print(f"first sync: {first:.1f} s, {rows / first:,.0f} rows a second")
    connection.execute("vacuum analyze")

    def catch_up(ranges: list[Days]) -> None:
        source, backlog = Source(connection, model), Backlog()
        for days in ranges:
            backlog.compare(source, days)
        while backlog:
            backlog.read_next(source)

    idle = statistics.median(seconds(lambda: catch_up(recent_days())) for _ in range(9))
    print(f"recent days, unchanged: {idle * 1000:.0f} ms, {idle / (ROUND_SECONDS + idle):.1%} of one core")
    connection.execute("update invocation_log set tokens_out = tokens_out + 1 where id = %s", [rows])
    print(f"recent days, one row changed: {seconds(lambda: catch_up(recent_days())) * 1000:.0f} ms")
    slices = older_days(connection, model.name)
    print(f"a pass over older days: {seconds(lambda: catch_up(slices)):.1f} s, in {len(slices)} slices")
    [(size,)] = connection.execute("select pg_total_relation_size('tallymark_raw.input_rows')")
    print(f"hashes kept: {size / rows:.0f} bytes a row")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as folder, PrivateServer(Path(folder), None) as server:
        migrate(server.url)
        with connect(server.url) as connection:
            measure(connection, rows)


if __name__ == "__main__":
    main()

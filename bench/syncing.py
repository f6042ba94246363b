"""What following a table costs: python -m bench.syncing --rows 5000000"""

import argparse
import contextlib
import io
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tallymark.service.operations.jobs import Job, running
from tallymark.settings import load_settings
from tallymark.sources.sync.command import sync_all
from tallymark.sources.sync.follower import ROUND_SECONDS, FollowedInput
from tallymark.sources.sync.reading import Backlog, older_days, recent_days
from tallymark.sources.sync.source import Days, Input, Source
from tallymark.storage.postgres import PrivateServer
from tallymark.storage.store.connect import Connection, connect
from tallymark.storage.store.schema import migrate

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


# What the table's owner does, and the call's output tokens once that has arrived.
CHANGES = {
    "a new row": ("insert into invocation_log (id, timestamp, tokens_out) values (0, now(), 1)", [(1,)]),
    "a changed row": ("update invocation_log set tokens_out = 2 where id = 0", [(2,)]),
    "a deleted row": ("delete from invocation_log where id = 0", []),
}
STORED = "select output_tokens from tallymark_raw.model_calls where workspace = 'default' and call_id = '0'"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        work()
    return time.perf_counter() - began


def first_sync(connection: Connection, model: Input, rows: int) -> None:
    taken = seconds(lambda: sync_all(connection, [model]) or sys.exit(1))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"first sync: {taken:.1f} s, {rows / taken:,.0f} rows a second, peak memory {peak:.0f} MB", flush=True)
    [(size,)] = connection.execute("select pg_total_relation_size('tallymark_raw.input_rows')")
    print(f"hashes kept: {size / rows:.0f} bytes a row")


def idle_cost(connection: Connection, model: Input) -> None:
    def compare(ranges: list[Days]) -> None:
        source, backlog = Source(connection, model), Backlog()
        for days in ranges:
            backlog.compare(source, days)
        assert not backlog

    recent = statistics.median(seconds(lambda: compare(recent_days())) for _ in range(9))
    print(f"recent days, unchanged: {recent * 1000:.0f} ms, {recent / (ROUND_SECONDS + recent):.1%} of one core")
    slices = older_days(connection, model.name)
    print(f"older days, unchanged: {seconds(lambda: compare(slices)):.1f} s, in {len(slices)} slices", flush=True)


def delays(url: str, connection: Connection, model: Input) -> None:
    """Under the service's own job, which begins with a pass over all days."""
    with running(url, [Job("sync", FollowedInput(model).step, seconds=ROUND_SECONDS)]):
        time.sleep(1)
        for name, (statement, arrived) in CHANGES.items():
            connection.execute(statement)
            began = time.perf_counter()
            while connection.execute(STORED).fetchall() != arrived:
                time.sleep(0.05)
            print(f"{name} arrives in {time.perf_counter() - began:.1f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    rows = parser.parse_args().rows
    model = Input("calls", "model-calls", EXAMPLE.read_text().partition("\n")[2], "forever")
    with tempfile.TemporaryDirectory() as folder, PrivateServer(Path(folder), load_settings().postgres_bin) as server:
        migrate(server.url)
        with connect(server.url) as connection:
            connection.execute(TABLE.format(rows=rows))
            first_sync(connection, model, rows)
            connection.execute("analyze")
            idle_cost(connection, model)
            delays(server.url, connection, model)


if __name__ == "__main__":
    main()

"""What a day's refresh costs, and whether answers hold while refreshes run."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

from bench.reads import WINDOWS, reads
from bench.run import Results, Run
from bench.service import RefusedError
from bench.timing import seconds
from bench.workspaces import END
from tallymark.store.connect import connect
from tallymark.store.writer import writing

READERS = 16
LOAD_SECONDS = 12


def one_day(run: Run) -> Results:
    """The day is marked as it would be if all of its records were sent again."""
    large = run.workspaces["large"]
    run.refresh(large)
    with connect(run.url) as connection, writing(connection, large.name) as writer:
        writer.run(
            "update tallymark_raw.changes set sequence = %(sequence)s"
            " where workspace = %(workspace)s and slot::date = %(day)s",
            sequence=writer.sequence(1)[0],
            day=END.date() - timedelta(days=3),
        )
    yield "one day's refresh", seconds(partial(run.refresh, large))


def under_load(run: Run) -> Results:
    """Records are sent again as they were, so their days go stale and are refreshed, and no answer may change."""
    small, done = run.workspaces["small"], threading.Event()
    with run.serving() as service, ThreadPoolExecutor(READERS) as pool:
        asked = [read for days in WINDOWS for read in reads(service, small, days).values() if read.parameters]
        expected = [(read, service.get(small.name, *read)) for read in asked]

        def read_until_done(first: int) -> Counter[str]:
            outcomes: Counter[str] = Counter()
            for read, answer in itertools.islice(itertools.cycle(expected), first, None):
                if done.is_set():
                    break
                try:
                    outcomes["right" if service.get(small.name, *read) == answer else "wrong"] += 1
                except (RefusedError, OSError):
                    outcomes["errors"] += 1
            return outcomes

        readers = [pool.submit(read_until_done, reader * len(asked) // READERS) for reader in range(READERS)]
        deadline = time.monotonic() + LOAD_SECONDS
        try:
            for kind, records in small.batches():
                if kind in ("sessions", "model-calls"):
                    service.send(small.name, kind, records)
                    run.refresh(small)
                if time.monotonic() > deadline:
                    break
        finally:
            done.set()
        yield "under load", sum((reader.result() for reader in readers), Counter[str]())

"""Prints how long the gate on files, `serve` and `demo` take: `PYTHONPATH=tests/python python -m gate.timing`."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from gate.test_files import junit
from support.service import COMMAND, environment, serving, tallymark


@contextmanager
def timed(what):
    began = time.monotonic()
    yield
    print(f"{what}: {time.monotonic() - began:.1f} s", flush=True)


def main(folder):
    env = environment(data_dir=folder / "data") | {"XDG_CACHE_HOME": str(folder / "cache")}
    files = junit(folder / "a.xml", 1000), junit(folder / "b.xml", 1000, failing=range(100), crashing=range(100, 120))

    def gate(_=None):
        assert tallymark("gate", *files, env=env, check=False).returncode == 1

    for run in ("first", "second", "third"):
        with timed(f"gate on 1,000 cases a side, {run} run"):
            gate()
    with timed("four gates at once"), ThreadPoolExecutor() as threads:
        list(threads.map(gate, range(4)))
    for command in ("serve", "demo"):
        began = time.monotonic()
        with serving(env, folder / "log", command=(*COMMAND, command)):
            was_tested = "and testing" in (folder / "log").read_text()
            print(f"first {command}{', with tests' * was_tested}: {time.monotonic() - began:.1f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

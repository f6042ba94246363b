"""The child process of a build. It takes a `Job` as JSON, and writes what it has `Built` to the file named next."""

import gc
import os
import re
import sys
import threading
from pathlib import Path
from typing import Any

import msgspec
from dbt.cli.main import dbtRunner, dbtRunnerResult

from tallymark.errors import InvalidError
from tallymark.tooling.building.dbt_connections import ignore_users_options, use_our_connections
from tallymark.tooling.building.manifest import Built, Job, describe
from tallymark.tooling.building.project import OURS
from tallymark.tooling.building.selection import add_metrics, narrow

_OPTIONS = ["--no-write-json", "--no-partial-parse"]
_QUIET = ["--log-level", "none", "--log-level-file", "none", "--no-send-anonymous-usage-stats"]
# These only warn, so that no workspace's data can stop a build for all.
_OF_RECORDS = f"package:{OURS},tag:stored_records"


def build(job: Job) -> Built:
    parsed = dbtRunner().invoke(["parse", *_OPTIONS, *_QUIET])
    if not parsed.success:
        return Built(_failures(parsed))
    manifest: Any = parsed.result
    selected = narrow(manifest, job.only)
    if job.add_metrics:
        add_metrics(manifest)
    manifest.build_flat_graph()
    caught: list[str] = []

    def note_error(event: Any) -> None:
        """dbt's results leave out a model that is put inline, so only an event says why it did not compile."""
        if event.info.name == "CatchableExceptionOnRun":
            caught.append(event.data.exc)

    # The worked tests write to the raw tables, which on Citus locks whole shards against live writers and each other.
    unsafe_tests = ["--exclude", "tag:worked"] if job.is_distributed else []
    left_out = unsafe_tests if job.test else ["--exclude-resource-types", "test unit_test"]
    arguments = ["build", *selected, *left_out, "--exclude", _OF_RECORDS, *_OPTIONS, *_QUIET]
    if not (outcome := dbtRunner(manifest, [note_error]).invoke(arguments)).success:
        return Built(_failures(outcome) or caught)
    built = describe(manifest)
    if off := sum("worked" in getattr(node, "tags", ()) for node, *_ in manifest.disabled.values()):
        built.warnings.append(
            f"{off} tests of worked answers are switched off, since the project overrides a definition"
        )
    if job.test:
        failures = _failures(dbtRunner(manifest).invoke(["test", "--select", _OF_RECORDS, *_OPTIONS, *_QUIET]))
        built.warnings += [f"a test of the stored records failed, which stops no build: {each}" for each in failures]
    return built


def _failures(outcome: dbtRunnerResult) -> list[str]:
    if outcome.exception:
        return [str(outcome.exception)]
    results = getattr(outcome.result, "results", [])
    failed = [f"{each.node.name}: {each.message}" for each in results if each.status in ("error", "fail")]
    # What follows names the functions that were running, and a folder that is about to be deleted.
    return [re.split(r"\n *(?:CONTEXT:|QUERY:|compiled code at )", message)[0] for message in failed]


def _end_with_parent() -> None:
    """Standard input closes when the parent ends, however it ends. The build's lock has gone with it."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The process is short-lived, and dbt makes so many objects that collecting them is a fifth of its time.
    gc.disable()
    use_our_connections()
    ignore_users_options()
    try:
        result = build(msgspec.json.decode(sys.argv[1], type=Job))
    except InvalidError as error:
        result = Built([str(error)])
    Path(sys.argv[2]).write_bytes(msgspec.json.encode(result, enc_hook=str))

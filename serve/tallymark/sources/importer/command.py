"""Importing files one after another, and telling the user how each went."""

import gc
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from tallymark.errors import TallymarkError
from tallymark.sources.importer.checking import checked
from tallymark.sources.importer.destinations import Database, Destination, Preview
from tallymark.sources.importer.job import Options, Report
from tallymark.sources.importer.source import open_source

FAILED, SKIPPED_ROWS = 1, 3


def import_files(names: Sequence[str], options: Options, destination: Destination) -> int:
    """The exit code. A file that fails does not hold up the others."""
    # A batch is tens of thousands of objects with no cycles, which by default would be searched again and again.
    gc.set_threshold(100_000)
    codes = {_import_file(name, options, destination) for name in names}
    return FAILED if FAILED in codes else max(codes)


def _import_file(name: str, options: Options, destination: Destination) -> int:
    report, failure = Report(), None
    label = "standard input" if name == "-" else name
    try:
        _run(name, options, destination, report)
    except TallymarkError as error:
        failure = str(error)
    except OSError as error:
        failure = error.strerror or str(error)
    finally:
        for remark in _remarks(report):
            print(f"{label}: {remark}", file=sys.stderr)
    if failure:
        print(f"error: {label}: {failure}", file=sys.stderr)
        return FAILED
    replaced = f", {report.replaced:,} of them in place of an earlier record" if report.replaced else ""
    unmatched = f", unmatched (kept until what they name arrives): {report.unmatched:,}" if report.unmatched else ""
    skipped = f", bad rows skipped: {report.bad_rows:,}" if report.bad_rows else ""
    output = sys.stderr if isinstance(destination, Preview) else sys.stdout
    print(f"{label}: {destination.verb} {report.records:,} {options.kind}{replaced}{unmatched}{skipped}", file=output)
    return SKIPPED_ROWS if report.bad_rows else 0


def _remarks(report: Report) -> list[str]:
    remarks = [*report.notes, *(f"{what}: {count:,}" for what, count in report.tallies.items()), *report.problems]
    if report.ignored:
        remarks.insert(0, f"not read: {', '.join(map(repr, sorted(report.ignored)))}")
    if unlisted := report.bad_rows - len(report.problems):
        remarks.append(f"and {unlisted:,} more bad rows")
    if 0 < report.stored < report.records:
        remarks.append(f"stopped after {report.stored:,} of {report.records:,} records: run it again to finish")
    return remarks


def _run(name: str, options: Options, destination: Destination, report: Report) -> None:
    bar = watch = None

    def show(count: int) -> None:
        report.stored = count
        if bar:
            bar.update(task, description=f"{name}: storing", completed=count, total=report.records)

    with ExitStack() as stack:
        if sys.stderr.isatty() and not isinstance(destination, Preview):
            from rich import console, progress

            label = progress.TextColumn("{task.description}", markup=False)
            columns = label, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()
            bar = stack.enter_context(progress.Progress(*columns, console=console.Console(stderr=True), transient=True))
            watch = partial(bar.wrap_file, task_id=(task := bar.add_task(f"{name}: checking")))
        source = stack.enter_context(open_source(name, options.encoding, watch))
        if isinstance(destination, Database) and options == Options(options.kind):
            report.records = destination.store_at_once(source)
        if report.records:
            return
        documents = stack.enter_context(checked(source, options, report, destination.colliding))
        report.replaced, report.unmatched = destination.store(documents, show)

"""Importing files one after another, and telling the user how each went."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, BinaryIO

import msgspec
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from tallymark.errors import TallymarkError
from tallymark.importer.job import Options, Report
from tallymark.importer.reading import Batches, read_batches
from tallymark.importer.remote import encode_record
from tallymark.importer.source import open_source
from tallymark.records import Record

FAILED, SKIPPED_ROWS = 1, 3
PREVIEW_RECORDS = 10

# Takes a file's batches, and a function that shows a word on how far it is.
Destination = Callable[[Batches, Callable[[str], None]], None]


def import_files(names: Sequence[str], options: Options, destination: Destination, verb: str = "imported") -> int:
    """The exit code. A file that fails does not hold up the others."""
    # A batch is tens of thousands of objects with no cycles, which by default would be searched again and again.
    gc.set_threshold(100_000)
    codes = {_import_file(name, options, destination, verb) for name in names}
    return FAILED if FAILED in codes else max(codes)


def preview(batches: Batches, _: object) -> None:
    """Print the first records as JSON Lines, and check the rest."""
    room = PREVIEW_RECORDS
    for batch in batches:
        for record in batch[:room]:
            sys.stdout.buffer.write(encode_record(_without_nulls(msgspec.json.decode(encode_record(record)))) + b"\n")
        sys.stdout.buffer.flush()
        room = max(0, room - len(batch))


def _import_file(name: str, options: Options, destination: Destination, verb: str) -> int:
    report, failure = Report(), None
    label = "standard input" if name == "-" else name
    try:
        _run(name, options, destination, report)
    except TallymarkError as error:
        failure = str(error)
    except OSError as error:
        failure = error.strerror or str(error)
    remarks = [*report.notes, *report.problems]
    if report.ignored:
        remarks.insert(0, f"not read: {', '.join(map(repr, sorted(report.ignored)))}")
    if unlisted := report.bad_rows - len(report.problems):
        remarks.append(f"and {unlisted:,} more bad rows")
    for remark in remarks:
        print(f"{label}: {remark}", file=sys.stderr)
    if failure:
        print(f"error: {label}: {failure}", file=sys.stderr)
        return FAILED
    skipped = f", bad rows skipped: {report.bad_rows:,}" if report.bad_rows else ""
    output = sys.stderr if destination is preview else sys.stdout
    print(f"{label}: {verb} {report.records:,} {options.kind}{skipped}", file=output)
    return SKIPPED_ROWS if report.bad_rows else 0


def _run(name: str, options: Options, destination: Destination, report: Report) -> None:
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    is_shown = console.is_terminal and destination is not preview
    with Progress(*columns, console=console, transient=True, disable=not is_shown) as progress:
        task = progress.add_task(name)

        def watch(file: BinaryIO, size: int) -> BinaryIO:
            return progress.wrap_file(file, size, task_id=task)

        def show(status: str) -> None:
            progress.update(task, description=f"{name}: {status}")

        def counted(batches: Batches) -> Iterator[list[Record]]:
            for batch in batches:
                show(f"{report.records:,} read")
                yield batch

        with (
            open_source(name, options.encoding, watch if is_shown else None) as source,
            closing(read_batches(source, options, report)) as batches,
        ):
            destination(counted(batches), show)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nulls(item) for name, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value

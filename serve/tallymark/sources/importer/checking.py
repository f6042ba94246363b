"""Checking a whole file before any of it is stored."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import BinaryIO

from tallymark.errors import InvalidError, TooLargeError
from tallymark.sources.importer.collisions import Colliding, without_collisions
from tallymark.sources.importer.entries import Entry
from tallymark.sources.importer.fields import ID_FIELDS
from tallymark.sources.importer.ids import with_ids
from tallymark.sources.importer.job import Options, Report, RereadError, located
from tallymark.sources.importer.opening import open_rows
from tallymark.sources.importer.reading import Reader
from tallymark.sources.importer.source import Source
from tallymark.storage.records import MAX_BATCH_BYTES, Record
from tallymark.storage.records.sessions import Session
from tallymark.storage.records.spend import ModelCall

BATCH_RECORDS = 5_000
BATCH_BYTES = 4 * 2**20

_NOTHING_COUNTS = {
    "sessions": "no session has a result, a score, a rule or a status such as `failed`",
    "model-calls": "no call has a token count, a cost or an error",
}


@contextmanager
def checked(source: Source, options: Options, report: Report, colliding: Colliding) -> Iterator[BinaryIO]:
    """A temporary file of the records, one JSON object a line."""
    if not source.encoding.lower().startswith("utf") and not options.encoding:
        report.note(f"read as {source.encoding}; if that is wrong, give --encoding")
    reader = Reader(rows := open_rows(source, options, report), options, report)
    with TemporaryFile() as spool:
        counts = None
        while counts is None:
            try:
                counts = _spooled(reader.entries(), options, report, colliding, spool)
            except RereadError:
                report.start_over()
                spool.seek(0)
                spool.truncate()
        if report.bad_rows and not options.skip_bad:
            raise InvalidError("nothing was stored: correct the bad rows, or give --skip-bad")
        # A run with no rows, or with a column of results and none in it, did not happen. That is for the gate to judge.
        if not counts and not (options.is_run and (report.has_results or not (report.records or report.bad_rows))):
            empty = "every row is bad" if report.bad_rows else "the file holds no records"
            cause = _NOTHING_COUNTS[options.kind] if report.records else empty
            fix = "name the fields with --map, and an array of rows with --rows"
            raise InvalidError(
                f"nothing was stored, since {cause}" + (f": {fix}" if report.ignored and not rows.is_known else "")
            )
        spool.seek(0)
        yield spool


def _spooled(entries: Iterable[Entry], options: Options, report: Report, colliding: Colliding, spool: BinaryIO) -> bool:
    """Whether any record can be rated or counted."""
    batches, counts = batched(entries), False
    if id_field := ID_FIELDS.get(options.kind):
        batches = without_collisions(with_ids(id_field, batches), options, report, colliding)
    for batch in batches:
        report.records += len(batch)
        counts = counts or any(counts_for_something(entry.record) for entry in batch)
        spool.write(b"\n".join([entry.document for entry in batch]) + b"\n")
    return counts


def batched(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += len(entry.document)
        if len(batch) == BATCH_RECORDS or size > BATCH_BYTES:
            if len(entry.document) > MAX_BATCH_BYTES - 2:
                raise TooLargeError(located(entry.place, f"a record is at most {MAX_BATCH_BYTES // 2**20} MiB"))
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def counts_for_something(record: Record) -> bool:
    if isinstance(record, Session):
        return record.status not in (None, "checked", "incomplete") or any(
            check.result or check.rules or check.score is not None or check.excluded_reason
            for check in record.checks or ()
        )
    if isinstance(record, ModelCall):
        figures = (record.input_tokens, record.output_tokens, record.cost_usd, record.requests)
        return figures != (None,) * len(figures) or bool(record.extra_usage or record.error)
    return True

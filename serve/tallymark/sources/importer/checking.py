"""Checking a whole file before any of it is stored: for bad rows, reused ids, and calls that would count twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any, BinaryIO

from tallymark.errors import InvalidError
from tallymark.sources.importer.columns import HASH_FIELDS, ID_FIELDS
from tallymark.sources.importer.entries import Entry, batched, counts_for_something, digest, with_ids
from tallymark.sources.importer.job import USE_CASE_ID, BadRowError, Options, Report, RereadError, located
from tallymark.sources.importer.reading import Reader
from tallymark.sources.importer.rows import Rows
from tallymark.sources.importer.scratch import recall, remember, scratch_table
from tallymark.sources.importer.source import Source
from tallymark.storage.records import Record
from tallymark.storage.records.fields import MAX_NAME_LENGTH, Key
from tallymark.storage.records.identity import difference, identity
from tallymark.storage.records.sessions import Session
from tallymark.storage.records.spend import ModelCall

# By cause, which of these records collide with a stored one, counted from 1.
Colliding = Callable[[Sequence[Record]], dict[str, list[int]]]

_DIFFERS = {"trial": "has its own result for that procedure", "input_tokens": "has other counts"}
_FIXES = "give --on-collision replace if they are one record, to store the later alone, or --on-collision keep if two"
_UNSURE = {
    "row": "this row was imported before with other options, such as --map, or among other rows, and would count twice",
    "older sum": "this row's period is stored with more tokens, so this file seems to be the older export",
    "file": "this row has no id, and equals one that was imported from a file with other rows of that time",
}
_TWICE = {
    "counts": "a call with this time and these counts is stored under another id",
    "earlier": "a version before 0.3 imported this file's rows with other times or counts, and those are still stored",
    "calls": "single calls to this model are stored for the period that this row sums up",
    "summary": "a run's summary and another log's replies hold the same output",
    "sum": "a stored row sums up this model's calls at this time",
}
_NOTHING_COUNTS = {
    "sessions": "no session has a result, a score, a rule or a status such as `failed`",
    "model-calls": "no call has a token count, a cost or an error",
}


@contextmanager
def checked(source: Source, options: Options, report: Report, colliding: Colliding) -> Iterator[BinaryIO]:
    """A temporary file of the records, one JSON object a line."""
    if not source.encoding.lower().startswith("utf") and not options.encoding:
        report.note(f"read as {source.encoding}; if that is wrong, give --encoding")
    reader = Reader(rows := Rows(source, options, report), options, report)
    with TemporaryFile() as spool:
        while True:
            try:
                batches, counts = batched(reader.entries()), False
                if id_field := ID_FIELDS.get(options.kind):
                    batches = without_collisions(with_ids(id_field, batches), options, report, colliding)
                for batch in batches:
                    report.records += len(batch)
                    counts = counts or any(counts_for_something(entry.record) for entry in batch)
                    spool.write(b"\n".join([entry.document for entry in batch]) + b"\n")
                break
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
            fix = ": name the fields with --map, and an array of rows with --rows"
            raise InvalidError(f"nothing was stored, since {cause}{fix if report.ignored and not rows.format else ''}")
        spool.seek(0)
        yield spool


def without_collisions(
    batches: Iterable[list[Entry]], options: Options, report: Report, colliding: Colliding
) -> Iterator[list[Entry]]:
    """An id belongs to the stored record that has it, else to the first in the file."""
    with scratch_table() as database:
        for batch in batches:
            found = colliding([entry.record for entry in batch])
            causes = {position: cause for cause in (*_UNSURE, *_TWICE) for position in found.get(cause, ())}
            ids, taken = [str(entry.record.key) for entry in batch], set(found.get("id", ()))
            shorter = set(() if options.on_collision == "replace" else found.get("older reply", ()))
            seen, kept, of_batch = recall(database, ids), [], digest(ids) if found.keys() & _UNSURE else ""
            for position, (entry, its_id) in enumerate(zip(batch, ids, strict=True), 1):
                cause, facts, results = causes.get(position, ""), _facts(entry), _results(entry)
                if cause in _TWICE and options.on_collision != "keep":
                    fix = "if these are other calls, give --on-collision keep"
                    report.reject(BadRowError(entry.place, "", f"would count twice, as {_TWICE[cause]}: {fix}"))
                    continue
                is_kept = cause in _UNSURE and _is_kept_too(entry, _UNSURE[cause], options)
                if is_kept:
                    # Or it would replace the records of that row.
                    entry.change(HASH_FIELDS[options.kind], None)
                if is_kept and cause != "row":
                    _lengthen_id(entry, of_batch, options, report)
                elif position in taken:
                    _settle(entry, "a different stored record, such as one from another time", options, report)
                elif (earlier := seen.get(its_id)) and (differing := difference(earlier[0], facts)):
                    owner = f"an earlier row, which {_DIFFERS.get(differing, f'has another {differing}')}"
                    _settle(entry, owner, options, report)
                elif earlier and earlier[2] not in (None, results):
                    _settle(entry, "an earlier row, which has other checks", options, report, results)
                elif position in shorter or (earlier and its_id.startswith("msg_") and _output(entry) < earlier[1]):
                    report.tallies["rows left out, as another line has more of their reply"] += 1
                    continue
                else:
                    seen[its_id] = facts, _output(entry), results
                kept.append(entry)
            remember(database, seen)
            if kept:
                yield kept


def _output(entry: Entry) -> int:
    return getattr(entry.record, "output_tokens", None) or 0


def _results(entry: Entry) -> str | None:
    """A hash of how a finished session was rated, which a later row of its file must not silently replace."""
    if not isinstance(record := entry.record, Session) or record.status not in (None, "checked"):
        return None
    rated = {
        check.procedure_id: (
            check.result,
            float(check.score or 0),
            {rule.rule_id: rule.status for rule in check.rules or ()},
        )
        for check in record.checks or ()
        if check.result or check.rules or check.score is not None
    }
    return digest(rated) if rated else None


def _facts(entry: Entry) -> dict[str, Any]:
    """A later import may correct a call's model or counts, but one file does not contradict itself."""
    facts = identity(record := entry.record)
    if not isinstance(record, ModelCall):
        facts["trial"] = entry.trial
    elif "time" in facts:
        facts["model"], facts["input_tokens"] = record.model, record.input_tokens
    return facts


def _settle(entry: Entry, owner: str, options: Options, report: Report, *more_facts: object) -> None:
    reason = f"{ID_FIELDS[options.kind]}: {str(entry.record.key)!r} is also the id of {owner}"
    if _is_kept_too(entry, reason, options):
        # Made from the record alone, so that it gets this id in any file.
        _lengthen_id(entry, digest(_facts(entry), *more_facts), options, report)


def _is_kept_too(entry: Entry, reason: str, options: Options) -> bool:
    if options.on_collision == "stop":
        fixes = f"{USE_CASE_ID}; otherwise {_FIXES}" if reason.startswith("session_id") else _FIXES
        raise InvalidError(located(entry.place, f"{reason}. Nothing was stored: {fixes}"))
    return options.on_collision == "keep"


def _lengthen_id(entry: Entry, suffix: str, options: Options, report: Report) -> None:
    entry.change(ID_FIELDS[options.kind], Key(f"{entry.record.key!s:.{MAX_NAME_LENGTH - len(suffix) - 1}}~{suffix}"))
    if options.kind == "sessions":
        # Its rows may equal those of the session that has the id.
        entry.change("import_hashes", None)
    report.tallies["records kept under a longer id, since theirs was taken"] += 1

"""Ids that stand for two records, and calls that would count twice, within a file or beside what is stored."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tallymark.errors import InvalidError
from tallymark.sources.importer.entries import Entry
from tallymark.sources.importer.fields import ID_FIELDS
from tallymark.sources.importer.ids import digest
from tallymark.sources.importer.job import USE_CASE_ID, BadRowError, Options, Report, located
from tallymark.sources.importer.scratch import recall, remember, scratch_table
from tallymark.storage.records import Record
from tallymark.storage.records.fields import MAX_NAME_LENGTH, Key
from tallymark.storage.records.identity import difference, identity
from tallymark.storage.records.spend import ModelCall

# By cause, which of these records collide with a stored one, counted from 1.
Colliding = Callable[[Sequence[Record]], dict[str, list[int]]]

_DIFFERS = {"trial": "has its own result for that procedure", "input_tokens": "has other counts"}
_FIXES = "give --on-collision replace if they are one record, to store the later alone, or --on-collision keep if two"
_TWICE = {
    "counts": "a call with this time and these counts is stored under another id",
    "calls": "single calls to this model are stored for the period that this row sums up",
    "sum": "a stored row sums up this model's calls at this time",
}


def without_collisions(
    batches: Iterable[list[Entry]], options: Options, report: Report, colliding: Colliding
) -> Iterator[list[Entry]]:
    """An id belongs to the stored record that has it, else to the first in the file."""
    with scratch_table() as database:
        for batch in batches:
            found = colliding([entry.record for entry in batch])
            causes = {position: cause for cause in ("id", "row", *_TWICE) for position in found.get(cause, ())}
            ids = [str(entry.record.key) for entry in batch]
            seen, kept = recall(database, ids), []
            for position, (entry, its_id) in enumerate(zip(batch, ids, strict=True), 1):
                cause, facts = causes.get(position), _facts(entry)
                if cause in _TWICE and options.on_collision != "keep":
                    fix = "if these are other calls, give --on-collision keep"
                    report.reject(BadRowError(entry.place, "", f"would count twice, as {_TWICE[cause]}: {fix}"))
                    continue
                if cause == "row":
                    _settle_row(entry, options)
                if cause == "id" or (cause and position in found.get("id", ())):
                    _settle(entry, "a different stored record, such as one from another time", options, report)
                elif (earlier := seen.get(its_id)) and (differing := difference(earlier[0], facts)):
                    owner = f"an earlier row, which {_DIFFERS.get(differing, f'has another {differing}')}"
                    _settle(entry, owner, options, report)
                elif earlier and its_id.startswith("msg_") and _output(entry) < earlier[1]:
                    report.tallies["rows left out, as another line has more of their reply"] += 1
                    continue
                else:
                    seen[its_id] = facts, _output(entry)
                kept.append(entry)
            remember(database, seen)
            if kept:
                yield kept


def _output(entry: Entry) -> int:
    return getattr(entry.record, "output_tokens", None) or 0


def _facts(entry: Entry) -> dict[str, Any]:
    """A later import may correct a call's model or counts, but one file does not contradict itself."""
    facts = identity(record := entry.record)
    if not isinstance(record, ModelCall):
        facts["trial"] = entry.trial
    elif "time" in facts:
        facts["model"], facts["input_tokens"] = record.model, record.input_tokens
    return facts


def _settle_row(entry: Entry, options: Options) -> None:
    if options.on_collision == "stop":
        reason = "this row was imported before with other options, such as --map, and would count twice"
        raise InvalidError(located(entry.place, f"{reason}. Nothing was stored: {_FIXES}"))
    if options.on_collision == "keep":
        entry.change("import_hash", None)


def _settle(entry: Entry, owner: str, options: Options, report: Report) -> None:
    id_field, its_id = ID_FIELDS[options.kind], str(entry.record.key)
    if options.on_collision == "stop":
        fixes = f"{USE_CASE_ID}; otherwise {_FIXES}" if options.kind == "sessions" else _FIXES
        reason = f"{its_id!r} is also the id of {owner}. Nothing was stored: {fixes}"
        raise InvalidError(located(entry.place, id_field, reason))
    if options.on_collision == "keep":
        # Made from the record alone, so that it gets this id in any file.
        suffix = "~" + digest(_facts(entry))
        entry.change(id_field, Key(its_id[: MAX_NAME_LENGTH - len(suffix)] + suffix))
        report.tallies["records kept under a longer id, since theirs was taken"] += 1

"""Ids that stand for two sessions or two calls, within a file or beside what is stored."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import msgspec

from tallymark.errors import InvalidError
from tallymark.importer.entries import Entry
from tallymark.importer.fields import ID_FIELDS
from tallymark.importer.ids import digest
from tallymark.importer.job import USE_CASE_ID, Options, Report, located
from tallymark.importer.scratch import scratch_table
from tallymark.records import Record
from tallymark.records.fields import MAX_NAME_LENGTH, Key
from tallymark.records.identity import difference, identity
from tallymark.records.sessions import Session
from tallymark.records.spend import ModelCall

# Which of these records, counted from 1, would take the place of a different stored one.
Colliding = Callable[[Sequence[Record]], list[int]]

# A transcript repeats one of Anthropic's replies for each of its blocks, each with its own time. These ids are unique.
_ANTHROPIC_REPLY = re.compile(r"msg_\w{20,}")
_SEEN = "select json_group_object(id, json(facts)) from seen where id in (select value from json_each(?))"
_REMEMBER = "insert into seen select key, value from json_each(?)"
_DIFFERS = {"trial": "has its own result for that procedure", "input_tokens": "has other counts"}
_FIXES = "give --on-collision keep to store both, or --on-collision replace to store the later one alone"


def without_collisions(
    batches: Iterable[list[Entry]], options: Options, report: Report, colliding: Colliding
) -> Iterator[list[Entry]]:
    """An id belongs to the stored record that has it, else to the first in the file."""
    with scratch_table("seen (id text primary key, facts text) without rowid") as database:
        for batch in batches:
            if named := [entry for entry in batch if not _is_unique(entry)]:
                taken = set(colliding([entry.record for entry in named]))
                ids = [str(entry.record.key) for entry in named]
                [(found,)] = database.execute(_SEEN, [msgspec.json.encode(ids).decode()])
                seen = msgspec.json.decode(found)
                new: dict[str, dict[str, Any]] = {}
                for position, (entry, its_id) in enumerate(zip(named, ids, strict=True), 1):
                    facts = _facts(entry)
                    if position in taken:
                        _settle(entry, "a different stored record, such as one from another time", options, report)
                    elif (earlier := seen.get(its_id) or new.get(its_id)) is None:
                        new[its_id] = facts
                    elif differing := difference(earlier, facts):
                        _settle(
                            entry,
                            f"an earlier row, which {_DIFFERS.get(differing, f'has another {differing}')}",
                            options,
                            report,
                        )
                database.execute(_REMEMBER, [msgspec.json.encode(new).decode()])
            yield batch


def _is_unique(entry: Entry) -> bool:
    record = entry.record
    return entry.has_made_id or (isinstance(record, ModelCall) and bool(_ANTHROPIC_REPLY.fullmatch(record.call_id)))


def _facts(entry: Entry) -> dict[str, Any]:
    """A later import may correct a call's model or counts, but one file does not contradict itself."""
    facts = identity(record := entry.record)
    if isinstance(record, ModelCall):
        facts["model"], facts["input_tokens"] = record.model, record.input_tokens
    else:
        facts["trial"] = entry.trial
    return facts


def _settle(entry: Entry, owner: str, options: Options, report: Report) -> None:
    record, id_field = entry.record, ID_FIELDS[options.kind]
    its_id = getattr(record, id_field)
    if options.on_collision == "stop":
        fixes = f"{USE_CASE_ID}; otherwise {_FIXES}" if isinstance(record, Session) else _FIXES
        reason = f"{its_id!r} is also the id of {owner}. Nothing was stored: {fixes}"
        raise InvalidError(located(entry.place, id_field, reason))
    # Made from the record alone, so that it gets this id in any file.
    suffix = "~" + digest(_facts(entry))
    entry.change(id_field, Key(its_id[: MAX_NAME_LENGTH - len(suffix)] + suffix))
    report.tallies["records kept under a longer id, since theirs was taken"] += 1

"""The quick way for a file of new records as the API takes them: each is parsed once, and stored meanwhile.

It is one transaction, which is given up for the careful way at the first row that needs a second look, or as soon as
another writer waits for the workspace.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import cast

from tallymark.errors import InvalidError
from tallymark.sources.importer.checking import batched, counts_for_something
from tallymark.sources.importer.destinations import Database
from tallymark.sources.importer.documents import documents, is_json
from tallymark.sources.importer.entries import Entry, native
from tallymark.sources.importer.fields import ID_FIELDS
from tallymark.sources.importer.job import Options
from tallymark.sources.importer.source import Source
from tallymark.storage.records.spend import ModelCall
from tallymark.storage.store import citus
from tallymark.storage.store.ingest import Stored, store_records
from tallymark.storage.store.ordering import keep_order
from tallymark.storage.store.repeats import find_repeats
from tallymark.storage.store.writer import Writer, is_awaited, writing


class _NeedsCareError(InvalidError):
    pass


def store_at_once(source: Source, options: Options, database: Database) -> int:
    """How many records were stored: all, or none."""
    is_plain = options == Options(options.kind) and source.encoding.startswith("utf") and is_json(source)
    # Citus would not show a writer that waits on a worker.
    if not is_plain or f'"{ID_FIELDS.get(options.kind)}"' not in source.head or citus.is_installed(database.connection):
        return 0
    with suppress(InvalidError):
        batches = batched(_entries(source, options.kind))
        first = next(batches, [])
        if any(counts_for_something(entry.record) for entry in first):
            with writing(database.connection, database.workspace) as writer:
                stored = database.in_turn(chain([first], batches), lambda batch: _store(writer, options.kind, batch))
                return sum(count for count, _ in stored)
    return 0


def _entries(source: Source, kind: str) -> Iterator[Entry]:
    for line, text in documents(source):
        if not (entry := native(kind, line, text)):
            raise _NeedsCareError
        yield entry


def _store(whole: Writer, kind: str, batch: list[Entry]) -> Stored:
    writer, records = replace(whole, written=[]), [entry.record for entry in batch]
    repeats = kind == "model-calls" and find_repeats(writer, cast(list[ModelCall], records))
    if repeats or (stored := store_records(writer, kind, records)).replaced or is_awaited(writer):
        raise _NeedsCareError
    keep_order(writer)
    return stored

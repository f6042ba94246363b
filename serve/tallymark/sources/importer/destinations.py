"""Where a checked file goes: the database, a running service, or the screen."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import psycopg

from tallymark.errors import InvalidError
from tallymark.sources.importer.columns import HASH_FIELDS, ID_FIELDS
from tallymark.sources.importer.documents import documents, encode, is_json
from tallymark.sources.importer.entries import Entry, batched, counts_for_something, native
from tallymark.sources.importer.source import Source
from tallymark.storage.records import Record, parse_record
from tallymark.storage.records.identity import IDENTIFYING
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store import citus
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.ingest import Stored, store_records
from tallymark.storage.store.repeats import find_collisions, find_repeats
from tallymark.storage.store.standing import keep_order
from tallymark.storage.store.writer import Writer, is_awaited, writing, writing_in_bulk

if TYPE_CHECKING:
    from tallymark.client import Client

PREVIEW_RECORDS = 10

Progress = Callable[[int], None]


@dataclass
class Database:
    connection: Connection
    workspace: str
    kind: str
    verb: ClassVar[str] = "imported"

    def colliding(self, records: Sequence[Record]) -> dict[str, list[int]]:
        with writing(self.connection, self.workspace) as writer:
            positions = find_collisions(writer, self.kind, records)
            # Or a file that is then refused would have made the workspace.
            raise psycopg.Rollback
        return positions

    def store(self, documents: Iterable[bytes], progress: Progress) -> Stored:
        """A transaction for each batch, so that other writers get their turns. `progress` is told how many are in."""
        stored = replaced = unmatched = 0
        entries = (Entry(0, parse_record(self.kind, each, set()), each) for each in documents)
        # The other kinds are one batch: a link can close a cycle, and a review is compared with its whole history.
        batches = batched(entries) if self.kind in ID_FIELDS else iter([list(entries)])
        for count, counts in self._in_turn(batches, self._store_batch):
            stored, replaced, unmatched = stored + count, replaced + counts.replaced, unmatched + counts.unmatched
            progress(stored)
        return Stored(replaced, unmatched)

    def store_at_once(self, source: Source) -> int:
        """The quick way for new records as the API takes them: each is parsed once, and stored meanwhile.

        It is one transaction, given up at the first row that needs a second look, or as soon as another writer waits
        for the workspace. So the count that it returns is all, or none.
        """
        is_plain = source.encoding.startswith("utf") and f'"{ID_FIELDS.get(self.kind)}"' in source.head
        # Citus would not show a writer that waits on a worker.
        if not (is_plain and is_json(source)) or citus.is_installed(self.connection):
            return 0
        with suppress(InvalidError):
            batches = batched(native(self.kind, line, text) or _give_up() for line, text in documents(source))
            first = next(batches, [])
            if any(counts_for_something(entry.record) for entry in first):
                with writing(self.connection, self.workspace) as writer:
                    # One transaction outgrows a table's statistics at each doubling. Rough ones do until autovacuum's.
                    writer.run("set local default_statistics_target = 5")
                    stored = self._in_turn(chain([first], batches), partial(self._store_new, writer))
                    return sum(count for count, _ in stored)
        return 0

    def _in_turn(
        self, batches: Iterator[list[Entry]], store: Callable[[list[Record]], Stored]
    ) -> Iterator[tuple[int, Stored]]:
        """Each batch's size and outcome. The next is read while the database works on one."""
        with ThreadPoolExecutor(1) as worker:
            try:
                batch = next(batches, None)
                while batch:
                    count, storing = len(batch), worker.submit(store, [entry.record for entry in batch])
                    batch = next(batches, None)
                    yield count, storing.result()
            except (KeyboardInterrupt, SystemExit):
                self.connection.cancel_safe()
                raise

    def _store_batch(self, records: list[Record]) -> Stored:
        with writing_in_bulk(self.connection, self.workspace) as writer:
            counts = store_and_correct(writer, self.kind, records)
            # So that a request which a service took in earlier cannot undo these.
            keep_order(writer)
        return counts

    def _store_new(self, whole: Writer, records: list[Record]) -> Stored:
        writer = replace(whole, written=[])
        repeats = find_repeats(writer, self.kind, records, stored={})
        if repeats or (stored := store_records(writer, self.kind, records)).replaced or is_awaited(writer):
            _give_up()
        keep_order(writer)
        return stored


@dataclass
class Service:
    client: "Client"
    kind: str
    verb: ClassVar[str] = "imported"

    def colliding(self, records: Sequence[Record]) -> dict[str, list[int]]:
        names = (*IDENTIFYING[self.kind], HASH_FIELDS[self.kind])
        asked = ({name: getattr(each, name) for name in names} for each in records)
        return self.client.collisions_by_cause(self.kind, asked if self.kind == "sessions" else records)

    def store(self, documents: Iterable[bytes], progress: Progress) -> Stored:
        answer = self.client.send(self.kind, documents, progress)
        return Stored(answer.replaced, answer.unmatched)


@dataclass
class Preview:
    kind: str
    verb: ClassVar[str] = "would import"

    def colliding(self, records: Sequence[Record]) -> dict[str, list[int]]:
        return {}

    def store(self, documents: Iterable[bytes], progress: Progress) -> Stored:
        for document in islice(documents, PREVIEW_RECORDS):
            record = json.loads(encode(parse_record(self.kind, document, set())), object_hook=_worth_showing)
            sys.stdout.buffer.write(encode(record) + b"\n")
        sys.stdout.buffer.flush()
        return Stored(replaced=0, unmatched=0)


Destination = Database | Service | Preview


def _worth_showing(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None and name not in HASH_FIELDS.values()}


def _give_up() -> NoReturn:
    raise InvalidError("the file needs the careful way")

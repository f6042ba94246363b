"""Where a checked file goes: the database, a running service, or the screen."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Protocol, TypeVar

import msgspec
import psycopg

from tallymark.client import Client
from tallymark.client.encoding import batches, encode_record
from tallymark.sources.importer.checking import BATCH_RECORDS
from tallymark.storage.records import Record, parse_record
from tallymark.storage.records.identity import IDENTIFYING
from tallymark.storage.refreshing.corrections import store_and_correct
from tallymark.storage.store.collisions import find_collisions
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.ingest import Stored
from tallymark.storage.store.ordering import keep_order
from tallymark.storage.store.writer import writing, writing_in_bulk

PREVIEW_RECORDS = 10
# The store can still refuse a record of these kinds, for a link that closes a cycle.
_ALL_AT_ONCE = ("releases", "rule-links")

T = TypeVar("T")
Progress = Callable[[int], None]


class Destination(Protocol):
    verb: ClassVar[str]

    def colliding(self, records: Sequence[Record]) -> dict[str, list[int]]: ...

    def store(self, documents: Iterable[bytes], progress: Progress) -> Stored:
        """Tells `progress` how many are stored so far."""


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
        """A transaction for each batch, so that the workspace's other writers get their turns."""
        is_one_transaction = self.kind in _ALL_AT_ONCE
        stored = replaced = unmatched = 0
        parsed = (
            [parse_record(self.kind, each, set()) for each in request[start : start + BATCH_RECORDS]]
            for request in batches(documents)
            for start in range(0, len(request), BATCH_RECORDS)
        )
        around = writing(self.connection, self.workspace) if is_one_transaction else nullcontext()
        with around:
            for count, counts in self.in_turn(parsed, self._store_batch):
                stored, replaced, unmatched = stored + count, replaced + counts.replaced, unmatched + counts.unmatched
                if not is_one_transaction:
                    progress(stored)
        return Stored(replaced, unmatched)

    def in_turn(self, batches: Iterator[list[T]], store: Callable[[list[T]], Stored]) -> Iterator[tuple[int, Stored]]:
        """Each batch's size and outcome. The next is read while the database works on one."""
        with _quick_turns(), ThreadPoolExecutor(1) as worker:
            try:
                batch = next(batches, None)
                while batch:
                    count, storing = len(batch), worker.submit(store, batch)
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


@dataclass
class Service:
    client: Client
    kind: str
    verb: ClassVar[str] = "imported"

    def colliding(self, records: Sequence[Record]) -> dict[str, list[int]]:
        asked = [{name: getattr(each, name) for name in IDENTIFYING[self.kind]} for each in records]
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
            record = msgspec.json.decode(encode_record(parse_record(self.kind, document, set())))
            sys.stdout.buffer.write(encode_record(_without_nulls(record | {"import_hash": None})) + b"\n")
        sys.stdout.buffer.flush()
        return Stored(replaced=0, unmatched=0)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nulls(item) for name, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


@contextmanager
def _quick_turns() -> Iterator[None]:
    """By default the storing thread would wait 5 ms for the parsing one after each reply, with the database idle."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)

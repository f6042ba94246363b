"""Loading a made-up workspace."""

from datetime import UTC, datetime
from random import Random

import msgspec

from tallymark.sources.demo import STORY, generate
from tallymark.sources.demo.audits import audits_of
from tallymark.sources.demo.shape import Record
from tallymark.storage.records import parse_batch
from tallymark.storage.store.connect import Connection
from tallymark.storage.store.ingest import store_batch
from tallymark.storage.store.writer import writing


def load_story(connection: Connection, workspace: str, *, sessions: int, days: int) -> None:
    """All or nothing, through the same validation as any other records."""

    def store(kind: str, records: list[Record]) -> None:
        store_batch(connection, workspace, kind, parse_batch(kind, msgspec.json.encode(records)).records)

    rng = Random(1)
    with writing(connection, workspace):
        for kind, records in generate(STORY, sessions=sessions, days=days, end=datetime.now(UTC)):
            store(kind, records)
            if kind == "sessions":
                store("audits", audits_of(records, rng))

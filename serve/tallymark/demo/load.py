"""Loading a made-up workspace."""

from datetime import UTC, datetime

import msgspec

from tallymark.demo import STORY, generate
from tallymark.records import parse_batch
from tallymark.store.connect import Connection
from tallymark.store.ingest import store_batch
from tallymark.store.writer import writing


def load_story(connection: Connection, workspace: str, *, sessions: int, days: int) -> None:
    """All or nothing, through the same validation as any other records."""
    with writing(connection, workspace):
        for kind, records in generate(STORY, sessions=sessions, days=days, end=datetime.now(UTC)):
            store_batch(connection, workspace, kind, parse_batch(kind, msgspec.json.encode(records)).records)

"""Posts `model-calls` records, so that one that is refused holds up no other."""

import json
from collections.abc import Callable

from tallymark.client import Client, RefusedError
from tallymark.errors import UnavailableError
from tallymark.recorder.records import Record


def send_calls(client: Client, records: list[Record], on_refused: Callable[[Record, str], None]) -> None:
    """Return once each record is stored or refused. Raise UnavailableError if they should be sent again later."""
    known = ({field: value for field, value in record.items() if value is not None} for record in records)
    try:
        client.send("model-calls", (json.dumps(record).encode() for record in known))
        return
    except RefusedError as refusal:
        if refusal.status == 422 and refusal.position and refusal.position <= len(records):
            on_refused(records[refusal.position - 1], str(refusal))
            records = records[: refusal.position - 1] + records[refusal.position :]
        elif refusal.status != 413 or len(records) == 1:
            raise UnavailableError(str(refusal)) from None
    # In halves, or a batch full of bad records would be sent whole once for each of them.
    middle = len(records) // 2
    send_calls(client, records[:middle], on_refused)
    send_calls(client, records[middle:], on_refused)

"""A validated record on its way from a file to the store."""

from typing import Any

import msgspec

from tallymark.client.encoding import encode_record
from tallymark.sources.importer.documents import encode
from tallymark.sources.importer.job import USE_CASE_ID, BadRowError, Place, Report
from tallymark.sources.importer.nesting import Fields, Places
from tallymark.storage.records import BadRecordError, Record, parse_record


class Entry(msgspec.Struct, gc=False):
    place: Place
    record: Record
    # JSON that reads as the record. Keeping what was validated saves encoding it again.
    document: bytes
    # How many sessions before it had its id, where the rows of a flat table are told apart by nothing else.
    trial: int = 0

    def change(self, field: str, value: Any) -> None:
        setattr(self.record, field, value)
        self.document = encode_record(self.record)


def native(kind: str, place: Place, text: str) -> Entry | None:
    """The record, if the object is one as it stands."""
    unknown: set[str] = set()
    try:
        record = parse_record(kind, document := text.encode(), unknown)
    except BadRecordError:
        return None
    return None if unknown else Entry(place, record, document.replace(b"\n", b" ").replace(b"\r", b" "))


def validated(kind: str, fields: Fields, places: Places, report: Report) -> Entry:
    unknown: set[str] = set()
    try:
        document = encode(fields)
        record = parse_record(kind, document, unknown)
    except UnicodeEncodeError:
        raise BadRowError(places[""], "", "holds half of a surrogate pair, which is not text") from None
    except BadRecordError as error:
        path = max((path for path in places if error.field.startswith(path)), key=len)
        field = error.field.removeprefix(path).removeprefix(".")
        hint = f"; {USE_CASE_ID}" if kind == "sessions" and error.reason.endswith("appears twice") else ""
        raise BadRowError(places[path], field, error.reason + hint) from None
    if unknown:
        # They may be a transcript, which is not sent anywhere.
        report.not_read(unknown)
        document = encode_record(record)
    return Entry(places[""], record, document)

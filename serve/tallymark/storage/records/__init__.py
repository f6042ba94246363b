"""The records that Tallymark takes in, and their validation. Every way in goes through `parse_record`."""

from tallymark.storage.records.base import Record
from tallymark.storage.records.fields import MAX_BATCH_BYTES, MAX_BATCH_RECORDS
from tallymark.storage.records.kinds import KINDS
from tallymark.storage.records.parse import BadRecordError, Batch, parse_batch, parse_record

__all__ = [
    "KINDS",
    "MAX_BATCH_BYTES",
    "MAX_BATCH_RECORDS",
    "BadRecordError",
    "Batch",
    "Record",
    "parse_batch",
    "parse_record",
]

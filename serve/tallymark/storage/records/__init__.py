"""The records that Tallymark takes in, and their validation."""

from tallymark.storage.records.fields import Record
from tallymark.storage.records.parse import KINDS, MAX_BATCH_BYTES, BadRecordError, parse_batch, parse_record

__all__ = ["KINDS", "MAX_BATCH_BYTES", "BadRecordError", "Record", "parse_batch", "parse_record"]

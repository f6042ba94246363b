"""Telling a record that is sent again from another that has the same id."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tallymark.storage.records.fields import Record
from tallymark.storage.records.sessions import Session
from tallymark.storage.records.spend import ModelCall

# By kind: the id, the time, and the other fields by which a record is compared with a stored one.
IDENTIFYING = {
    "sessions": ("session_id", "started_at", "release", "agent", "case_id"),
    "model-calls": ("call_id", "called_at", "input_tokens", "output_tokens"),
}

# A provider, a region, a date or a version around a model's name.
_AROUND_A_NAME = re.compile(r"^.*/|^([a-z-]+\.)?anthropic\.|([-@:](\d{8}|\d{4}-\d\d-\d\d|v\d:\d|latest))+$")


@lru_cache(maxsize=1024)
def family(model: str) -> str:
    """What stays of a model's name whichever tracer or export writes it."""
    return _AROUND_A_NAME.sub("", model.lower()).replace(".", "-")


def identity(record: Record) -> dict[str, Any]:
    if isinstance(record, ModelCall):
        if not record.call_id.startswith("msg_"):
            return {"time": record.called_at.timestamp()}
        # A transcript repeats a reply of Anthropic's for each of its blocks, at that block's time. A real id is unique.
        return {"input_tokens": record.input_tokens if len(record.call_id) < 24 else None}
    assert isinstance(record, Session)
    return {
        "time": record.started_at.timestamp(),
        "release": str(record.release or "") or None,
        "agent": record.agent or None,
        "case_id": str(record.case_id or "") or None,
    }


def difference(one: Mapping[str, Any], other: Mapping[str, Any]) -> str | None:
    """What shows two identities to be different records. A value that one of them lacks shows nothing."""
    for name, value in one.items():
        # A spreadsheet drops the fractions of a second.
        is_same = abs(value - other[name]) < 1 if name == "time" else value == other[name]
        if not is_same and None not in (value, other[name]):
            return name
    return None

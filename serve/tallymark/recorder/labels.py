"""Checks a scope's labels. One that the service would refuse is left off, so that the call's cost still counts."""

import math
import re
from collections.abc import Mapping
from itertools import islice

from tallymark.errors import InvalidError
from tallymark.recorder.faults import log, logged

Attributes = dict[str, str | float | bool | None]

_MAX_ATTRIBUTES = 32
_STORABLE = re.compile(r"[^\x00\ud800-\udfff]+")


def storable_name(label: str, value: object, longest: int = 256) -> str | None:
    with logged(f"{label} left off"):
        name = str(getattr(value, "value", value))  # An enum member stands for its value.
        if len(name) > longest or not _STORABLE.fullmatch(name):
            raise InvalidError(f"it must be 1 to {longest} characters of text, without NUL")
        return name
    return None


def storable_attributes(given: Mapping[str, object]) -> Attributes:
    """A value of None stays, to hide the value of the scope around."""
    kept: Attributes = {}
    with logged("Attributes left off"):
        for key, value in given.items():
            if name := storable_name("An attribute", key, longest=64):
                kept[name] = _storable_value(name, value)
    return kept


def merged_attributes(outer: Attributes, inner: Attributes) -> Attributes:
    merged = {name: value for name, value in (outer | inner).items() if value is not None}
    if len(merged) > _MAX_ATTRIBUTES:
        log.warning("Tallymark: Attributes left off: a call has at most %d", _MAX_ATTRIBUTES)
    return dict(islice(merged.items(), _MAX_ATTRIBUTES))


def _storable_value(name: str, value: object) -> str | float | bool | None:
    if hasattr(value, "tolist"):  # NumPy's
        value = value.tolist()
    if value is None or value == "":
        return None
    if type(value) in (bool, float) and isinstance(value, bool | float) and math.isfinite(value):
        return value
    if isinstance(value, Mapping | list | tuple | set):
        log.warning("Tallymark: Attribute %s left off: it must be a text, a number or a boolean", name)
        return None
    return storable_name(f"Attribute {name}", value)

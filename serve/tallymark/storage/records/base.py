"""What all records have in common."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from msgspec import Struct

from tallymark.storage.records.fields import FieldError


class Part(Struct, kw_only=True, forbid_unknown_fields=True, gc=False):
    """A record, or an object inside one. An unknown field sends the parser down its slower path."""


class Record(Part):
    @property
    def key(self) -> Hashable:
        """Within a batch, a later record with the same key replaces this one."""
        raise NotImplementedError


def check_unique(field: str, values: list[Any]) -> None:
    if len(set(values)) < len(values):
        [(repeated, _)] = Counter(values).most_common(1)
        raise FieldError(field, f"{repeated!r} appears twice")

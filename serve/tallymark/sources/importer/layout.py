"""How to read the rows that have one set of columns."""

from collections.abc import Mapping
from typing import Any

from tallymark.sources.importer.cells import Cells
from tallymark.sources.importer.columns import Column
from tallymark.sources.importer.fields import keyed_field
from tallymark.sources.importer.job import AmbiguousError, BadRowError, Place, located
from tallymark.sources.importer.nesting import KEYS, Fields, is_flat

# With no session ids, the rule results of one case on one side of a comparison are one session.
_CASE_KEY = ("case_id", "release", "agent", "test")
# A null in these says something: that a rule is new, or that a review is withdrawn.
_NULL_COUNTS = {"rule-links": "previous_rule_id", "verdicts": "verdict", "overrides": "correct", "audits": "passed"}


class Layout:
    def __init__(self, kind: str, columns: Mapping[str, Column], cells: Cells) -> None:
        self.columns, self.is_flat, self._kind, self._cells = columns, is_flat(kind, columns), kind, cells
        self._steps = [
            (field, column.get, cells.adder(field) if column.is_sum else cells.converter(field))
            for field, column in columns.items()
        ]
        is_by_case = {"case_id", "rule_status"} <= columns.keys() and "session_id" not in columns
        self.key_fields = [field for field in (_CASE_KEY if is_by_case else KEYS.get(kind, ())) if field in columns]
        self._key_steps = [step for field in self.key_fields for step in self._steps if step[0] == field]
        self._keyed = [(name, *keyed) for name in columns if (keyed := keyed_field(kind, name))]
        self._nullable = field if (field := _NULL_COUNTS.get(kind, "")) in columns else None

    def narrowed(self, fields: list[str]) -> "Layout":
        return Layout(self._kind, {field: self.columns[field] for field in fields}, self._cells)

    def fields(self, place: Place, cells: Any) -> Fields:
        fields: Fields = {}
        try:
            for field, get, convert in self._steps:
                if (cell := get(cells)) is not None and cell != "" and (value := convert(cell)) is not None:
                    fields[field] = value
        except ValueError as error:
            raise BadRowError(place, field, f"{cell!r:.80}: {error}") from None
        except AmbiguousError as error:
            raise AmbiguousError(located(place, field, f"{cell!r:.80}", str(error))) from None
        if fields.get("rule_status") == "ok" and "kind" not in fields:
            fields["rule_status"] = self._cells.bare_ok()
        for name, field, key in self._keyed:
            if name in fields and isinstance(values := fields.setdefault(field, {}), dict):
                values[key] = fields.pop(name)
        # An empty cell is enough to say that a rule is new, but only JSON's null withdraws a review.
        if self._nullable and (self._kind == "rule-links" or self.columns[self._nullable].get(cells) is None):
            fields.setdefault(self._nullable, None)
        return fields

    def key(self, cells: Any) -> str | None:
        """Which record a flat row belongs to, as far as can be told even of a bad row."""
        parts = {}
        for field, get, convert in self._key_steps:
            try:
                if (cell := get(cells)) not in (None, "") and (value := convert(cell)) is not None:
                    parts[field] = str(value).lower() if field == "model" else str(value)
            except (ValueError, IndexError, AmbiguousError):
                continue
        return ascii(parts) if parts and self.key_fields[0] in parts else None

"""How to read the rows that have one set of columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, TypeVar

from msgspec import Raw

from tallymark.sources.importer.cells import Cells
from tallymark.sources.importer.columns import Column, fields_of, keyed_field
from tallymark.sources.importer.documents import encode
from tallymark.sources.importer.job import AmbiguousError, Fields, Place
from tallymark.sources.importer.words import rule_status
from tallymark.storage.records import KINDS
from tallymark.storage.records.sessions import Evidence

T = TypeVar("T")
# A row's place, and what it says of its record, of a check or procedure, and of a rule. Rows share these values.
Levels = tuple[Place, Fields, Fields, Raw | None]

# With no session ids, the rule results of one case on one side of a comparison are one session.
_CASE_KEY = ("case_id", "release", "agent", "test")
# A null in these says something: that a rule is new, or that a review is withdrawn.
_NULL_COUNTS = {"rule-links": "previous_rule_id", "verdicts": "verdict", "overrides": "correct", "audits": "passed"}
_REMEMBERED = 4096


class Layout:
    """`is_flat` says that a row may be just a piece of a record. `keys` then tells of which."""

    def __init__(self, kind: str, columns: Mapping[str, Column], cells: Cells) -> None:
        self.columns, self._kind, self._cells = columns, kind, cells
        known = fields_of(kind)
        depths = {name: known[name].depth if name in known else 0 for name in columns}
        own, of_part, of_rule = ([name for name in columns if depths[name] == depth] for depth in range(3))
        self.is_flat = kind == "prices" or bool(of_part or of_rule)
        is_by_case = {"case_id", "rule_status"} <= columns.keys() and "session_id" not in columns
        keys = [name for name in (_CASE_KEY if is_by_case else KINDS[kind].KEY) if name in columns]
        self._steps = [(name, column.get, cells.reader(name, column.is_sum)) for name, column in columns.items()]
        self.keys = self._reader(keys, self._key)
        self._own, self._parts = self._reader(own, self._fields), self._reader(of_part, self._fields)
        self._rules = self._reader(of_rule, self._rule)
        self._keyed = [(name, *keyed) for name in columns if (keyed := keyed_field(kind, name))]
        self._nullable = columns.get(_NULL_COUNTS.get(kind, ""))

    def fields(self, cells: Any) -> Fields:
        """Like `levels`, it raises a ValueError that names the field."""
        return self._fields(self._steps, cells)

    def levels(self, places: Iterable[Place], rows: Sequence[Any]) -> list[Levels]:
        return list(zip(places, self._own(rows), self._parts(rows), self._rules(rows), strict=True))

    def _reader(self, names: list[str], read: Callable[[list[Any], Any], T]) -> Callable[[Iterable[Any]], Iterator[T]]:
        """A flat table repeats a session's cells in each of its rows, and its rules in most sessions."""
        steps = [step for name in names for step in self._steps if step[0] == name]
        if not self._cells.is_text:
            return partial(map, partial(read, steps))
        # With two positions or more, `itemgetter` gives a tuple.
        positions = [position for name in names for position in self.columns[name].positions] or [0]
        pick = itemgetter(*positions, positions[0])
        remembered = lru_cache(_REMEMBERED)(lambda texts: read(steps, dict(zip(positions, texts, strict=False))))
        return lambda rows: map(remembered, map(pick, rows))

    def _fields(self, steps: list[Any], cells: Any) -> Fields:
        fields: Fields = {}
        try:
            for field, get, convert in steps:
                if (cell := get(cells)) is not None and cell != "" and (value := convert(cell)) is not None:
                    fields[field] = value
        except (ValueError, AmbiguousError) as error:
            failure = AmbiguousError if isinstance(error, AmbiguousError) else ValueError
            raise failure(f"{field}: {cell!r:.80}: {error}") from None
        for name, field, key in self._keyed:
            if name in fields and isinstance(values := fields.setdefault(field, {}), dict):
                values[key] = fields.pop(name)
        # An empty cell is enough to say that a rule is new, but only JSON's null withdraws a review.
        if self._nullable and (self._kind == "rule-links" or self._nullable.get(cells) is None):
            fields.setdefault(_NULL_COUNTS[self._kind], None)
        return fields

    def _rule(self, steps: list[Any], cells: Any) -> Raw | None:
        rule = self._fields(steps, cells)
        if not rule.keys() - {"kind", "required"}:
            return None
        if word := rule.pop("rule_status", None):
            try:
                word = self._cells.bare_ok() if word == "ok" and "kind" not in rule else word
                rule["status"] = rule_status(word, rule.get("kind"))
            except ValueError as error:
                raise ValueError(f"status: {word!r:.80}: {error}") from None
        evidence = {name: rule.pop(name) for name in Evidence.__struct_fields__ if name in rule}
        if evidence and isinstance(given := rule.get("evidence", []), list):
            rule["evidence"] = [*given, evidence]
        return Raw(encode(rule))

    def _key(self, steps: list[Any], cells: Any) -> str | None:
        """As far as can be told even of a bad row."""
        parts = {}
        for step in steps:
            with suppress(ValueError, AmbiguousError):
                for field, value in self._fields([step], cells).items():
                    parts[field] = str(value).lower() if field == "model" else str(value)
        return ascii(parts) if parts and steps[0][0] in parts else None

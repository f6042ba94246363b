"""What a format's mapping works with: a row that remembers which of its values were read."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from tallymark.errors import InvalidError
from tallymark.sources.importer.cells import Cells
from tallymark.sources.importer.columns import fold, names_of
from tallymark.sources.importer.documents import opened
from tallymark.sources.importer.entries import digest
from tallymark.sources.importer.formats.totals import Totals
from tallymark.sources.importer.job import Fields, Options, Report
from tallymark.sources.importer.paths import PARENT, Steps, json_path, levels, unread
from tallymark.sources.importer.source import Source
from tallymark.sources.importer.words import cell_text
from tallymark.storage.records.fields import MAX_NAME_LENGTH, parse_instant


@dataclass
class File:
    source: Source
    options: Options
    report: Report
    cells: Cells
    # Calls a function on all the file's rows, once, and gives its result.
    surveyed: Callable[[Callable[[Iterator["Row"]], Any]], Any]
    totals: dict[object, Totals] = field(default_factory=lambda: defaultdict(Totals))

    @cached_property
    def time(self) -> int:
        """For rows that have no time."""
        if "started_at" not in {*self.options.columns, *self.options.constants, *self.options.defaults}:
            self.report.note("started_at is when the file was last changed, since it has no time; --set gives another")
        return int(self.source.path.stat().st_mtime)


class Row:
    def __init__(self, values: Fields, file: File) -> None:
        self.sent = values
        for name in file.options.ignore:
            values = _without(values, name)
        self.values, self.file = values, file
        self._keys = _by_fold(tuple(values))
        self.reads: set[Steps] = set()

    def get(self, name: str, *steps: str) -> Any:
        """The value under these keys, or None for an empty one. The first may be spelled in any case and style."""
        if (key := name if name in self.values else self._keys.get(fold(name))) is None:
            return None
        self.reads.add((key, *steps))
        value = self.values[key]
        if steps and isinstance(value, str):
            value = self.values[key] = opened(value)
        for step in steps:
            value = value.get(step) if isinstance(value, dict) else None
        return None if value == "" else value

    def object(self, name: str, *steps: str) -> Fields:
        return value if isinstance(value := opened(self.get(name, *steps)), dict) else {}

    def lift(self, *names: str) -> None:
        """Takes the keys of these objects for the row's own."""
        lifted = {key: value for name in names for key, value in self.object(name).items()}
        self.values = self.values | lifted
        self._keys = _by_fold(tuple(self.values))

    def convert(self, field: str, value: Any) -> Any:
        """The value as a cell of this field is read."""
        try:
            return None if value in (None, "") else self.file.cells.converter(field)(value)
        except ValueError as error:
            raise ValueError(f"{field}: {value!r:.80}: {error}") from None

    def count(self, name: str, *steps: str) -> int:
        return self.whole(".".join((name, *steps)), self.get(name, *steps))

    def whole(self, name: str, value: Any) -> int:
        try:
            number = self.convert("input_tokens", value) or 0
        except ValueError:
            number = None
        if type(number) is not int or number < 0:
            raise ValueError(f"{name}: {value!r:.80}: expected a whole number, 0 or more")
        return number

    def score(self, value: Any) -> Any:
        """A tool's own score, which need not be from 0 to 1."""
        if value is None or self.file.options.score_range or (isinstance(value, int | Decimal) and 0 <= value <= 1):
            return value
        self.file.report.tallies["scores left out, as they are not from 0 to 1 and there is no --score-range"] += 1
        return None

    def seconds(self, value: Any) -> float | None:
        """A time, as Unix seconds."""
        return parse_instant(time).timestamp() if (time := self.convert("called_at", value)) else None

    def milliseconds(self, since: str, until: str) -> int | None:
        start, end = self.seconds(self.get(since)), self.seconds(self.get(until))
        return round(1000 * (end - start)) if start and end and end >= start else None

    def field(self, field: str) -> Any:
        """What the row has under one of a field's usual names. Looking does not count as reading."""
        keys = (self._keys.get(name) for name in names_of(self.file.options.kind, field))
        return next((self.values[key] for key in keys if key and self.values[key] not in (None, "")), None)

    def search(self, path: str) -> Any:
        """What `--map` names: a column, or else a path."""
        if path in self.values or (fold(path) in self._keys and "." not in path):
            return self.get(path)
        try:
            compiled = json_path(path)
        except InvalidError:
            # It may be a column, such as `Cost (USD)`, that only other rows have.
            return None
        self.reads |= compiled.reads
        for key in {steps[0] for steps in compiled.reads if len(steps) > 1} & self.values.keys():
            self.values[key] = opened(self.values[key])
        return compiled.search(self.values)

    def has(self, path: str) -> bool:
        return fold(path) in self._keys or self.search(path) is not None

    def entered(self) -> set[str]:
        return {steps[0] for steps in self.reads if steps}

    def unread(self, within: Collection[str] | None = None) -> Iterator[str]:
        """The names that were not read, in these keys of the row or in all, and in the objects around it."""
        values = self.values if within is None else {key: self.values.get(key) for key in within}
        yield from unread(values, self.reads)
        if rows := self.file.options.rows:
            on_the_way = {step for array in levels(rows) for steps in array.reads for step in steps}
            parent: Any = self.values
            at: Steps = ()
            while parent := parent.get(PARENT):
                at = (*at, PARENT)
                yield from unread(parent, self.reads | {(*at, step) for step in on_the_way}, at)


class Format(NamedTuple):
    name: str
    kind: str
    # A row of it has all the keys of one of these sets, folded.
    marks: list[set[str]]
    # Where its rows may be in a document. None is the document itself.
    rows: list[str | None]
    read: Callable[[Row], list[Fields]]
    # The keys of a document of it, for one that has no rows.
    document_marks: set[str] | None = None


def as_name(text: object) -> str:
    """Cut to the length that a name may have, and still apart from any other."""
    name = cell_text(str(text)) or ""
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 17]}~{digest(name)}"


@lru_cache(maxsize=256)
def _by_fold(keys: tuple[str, ...]) -> dict[str, str]:
    return {fold(key): key for key in reversed(keys)}


def _without(values: Fields, name: str) -> Fields:
    """Less what `--ignore` names: a key, or a dotted path."""
    key, _, rest = name.partition(".")
    if name not in values and rest and isinstance(values.get(key), dict):
        return values | {key: _without(values[key], rest)}
    return {each: value for each, value in values.items() if fold(each) != fold(name)}

"""What the user asked for, and what came of one file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any, Literal

from tallymark.errors import InvalidError
from tallymark.storage.records.parse import MAX_IGNORED_FIELDS

MAX_PROBLEMS_KEPT = 20
USE_CASE_ID = "if the ids name test cases, which every run repeats, read them with --map case_id=COLUMN instead"

# A line of the file, or words such as "line 1, row 3" for a row inside a document.
Place = int | str
Fields = dict[str, Any]


@dataclass(frozen=True)
class Options:
    kind: str
    columns: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    skip_bad: bool = False
    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None
    rows: str | None = None
    ignore: Sequence[str] = ()
    score_range: tuple[Decimal, Decimal] | None = None
    verbatim: bool = False
    on_collision: Literal["stop", "keep", "replace"] = "stop"
    # The word that each of the file's own labels stands for.
    labels: Mapping[str, str] = field(default_factory=dict)
    # One run of a suite, which is compared and not kept: its times do not matter, and its rows are cases.
    is_run: bool = False
    # For the fields that a file has no column for.
    defaults: Mapping[str, str] = field(default_factory=dict)


def located(place: Place, *parts: str) -> str:
    return ": ".join(filter(None, [f"line {place}" if isinstance(place, int) else place, *parts]))


class BadRowError(InvalidError):
    """One row is wrong, and reading can go on."""

    def __init__(self, place: Place, field: str, reason: str) -> None:
        super().__init__(located(place, field, reason))


class AmbiguousError(InvalidError):
    """The file reads two ways. Skipping such rows would lose good data, so the whole file stops."""


class RereadError(Exception):
    """A row shows that earlier ones were read wrongly. The reader has taken note, and must start again."""


class NoRecordError(Exception):
    """A row that is fine but is no record, such as a day with no usage. Its text says what such rows are."""


@dataclass
class Report:
    records: int = 0
    stored: int = 0
    replaced: int = 0
    unmatched: int = 0
    bad_rows: int = 0
    problems: list[str] = field(default_factory=list)
    ignored: set[str] = field(default_factory=set)
    has_results: bool = False
    # How many rows each remark is about.
    tallies: Counter[str] = field(default_factory=Counter)
    # Guesses worth a glance, each said once and in order.
    notes: dict[str, None] = field(default_factory=dict)

    def reject(self, error: BadRowError) -> None:
        self.bad_rows += 1
        if len(self.problems) < MAX_PROBLEMS_KEPT:
            self.problems.append(str(error))

    def note(self, text: str) -> None:
        self.notes[text] = None

    def not_read(self, names: Iterable[str]) -> None:
        if len(self.ignored) < MAX_IGNORED_FIELDS:
            self.ignored.update(name[:100] for name in islice(names, MAX_IGNORED_FIELDS))

    def start_over(self) -> None:
        """Forget the counts, which a second pass over the file makes again."""
        self.records = self.bad_rows = 0
        self.problems.clear()
        self.tallies.clear()

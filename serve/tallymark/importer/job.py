"""What the user asked for, and what came of one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from tallymark.errors import InvalidError

MAX_PROBLEMS_KEPT = 20


@dataclass(frozen=True)
class Options:
    kind: str
    columns: Mapping[str, str] = field(default_factory=dict)
    constants: Mapping[str, str] = field(default_factory=dict)
    skip_bad: bool = False
    date_order: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None


class BadRowError(InvalidError):
    """One row is wrong, and reading can go on."""

    def __init__(self, line: int, field: str, reason: str) -> None:
        super().__init__(": ".join(filter(None, [f"line {line}", field, reason])))


class AmbiguousError(InvalidError):
    """The file reads two ways. Skipping such rows would lose good data, so the whole file stops."""


@dataclass
class Report:
    records: int = 0
    bad_rows: int = 0
    problems: list[str] = field(default_factory=list)
    ignored: set[str] = field(default_factory=set)
    # Guesses worth a glance, each said once and in order.
    notes: dict[str, None] = field(default_factory=dict)

    def reject(self, error: BadRowError) -> None:
        self.bad_rows += 1
        if len(self.problems) < MAX_PROBLEMS_KEPT:
            self.problems.append(str(error))

    def note(self, text: str) -> None:
        self.notes[text] = None

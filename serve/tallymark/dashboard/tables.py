"""A table is defined once. A column names its fields, and they alone reach both its cells and its CSV."""

from collections.abc import AsyncIterator, Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup

from tallymark.dashboard.address import Address, Value
from tallymark.dashboard.client import Row
from tallymark.dashboard.formats import LEFT_OUT
from tallymark.dashboard.rendering import cell_macro

Link = Callable[[Row], str | None]

PAGE_SIZE = 50
MOST_READ = 20_000
"""How many rows of a list are read to page through it, or to sort it in a way that the API cannot."""

_RIGHT_ALIGNED = {
    "count",
    "rate",
    "rate_within",
    "audited",
    "out_of",
    "usd",
    "cost",
    "call_cost",
    "cost_change",
    "price",
    "product",
    "points",
    "difference",
    "number",
    "mix",
    "metric",
    "since",
    "way_on",
}


class Column:
    """`look` is a macro in cells.html. It gets the `fields` (names, or `outer.inner`), then `href` and `options`."""

    in_csv = True

    def __init__(self, title: str, look: str, fields: str | list[str], link: Link | None = None, **options: Any):
        self.title, self.look, self.link = title, look, link
        self.fields = fields.split() if isinstance(fields, str) else fields
        self.style = f"{look} right" if look in _RIGHT_ALIGNED else look
        self.opening = str(Markup('<td class="{}" data-label="{}">').format(self.style, title))
        self._show = partial(cell_macro(look), **options)

    def values(self, row: Row) -> list[Any]:
        return [row[name] if name in row else _nested(row, name) for name in self.fields]

    def sort_field(self, rows: list[Row]) -> str | None:
        """A column sorts by its first field, if that holds figures or text."""
        firsts = (self.values(row)[0] for row in rows if self.fields)
        is_sortable = self.look in _RIGHT_ALIGNED or any(isinstance(value, int | float | str) for value in firsts)
        return self.fields[0] if self.fields and is_sortable else None

    def html(self, row: Row) -> Markup:
        return self._show(*self.values(row), href=self.link(row) if self.link else None)


def cost_column(title: str, field: str, counts: str = "", used: str = "") -> Column:
    """A cost with the calls that it leaves out, whose fields begin with `counts`. `used` are its fields of tokens."""
    return Column(title, "cost", [field, *(counts + name for name in LEFT_OUT), *used.split()])


def change_column(title: str, other: str) -> Column:
    """A change in cost. The counts of the cost that the row's is set against begin with `other`."""
    return Column(title, "cost_change", ["change_usd", *LEFT_OUT, *(other + name for name in LEFT_OUT)])


class Controls(Column):
    """Buttons or a form. Its macro gets the whole row, and a CSV leaves it out."""

    in_csv = False

    def __init__(self, title: str, look: str, **options: Any) -> None:
        super().__init__(title, look, [], **options)

    def values(self, row: Row) -> list[Any]:
        return [row]


def _sorted(rows: list[Row], column: Column, *, is_falling: bool) -> list[Row]:
    """Rows with no value come last either way. Releases can be numbers and names together."""

    def key(row: Row) -> tuple[bool, Any]:
        value = column.values(row)[0]
        return (False, value) if isinstance(value, int | float) else (True, str(value).casefold())

    return sorted(sorted(rows, key=key, reverse=is_falling), key=lambda row: column.values(row)[0] is None)


def _nested(row: Row, name: str) -> Any:
    outer, _, inner = name.partition(".")
    return row[outer][inner]


class Shown(NamedTuple):
    """The rows on the screen, and the ways to the others."""

    rows: list[Row]
    note: str
    links: dict[str, str]


@dataclass(frozen=True)
class Rest:
    """Where a table's rows are only the first of a list that the API pages."""

    read: Callable[[int | None], AsyncIterator[list[Row]]]
    """The list from its start, a batch at a time, given how many rows are wanted."""
    total: int | None
    """None if the API stopped counting."""
    order: Value
    """The order that the API was asked for."""
    sorts: Collection[str] = ()
    """The fields that it could have been asked to sort by."""


@dataclass
class Table:
    name: str
    title: str
    rows: list[Row]
    columns: list[Column]
    note: str = ""
    if_empty: str = "Nothing in this window."
    group: Column | None = None
    """Shown as a heading above each run of rows that share it."""
    last_rows: list[Row] = field(default_factory=list)
    """Totals, shown below every page."""
    rest: Rest | None = None
    usual_order: str = ""
    """Says how the rows run until the visitor sorts them."""
    order: str | None = None
    """The field that it is sorted by, after a minus if the highest come first."""
    anchor: Link | None = None
    """Names a row, so that a link or a form can come back to it."""
    _read: list[Row] = field(default_factory=list)

    async def turn(self, here: Address) -> None:
        """Reads as far as the address asks, in the order that it asks."""
        self.order, self._read = here.order(self.name) or self.order, self.rows
        by = (self.order or "").removeprefix("-")
        column = next((each for each in self.columns if each.fields[:1] == [by] and each.sort_field(self.rows)), None)
        is_sorted = bool(self.rest and self.rest.order and self.rest.order == self.order)
        if not is_sorted and (not column or self._is_too_long):
            self.order = column = None
        wanted = MOST_READ if column and not is_sorted else min(here.page(self.name) * PAGE_SIZE, MOST_READ)
        if self.rest and self.rest.total != len(self.rows) < wanted and (column or here.page(self.name) > 1):
            self._read = []
            async for rows in self.rest.read(wanted):
                self._read += rows
                if len(self._read) >= wanted:
                    break
        if column and not is_sorted:
            self._read = _sorted(self._read, column, is_falling=self.order != by)

    @property
    def _is_too_long(self) -> bool:
        return self.rest is not None and (self.rest.total is None or self.rest.total > MOST_READ)

    async def every_row(self) -> AsyncIterator[list[Row]]:
        if self.rest and self.rest.total != len(self._read):
            async for rows in self.rest.read(None):
                yield rows
        else:
            yield self._read or self.rows
        yield self.last_rows

    def headings(self, here: Address) -> Iterator[tuple[Column, str | None, str | None]]:
        """Each column, the link that sorts by it, and how it is sorted now. Figures sort from the highest first."""
        taken: set[str | None] = {None}
        for column in self.columns:
            by = column.sort_field(self.rows) if len(self.rows) > 1 else None
            if by in taken or (self.rest and (self.rest.total or 0) > MOST_READ and by not in self.rest.sorts):
                yield column, None, None
                continue
            taken.add(by)
            now = {by: "ascending", f"-{by}": "descending"}.get(self.order)
            is_falling = now == "ascending" if now else column.look in _RIGHT_ALIGNED
            yield column, here.turned(self.name, 1, f"-{by}" if is_falling else by), now

    def shown(self, here: Address, size: int | None = PAGE_SIZE) -> Shown:
        total = self.rest.total if self.rest else len(self.rows)
        size = min(size or len(self.rows), len(self.rows))
        if total == size or not size:
            return Shown(self._read, "", {})
        number = min(here.page(self.name), ceil(len(self._read) / size))
        first, last = (number - 1) * size, min(number * size, len(self._read))
        note = f"{first + 1:,} to {last:,} of {'over 1,000' if total is None else f'{total:,}'}. The CSV has them all."
        if here.order(self.name) and not self.order and self._is_too_long:
            note += f" To sort by that column, narrow the list to {MOST_READ:,} rows."
        steps = {
            "Count them": total is None and 1,
            "First": number > 2 and 1,
            "Previous": number - 1,
            "Next": last not in (total, MOST_READ) and number + 1,
        }
        links = {label: here.turned(self.name, page, here.order(self.name)) for label, page in steps.items() if page}
        return Shown(self._read[first:last], note, links)

    def runs(self, rows: list[Row]) -> Iterator[tuple[str | None, Row]]:
        """Each row, with its group's heading if it is the first of the group."""
        last = None
        for row in rows:
            values = self.group.values(row) if self.group else None
            yield self.group.html(row) if self.group and values != last else None, row
            last = values

    def cells(self, row: Row) -> Markup:
        """Joined here, where a column's title is escaped once and not in every row. Each part is escaped already."""
        return Markup("".join([f"{column.opening}{column.html(row)}</td>" for column in self.columns]))

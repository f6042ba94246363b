"""A table is defined once. A column names its fields, and they alone reach both its cells and its CSV."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial, reduce
from math import ceil, inf
from operator import getitem
from typing import Any

from markupsafe import Markup

from tallymark.dashboard import formats
from tallymark.dashboard.address import Address, Query, Row
from tallymark.dashboard.rendering import cell_macro

# Where a cell leads: to an address, or to the sessions or calls that a search finds.
Link = Callable[[Row], str | Query | None]

PAGE_SIZE = 50
# How many rows of a list are read to page through it, or to sort it in a way that the API cannot.
MOST_READ = 20_000
_FIGURES = {
    *("count", "number", "metric", "since", "out_of", "rate", "rate_within", "audited", "points", "difference", "mix"),
    *("usd", "cost", "call_cost", "cost_change", "price", "product", "way_on"),
}


class Column:
    """`look` is a macro in cells.html. It gets the `fields` (names, or `outer.inner`), then `href` and `options`.

    A column with no fields holds buttons or a form. Its macro gets the whole row, and a CSV leaves it out.
    """

    def __init__(self, title: str, look: str, fields: str | list[str] = "", link: Link | None = None, **options: Any):
        self.title, self.look, self.link = title, look, link
        self.fields = fields.split() if isinstance(fields, str) else fields
        self.style = f"{look} right" if look in _FIGURES else look
        self.opening = str(Markup('<td class="{}" data-label="{}">').format(self.style, title))
        self._show = partial(cell_macro(look), **options)

    def values(self, row: Row) -> list[Any]:
        return [row[name] if name in row else reduce(getitem, name.split("."), row) for name in self.fields] or [row]

    def sort_field(self, rows: list[Row]) -> str | None:
        """A column sorts by its first field, unless that holds lists or objects. Later pages may fill an empty one."""
        is_sortable = self.look in _FIGURES or not any(isinstance(self.values(row)[0], list | dict) for row in rows)
        return self.fields[0] if self.fields and is_sortable else None

    def sorted(self, rows: list[Row], *, is_falling: bool) -> list[Row]:
        """Rows with no value come last either way. Releases can be numbers and names together."""

        def key(row: Row) -> tuple[bool, Any]:
            value = self.values(row)[0]
            return (False, value) if isinstance(value, int | float) else (True, str(value).casefold())

        return sorted(sorted(rows, key=key, reverse=is_falling), key=lambda row: self.values(row)[0] is None)

    def html(self, row: Row, here: Address) -> Markup:
        href = self.link(row) if self.link else None
        return self._show(*self.values(row), href=here.behind(**href) if isinstance(href, dict) else href)


@dataclass(frozen=True)
class Rest:
    """The whole of a list that the API pages, by cursor or by offset. `total` is None if the API stopped counting."""

    get: Callable[[Query], Awaitable[Row]]
    query: Query
    total: int | None
    items: str = "items"
    largest_page: int = 1000
    # The fields that the API can sort it by.
    sorts: Collection[object] = ()

    async def read(self, wanted: float = inf) -> AsyncIterator[list[Row]]:
        """From its start, a page at a time, until at least `wanted` rows are read."""
        place: Query = {}
        while wanted > 0:
            page = await self.get(self.query | {"limit": int(min(wanted, self.largest_page))} | place)
            yield page[self.items]
            place = {name: at for name in ("cursor", "offset") if (at := page.get(f"next_{name}"))}
            wanted = wanted - len(page[self.items]) if place else 0


@dataclass
class Table:
    here: Address
    name: str
    title: str
    rows: list[Row]
    note: str = ""
    if_empty: str = "Nothing in this window."
    columns: list[Column] = field(default_factory=list)
    # Shown as a heading above each run of rows that share it.
    group: Column | None = None
    # Shown below every page.
    totals: list[Row] = field(default_factory=list)
    # Where `rows` are only the first of a list.
    rest: Rest | None = None
    # The field that it is sorted by, after a minus if the highest come first; and how the rows run without one.
    order: str | None = None
    usual_order: str = ""
    # Names a row, so that a link or a form can come back to it.
    anchor: Callable[[Row], str] | None = None
    _read: list[Row] = field(default_factory=list)

    def add(self, title: str, look: str, fields: str | list[str] = "", link: Link | None = None, **more: Any) -> None:
        self.columns.append(Column(title, look, fields, link, **more))

    def add_named(self, look: str, *fields: str) -> None:
        """A column for each field, under the field's own name."""
        self.columns += [Column(formats.words(name), look, name) for name in fields]

    def add_if_any(self, title: str, look: str, name: str) -> None:
        """A column about something that many teams never send, such as scores, shows only if it has a value."""
        if any((column := Column(title, look, name)).values(row)[0] is not None for row in self.rows):
            self.columns.append(column)

    def add_cost(self, title: str, name: str, counts: str = "", used: str = "") -> None:
        """A cost with the calls that it leaves out, whose fields begin with `counts`. `used` are its tokens' fields."""
        self.add(title, "cost", [name, *(counts + each for each in formats.LEFT_OUT), *used.split()])

    def add_cost_change(self, title: str, other: str) -> None:
        """The counts of the cost that the row's is set against begin with `other`."""
        self.add(title, "cost_change", ["change_usd", *formats.LEFT_OUT, *(other + each for each in formats.LEFT_OUT)])

    @property
    def total(self) -> int | None:
        return self.rest.total if self.rest else len(self.rows)

    @property
    def _is_too_long(self) -> bool:
        return self.rest is not None and (self.total is None or self.total > MOST_READ)

    async def turn(self) -> None:
        """Reads as far as the address asks, and sorts as it asks unless the API has."""
        self.order, self._read = self.here.order(self.name) or self.order, self.rows
        by, page, column = (self.order or "").removeprefix("-"), self.here.page(self.name), None
        if by and not (self.rest and self.rest.query.get("order") == self.order):
            column = next((each for each in self.columns if each.sort_field(self.rows) == by), None)
            if not column or self._is_too_long:
                self.order = column = None
        wanted = MOST_READ if column else min(page * PAGE_SIZE, MOST_READ)
        if self.rest and self.total != len(self.rows) < wanted and (column or page > 1):
            self._read = [row async for rows in self.rest.read(wanted) for row in rows]
        if column:
            self._read = column.sorted(self._read, is_falling=self.order != by)

    async def every_row(self) -> AsyncIterator[list[Row]]:
        if self.rest and self.total != len(self._read):
            async for rows in self.rest.read():
                yield rows
        else:
            yield self._read or self.rows
        yield self.totals

    def headings(self) -> Iterator[tuple[Column, str | None, str | None]]:
        """Each column, the link that sorts by it, and how it is sorted now. Figures sort from the highest first."""
        taken: set[str | None] = {None}
        for column in self.columns:
            by = column.sort_field(self.rows) if len(self.rows) > 1 else None
            if by in taken or (self.rest and (self.total or 0) > MOST_READ and by not in self.rest.sorts):
                yield column, None, None
                continue
            taken.add(by)
            now = {by: "ascending", f"-{by}": "descending"}.get(self.order)
            is_falling = now == "ascending" if now else column.look in _FIGURES
            yield column, self.here.turned(self.name, 1, f"-{by}" if is_falling else by), now

    def shown(self, size: int | None = PAGE_SIZE) -> tuple[list[Row], str, dict[str, str]]:
        """The rows on the screen, a note of where they are among the others, and the links to those."""
        here, total, size = self.here, self.total, min(size or len(self.rows), len(self.rows))
        if total == size or not size:
            return self._read, "", {}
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
        return self._read[first:last], note, links

    def cells(self, row: Row) -> Markup:
        """Joined here, where a column's title is escaped once and not in every row. Each part is escaped already."""
        return Markup("".join([f"{column.opening}{column.html(row, self.here)}</td>" for column in self.columns]))

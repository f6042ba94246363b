"""A table is defined once. A column names its fields, and they alone reach both its cells and its CSV."""

from collections.abc import AsyncIterator, Callable, Iterator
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


def _nested(row: Row, name: str) -> Any:
    outer, _, inner = name.partition(".")
    return row[outer][inner]


class Shown(NamedTuple):
    """The rows on the screen, and the ways to the others."""

    rows: list[Row]
    note: str = ""
    links: dict[str, str] | None = None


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
    every_page: Callable[[], AsyncIterator[list[Row]]] | None = None
    """Where `rows` are only some of the table: all of it, for the CSV."""
    total: int | None = None
    """How many rows that is, if known."""
    next_place: dict[str, Value] | None = None
    """For a list that the API pages: the parameter that asks for its next page, empty on the last."""

    def shown(self, here: Address, size: int | None) -> Shown:
        if self.every_page:
            return self._part(here)
        if not size or len(self.rows) <= size:
            return Shown(self.rows)
        pages, asked = ceil(len(self.rows) / size), here.one("page") or ""
        number = min(max(int(asked[:9]), 1), pages) if here.one("of") == self.name and asked.isdecimal() else 1
        steps = {"Previous": number - 1, "Next": number + 1}
        return Shown(
            self.rows[(number - 1) * size : number * size],
            f"Page {number} of {pages}. The CSV has all {len(self.rows):,} rows.",
            {label: here.but(of=self.name, page=page) for label, page in steps.items() if 1 <= page <= pages},
        )

    def _part(self, here: Address) -> Shown:
        links = {}
        if self.next_place is not None and here.pick("cursor", "offset"):
            links["First"] = here.but()
        if self.next_place:
            links["Next"] = here.but(**self.next_place, at=here.at)
        total = self.total if self.total is not None or links else len(self.rows)
        if total == len(self.rows):
            return Shown(self.rows, "", links)
        share = "on this page" if total is None else f"of {total:,}"
        return Shown(self.rows, f"{len(self.rows):,} {share}. The CSV has them all.", links)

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

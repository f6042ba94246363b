"""Tables for a terminal or a pull request. Whatever a cell holds, it is shown as text."""

import io
import re
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Column
from rich.table import Table as RichTable
from rich.text import Text

_MARKUP = re.compile(r"[\\`*\[\]<>|~&#$]|(?<![^\W_])_|_(?![^\W_])")
# No escape stops a mention or a bare link, but a zero-width space does.
_LINK_START = re.compile(r"@|:(?=//)|www(?=\.)", re.IGNORECASE)
_WIDTH_IN_A_LOG = 160


class Table(NamedTuple):
    """`notes` are listed under the title. With no rows, there is no grid."""

    title: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[str] = ()


def render(headline: str, tables: Sequence[Table], *, markdown: bool) -> str:
    if markdown:
        return "\n\n".join([f"### {_escaped(headline)}", *map(_as_markdown, tables)])
    return "\n\n".join([*map(_as_text, tables), _plain(headline)])


def _plain(value: object) -> str:
    """One line, with no control character for a terminal or a CI log to act on."""
    text = "—" if value is None else " ".join(str(value).split())
    return "".join(character if character.isprintable() else "\ufffd" for character in text)


def _escaped(value: object) -> str:
    return _LINK_START.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", _plain(value)))


def _as_markdown(table: Table) -> str:
    if not (table.rows or table.notes):
        return _escaped(table.title)
    notes = "\n".join(f"- {_escaped(note)}" for note in table.notes)
    lines = (table.columns, ["---"] * len(table.columns), *table.rows) if table.rows else ()
    grid = "\n".join(f"| {' | '.join(map(_escaped, line))} |" for line in lines)
    return "\n\n".join(filter(None, [f"**{_escaped(table.title)}**", notes, grid]))


def _as_text(table: Table) -> str:
    heading = "\n".join([_plain(table.title), *(f"- {_plain(note)}" for note in table.notes)])
    if not table.rows:
        return heading
    grid = RichTable(*(Column(name, overflow="fold") for name in table.columns), box=box.ASCII2)
    for row in table.rows:
        grid.add_row(*(Text(_plain(cell)) for cell in row))
    output = io.StringIO()
    width = shutil.get_terminal_size((_WIDTH_IN_A_LOG, 0)).columns
    Console(file=output, width=width, color_system=None).print(grid)
    return f"{heading}\n{output.getvalue().rstrip()}"

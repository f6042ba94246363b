"""The options that say how to read a file, which `import` and `gate` share."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Annotated, Any, Literal

import typer

from tallymark.errors import InvalidError

PANEL = "Reading files"
_option = partial(typer.Option, rich_help_panel=PANEL)

Columns = Annotated[
    list[str] | None,
    _option("--map", metavar="FIELD=COLUMN", help="Read a field from a column or a JMESPath; a + b adds."),
]
Constants = Annotated[
    list[str] | None, _option("--set", metavar="FIELD=VALUE", help="Give a field this value in every row.")
]
Labels = Annotated[
    list[str] | None, _option("--label", metavar="LABEL=WORD", help="Read a label as pass, fail or another status.")
]
Rows = Annotated[str | None, _option(metavar="PATH", help="The rows are the array at this JMESPath.")]
Ignore = Annotated[list[str] | None, _option(metavar="COLUMN", help="Do not read this column.")]
ScoreRange = Annotated[str | None, _option(metavar="LOW..HIGH", help="The worst and best score.")]
OnCollision = Annotated[
    Literal["stop", "keep", "replace"], _option(help="What to do when two different records have one id.")
]
Verbatim = Annotated[bool, _option("--verbatim", help="Take ids and names such as 4.0 as written.")]
SkipBad = Annotated[bool, _option("--skip-bad", help="Take the good rows of a file with bad ones.")]
DateOrder = Annotated[Literal["dmy", "mdy"] | None, _option(help="How to read 01/02/2026.")]
DecimalMark = Annotated[Literal["point", "comma"] | None, _option(help="The decimal mark, to read 1.234.")]
Encoding = Annotated[str | None, _option(help="Such as cp1252. Default: detected.")]

_AS_GIVEN = ("rows", "ignore", "on_collision", "verbatim", "skip_bad", "date_order", "decimal", "encoding")


def reading_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """From a command's parameters to those of the importer's `Options`."""
    return {name: given[name] for name in _AS_GIVEN if given[name]} | {
        "columns": _pairs("--map", given["columns"]),
        "constants": _pairs("--set", given["constants"]),
        "labels": _pairs("--label", given["labels"]),
        "score_range": _range(given["score_range"]) if given["score_range"] else None,
    }


def _range(text: str) -> tuple[Decimal, Decimal]:
    ends = re.fullmatch(r"(-?\d+(?:\.\d+)?) *(?:\.\.|-|:|,|to) *(-?\d+(?:\.\d+)?)", text.strip())
    if not ends or Decimal(ends[1]) >= Decimal(ends[2]):
        raise InvalidError(f"--score-range {text!r}: expected the lowest and the highest score, as in 1..5")
    return Decimal(ends[1]), Decimal(ends[2])


def _pairs(option: str, given: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given or ():
        field, _, value = (part.strip() for part in pair.partition("="))
        if not value:
            raise InvalidError(f"{option} {pair!r}: expected a name, an equals sign and what it stands for")
        if pairs.setdefault(field, value) != value:
            raise InvalidError(f"{option} names {field!r} twice")
    return pairs

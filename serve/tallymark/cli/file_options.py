"""The options that say how to read a file, which `import` and `gate` share."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from inspect import Signature, signature
from typing import Annotated, Any, Literal

import typer

from tallymark.errors import InvalidError

PANEL = "Reading files"
_option = partial(typer.Option, rich_help_panel=PANEL)
_Texts = list[str] | None
Command = Callable[..., None]


@dataclass
class Reading:
    columns: Annotated[
        _Texts, _option("--map", metavar="FIELD=COLUMN", help="Read a field from a column or a JMESPath; a + b adds.")
    ] = None
    constants: Annotated[
        _Texts, _option("--set", metavar="FIELD=VALUE", help="Give a field this value in every row.")
    ] = None
    labels: Annotated[
        _Texts, _option("--label", metavar="LABEL=WORD", help="Read a label as pass, fail or another status.")
    ] = None
    rows: Annotated[str | None, _option(metavar="PATH", help="The rows are the array at this JMESPath.")] = None
    ignore: Annotated[_Texts, _option(metavar="COLUMN", help="Do not read this column.")] = None
    score_range: Annotated[str | None, _option(metavar="LOW..HIGH", help="The worst and best score.")] = None
    on_collision: Annotated[
        Literal["stop", "keep", "replace"], _option(help="What to do when two different records have one id.")
    ] = "stop"
    verbatim: Annotated[bool, _option("--verbatim", help="Take ids and names such as 4.0 as written.")] = False
    skip_bad: Annotated[bool, _option("--skip-bad", help="Take the good rows of a file with bad ones.")] = False
    date_order: Annotated[Literal["dmy", "mdy"] | None, _option(help="How to read 01/02/2026.")] = None
    decimal: Annotated[Literal["point", "comma"] | None, _option(help="The decimal mark, to read 1.234.")] = None
    encoding: Annotated[str | None, _option(help="Such as cp1252. Default: detected.")] = None

    def parsed(self) -> dict[str, Any]:
        """As the importer's `Options` takes them."""
        return {name: value for name, value in vars(self).items() if value} | {
            "columns": _pairs("--map", self.columns),
            "constants": _pairs("--set", self.constants),
            "labels": _pairs("--label", self.labels),
            "score_range": _range(self.score_range) if self.score_range else None,
        }


def reads_files(command: Command) -> Command:
    """Typer then takes the fields of `Reading` for options, and passes them as the command's `**reading`."""
    *own, _ = signature(command).parameters.values()
    vars(command)["__signature__"] = Signature([*own, *signature(Reading).parameters.values()])
    return command


def _range(text: str) -> tuple[Decimal, Decimal]:
    ends = re.fullmatch(r"(-?\d+(?:\.\d+)?) *(?:\.\.|-|:|,|to) *(-?\d+(?:\.\d+)?)", text.strip())
    if not ends or Decimal(ends[1]) >= Decimal(ends[2]):
        raise InvalidError(f"--score-range {text!r}: expected the lowest and the highest score, as in 1..5")
    return Decimal(ends[1]), Decimal(ends[2])


def _pairs(option: str, given: _Texts) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given or ():
        field, _, value = (part.strip() for part in pair.partition("="))
        if not value:
            raise InvalidError(f"{option} {pair!r}: expected a name, an equals sign and what it stands for")
        if pairs.setdefault(field, value) != value:
            raise InvalidError(f"{option} names {field!r} twice")
    return pairs

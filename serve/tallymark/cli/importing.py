"""`tallymark import`."""

import re
from decimal import Decimal
from typing import Annotated, Literal

import typer

from tallymark.cli.common import connected
from tallymark.errors import InvalidError

app = typer.Typer()


@app.command("import")
def import_(
    kind: Annotated[
        str,
        typer.Argument(
            help="sessions, model-calls, releases, rule-links, patterns, verdicts, overrides, audits, prices, "
            "model-roles or settings."
        ),
    ],
    files: Annotated[
        list[str], typer.Argument(help="CSV, TSV, JSON, JUnit XML or an Inspect log, gzipped or not; or -.")
    ],
    workspace: Annotated[str | None, typer.Option(help="The workspace. Required, except with --dry-run.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="FIELD=COLUMN", help="Read a field from a column or a JMESPath; a + b adds."),
    ] = None,
    constants: Annotated[
        list[str] | None, typer.Option("--set", metavar="FIELD=VALUE", help="Give a field this value in every row.")
    ] = None,
    rows: Annotated[str | None, typer.Option(metavar="PATH", help="The rows are the array at this JMESPath.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="Do not read this column.")] = None,
    score_range: Annotated[str | None, typer.Option(metavar="LOW..HIGH", help="The worst and best score.")] = None,
    on_collision: Annotated[
        Literal["stop", "keep", "replace"], typer.Option(help="What to do when two different records have one id.")
    ] = "stop",
    verbatim: Annotated[bool, typer.Option("--verbatim", help="Take ids and names such as 4.0 as written.")] = False,
    url: Annotated[str | None, typer.Option(help="Send to this service, with the token in TALLYMARK_TOKEN.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the first records, check all, store none.")] = False,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Store the good rows of a file with bad ones.")] = False,
    date_order: Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="How to read 01/02/2026.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, typer.Option(help="The decimal mark, to read 1.234.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1252. Default: detected.")] = None,
) -> None:
    """Load files, whether or not a server is running. Exits 1 if a file failed, 3 if bad rows were skipped."""
    from tallymark.client import Client
    from tallymark.importer.columns import check_options
    from tallymark.importer.command import import_files
    from tallymark.importer.destinations import Database, Preview, Service
    from tallymark.importer.job import Options

    options = Options(
        kind,
        _pairs("--map", columns),
        _pairs("--set", constants),
        skip_bad=skip_bad,
        date_order=date_order,
        decimal=decimal,
        encoding=encoding,
        rows=rows,
        ignore=ignore or (),
        score_range=_range(score_range) if score_range else None,
        verbatim=verbatim,
        on_collision=on_collision,
    )
    check_options(options)
    if dry_run:
        raise typer.Exit(import_files(files, options, Preview(kind)))
    if not workspace:
        raise typer.BadParameter("is required, except with --dry-run", param_hint="--workspace")
    if url:
        code = import_files(files, options, Service(Client(url, workspace=workspace), kind))
    else:
        with connected() as connection:
            code = import_files(files, options, Database(connection, workspace, kind))
    raise typer.Exit(code)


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
            raise InvalidError(f"{option} {pair!r}: expected a field, an equals sign and what it stands for")
        if pairs.setdefault(field, value) != value:
            raise InvalidError(f"{option} names {field!r} twice")
    return pairs

"""`tallymark import`."""

import os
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
            help="sessions, model-calls, releases, rule-links, patterns, verdicts, overrides, prices or model-roles."
        ),
    ],
    files: Annotated[list[str], typer.Argument(help="CSV, TSV, JSON Lines or a JSON array, gzipped or not; or -.")],
    workspace: Annotated[str | None, typer.Option(help="The workspace. Required, except with --dry-run.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option("--map", metavar="FIELD=COLUMN", help="Read a field from this column, or dotted path into JSON."),
    ] = None,
    constants: Annotated[
        list[str] | None, typer.Option("--set", metavar="FIELD=VALUE", help="Give a field this value in every row.")
    ] = None,
    url: Annotated[str | None, typer.Option(help="Send to this service, with the token in TALLYMARK_TOKEN.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the first records, check all, store none.")] = False,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Store the good rows of a file with bad ones.")] = False,
    date_order: Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="How to read 01/02/2026.")] = None,
    decimal: Annotated[Literal["point", "comma"] | None, typer.Option(help="The decimal mark, to read 1.234.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1252. Default: detected.")] = None,
) -> None:
    """Load files, whether or not a server is running. Exits 1 if a file failed, 3 if bad rows were skipped."""
    from tallymark.importer.columns import check_options
    from tallymark.importer.command import import_files, preview
    from tallymark.importer.job import Options

    options = Options(
        kind, _pairs("--map", columns), _pairs("--set", constants), skip_bad, date_order, decimal, encoding
    )
    check_options(options)
    if dry_run:
        raise typer.Exit(import_files(files, options, preview, verb="would import"))
    if workspace is None:
        raise typer.BadParameter("is required, except with --dry-run", param_hint="--workspace")
    if url:
        from tallymark.importer.remote import Remote

        with Remote(url, os.environ.get("TALLYMARK_TOKEN", "").strip(), workspace, kind) as remote:
            code = import_files(files, options, remote.send_file)
    else:
        from tallymark.importer.direct import store_file

        with connected() as connection:
            code = import_files(files, options, lambda batches, _: store_file(connection, workspace, kind, batches))
    raise typer.Exit(code)


def _pairs(option: str, given: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for pair in given or ():
        field, _, value = (part.strip() for part in pair.partition("="))
        if not value:
            raise InvalidError(f"{option} {pair!r}: expected a field, an equals sign and what it stands for")
        if pairs.setdefault(field, value) != value:
            raise InvalidError(f"{option} names {field!r} twice")
    return pairs

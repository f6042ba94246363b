"""`tallymark import`."""

import atexit
import gc
import sys
from typing import Annotated, Any

import typer

from tallymark.cli.common import connected
from tallymark.cli.file_options import Reading, reads_files

app = typer.Typer()


@app.command("import")
@reads_files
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
    url: Annotated[str | None, typer.Option(help="Send to this service, with the token in TALLYMARK_TOKEN.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the first records, check all, store none.")] = False,
    **reading: Any,
) -> None:
    """Load files, whether or not a server is running. Exits 1 if a file failed, 3 if bad rows were skipped."""
    # Collecting garbage among the modules, as they load and at exit, finds none. `import_files` sets its own pace.
    gc.set_threshold(0)
    atexit.register(gc.freeze)
    # By default the storing thread would wait 5 ms for the parsing one after each reply, with the database idle.
    sys.setswitchinterval(0.0002)
    from tallymark.sources.importer.columns import check_options
    from tallymark.sources.importer.command import import_files
    from tallymark.sources.importer.destinations import Database, Preview, Service
    from tallymark.sources.importer.job import Options

    options = Options(kind, **Reading(**reading).parsed())
    check_options(options)
    if dry_run:
        raise typer.Exit(import_files(files, options, Preview(kind)))
    if not workspace:
        raise typer.BadParameter("is required, except with --dry-run", param_hint="--workspace")
    if url:
        from tallymark.client import Client

        raise typer.Exit(import_files(files, options, Service(Client(url, workspace=workspace), kind)))
    with connected() as connection:
        code = import_files(files, options, Database(connection, workspace, kind))
    raise typer.Exit(code)

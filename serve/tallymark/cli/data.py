"""The commands that look after stored data."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from tallymark.cli.common import ProjectDir, Workspace, connected, opened, settings
from tallymark.errors import InvalidError

app = typer.Typer()
File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, a zip file.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask.")]

SAMPLE_WORKSPACE = "tallymark-sample"


@app.command()
def migrate(
    sample: Annotated[bool, typer.Option("--sample", help="Add made-up rows for dbt's tests.")] = False,
) -> None:
    """Create or upgrade the raw tables."""
    from tallymark.sources.demo.load import load_story
    from tallymark.storage.removal import has_workspace

    with connected() as connection:
        if sample and not has_workspace(connection, SAMPLE_WORKSPACE):
            load_story(connection, SAMPLE_WORKSPACE, sessions=600, days=7)
    print("The raw tables are up to date." + sample * f" Made-up rows are in the workspace {SAMPLE_WORKSPACE}.")


@app.command()
def distribute(project_dir: ProjectDir = None) -> None:
    """Spread an existing database's tables over a Citus cluster, in place. Stop the services first."""
    from tallymark.storage.store import citus
    from tallymark.storage.store.connect import connect
    from tallymark.tooling.building.build import build_and_switch

    with opened(project_dir) as (url, project), connect(url) as connection:
        if not citus.is_installed(connection):
            raise InvalidError("the database has no Citus: run `create extension citus` and add its workers first")
        with connection.transaction():
            citus.distribute(connection)
            # Its rollups are not distributed. Should this command die, the next start builds in its place.
            connection.execute("update tallymark_raw.live_build set fingerprint = ''")
        build_and_switch(url, project)
    print("The tables are distributed by workspace.")


@app.command()
def delete_workspace(workspace: Workspace, yes: Yes = False) -> None:
    """Delete a workspace, with its records and tokens."""
    from tallymark.storage import removal

    if not yes:
        typer.confirm(f"Delete everything in the workspace {workspace!r}?", abort=True)
    with connected() as connection:
        removal.delete_workspace(connection, workspace)
    print(f"Deleted the workspace {workspace!r}.")


@app.command()
def prune(
    workspace: Workspace,
    before: Annotated[datetime, typer.Option(formats=["%Y-%m-%d"], help="The first UTC day to keep.")],
    yes: Yes = False,
) -> None:
    """Delete a workspace's sessions and model calls from before a date."""
    from tallymark.storage import removal

    if not yes:
        typer.confirm(f"Delete the sessions and calls of {workspace!r} before {before.date()}?", abort=True)
    with connected() as connection:
        sessions, calls = removal.prune(connection, workspace, before.date())
    print(f"Deleted {sessions:,} sessions and {calls:,} model calls.")


@app.command()
def backup(file: File) -> None:
    """Write every workspace's records and tokens to one file, while the service runs or not."""
    from tallymark.storage.backup import back_up
    from tallymark.storage.database import open_database

    with open_database(settings(), migrated=False) as database:
        manifest = back_up(database.url, file)
    print(f"Wrote {file}: {manifest.contents()}.")


@app.command()
def restore(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Delete all workspaces and tokens first.")] = False,
) -> None:
    """Load a backup into an empty database, whole or not at all."""
    from tallymark.storage import backup
    from tallymark.storage.database import open_database

    manifest = backup.read_manifest(file)
    with open_database(settings(), migrated=False) as database:
        backup.restore(database.url, file, manifest, replace=replace)
    print(f"Restored the backup of {manifest.created_at:%Y-%m-%d %H:%M} UTC: {manifest.contents()}.")

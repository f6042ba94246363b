"""`tallymark backup` and `tallymark restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tallymark.cli.common import settings

if TYPE_CHECKING:
    from tallymark.storage.backup import Manifest

app = typer.Typer()
File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup, a zip file.")]


@app.command()
def backup(file: File) -> None:
    """Write every workspace's records and tokens to one file, while the service runs or not."""
    from tallymark.storage.backup import back_up
    from tallymark.storage.database import open_database

    with open_database(settings(), migrated=False) as database:
        manifest = back_up(database.url, file)
    print(f"Wrote {file}: {_contents(manifest)}.")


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
    print(f"Restored the backup of {manifest.created_at:%Y-%m-%d %H:%M} UTC: {_contents(manifest)}.")


def _contents(manifest: "Manifest") -> str:
    tables = ("workspaces", "sessions", "model_calls", "tokens")
    return ", ".join(f"{table.replace('_', ' ')} {manifest.tables[table].rows:,}" for table in tables)

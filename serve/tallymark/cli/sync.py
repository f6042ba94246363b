"""`tallymark sync`."""

from typing import Annotated

import typer

from tallymark.cli.common import ProjectDir, settings
from tallymark.errors import NotFoundError

app = typer.Typer()


@app.command()
def sync(
    project_dir: ProjectDir = None,
    delete: Annotated[
        bool,
        typer.Option("--delete", help="Also delete what is older than a source's oldest row, or all if it is empty."),
    ] = False,
) -> None:
    """Make the workspaces agree with the project's inputs: your own tables."""
    from tallymark.answering.live import require_live_build
    from tallymark.building.build import build_and_switch
    from tallymark.building.project import BUNDLED, find_project
    from tallymark.operations.database import open_database
    from tallymark.sync.command import sync_all
    from tallymark.sync.reading import inputs_of

    chosen = settings(project_dir)
    with open_database(chosen) as database, database.connect() as connection:
        # With no project of the team's at hand, the inputs are the live build's.
        if (project := find_project(chosen.project_dir)) != BUNDLED:
            build_and_switch(database.url, project, only_if_changed=True)
        if not (inputs := inputs_of(require_live_build(connection))):
            raise NotFoundError("the project has no input: give a model meta={'tallymark_input': KIND} in its config")
        if not sync_all(connection, inputs, delete=delete):
            raise typer.Exit(1)

"""The commands that work on the dbt project."""

from pathlib import Path
from typing import Annotated

import typer

from tallymark import __version__
from tallymark.cli.common import ProjectDir, connected, opened, settings

app = typer.Typer()


@app.command()
def build(project_dir: ProjectDir = None) -> None:
    """Build and test the dbt project, and put it live only if that passes."""
    from tallymark.storage.store.connect import connect
    from tallymark.tooling.building.build import build_and_switch, refuse_to_forget_inputs

    with opened(project_dir) as (url, project):
        with connect(url) as connection:
            refuse_to_forget_inputs(connection, project, settings(project_dir).project_dir)
        build_and_switch(url, project)
    print("The new build is live.")


@app.command()
def accept(project_dir: ProjectDir = None) -> None:
    """Accept a meant change to the dbt project: rewrite its worked answers, and print each value that changed."""
    from tallymark.tooling.building.worked.accepting import accept

    with opened(project_dir) as (url, project):
        print("\n".join(accept(url, project)) or "No worked answer changed.")


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True}, add_help_option=False)
def dbt(context: typer.Context, project_dir: ProjectDir = None) -> None:
    """Run dbt with the profile filled in. It builds in the schema tallymark_dev, which is never served."""
    from tallymark.tooling.building.dbt import run_dbt

    # `deps` is what installs or upgrades the package that the others need.
    with opened(project_dir, is_installed="deps" not in context.args) as (url, project):
        raise typer.Exit(run_dbt(url, project, context.args, settings().data_dir))


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Write out the dbt project, for your team to own and edit."""
    from tallymark.tooling.building.copies import write_copy

    write_copy(folder)
    print(f"Wrote the dbt project. Serve it with: tallymark serve --project-dir {folder}")


@app.command()
def upgrade(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A project written by init.")] = Path()) -> None:
    """Merge this version's dbt project into your copy, and keep your edits. Exits 1 if any need your decision."""
    from tallymark.tooling.building.copies import upgrade_copy
    from tallymark.tooling.building.project import locate_project

    conflicts = upgrade_copy(locate_project(folder))
    for path, cause in conflicts.items():
        print(f"{folder / path}: {cause}")
    step = "Settle the files above, then run" if conflicts else "Put it live with"
    print(f"The project is now at {__version__}. {step}: tallymark build --project-dir {folder}")
    raise typer.Exit(bool(conflicts))


@app.command()
def refresh(workspace: Annotated[str | None, typer.Option(help="Default: all.")] = None) -> None:
    """Bring the rollups up to date."""
    from tallymark.storage.live import require_live_build
    from tallymark.storage.refreshing.refresh import refresh
    from tallymark.storage.removal import require_workspace

    with connected() as connection:
        if workspace is not None:
            require_workspace(connection, workspace)
        days = refresh(connection, require_live_build(connection), workspace)
    print(f"Refreshed {days:,} {'day' if days == 1 else 'days'}.")

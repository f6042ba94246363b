"""What several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tallymark.settings import Settings
    from tallymark.storage.store.connect import Connection

ProjectDir = Annotated[
    Path | None,
    typer.Option(help="The dbt project. Default: TALLYMARK_PROJECT_DIR, else the enclosing one, else the bundled one."),
]
Workspace = Annotated[str, typer.Option(help="The workspace.")]


def settings(project_dir: Path | None = None) -> "Settings":
    from tallymark.settings import load_settings

    loaded = load_settings()
    loaded.project_dir = project_dir or loaded.project_dir
    return loaded


@contextmanager
def connected() -> Iterator["Connection"]:
    from tallymark.storage.database import open_database
    from tallymark.storage.store.connect import connect

    with open_database(settings()) as database, connect(database.url) as connection:
        yield connection


@contextmanager
def opened(project_dir: Path | None, *, is_installed: bool = True) -> Iterator[tuple[str, Path]]:
    """The database's URL, and the project."""
    from tallymark.storage.database import open_database
    from tallymark.tooling.building.project import find_project, locate_project

    chosen = settings(project_dir)
    project = (find_project if is_installed else locate_project)(chosen.project_dir)
    with open_database(chosen) as database:
        yield database.url, project

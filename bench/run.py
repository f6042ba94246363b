"""What every section of the benchmark is given."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.service import Service, serving
from bench.workspaces import Workspace
from tallymark.answering.live import require_live_build
from tallymark.operations.removal import delete_workspace, has_workspace
from tallymark.refreshing.refresh import refresh
from tallymark.store.connect import connect

# A section yields each result under its name as soon as it has it.
Results = Iterator[tuple[str, Any]]


@dataclass(frozen=True)
class Run:
    url: str
    folder: Path
    workspaces: dict[str, Workspace]

    def serving(self, **settings: float) -> AbstractContextManager[Service]:
        return serving(self.url, self.folder, **settings)

    def refresh(self, workspace: Workspace) -> int:
        """Returns how many days were counted."""
        with connect(self.url) as connection:
            return refresh(connection, require_live_build(connection), workspace.name)

    @contextmanager
    def scratch(self, *names: str) -> Iterator[None]:
        """Deletes these workspaces afterwards."""
        try:
            yield
        finally:
            with connect(self.url) as connection:
                for name in names:
                    if has_workspace(connection, name):
                        delete_workspace(connection, name)

"""The made-up workspaces that are measured."""

from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec

from bench.service import Service
from tallymark.demo import STORY, WIDE, Shape, generate
from tallymark.store.connect import Connection

# Fixed, so that loaded data can be used again; and not a midnight, so that every window has ragged ends.
END = datetime(2026, 12, 15, 14, 23, 11, tzinfo=UTC)


@dataclass(frozen=True)
class Workspace:
    label: str
    shape: Shape
    sessions: int
    days: int = 365

    @property
    def name(self) -> str:
        return f"{self.label}-{self.sessions}-{self.days}"


def load(service: Service, connection: Connection, workspace: Workspace) -> None:
    """Over HTTP, unless an earlier run finished loading it."""
    connection.execute("create table if not exists public.loaded (workspace text primary key)")
    if connection.execute("select from public.loaded where workspace = %s", [workspace.name]).fetchone() is None:
        print(f"loading {workspace.name}", flush=True)
        for kind, records in generate(workspace.shape, sessions=workspace.sessions, days=workspace.days, end=END):
            service.post(workspace.name, kind, msgspec.json.encode(records))
        connection.execute("insert into public.loaded values (%s)", [workspace.name])


def workspaces(small: int, large: int) -> dict[str, Workspace]:
    return {
        "small": Workspace("story", STORY, small),
        "large": Workspace("story", STORY, large),
        "wide": Workspace("wide", WIDE, small),
        # As many sessions a day as the small one.
        "two weeks": Workspace("story", STORY, small * 14 // 365, days=14),
    }

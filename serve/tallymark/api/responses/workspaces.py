from datetime import datetime

from tallymark.api.responses.common import NamedProcedure, Release, Shape


class Workspaces(Shape):
    workspaces: list[str]


class Workspace(Shape):
    workspace: str
    sessions: int
    last_session_at: datetime | None
    last_call_at: datetime | None
    agents: list[str]
    tests: list[str]
    releases: list[Release]
    procedures: list[NamedProcedure]


class Health(Shape):
    status: str


class Failure(Shape):
    """The last three are there when a record is at fault. `position` counts from 1."""

    detail: str
    position: int | None = None
    field: str | None = None
    reason: str | None = None

"""What a page is given, and what it gives back."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from tallymark.dashboard.address import FILTERS, Address, Value
from tallymark.dashboard.client import Api, Row
from tallymark.dashboard.tables import Table
from tallymark.errors import InvalidError


@dataclass(frozen=True)
class Visit:
    api: Api
    here: Address
    workspace: str

    async def get(self, *path: str, query: Mapping[str, Value] | None = None, shape: Any = Any) -> Row:
        return await self.api.get("workspaces", self.workspace, *path, query=query, shape=shape)

    def required(self, name: str) -> str:
        if value := self.here.one(name):
            return value
        raise InvalidError(f"{name}: this page needs it in its address")


@dataclass
class Page:
    template: str
    title: str
    answer: Row
    tables: list[Table]
    is_empty: bool = False
    about: Literal["session", "call"] = "session"
    filters: tuple[str, ...] = FILTERS
    """The filters that apply to it."""
    extra: dict[str, Any] = field(default_factory=dict)


Builder = Callable[[Visit], Awaitable[Page]]

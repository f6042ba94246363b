"""What a page is given, and what it gives back."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tallymark.dashboard.address import Address, Value
from tallymark.dashboard.client import Api, RefusedError, Row
from tallymark.dashboard.forms import Desk
from tallymark.dashboard.tables import Rest, Table
from tallymark.errors import InvalidError


@dataclass(frozen=True)
class Visit:
    api: Api
    here: Address
    workspace: str
    desk: Desk | None
    """None for a visitor who may not review."""
    problems: dict[str, str] = field(default_factory=dict)
    """What is wrong with a choice in the address, by its name. It is shown beside that field."""

    async def get(self, *path: str, query: Mapping[str, Value] | None = None) -> Row:
        return await self.api.get("workspaces", self.workspace, *path, query=query)

    async def get_despite(self, choices: Mapping[str, Value], *path: str, query: Mapping[str, Value]) -> Row:
        """The answer without those of the `choices` that the API refuses. Each of them is noted as a problem."""
        try:
            return await self.get(*path, query={**query, **choices})
        except RefusedError as error:
            if error.field not in choices:
                raise
            self.problems[error.field] = error.reason
            others = {name: value for name, value in choices.items() if name != error.field}
        return await self.get_despite(others, *path, query=query)

    async def find(self, *path: str, query: Mapping[str, Value] | None = None) -> Row | None:
        try:
            return await self.get(*path, query=query)
        except RefusedError as error:
            if error.status != 404:
                raise
            return None

    def rest(
        self, *path: str, query: Mapping[str, Value], total: int | None, items: str = "items", largest: int = 1000
    ) -> Rest:
        """The whole of a list that the API pages, by cursor or by offset, at most `largest` rows at a time."""

        async def read(wanted: int | None) -> AsyncIterator[list[Row]]:
            place: dict[str, Value] = {}
            while True:
                page = await self.get(*path, query={**query, "limit": min(wanted or largest, largest), **place})
                yield page[items]
                if not (place := {name: at for name in ("cursor", "offset") if (at := page.get(f"next_{name}"))}):
                    return

        return Rest(read, total, query.get("order"))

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
    extra: dict[str, Any] = field(default_factory=dict)
    has_filters: bool = True


Builder = Callable[[Visit], Awaitable[Page]]

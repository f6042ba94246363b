"""What a page is given, and what it gives back."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import msgspec

from tallymark.dashboard import formats
from tallymark.dashboard.address import Address, Query, Row
from tallymark.dashboard.forms import Desk
from tallymark.dashboard.tables import Rest, Table
from tallymark.errors import NotFoundError
from tallymark.service.api import endpoints
from tallymark.service.api.answering import as_sent
from tallymark.service.api.backend import Backend


@dataclass(frozen=True)
class Visit:
    """Of someone who may read the workspace. `desk` is None if they may not review."""

    backend: Backend
    here: Address
    workspace: str
    desk: Desk | None
    # What is wrong with a choice in the address, by its name. It is shown beside that field.
    problems: dict[str, str] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)

    async def get(self, model: str, query: Query | None = None, /, **ids: str) -> Row:
        """What the API answers from this model of the dbt project."""
        body = await endpoints.answer(self.backend, model, as_sent(query or {}), self.workspace, **ids)
        return msgspec.json.decode(body, type=Row)

    async def find(self, model: str, query: Query | None = None, /, **ids: str) -> Row | None:
        try:
            return await self.get(model, query, **ids)
        except NotFoundError:
            return None

    def table(self, name: str, title: str, rows: list[Row], note: str = "", **more: Any) -> Table:
        """A new table, which the page's template and its address know by `name`."""
        self.tables[name] = Table(self.here, name, title, rows, note, **more)
        return self.tables[name]

    async def listing(self, model: str, query: Query, noun: str, **first: Any) -> tuple[Row, Table]:
        """A list that the API pages. `first` is asked of its first page alone."""
        answer = await self.get(model, query | first)
        title = f"Over 1,000 {noun}s" if answer["total"] is None else formats.counted(answer["total"], noun)
        rest = Rest(partial(self.get, model), query, answer["total"])
        return answer, self.table("list", title, answer["items"], rest=rest)


class Page:
    """The template gets the API's `answer`, the visit's `tables`, and the `context`."""

    def __init__(self, template: str, title: str, answer: Row, *, is_empty: bool = False, **context: Any) -> None:
        self.template, self.title, self.answer, self.is_empty, self.context = template, title, answer, is_empty, context


Builder = Callable[[Visit], Awaitable[Page]]

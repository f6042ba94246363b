"""Asking two builds the same questions, of one snapshot of the data."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import psycopg

from tallymark.errors import InvalidError, NotFoundError, TallymarkError
from tallymark.service.answering.reading import Reader
from tallymark.storage.live import Build
from tallymark.storage.store.connect import AsyncConnection, connection_options, first_line
from tallymark.tooling.diff.changes import Change, answer_changes
from tallymark.tooling.diff.questions import Question, about_workspace, questions


@dataclass(frozen=True)
class Scope:
    """`window` is what the API's `Window` binds."""

    url: str
    window: Mapping[str, Any]
    timeout_seconds: float


@dataclass
class _Asker:
    connection: AsyncConnection
    readers: Mapping[str, Reader]
    window: Mapping[str, Any]
    workspace: str
    answers: dict[str, list[Any]] = field(default_factory=dict)

    async def ask(self, question: Question) -> list[Any]:
        if (title := str(question)) not in self.answers:
            self.answers[title] = [await self._answer_or_refusal(side, question) for side in self.readers]
        return self.answers[title]

    async def answer(self, side: str, question: Question) -> Any:
        try:
            model = (await self.readers[side].build(self.connection)).endpoint(question.endpoint.model)
            values = question.values(model, self.window) | {"workspace": self.workspace}
            body = await self.readers[side].answer(self.connection, question.endpoint.model, values)
        except psycopg.Error as error:
            raise TallymarkError(f"{question} failed in the {side} build: {first_line(error)}") from None
        return json.loads(body, parse_float=Decimal)

    async def _answer_or_refusal(self, side: str, question: Question) -> Any:
        try:
            return await self.answer(side, question)
        except (NotFoundError, InvalidError) as refusal:
            return f"({refusal.status}: {refusal})"


@asynccontextmanager
async def _asking(scope: Scope, workspace: str, **builds: Build) -> AsyncIterator[_Asker]:
    readers = {side: Reader(timeout_seconds=scope.timeout_seconds, pinned=build) for side, build in builds.items()}
    async with await psycopg.AsyncConnection.connect(**connection_options(scope.url)) as connection:
        await connection.set_isolation_level(psycopg.IsolationLevel.REPEATABLE_READ)
        async with connection.transaction():
            yield _Asker(connection, readers, scope.window, workspace)


async def has_records(scope: Scope, workspace: str, live: Build) -> bool:
    """Whether the window holds a session or a call. Raises what the API would of an unknown workspace or bad window."""
    async with _asking(scope, workspace, live=live) as asker:
        pages = [await asker.answer("live", about_workspace(model)) for model in ("list_sessions", "list_calls")]
    return any(page["items"] for page in pages)


async def find_changes(scope: Scope, workspace: str, live: Build, edited: Build) -> dict[str, list[Change]]:
    """For each answer that differs, how."""
    queries = sorted(live.of_kind("query") | edited.of_kind("query"))
    async with _asking(scope, workspace, live=live, edited=edited) as asker:
        return {
            str(question): changed
            async for question in questions(asker.ask, queries)
            if (changed := list(answer_changes(*await asker.ask(question))))
        }

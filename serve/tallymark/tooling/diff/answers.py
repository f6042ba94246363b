"""Asking two builds the same questions, of one snapshot of the data."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import psycopg

from tallymark.errors import InvalidError, NotFoundError, TallymarkError
from tallymark.service.answering.reading import Reader
from tallymark.storage.live import Build
from tallymark.storage.store.connect import connection_options, first_line
from tallymark.tooling.diff.changes import Change, answer_changes
from tallymark.tooling.diff.questions import Ask, Question, questions


@dataclass(frozen=True)
class Scope:
    """`window` is from `window_of`."""

    url: str
    window: Mapping[str, Any]
    timeout_seconds: float


async def has_records(scope: Scope, workspace: str, live: Build) -> bool:
    """Whether the window holds a session or a call. Raises what the API would of an unknown workspace or bad window."""
    async with _asking(scope, workspace, {"live": live}, shown=()) as ask:
        return any([(await ask(Question(model, {})))[0]["items"] for model in ("list_sessions", "list_calls")])


async def find_changes(scope: Scope, workspace: str, live: Build, edited: Build) -> dict[str, list[Change]]:
    """For each answer that differs, how."""
    async with _asking(scope, workspace, {"live": live, "edited": edited}, shown=(NotFoundError, InvalidError)) as ask:
        return {
            str(question): changed
            async for question in questions(ask, live, edited)
            if (changed := list(answer_changes(*await ask(question))))
        }


@asynccontextmanager
async def _asking(
    scope: Scope, workspace: str, builds: Mapping[str, Build], shown: tuple[type[TallymarkError], ...]
) -> AsyncIterator[Ask]:
    """The refusals that are `shown` count as answers."""
    readers = {side: Reader(timeout_seconds=scope.timeout_seconds, pinned=build) for side, build in builds.items()}
    answers: dict[str, list[Any]] = {}

    async def answer(side: str, question: Question) -> Any:
        try:
            values = question.values(builds[side].endpoint(question.model), scope.window) | {"workspace": workspace}
            return json.loads(await readers[side].answer(connection, question.model, values), parse_float=Decimal)
        except shown as refusal:
            return f"({refusal.status}: {refusal})"
        except psycopg.Error as error:
            raise TallymarkError(f"{question} failed in the {side} build: {first_line(error)}") from None

    async def ask(question: Question) -> list[Any]:
        if str(question) not in answers:
            answers[str(question)] = [await answer(side, question) for side in builds]
        return answers[str(question)]

    async with await psycopg.AsyncConnection.connect(**connection_options(scope.url)) as connection:
        await connection.set_isolation_level(psycopg.IsolationLevel.REPEATABLE_READ)
        async with connection.transaction():
            yield ask

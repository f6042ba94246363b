"""Asking two builds the same questions, of one snapshot of the data."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import psycopg

from tallymark.errors import InvalidError, NotFoundError, TallymarkError
from tallymark.storage.live import Build
from tallymark.storage.store.connect import Connection, first_line
from tallymark.tooling.diff.changes import Change, answer_changes
from tallymark.tooling.diff.questions import Question, questions


class Scope(NamedTuple):
    """`window` is from `window_of`."""

    connection: Connection
    window: Mapping[str, Any]
    timeout_seconds: float

    def answer(self, build: Build, workspace: str, question: Question) -> Any:
        values = question.values(build.endpoint(question.model), self.window) | {"workspace": workspace}
        return build.answer(self.connection, question.model, values, self.timeout_seconds)


def has_records(scope: Scope, workspace: str, live: Build) -> bool:
    """Whether the window holds a session or a call. Raises what the API would of an unknown workspace or bad window."""
    return any(scope.answer(live, workspace, Question(model, {}))["items"] for model in ("list_sessions", "list_calls"))


def find_changes(scope: Scope, workspace: str, live: Build, edited: Build) -> dict[str, list[Change]]:
    """For each answer that differs, how. A refusal counts as an answer. A query that both refuse has an empty list."""
    answers: dict[str, list[Any]] = {}

    def answer(side: str, build: Build, question: Question) -> Any:
        try:
            return scope.answer(build, workspace, question)
        except (NotFoundError, InvalidError) as refusal:
            return f"({refusal.status}: {refusal})"
        except psycopg.Error as error:
            raise TallymarkError(f"{question} failed in the {side} build: {first_line(error)}") from None

    def ask(question: Question) -> list[Any]:
        if str(question) not in answers:
            answers[str(question)] = [answer("live", live, question), answer("edited", edited, question)]
        return answers[str(question)]

    with scope.connection.transaction():
        scope.connection.execute("set transaction isolation level repeatable read")
        return {
            str(each): found
            for each in questions(ask, live, edited)
            if (found := list(answer_changes(*ask(each))))
            or (each.model.startswith("queries/") and all(isinstance(side, str) for side in ask(each)))
        }

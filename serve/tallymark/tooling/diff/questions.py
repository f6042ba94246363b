"""What to ask of a workspace: every endpoint of the API's table, about everything that it can be asked about."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from tallymark.service.api.answering import as_sent, bound
from tallymark.service.api.endpoints import IN_WORKSPACE
from tallymark.service.api.parameters import ATTRIBUTE, shared
from tallymark.storage.live import Build, Model

# For each kind of subject: the answer that lists them, its rows and their field, and how many are asked about.
_LISTINGS = {
    "procedure_id": ("overview", "scoreboard", "procedure_id", None),
    "rule_id": ("procedure", "rules", "rule_id", None),
    "session_id": ("list_sessions", "items", "session_id", 3),
    "call_id": ("list_calls", "items", "call_id", 3),
    "test": ("compare_versions", "tests", "name", None),
    "attribute": ("get_workspace", "attributes", "name", None),
}


class Question(NamedTuple):
    """`subject` has the ids of the endpoint's path, or a `by` or `test`."""

    model: str
    subject: dict[str, str]

    def __str__(self) -> str:
        return " ".join([self.model, *self.subject.values()])

    def values(self, model: Model, window: Mapping[str, Any]) -> dict[str, Any]:
        """What the API would bind, but for the workspace. An endpoint that takes no `start` keeps its own window."""
        times = ("end", "now", "today", *(("start", "window") if "start" in model.parameters else ()))
        chosen: dict[str, Any] = {"by": [self.subject["by"]]} if "by" in self.subject else {}
        procedure = {"procedure": self.subject.get("procedure_id")}
        return bound(model, chosen) | {name: window[name] for name in times} | procedure | self.subject


# Gives each build's answer.
Ask = Callable[[Question], list[Any]]


def window_of(**asked: str | None) -> dict[str, Any]:
    return bound(Model("query", "", parameters=shared("start", "end", "window")), as_sent(asked))


def questions(ask: Ask, live: Build, edited: Build) -> Iterator[Question]:
    for path, model in IN_WORKSPACE.items():
        subjects: list[dict[str, str]] = [{}]
        for name in re.findall(r"{(\w+)}", path):
            subjects = [each | {name: value} for each in subjects for value in _listed(ask, name, each)]
        if by := live.endpoint(model).parameters.get("by"):
            attributes = [ATTRIBUTE + name for name in _listed(ask, "attribute", {})]
            subjects = [{"by": str(name)} for name in (*by.values, *attributes)]
        if model == "compare_versions":
            subjects += [{"test": test} for test in _listed(ask, "test", {})]
        for subject in subjects:
            yield Question(model, subject)
    for model in sorted(live.of_kind("query") | edited.of_kind("query")):
        yield Question(model, {})


def _listed(ask: Ask, name: str, within: dict[str, str]) -> list[str]:
    """What either build lists, since an edit can add a row or take one away."""
    model, rows, field, most = _LISTINGS[name]
    answers = [answer for answer in ask(Question(model, within)) if isinstance(answer, dict)]
    return sorted({row[field] for answer in answers for row in answer.get(rows, [])[:most]})

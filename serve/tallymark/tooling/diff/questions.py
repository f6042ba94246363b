"""What to ask of a workspace: every endpoint of the API's table, about everything that it can be asked about."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tallymark.service.api.answering import bound
from tallymark.service.api.endpoints import ENDPOINTS
from tallymark.service.api.parameters import ATTRIBUTE, AllFilters
from tallymark.storage.live import Model

_ENDPOINTS = {endpoint.model: endpoint for group in ENDPOINTS.values() for endpoint in group}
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
        takes = _ENDPOINTS[self.model].parameters if self.model in _ENDPOINTS else AllFilters
        times = ("end", "now", "today", *(("start", "window") if "start" in takes.model_fields else ()))
        chosen: dict[str, Any] = {"by": [self.subject["by"]]} if "by" in self.subject else {}
        procedure = {"procedure": self.subject.get("procedure_id")}
        return bound(takes, model, chosen) | {name: window[name] for name in times} | procedure | self.subject


# Gives each build's answer.
Ask = Callable[[Question], Awaitable[list[Any]]]


async def questions(ask: Ask, queries: Iterable[str]) -> AsyncIterator[Question]:
    """`queries` names a team's own models."""
    for model, endpoint in _ENDPOINTS.items():
        subjects: list[dict[str, str]] = [{}]
        for name in re.findall(r"{(\w+)}", endpoint.path):
            subjects = [each | {name: value} for each in subjects for value in await _listed(ask, name, each)]
        if dimensions := getattr(endpoint.parameters, "dimensions", ()):
            attributes = [ATTRIBUTE + name for name in await _listed(ask, "attribute", {})]
            subjects = [{"by": by} for by in (*dimensions, *attributes)]
        if model == "compare_versions":
            subjects += [{"test": test} for test in await _listed(ask, "test", {})]
        for subject in subjects:
            yield Question(model, subject)
    for model in queries:
        yield Question(model, {})


async def _listed(ask: Ask, name: str, within: dict[str, str]) -> list[str]:
    """What either build lists, since an edit can add a row or take one away."""
    model, rows, field, most = _LISTINGS[name]
    answers = [answer for answer in await ask(Question(model, within)) if isinstance(answer, dict)]
    return sorted({row[field] for answer in answers for row in answer.get(rows, [])[:most]})

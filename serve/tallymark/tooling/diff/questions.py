"""What to ask of a workspace: every endpoint of the API's table, about everything that it can be asked about."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tallymark.service.api.answering import bound
from tallymark.service.api.endpoints import ENDPOINTS, Endpoint
from tallymark.service.api.parameters import ATTRIBUTE, AllFilters
from tallymark.storage.live import Model

_ENDPOINTS = {endpoint.model: endpoint for group in ENDPOINTS.values() for endpoint in group}


class Question(NamedTuple):
    """`subject` has the ids of the endpoint's path, or a `by` or `test`."""

    endpoint: Endpoint
    subject: dict[str, str]

    def __str__(self) -> str:
        return " ".join([self.endpoint.model, *self.subject.values()])

    def values(self, model: Model, window: Mapping[str, Any]) -> dict[str, Any]:
        """What the API would bind, but for the workspace. An endpoint that takes no `start` keeps its own window."""
        takes = self.endpoint.parameters
        times = ("end", "now", "today", *(("start", "window") if "start" in takes.model_fields else ()))
        chosen: dict[str, Any] = {"by": [self.subject["by"]]} if "by" in self.subject else {}
        procedure = {"procedure": self.subject.get("procedure_id")}
        return bound(takes, model, chosen) | {name: window[name] for name in times} | procedure | self.subject


class _Listing(NamedTuple):
    model: str
    rows: str
    field: str
    most: int | None = None


# The answer that lists a subject's values. Single sessions and calls are sampled: the newest few.
_LISTINGS = {
    "procedure_id": _Listing("overview", "scoreboard", "procedure_id"),
    "rule_id": _Listing("procedure", "rules", "rule_id"),
    "session_id": _Listing("list_sessions", "items", "session_id", most=3),
    "call_id": _Listing("list_calls", "items", "call_id", most=3),
    "test": _Listing("compare_versions", "tests", "name"),
    "attribute": _Listing("get_workspace", "attributes", "name"),
}

# Gives each build's answer.
Ask = Callable[[Question], Awaitable[list[Any]]]


def about_workspace(model: str) -> Question:
    return Question(_ENDPOINTS[model], {})


async def questions(ask: Ask, queries: Iterable[str]) -> AsyncIterator[Question]:
    """`queries` names a team's own models."""
    for endpoint in [*_ENDPOINTS.values(), *(Endpoint("", name, AllFilters) for name in queries)]:
        subjects: list[dict[str, str]] = [{}]
        for name in re.findall(r"{(\w+)}", endpoint.path):
            subjects = [each | {name: value} for each in subjects for value in await _listed(ask, name, each)]
        if "by" in endpoint.parameters.model_fields:
            attributes = [ATTRIBUTE + name for name in await _listed(ask, "attribute", {})]
            subjects = [{"by": by} for by in (*getattr(endpoint.parameters, "dimensions", ()), *attributes)]
        if endpoint.model == _LISTINGS["test"].model:
            subjects += [{"test": test} for test in await _listed(ask, "test", {})]
        for subject in subjects:
            yield Question(endpoint, subject)


async def _listed(ask: Ask, name: str, within: dict[str, str]) -> list[str]:
    """What either build lists, since an edit can add a row or take one away."""
    model, rows, field, most = _LISTINGS[name]
    answers = [answer for answer in await ask(Question(_ENDPOINTS[model], within)) if isinstance(answer, dict)]
    return sorted({row[field] for answer in answers for row in answer.get(rows, [])[:most]})

"""What a page shows is all in its query string. Ids go there too, since a browser rewrites some paths."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property, lru_cache
from typing import Self
from urllib.parse import quote

from starlette.requests import Request

Value = str | int | tuple[str | int, ...] | None

DEFAULT_WINDOW = "30d"
SPAN = ("window", "start", "end")
FILTERS = ("agent", "release", "channel", "test", "procedure")


@lru_cache(maxsize=4096)
def _pairs(name: str, value: Value) -> str:
    values = value if isinstance(value, tuple) else (value,)
    return "&".join(f"{quote(name, safe='')}={quote(str(each), safe=':')}" for each in values)


def query_string(query: Mapping[str, Value]) -> str:
    return "&".join([_pairs(name, value) for name, value in query.items() if value not in (None, ())])


@dataclass(frozen=True)
class Address:
    path: str
    query: dict[str, tuple[str, ...]]
    at: str
    """The instant that stands for now. A count's link carries it, so the list is of the very window counted."""

    @classmethod
    def of(cls, request: Request) -> Self:
        """A form sends its blank fields too; they mean no choice."""
        sent = request.query_params
        query = {name: values for name in sent if (values := tuple(filter(None, sent.getlist(name))))}
        return cls(request.url.path, query, sent.get("at") or f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}")

    def one(self, name: str) -> str | None:
        return self.query.get(name, (None,))[0]

    def pick(self, *names: str) -> dict[str, Value]:
        return {name: self.query[name] for name in names if name in self.query}

    @property
    def span(self) -> dict[str, Value]:
        """The window, as the API takes it."""
        return {"window": DEFAULT_WINDOW, "end": self.at} | self.pick(*SPAN)

    @property
    def scope(self) -> dict[str, Value]:
        """The window and the filters, as the API takes them."""
        return self.span | self.pick(*FILTERS)

    @cached_property
    def _carried(self) -> dict[str, Value]:
        return self.pick("workspace", *SPAN, *FILTERS)

    def to(self, path: str, /, **changes: Value) -> str:
        """Another page, with the same workspace, window and filters."""
        return f"{path}?{query_string(self._carried | changes)}"

    def but(self, **changes: Value) -> str:
        """This page, from its first row, with some choices changed."""
        return f"{self.path}?{query_string({**self.query, 'cursor': None, 'page': None, 'of': None, **changes})}"

    def sessions(self, **search: Value) -> str:
        return self.to("/sessions", **search, at=self.at)

    def calls(self, **search: Value) -> str:
        return self.to("/calls", **search, at=self.at)

    def session(self, session_id: str) -> str:
        return self.to("/session", id=session_id)

    def rule(self, procedure_id: str, rule_id: str) -> str:
        return self.to("/rule", **{"in": procedure_id}, id=rule_id)

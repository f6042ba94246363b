"""The API, called in this process with the visitor's pass."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx
import msgspec
from starlette.types import ASGIApp

from tallymark.dashboard.address import Value, query_string
from tallymark.errors import TallymarkError

Row = dict[str, Any]

# The API's validators speak to programmers.
_PLAIN_WORDS = {
    r"(?:Expected `str` of length <=|String should have at most) (\d+).*": r"this can have at most \1 characters",
    r"(?:Invalid decimal|Input should be a valid (?:decimal|int)|Expected `(?:int|float|dec)).*": "expected a number",
    r"Expected `.*": "this is missing, or is not a value that it can take",
    r"Input should": "this should",
}


def _in_plain_words(reason: str) -> str:
    for theirs, ours in _PLAIN_WORDS.items():
        reason = re.sub(f"^{theirs}", ours, reason)
    return reason


class RefusedError(TallymarkError):
    """The API's own status and detail, and the parameter or field that it blames."""

    def __init__(self, status: int, failure: Row) -> None:
        super().__init__(failure["detail"])
        self.status = status
        named, _, reason = failure["detail"].partition(": ")
        self.field: str = failure.get("field") or named
        self.reason: str = _in_plain_words(failure.get("reason") or reason or named)
        self.standing: Row | None = failure.get("standing")


@dataclass(frozen=True)
class Api:
    app: ASGIApp
    visitor_pass: str

    async def get(self, *path: str, query: Mapping[str, Value] | None = None) -> Row:
        return await self._ask("GET", path, query or {})

    async def send(self, *path: str, record: Row, query: Mapping[str, Value]) -> Row:
        return await self._ask("POST", path, query, msgspec.json.encode(record))

    async def _ask(self, method: str, path: tuple[str, ...], query: Mapping[str, Value], body: bytes = b"") -> Row:
        # Dots are encoded too, or an id of ".." would be read as a step up.
        segments = "/".join(quote(segment, safe="").replace(".", "%2E") for segment in path)
        request = httpx.Request(
            method,
            f"http://tallymark/v1/{segments}?{query_string(query)}",
            headers={b"Authorization": f"Bearer {self.visitor_pass}".encode()},
            content=body,
        )
        response = await httpx.ASGITransport(self.app).handle_async_request(request)
        answer: Row = msgspec.json.decode(await response.aread())
        if not response.is_success:
            raise RefusedError(response.status_code, answer)
        return answer

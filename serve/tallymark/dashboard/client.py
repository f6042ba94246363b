"""The API, called in this process with the visitor's read-only pass."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import httpx
import msgspec
from starlette.types import ASGIApp

from tallymark.dashboard.address import Value, query_string
from tallymark.errors import TallymarkError

Row = dict[str, Any]
LARGEST_PAGE = 1000


class RefusedError(TallymarkError):
    """The API's own status and detail."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(detail)
        self.status = status


@dataclass(frozen=True)
class Api:
    app: ASGIApp
    read_pass: str

    async def get(self, *path: str, query: Mapping[str, Value] | None = None, shape: Any = Any) -> Row:
        """With a `shape`, a TypedDict, only the fields that it names are read."""
        # Dots are encoded too, or an id of ".." would be read as a step up.
        segments = "/".join(quote(segment, safe="").replace(".", "%2E") for segment in path)
        request = httpx.Request(
            "GET",
            f"http://tallymark/v1/{segments}?{query_string(query or {})}",
            headers={b"Authorization": f"Bearer {self.read_pass}".encode()},
        )
        response = await httpx.ASGITransport(self.app).handle_async_request(request)
        body = await response.aread()
        if not response.is_success:
            raise RefusedError(response.status_code, msgspec.json.decode(body)["detail"])
        answer: Row = msgspec.json.decode(body, type=shape)
        return answer

    async def every_page(self, *path: str, query: Mapping[str, Value]) -> AsyncIterator[list[Row]]:
        cursor = None
        while True:
            page = await self.get(*path, query={**query, "limit": LARGEST_PAGE, "cursor": cursor})
            yield page["items"]
            if not (cursor := page["next_cursor"]):
                return

"""Sends records to one workspace of a running service, and reads its answers. It imports nothing of the service."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import httpx
import tenacity

from tallymark.client.encoding import Sendable, batches, path_segment, query
from tallymark.errors import InvalidError, TallymarkError, UnavailableError

Answer = dict[str, Any]

_URL = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?", re.IGNORECASE)
_TRY_AGAIN = (429, 502, 503, 504)


class RefusedError(TallymarkError):
    """An answer that asking again would not change. `position` counts a bad record from 1, among all that were sent."""

    def __init__(self, message: str, status: int = 500, position: int | None = None) -> None:
        super().__init__(message)
        self.status, self.position = status, position


@dataclass
class Received:
    """The service's answers to one `send`, added up."""

    received: int = 0
    replaced: int = 0
    unmatched: int = 0
    ignored_fields: list[str] = field(default_factory=list)


class Client:
    """Defaults: TALLYMARK_URL, TALLYMARK_TOKEN, and TALLYMARK_WORKSPACE or else `default`.

    A request that finds the service away or busy is made up to `attempts` times, and then raises
    UnavailableError. Threads may share a client. It keeps no connection open, so it needs no closing.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        workspace: str | None = None,
        token: str | None = None,
        timeout: float = 300,
        attempts: int = 5,
        parse_float: Callable[[str], Any] = float,
    ) -> None:
        url = (url or os.getenv("TALLYMARK_URL") or "").strip().rstrip("/")
        self._token = (token or os.getenv("TALLYMARK_TOKEN") or "").strip()
        if not _URL.fullmatch(url):
            raise InvalidError("the URL (or TALLYMARK_URL) must be like https://host:port, with no password or query")
        # Checked here because httpx would quote a bad header, token and all.
        if not re.fullmatch(r"[!-~]*", self._token):
            raise InvalidError("the token (or TALLYMARK_TOKEN) holds a character that no token has")
        try:
            self.url = str(httpx.URL(url))
        except httpx.InvalidURL as error:
            raise InvalidError(f"the URL (or TALLYMARK_URL): {error}") from None
        self.workspace = workspace or os.getenv("TALLYMARK_WORKSPACE") or "default"
        self._timeout, self._attempts, self._parse_float = timeout, attempts, parse_float

    def send(
        self, kind: str, records: Mapping[str, Any] | Iterable[Sendable], progress: Callable[[int], None] | None = None
    ) -> Received:
        """Store one record or any number, in as many requests as it takes. Each request is stored whole or not at all.

        A record is a mapping, or its JSON as bytes. `progress` is told how many are stored so far.
        """
        total = Received()
        try:
            for batch in batches([records] if isinstance(records, Mapping) else records):
                answer = self._request("POST", path_segment(kind), records=batch)
                total.received += answer["received"]
                total.replaced += answer.get("replaced", 0)
                total.unmatched += answer.get("unmatched", 0)
                total.ignored_fields = sorted({*total.ignored_fields, *answer["ignored_fields"]})
                if progress:
                    progress(total.received)
        except TallymarkError as error:
            message = str(error)
            if isinstance(error, RefusedError) and error.position:
                in_request, error.position = error.position, error.position + total.received
                message = message.replace(f": record {in_request}:", f": record {error.position}:", 1)
            if total.received:
                message += f"; {total.received:,} records were stored, and it is safe to send them again"
            error.args = (message,)
            raise
        return total

    def collisions_by_cause(self, kind: str, records: Iterable[Sendable]) -> dict[str, list[int]]:
        """The positions, from 1, of those that would replace a different record (`id`), or count twice."""
        found: dict[str, list[int]] = {}
        asked = 0
        for batch in batches(records):
            answer = self._request("POST", "collisions", path_segment(kind), records=batch)
            for cause, positions in ({"id": answer["positions"]} | answer.get("repeats", {})).items():
                found.setdefault(cause, []).extend(asked + position for position in positions)
            asked += len(batch)
        return found

    def get(self, path: str = "", /, *ids: object, **parameters: Any) -> Answer:
        """The answer at a path under the workspace. `ids` are further parts of the path, and are escaped.

        `get("insights/procedures", "refund", window="30d", release=[4, 5], attr={"language": "de"})`
        """
        return self._request("GET", path.strip("/"), *map(path_segment, ids), parameters=query(parameters))

    def items(self, path: str, /, **parameters: Any) -> Iterator[Answer]:
        """Every item of a list such as `sessions`, fetched a page at a time."""
        while True:
            page = self.get(path, **parameters)
            yield from page["items"]
            paged_by = "cursor" if "next_cursor" in page else "offset"
            if not page[f"next_{paged_by}"]:
                return
            parameters[paged_by] = page[f"next_{paged_by}"]

    @cached_property
    def _http(self) -> httpx.Client:
        return httpx.Client(
            headers={"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=httpx.Timeout(self._timeout, connect=min(self._timeout, 10)),
        )

    def _request(self, method: str, *path: str, records: Sequence[bytes] = (), parameters: Any = None) -> Answer:
        if not self._token:
            raise RefusedError("there is no token: set TALLYMARK_TOKEN", 401)
        address = "/".join([self.url, "v1/workspaces", path_segment(self.workspace), *filter(None, path)])
        body = b"[" + b",".join(records) + b"]" if records else None
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(UnavailableError),
            wait=tenacity.wait_exponential(multiplier=0.5, max=10),
            stop=tenacity.stop_after_attempt(self._attempts),
            reraise=True,
        )
        return retrying(self._attempt, self._http.build_request(method, address, content=body, params=parameters))

    def _attempt(self, request: httpx.Request) -> Answer:
        try:
            response = self._http.send(request)
        except httpx.HTTPError as error:
            cause = f"{type(error).__name__}: {self._shown(error)}"
            raise UnavailableError(f"{self.url} cannot be reached ({cause})") from None
        try:
            answer = dict(json.loads(response.content, parse_float=self._parse_float))
        except (ValueError, TypeError):
            answer = {}
        status = response.status_code
        # A proxy's sign-in page is a 200 too.
        if status == 200 and answer and (request.method == "GET" or "received" in answer):
            return answer
        detail = answer.get("detail", "not a Tallymark reply; check the URL")
        message = f"{self.url} answered {status}: {self._shown(detail)}"
        if status in _TRY_AGAIN:
            raise UnavailableError(message)
        position = answer.get("position")
        raise RefusedError(message, status, position if isinstance(position, int) else None)

    def _shown(self, text: object) -> str:
        return str(text).replace(self._token, "[token]")[:500]

"""Posts `model-calls` records to the service."""

import json
import re
from collections.abc import Callable
from functools import cached_property
from typing import Any
from urllib.parse import quote

import httpx

from tallymark.errors import InvalidError, UnavailableError
from tallymark.recorder.records import Record


class Service:
    def __init__(self, url: str, token: str, workspace: str) -> None:
        base, token = httpx.URL(url.strip()), token.strip()
        if base.scheme not in ("http", "https") or not base.host or base.userinfo or base.query or base.fragment:
            raise InvalidError("url (or TALLYMARK_URL) must be like https://host:port, with no password or query")
        if not re.fullmatch(r"[!-~]*", token):
            raise InvalidError("token (or TALLYMARK_TOKEN) holds a character that no token has")
        self.endpoint = f"{str(base).rstrip('/')}/v1/workspaces/{quote(workspace, safe='')}/model-calls"
        self._token = token

    @cached_property
    def _client(self) -> httpx.Client:
        # No connection is kept open, so a fork inherits none.
        return httpx.Client(
            headers={"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"},
            limits=httpx.Limits(max_keepalive_connections=0),
            timeout=15,
        )

    def reset(self) -> None:
        """In a forked child, leave the parent's client and its locks behind."""
        vars(self).pop("_client", None)

    def send(self, records: list[Record], on_refused: Callable[[Record, str], None]) -> None:
        """Return once each record is stored or refused. Raise UnavailableError if they should be sent again later."""
        if not records:
            return
        status, answer = self._post(records)
        # A proxy's sign-in page is a 200 too.
        if status == 200 and "received" in answer:
            return
        position = answer.get("position")
        if status == 422 and isinstance(position, int) and 1 <= position <= len(records):
            on_refused(records[position - 1], self._detail(answer))
            records = records[: position - 1] + records[position:]
        elif status != 413 or len(records) == 1:
            raise UnavailableError(f"{self.endpoint} answered {status}: {self._detail(answer)}")
        # In halves, or a batch full of bad records would be sent whole once for each of them.
        middle = len(records) // 2
        self.send(records[:middle], on_refused)
        self.send(records[middle:], on_refused)

    def _post(self, records: list[Record]) -> tuple[int, dict[str, Any]]:
        if not self._token:
            raise UnavailableError("there is no token: pass one or set TALLYMARK_TOKEN")
        known = [{field: value for field, value in record.items() if value is not None} for record in records]
        try:
            response = self._client.post(self.endpoint, content=json.dumps(known))
        except httpx.HTTPError as error:
            raise UnavailableError(f"{self.endpoint} cannot be reached ({type(error).__name__})") from None
        try:
            return response.status_code, dict(response.json())
        except (ValueError, TypeError):
            return response.status_code, {}

    def _detail(self, answer: dict[str, Any]) -> str:
        return str(answer.get("detail", "not a Tallymark reply")).replace(self._token, "[token]")[:300]

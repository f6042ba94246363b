"""Asking a running service."""

from decimal import Decimal
from typing import Any
from urllib.parse import quote

import httpx

from tallymark.errors import TallymarkError

_TIMEOUT = httpx.Timeout(150, connect=10)


class CouldNotAskError(TallymarkError):
    pass


class Client:
    def __init__(self, url: str, workspace: str, token: str) -> None:
        # Checked here because httpx would quote a bad header, token and all.
        if not (token and token.isascii() and token.isprintable()):
            raise CouldNotAskError("set TALLYMARK_TOKEN to a token that can read the workspace")
        self._workspace = f"{url.rstrip('/')}/v1/workspaces/{quote(workspace, safe='')}"
        self.http = httpx.Client(headers={"Authorization": f"Bearer {token}"}, timeout=_TIMEOUT)

    def get(self, path: str, **parameters: Any) -> Any:
        given = {name: value for name, value in parameters.items() if value is not None}
        try:
            response = self.http.get(self._workspace + path, params=given)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise CouldNotAskError(f"no answer from the service at --url: {error}") from None
        try:
            body = response.json(parse_float=Decimal)
            if response.status_code == 200:
                return body
            detail = body["detail"]
        except (ValueError, KeyError, TypeError):
            detail = "that is no answer of Tallymark's; check --url"
        raise CouldNotAskError(f"the service answered {response.status_code}: {detail}")

"""Ids in paths. Routing on the decoded path would split an id at an encoded slash, so it is done undecoded."""

from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Path
from starlette.convertors import Convertor, register_url_convertor
from starlette.types import ASGIApp, Receive, Scope, Send

from tallymark.service.api.parameters import Name

PathId = Annotated[Name, Path()]
WORKSPACE = "/v1/workspaces/{ws:id}"


class _Id(Convertor[str]):
    regex = "[^/]+"

    def convert(self, value: str) -> str:
        return unquote(value)

    def to_string(self, value: str) -> str:
        return quote(value, safe="")


register_url_convertor("id", _Id())


class RouteUndecoded:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope = {**scope, "path": quote(scope["raw_path"], safe="/%")}
        await self.app(scope, receive, send)

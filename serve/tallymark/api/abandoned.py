"""Stopping a read, the API's or a page's, when its client goes away. psycopg then cancels the statement too."""

import asyncio

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CLIENT_WENT_AWAY = 499


class CancelAbandonedReads:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET":
            return await self.app(scope, receive, send)
        is_answered = False

        async def answer(message: Message) -> None:
            nonlocal is_answered
            is_answered = True
            await send(message)

        async def disconnection() -> Message:
            while (message := await receive())["type"] != "http.disconnect":
                pass
            if not is_answered:
                handling.cancel()
            return message

        gone = asyncio.create_task(disconnection())
        handling = asyncio.ensure_future(self.app(scope, lambda: asyncio.shield(gone), answer))
        try:
            return await handling
        except asyncio.CancelledError:
            if is_answered or not gone.done():
                raise
            return await Response(status_code=CLIENT_WENT_AWAY)(scope, receive, send)
        finally:
            gone.cancel()

"""Stopping a read, the API's or a page's, when its client goes away. psycopg then cancels the statement too."""

import asyncio

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CLIENT_WENT_AWAY = 499

# Most reads end sooner, and so never pay for the task that listens.
_LISTEN_AFTER_SECONDS = 0.1


class CancelAbandonedReads:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or (handling := asyncio.current_task()) is None:
            return await self.app(scope, receive, send)
        is_answered = is_abandoned = False
        listening: list[asyncio.Task[None]] = []

        async def answer(message: Message) -> None:
            nonlocal is_answered
            is_answered = True
            await send(message)

        async def listen() -> None:
            nonlocal is_abandoned
            while (await receive())["type"] != "http.disconnect":
                pass
            is_abandoned = not is_answered and handling.cancel()

        loop = handling.get_loop()
        timer = loop.call_later(_LISTEN_AFTER_SECONDS, lambda: listening.append(loop.create_task(listen())))
        try:
            return await self.app(scope, receive, answer)
        except asyncio.CancelledError:
            if not is_abandoned or handling.uncancel():
                raise
            return await Response(status_code=CLIENT_WENT_AWAY)(scope, receive, send)
        finally:
            timer.cancel()
            for task in listening:
                task.cancel()

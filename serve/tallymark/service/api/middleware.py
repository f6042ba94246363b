"""What happens around every request, the API's or a page's."""

import asyncio
import logging
import time
from dataclasses import dataclass
from urllib.parse import quote

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

CLIENT_WENT_AWAY = 499
# Most reads end sooner, and so never pay for the task that listens for their client's leaving.
_LISTEN_AFTER_SECONDS = 0.1

log = logging.getLogger("tallymark.requests")


@dataclass
class Requests:
    """Logs each request, and stops a read whose client goes away. psycopg then cancels the statement too."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or (handling := asyncio.current_task()) is None:
            return await self.app(scope, receive, send)
        # Routing on the decoded path would split an id at an encoded slash.
        path = quote(scope["raw_path"], safe="/%")
        began, status, is_abandoned = time.perf_counter(), None, False

        async def answer(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        async def listen() -> None:
            nonlocal is_abandoned
            while scope["method"] == "GET" and not (status or is_abandoned):
                is_abandoned = (await receive())["type"] == "http.disconnect" and not status and handling.cancel()

        loop = handling.get_loop()
        timer = loop.call_later(_LISTEN_AFTER_SECONDS, lambda: listening.append(loop.create_task(listen())))
        listening: list[asyncio.Handle | asyncio.Task[None]] = [timer]
        try:
            await self.app({**scope, "path": path}, receive, answer)
        except asyncio.CancelledError:
            if not is_abandoned or handling.uncancel():
                raise
            await Response(status_code=CLIENT_WENT_AWAY)(scope, receive, answer)
        finally:
            for each in listening:
                each.cancel()
            # Without the query string, because a sign-in link has a token in it.
            log.info("%s %s %d %.0f ms", scope["method"], path, status or 500, 1000 * (time.perf_counter() - began))

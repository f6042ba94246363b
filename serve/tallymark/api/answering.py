"""What every read handler does: bind, run the endpoint's query, and pass its JSON on."""

import asyncio
from typing import Any

from fastapi import Request, Response

from tallymark.api.backend import Backend
from tallymark.api.parameters import Parameters
from tallymark.errors import InvalidError

CLIENT_WENT_AWAY = 499


async def answer(request: Request, endpoint: str, parameters: Parameters, **path: Any) -> Response:
    for name, value in parameters:
        if not isinstance(value, list) and len(request.query_params.getlist(name)) > 1:
            raise InvalidError(f"{name}: it can be given only once")
    backend: Backend = request.app.state.backend
    query = asyncio.create_task(backend.answer(endpoint, parameters.bound() | path))
    gone = asyncio.create_task(_disconnection(request))
    try:
        await asyncio.wait([query, gone], return_when=asyncio.FIRST_COMPLETED)
    finally:
        gone.cancel()
        # psycopg cancels the statement on the server as well.
        query.cancel()
    if not query.done():
        return Response(status_code=CLIENT_WENT_AWAY)
    return Response(query.result(), media_type="application/json", headers={"Cache-Control": "no-store"})


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass

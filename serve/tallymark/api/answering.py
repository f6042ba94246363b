"""What every read handler does: bind, run the endpoint's query, and pass its JSON on."""

from typing import Any

from fastapi import Request, Response

from tallymark.api.backend import Backend
from tallymark.api.parameters import Parameters
from tallymark.errors import InvalidError


async def answer(request: Request, endpoint: str, parameters: Parameters, **path: Any) -> Response:
    for name, value in parameters:
        if not isinstance(value, list) and len(request.query_params.getlist(name)) > 1:
            raise InvalidError(f"{name}: it can be given only once")
    backend: Backend = request.app.state.backend
    body = await backend.answer(endpoint, parameters.bound() | path)
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})

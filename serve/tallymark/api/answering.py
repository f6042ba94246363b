"""What every read handler does: bind, run the endpoint's query, and pass its JSON on."""

from collections import defaultdict
from typing import Any

from fastapi import Request, Response

from tallymark.api.backend import Backend
from tallymark.api.parameters import Parameters
from tallymark.errors import InvalidError


async def answer(request: Request, endpoint: str, parameters: Parameters, **path: Any) -> Response:
    sent = defaultdict(list)
    for name, value in request.query_params.multi_items():
        sent[name].append(value)
    for name, values in sent.items():
        if len(values) > 1 and not isinstance(getattr(parameters, name, []), list):
            raise InvalidError(f"{name}: it can be given only once")
    backend: Backend = request.app.state.backend
    body = await backend.answer(endpoint, parameters.bound() | parameters.bound_attributes(sent) | path)
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})

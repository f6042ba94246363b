"""What every read handler does: bind, run the endpoint's query, and pass its JSON on."""

from collections.abc import Mapping
from typing import Any, get_origin

from fastapi import Request, Response
from pydantic import ValidationError

from tallymark.errors import InvalidError
from tallymark.service.api.backend import Backend
from tallymark.service.api.declared import parameters_of
from tallymark.service.api.parameters import ATTRIBUTE, Parameters
from tallymark.storage.live import Model


async def answer(request: Request, endpoint: str, shared: type[Parameters], **path: Any) -> Response:
    backend: Backend = request.app.state.backend
    sent = {name: request.query_params.getlist(name) for name in request.query_params}
    try:
        values = bound(shared, await backend.model(endpoint, may_be_stale=not endpoint.startswith("queries/")), sent)
    except InvalidError:
        # A newer build may take what the last one did not.
        values = bound(shared, await backend.model(endpoint), sent)
    body = await backend.answer(endpoint, values | path)
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})


def bound(shared: type[Parameters], model: Model, sent: Mapping[str, list[str]]) -> dict[str, Any]:
    """What a query string binds in a model."""
    takes = parameters_of(shared, model)
    lists = {name for name, field in takes.model_fields.items() if get_origin(field.annotation) is list}
    try:
        parameters = takes.model_validate({name: each if name in lists else each[-1] for name, each in sent.items()})
    except ValidationError as error:
        raise InvalidError("; ".join(f"{each['loc'][0]}: {reason(each)}" for each in error.errors()[:5])) from None
    for name, values in sent.items():
        if ("attributes" if name.startswith(ATTRIBUTE) else name) in model.cannot_apply:
            raise InvalidError(f"{name}: this query cannot apply it to all that it reads")
        if len(values) > 1 and name in takes.model_fields.keys() - lists:
            raise InvalidError(f"{name}: it can be given only once")
    return parameters.bound() | parameters.bound_attributes(sent)


def reason(problem: Mapping[str, Any]) -> str:
    return "not a parameter of this endpoint" if problem["type"] == "extra_forbidden" else str(problem["msg"])

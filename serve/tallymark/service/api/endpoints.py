"""Which model of the dbt project answers at which path."""

import json
from functools import partial
from urllib.parse import unquote

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter, ValidationError
from starlette.routing import Route

from tallymark.errors import InvalidError, NotFoundError
from tallymark.service.api.access import WORKSPACE, Caller, caller_of, workspace_for
from tallymark.service.api.answering import Sent, bound, described
from tallymark.service.api.backend import Backend
from tallymark.service.api.parameters import Name

_IDS = TypeAdapter(dict[str, Name])

# By their tag in the OpenAPI document. Their paths are below a workspace's, and the ids in them are bound by name.
ENDPOINTS = {
    "quality": {
        "/insights/overview": "overview",
        "/insights/procedures/{procedure_id}": "procedure",
        "/insights/procedures/{procedure_id}/rules/{rule_id}": "rule",
        "/insights/releases/compare": "compare_releases",
        "/insights/releases/cases": "release_cases",
        "/insights/cases": "list_cases",
        "/insights/versions": "compare_versions",
        "/insights/report": "report",
        "/insights/breakdown": "quality_breakdown",
        "/insights/movers": "movers",
        "/sessions": "list_sessions",
        "/sessions/{session_id}": "get_session",
    },
    "review": {
        "/insights/review-queue": "review_queue",
        "/insights/audit-queue": "audit_queue",
        "/insights/procedures/{procedure_id}/rules/{rule_id}/verdict-effects": "preview_verdicts",
        "/alerts": "list_alerts",
    },
    "spend": {
        "/usage": "usage",
        "/usage/breakdown": "spend_breakdown",
        "/usage/budget": "budget",
        "/insights/costs": "cost_insights",
        "/ai/estimate": "estimate",
        "/model-calls": "list_calls",
        "/model-calls/{call_id}": "get_call",
    },
    "service": {"": "get_workspace"},
}
IN_WORKSPACE = {path: model for group in ENDPOINTS.values() for path, model in group.items()}
# These take the workspace as a parameter. The first is at the path that existing dashboards call.
ADMIN_INSIGHTS = "/admin/claude/insights"
OF_ANY_WORKSPACE = {ADMIN_INSIGHTS: "cost_insights", "/v1/model-prices": "model_prices"}


async def answer(backend: Backend, model: str, sent: Sent, workspace: str, /, **ids: str) -> bytes:
    """The JSON, for a caller that is known to be allowed to read the workspace."""
    ids = checked_ids(ids)
    build = await backend.build(may_be_stale="name" not in ids)
    model = model.format(name=ids.pop("name", None))
    try:
        values = bound(build.endpoint(model), sent)
    except (InvalidError, NotFoundError):
        # A newer build may take what the last one did not.
        values = bound((await backend.build()).endpoint(model), sent)
    if "procedure_id" in ids:
        ids["procedure"] = ids["procedure_id"]
    return await backend.answer(model, values | ids | {"workspace": workspace})


def checked_ids(ids: dict[str, str]) -> dict[str, str]:
    try:
        return _IDS.validate_python(ids)
    except ValidationError as error:
        raise InvalidError(described(error.errors())) from None


async def workspaces_of(caller: Caller, backend: Backend) -> list[str]:
    if caller.workspace:
        return [caller.workspace]
    return list(json.loads(await answer(backend, "list_workspaces", {}, ""))["workspaces"])


async def _read(model: str, request: Request) -> Response:
    sent = {name: request.query_params.getlist(name) for name in request.query_params}
    ids = {name: unquote(text) for name, text in request.path_params.items() if name != "ws"}
    if "ws" in request.path_params:
        workspace = await workspace_for(request, "read")
    else:
        caller, default = await caller_of(request), "default" if model == "cost_insights" else ""
        if len(named := sent.pop("workspace", [])) > 1:
            raise InvalidError("workspace: it can be given only once")
        ids = {"workspace": named[0]} if named else {}
        caller.require("read", workspace := ids.get("workspace") or caller.workspace or default)
    body = await answer(request.app.state.backend, model, sent, workspace, **ids)
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})


async def _list_workspaces(request: Request) -> Response:
    caller = await caller_of(request)
    caller.require("read", caller.workspace)
    if unknown := list(request.query_params):
        raise InvalidError(f"{unknown[0]}: not a parameter of this endpoint")
    return JSONResponse({"workspaces": await workspaces_of(caller, request.app.state.backend)})


# Plain routes, since what they take is known only from the live build, and FastAPI's layers would cost each read time.
ROUTES = [
    *(Route(WORKSPACE + path, partial(_read, model)) for path, model in IN_WORKSPACE.items()),
    *(Route(path, partial(_read, model)) for path, model in OF_ANY_WORKSPACE.items()),
    Route(WORKSPACE + "/queries/{name}", partial(_read, "queries/{name}")),
    Route("/v1/workspaces", _list_workspaces),
]

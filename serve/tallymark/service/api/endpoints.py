"""Which model of the dbt project answers at which path, and the parameters that it takes."""

import json
from functools import partial
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter, ValidationError
from starlette.routing import Route

from tallymark.errors import InvalidError, NotFoundError
from tallymark.service.api import parameters as takes
from tallymark.service.api.access import WORKSPACE, Caller, caller_of, workspace_for
from tallymark.service.api.answering import Sent, bound, described
from tallymark.service.api.backend import Backend

_IDS = TypeAdapter(dict[str, takes.Name])


class Endpoint(NamedTuple):
    """The ids in `path` are bound under their own names."""

    path: str
    model: str
    parameters: type[takes.Parameters] = takes.Parameters

    async def answer(self, backend: Backend, sent: Sent, workspace: str, **ids: str) -> bytes:
        """The JSON, for a caller that is known to be allowed to read the workspace."""
        ids = checked_ids(ids)
        model = self.model.format(name=ids.pop("name", None))
        build = await backend.build(may_be_stale=self is not OWN_QUERY)
        try:
            values = bound(self.parameters, build.endpoint(model), sent)
        except (InvalidError, NotFoundError):
            # A newer build may take what the last one did not.
            values = bound(self.parameters, (await backend.build()).endpoint(model), sent)
        if "procedure_id" in ids:
            ids["procedure"] = ids["procedure_id"]
        return await backend.answer(model, values | ids | {"workspace": workspace})


# By their tag in the OpenAPI document. Their paths are below a workspace's.
ENDPOINTS = {
    "quality": [
        Endpoint("/insights/overview", "overview", takes.Filters),
        Endpoint("/insights/procedures/{procedure_id}", "procedure", takes.Filters),
        Endpoint("/insights/procedures/{procedure_id}/rules/{rule_id}", "rule", takes.FilteredSlice),
        Endpoint("/insights/releases/compare", "compare_releases", takes.Filters),
        Endpoint("/insights/releases/cases", "release_cases", takes.KeyPage),
        Endpoint("/insights/cases", "list_cases", takes.KeyPage),
        Endpoint("/insights/versions", "compare_versions", takes.VersionChoice),
        Endpoint("/insights/report", "report", takes.Filters),
        Endpoint("/insights/breakdown", "quality_breakdown", takes.QualityBreakdown),
        Endpoint("/insights/movers", "movers", takes.AllFilters),
        Endpoint("/sessions", "list_sessions", takes.SessionSearch),
        Endpoint("/sessions/{session_id}", "get_session"),
    ],
    "review": [
        Endpoint("/insights/review-queue", "review_queue", takes.FilteredSlice),
        Endpoint("/insights/audit-queue", "audit_queue", takes.FilteredSlice),
        Endpoint(
            "/insights/procedures/{procedure_id}/rules/{rule_id}/verdict-effects", "preview_verdicts", takes.Filters
        ),
        Endpoint("/alerts", "list_alerts", takes.Slice),
    ],
    "spend": [
        Endpoint("/usage", "usage", takes.SpendFilters),
        Endpoint("/usage/breakdown", "spend_breakdown", takes.SpendBreakdown),
        Endpoint("/usage/budget", "budget", takes.Month),
        Endpoint("/insights/costs", "cost_insights", takes.CostWindow),
        Endpoint("/ai/estimate", "estimate", takes.Estimate),
        Endpoint("/model-calls", "list_calls", takes.CallSearch),
        Endpoint("/model-calls/{call_id}", "get_call"),
    ],
    "service": [Endpoint("", "get_workspace")],
}
OWN_QUERY = Endpoint("/queries/{name}", "queries/{name}", takes.AllFilters)
# These have no workspace in their paths. The first is at the path that existing dashboards call.
ADMIN_INSIGHTS = Endpoint("/admin/claude/insights", "cost_insights", takes.AdminCostWindow)
MODEL_PRICES = Endpoint("/v1/model-prices", "model_prices", takes.OptionalWorkspace)
WORKSPACES = Endpoint("/v1/workspaces", "list_workspaces")
BY_MODEL = {each.model: each for each in chain(*ENDPOINTS.values(), [MODEL_PRICES])}


def checked_ids(ids: dict[str, str]) -> dict[str, str]:
    try:
        return _IDS.validate_python(ids)
    except ValidationError as error:
        raise InvalidError(described(error.errors())) from None


async def workspaces_of(caller: Caller, backend: Backend) -> list[str]:
    if caller.workspace:
        return [caller.workspace]
    return list(json.loads(await WORKSPACES.answer(backend, {}, ""))["workspaces"])


async def _read(endpoint: Endpoint, request: Request) -> Response:
    sent = {name: request.query_params.getlist(name) for name in request.query_params}
    if "ws" in request.path_params:
        workspace = await workspace_for(request, "read")
    else:
        caller, default = await caller_of(request), "default" if endpoint is ADMIN_INSIGHTS else ""
        workspace = request.query_params.get("workspace") or caller.workspace or default
        caller.require("read", workspace)
    ids = {name: unquote(text) for name, text in request.path_params.items() if name != "ws"}
    body = await endpoint.answer(request.app.state.backend, sent, workspace, **ids)
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})


async def _list_workspaces(request: Request) -> Response:
    caller = await caller_of(request)
    caller.require("read", caller.workspace)
    if unknown := list(request.query_params):
        raise InvalidError(f"{unknown[0]}: not a parameter of this endpoint")
    return JSONResponse({"workspaces": await workspaces_of(caller, request.app.state.backend)})


# Plain routes, since what they take is known only from the live build, and FastAPI's layers would cost each read time.
ROUTES = [
    *(Route(WORKSPACE + each.path, partial(_read, each)) for each in chain(*ENDPOINTS.values(), [OWN_QUERY])),
    *(Route(each.path, partial(_read, each)) for each in (ADMIN_INSIGHTS, MODEL_PRICES)),
    Route(WORKSPACES.path, _list_workspaces),
]

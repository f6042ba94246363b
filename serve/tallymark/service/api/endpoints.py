"""Which model of the dbt project answers at which path, and the parameters that it takes."""

import inspect
import re
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from tallymark.service.api import parameters as takes
from tallymark.service.api.access import AnyCaller, ReadableWorkspace
from tallymark.service.api.answering import answer
from tallymark.service.api.paths import WORKSPACE, PathId


class Endpoint(NamedTuple):
    """`path` is below a workspace's. Its ids are bound under their own names."""

    path: str
    model: str
    parameters: type[takes.Parameters] = takes.Parameters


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
# The key in a route's OpenAPI entry that names its model.
MODEL = "x-dbt-model"

router = APIRouter()


def _add(endpoint: Endpoint, tag: str) -> None:
    async def read(request: Request, ws: str, **ids: str) -> Response:
        if "procedure_id" in ids:
            ids["procedure"] = ids["procedure_id"]
        return await answer(request, endpoint.model, endpoint.parameters, workspace=ws, **ids)

    arguments: dict[str, Any] = {"request": Request, "ws": ReadableWorkspace}
    arguments |= dict.fromkeys(re.findall(r"{(\w+)}", endpoint.path), PathId)
    read.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind) for name, kind in arguments.items()]
    )
    path = WORKSPACE + endpoint.path.replace("}", ":id}")
    router.get(path, name=endpoint.model, tags=[tag], openapi_extra={MODEL: endpoint.model})(read)


for _tag, _endpoints in ENDPOINTS.items():
    for _endpoint in _endpoints:
        _add(_endpoint, _tag)


@router.get(WORKSPACE + "/queries/{name:id}", tags=["queries"])
async def query(request: Request, ws: ReadableWorkspace, name: PathId) -> Response:
    """The rows of a model of your own in `models/api/`."""
    return await answer(request, f"queries/{name}", takes.AllFilters, workspace=ws)


@router.get("/admin/claude/insights", tags=["spend"], openapi_extra={MODEL: "cost_insights"})
async def admin_insights(
    request: Request, caller: AnyCaller, query: Annotated[takes.AdminCostWindow, Query()]
) -> Response:
    """The same as `insights/costs`, at the path that existing dashboards call."""
    workspace = query.workspace or caller.workspace or "default"
    caller.require("read", workspace)
    return await answer(request, "cost_insights", type(query), workspace=workspace)


@router.get("/v1/model-prices", tags=["spend"], openapi_extra={MODEL: "model_prices"})
async def model_prices(
    request: Request, caller: AnyCaller, query: Annotated[takes.OptionalWorkspace, Query()]
) -> Response:
    workspace = query.workspace or caller.workspace
    caller.require("read", workspace)
    return await answer(request, "model_prices", type(query), workspace=workspace or "")


@router.get("/v1/workspaces", tags=["service"], openapi_extra={MODEL: "list_workspaces"})
async def list_workspaces(request: Request, caller: AnyCaller, query: Annotated[takes.Parameters, Query()]) -> Response:
    """The workspaces that this token can read."""
    caller.require("read", caller.workspace)
    if caller.workspace:
        return JSONResponse({"workspaces": [caller.workspace]})
    return await answer(request, "list_workspaces", type(query))

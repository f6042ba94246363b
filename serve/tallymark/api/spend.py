"""Where the model spend goes."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from tallymark.api.access import AnyCaller, ReadableWorkspace
from tallymark.api.answering import answer
from tallymark.api.parameters import (
    AdminCostWindow,
    CallSearch,
    CostWindow,
    Estimate,
    OptionalWorkspace,
    Parameters,
    Window,
)
from tallymark.api.paths import WORKSPACE, PathId
from tallymark.api.responses import spend

router = APIRouter(tags=["spend"])


@router.get(WORKSPACE + "/usage", response_model=spend.Usage)
async def usage(request: Request, ws: ReadableWorkspace, query: Annotated[Window, Query()]) -> Response:
    """Calls, tokens and cost: in total, and by purpose, model and day."""
    return await answer(request, "usage", query, workspace=ws)


@router.get(WORKSPACE + "/insights/costs", response_model=spend.CostInsights)
async def cost_insights(request: Request, ws: ReadableWorkspace, query: Annotated[CostWindow, Query()]) -> Response:
    """Four lists of where money may be wasted. Shadow calls are left out."""
    return await answer(request, "cost_insights", query, workspace=ws)


@router.get("/admin/claude/insights", response_model=spend.CostInsights)
async def admin_insights(request: Request, caller: AnyCaller, query: Annotated[AdminCostWindow, Query()]) -> Response:
    """The same as `insights/costs`, at the path that existing dashboards call."""
    workspace = query.workspace or caller.workspace or "default"
    caller.require("read", workspace)
    return await answer(request, "cost_insights", query, workspace=workspace)


@router.get("/v1/model-prices", response_model=spend.ModelPrices)
async def model_prices(request: Request, caller: AnyCaller, query: Annotated[OptionalWorkspace, Query()]) -> Response:
    """Today's prices, and the model of each role."""
    workspace = query.workspace or caller.workspace
    caller.require("read", workspace)
    return await answer(request, "model_prices", query, workspace=workspace or "")


@router.get(WORKSPACE + "/ai/estimate", response_model=spend.Estimate)
async def estimate(request: Request, ws: ReadableWorkspace, query: Annotated[Estimate, Query()]) -> Response:
    """What the window's calls would cost on other models, at today's prices."""
    return await answer(request, "estimate", query, workspace=ws)


@router.get(WORKSPACE + "/model-calls", response_model=spend.CallPage)
async def list_calls(request: Request, ws: ReadableWorkspace, query: Annotated[CallSearch, Query()]) -> Response:
    """Model calls, newest first."""
    return await answer(request, "list_calls", query, workspace=ws)


@router.get(WORKSPACE + "/model-calls/{call_id:id}", response_model=spend.CallDetail)
async def get_call(
    request: Request, ws: ReadableWorkspace, call_id: PathId, query: Annotated[Parameters, Query()]
) -> Response:
    """One call, with the price entry that applies to it."""
    return await answer(request, "get_call", query, workspace=ws, call_id=call_id)

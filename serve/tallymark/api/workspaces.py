"""Which workspaces there are."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from tallymark.api.access import AnyCaller, ReadableWorkspace
from tallymark.api.answering import answer
from tallymark.api.parameters import Parameters
from tallymark.api.paths import WORKSPACE
from tallymark.api.responses import workspaces

router = APIRouter(tags=["service"])
NoParameters = Annotated[Parameters, Query()]


@router.get("/v1/workspaces", response_model=workspaces.Workspaces)
async def list_workspaces(request: Request, caller: AnyCaller, query: NoParameters) -> Response:
    """The workspaces that this token can read."""
    caller.require("read", caller.workspace)
    if caller.workspace:
        return JSONResponse({"workspaces": [caller.workspace]})
    return await answer(request, "list_workspaces", query)


@router.get(WORKSPACE, response_model=workspaces.Workspace)
async def get_workspace(request: Request, ws: ReadableWorkspace, query: NoParameters) -> Response:
    """What a workspace holds: its newest data, and the values that filters can take."""
    return await answer(request, "get_workspace", query, workspace=ws)

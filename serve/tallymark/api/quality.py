"""How well the agents follow their procedures, and the sessions behind the numbers."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from tallymark.api.access import ReadableWorkspace
from tallymark.api.answering import answer
from tallymark.api.parameters import Filters, Parameters, ReleasePair, SessionSearch, VersionChoice
from tallymark.api.paths import WORKSPACE, PathId
from tallymark.api.responses import comparisons, quality, sessions

router = APIRouter(prefix=WORKSPACE, tags=["quality"])
Filtered = Annotated[Filters, Query()]


@router.get("/insights/overview", response_model=quality.Overview)
async def overview(request: Request, ws: ReadableWorkspace, query: Filtered) -> Response:
    """Tiles against the prior window, the trend, and a scoreboard of procedures."""
    return await answer(request, "overview", query, workspace=ws)


@router.get("/insights/procedures/{procedure_id:id}", response_model=quality.Procedure)
async def procedure(request: Request, ws: ReadableWorkspace, procedure_id: PathId, query: Filtered) -> Response:
    """One procedure's rules, release split, warning signs and patterns."""
    return await answer(request, "procedure", query, workspace=ws, procedure=procedure_id)


@router.get("/insights/procedures/{procedure_id:id}/rules/{rule_id:id}", response_model=quality.Rule)
async def rule(
    request: Request, ws: ReadableWorkspace, procedure_id: PathId, rule_id: PathId, query: Filtered
) -> Response:
    """One rule through all its wordings, by release and by agent."""
    return await answer(request, "rule", query, workspace=ws, procedure=procedure_id, rule_id=rule_id)


@router.get("/insights/releases/compare", response_model=comparisons.ReleaseComparison)
async def compare_releases(request: Request, ws: ReadableWorkspace, query: Annotated[ReleasePair, Query()]) -> Response:
    """Release B against release A, for each procedure and rule."""
    return await answer(request, "compare_releases", query, workspace=ws)


@router.get("/insights/versions", response_model=comparisons.VersionComparison)
async def versions(request: Request, ws: ReadableWorkspace, query: Annotated[VersionChoice, Query()]) -> Response:
    """The arms of an A/B test, or any versions, against a baseline."""
    return await answer(request, "compare_versions", query, workspace=ws)


@router.get("/insights/report", response_model=quality.Report)
async def report(request: Request, ws: ReadableWorkspace, query: Filtered) -> Response:
    """Every pattern by procedure and theme, with example quotes."""
    return await answer(request, "report", query, workspace=ws)


@router.get("/sessions", response_model=sessions.SessionPage)
async def list_sessions(request: Request, ws: ReadableWorkspace, query: Annotated[SessionSearch, Query()]) -> Response:
    """The sessions behind a number, newest first."""
    return await answer(request, "list_sessions", query, workspace=ws)


@router.get("/sessions/{session_id:id}", response_model=sessions.SessionDetail)
async def get_session(
    request: Request, ws: ReadableWorkspace, session_id: PathId, query: Annotated[Parameters, Query()]
) -> Response:
    """One session, with its checks and model calls."""
    return await answer(request, "get_session", query, workspace=ws, session_id=session_id)

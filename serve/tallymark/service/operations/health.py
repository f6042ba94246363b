"""`/healthz`: whether queries can be answered, and which background jobs are not working."""

from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from tallymark.service.api.backend import Backend
from tallymark.service.operations.jobs import Runner, Trouble

router = APIRouter(tags=["service"])


class Health(BaseModel):
    status: Literal["ok", "degraded"]
    jobs: dict[str, Trouble] | None = Field(None, description="Those that are not working. The log has the cause")


@router.get("/healthz", response_model_exclude_none=True)
async def health(request: Request) -> Health:
    """200 when queries can be answered, also while a background job is not working. Needs no token."""
    backend: Backend = request.app.state.backend
    runners: list[Runner] = request.app.state.runners
    await backend.check_health()
    troubles = {runner.name: trouble for runner in runners if (trouble := runner.trouble)}
    return Health(status="degraded" if troubles else "ok", jobs=troubles or None)

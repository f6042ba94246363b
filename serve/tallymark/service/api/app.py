"""The application, and what it says of itself."""

from typing import Annotated, Literal

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel, Field
from starlette.routing import Route

from tallymark import __version__
from tallymark.service.api import endpoints, writes
from tallymark.service.api.access import Access, Caller, caller_of
from tallymark.service.api.backend import Backend
from tallymark.service.api.failures import FAILURES, Failure, respond
from tallymark.service.api.middleware import Requests
from tallymark.service.api.openapi import describe
from tallymark.service.operations.jobs import Trouble
from tallymark.settings import Settings
from tallymark.storage.store.tokens import Scope


class TokenInfo(BaseModel):
    scope: Scope | Literal["admin"]
    workspace: str | None = Field(description="Null for every workspace")
    name: str | None
    can_review: bool = Field(description="Whether it reads, and sends reviews, audits, patterns and rule links")


class Health(BaseModel):
    status: Literal["ok", "degraded"]
    jobs: dict[str, Trouble] | None = Field(None, description="Those that are not working. The log has the cause")


def create_app(url: str, settings: Settings, admin_token: str) -> FastAPI:
    backend = Backend(url, settings)
    app: FastAPI = FastAPIOffline(
        title="Tallymark",
        summary="How well AI agents follow their procedures, what a release changed, and where the spend goes.",
        version=__version__,
        lifespan=lambda _: backend.opened(),
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": {"model": Failure}, 503: {"model": Failure}},
        exception_handlers=dict.fromkeys(FAILURES, respond),
    )
    app.state.backend, app.state.access, app.state.jobs = backend, Access(backend, admin_token), []
    app.add_middleware(Requests)
    app.include_router(writes.router)

    @app.get("/v1/token", tags=["service"])
    async def get_token(caller: Annotated[Caller, Depends(caller_of)], _: writes.NoParameters) -> TokenInfo:
        """What the token of this request may do."""
        scope = caller.scope or "admin"
        return TokenInfo(scope=scope, workspace=caller.workspace, name=caller.name, can_review=caller.can_review)

    @app.get("/healthz", tags=["service"], response_model_exclude_none=True, openapi_extra={"security": []})
    async def health() -> Health:
        """200 when queries can be answered, also while a background job is not working. Needs no token."""
        await backend.check_health()
        troubles = {job.name: trouble for job in app.state.jobs if (trouble := job.trouble)}
        return Health(status="degraded" if troubles else "ok", jobs=troubles or None)

    async def openapi(_: Request) -> JSONResponse:
        return JSONResponse(describe(app.openapi(), await backend.build()))

    # Routes are tried in order. Ours for the document comes before FastAPI's own.
    app.router.routes[:0] = [*endpoints.ROUTES, Route("/openapi.json", openapi)]
    return app

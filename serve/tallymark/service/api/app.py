"""The application factory."""

from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi_offline import FastAPIOffline
from starlette.routing import Route

from tallymark.service.api import access, collisions, endpoints, failures, writes
from tallymark.service.api.abandoned import CancelAbandonedReads
from tallymark.service.api.access import Access
from tallymark.service.api.backend import Backend
from tallymark.service.api.failures import Failure
from tallymark.service.api.openapi import describe
from tallymark.service.api.paths import RouteUndecoded
from tallymark.settings import Settings


def create_app(url: str, settings: Settings, admin_token: str) -> FastAPI:
    backend = Backend(url, settings)
    app: FastAPI = FastAPIOffline(
        title="Tallymark",
        summary="How well AI agents follow their procedures, what a release changed, and where the spend goes.",
        version=version("tallymark"),
        lifespan=lambda _: backend.opened(),
        redoc_url=None,
        redirect_slashes=False,
        swagger_ui_parameters={"validatorUrl": None},
        responses={"4XX": {"model": Failure}, 503: {"model": Failure}},
    )
    app.state.backend = backend
    app.state.access = Access(backend, admin_token)
    app.add_middleware(CancelAbandonedReads)
    app.add_middleware(RouteUndecoded)
    failures.add_handlers(app)
    for module in (writes, collisions, endpoints, access):
        app.include_router(module.router)

    async def openapi(_: Request) -> JSONResponse:
        return JSONResponse(describe(app.openapi(), await backend.build()))

    # Ahead of FastAPI's own route.
    app.router.routes.insert(0, Route("/openapi.json", openapi, include_in_schema=False))
    return app

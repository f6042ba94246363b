"""The application factory."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from tallymark.api import access, collisions, failures, quality, spend, workspaces, writes
from tallymark.api.abandoned import CancelAbandonedReads
from tallymark.api.access import Access
from tallymark.api.backend import Backend
from tallymark.api.paths import RouteUndecoded
from tallymark.api.responses.workspaces import Failure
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
    for module in (writes, collisions, quality, spend, workspaces, access):
        app.include_router(module.router)

    def with_record_schemas() -> dict[str, Any]:
        document = FastAPI.openapi(app)
        document["components"]["schemas"] |= {f"{name}Record": each for name, each in writes.RECORD_SCHEMAS.items()}
        return document

    app.openapi = with_record_schemas  # type: ignore[method-assign]
    return app

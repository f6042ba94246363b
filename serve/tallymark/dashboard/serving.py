"""From a request to a page, one of its tables as CSV, or a page that says what went wrong."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import wraps
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import StreamingResponse
from starlette.exceptions import HTTPException

from tallymark.api.failures import FAILURE_HEADERS, explain
from tallymark.api.parameters import WINDOW_DAYS
from tallymark.dashboard.address import DEFAULT_WINDOW, Address
from tallymark.dashboard.client import Api, RefusedError, Row
from tallymark.dashboard.rendering import HEADERS, render
from tallymark.dashboard.searches import BEHIND
from tallymark.dashboard.signing_in import COOKIE, ask_to_sign_in, redirect
from tallymark.dashboard.tables import PAGE_ROWS
from tallymark.dashboard.visit import Builder, Page, Visit
from tallymark.errors import NotFoundError

log = logging.getLogger("tallymark")
Handler = Callable[[Request], Awaitable[Response]]


def errors_as_pages(handler: Handler) -> Handler:
    @wraps(handler)
    async def guarded(request: Request) -> Response:
        try:
            return await handler(request)
        except Exception as error:
            status, detail = explain(error)
            if status == HTTPStatus.UNAUTHORIZED:
                return ask_to_sign_in(request)
            if status == HTTPStatus.INTERNAL_SERVER_ERROR:
                log.exception("the page %s failed", request.url.path)
            return _error_page(request, status, detail)

    return guarded


async def not_found(request: Request, error: Exception) -> Response:
    """A browser that strays gets a page. The API's own paths keep their JSON."""
    assert isinstance(error, HTTPException)
    if "text/html" in request.headers.get("Accept", "") and not request.url.path.startswith(("/v1", "/admin")):
        return _error_page(request, error.status_code, "there is no page at this address")
    return await http_exception_handler(request, error)


def page_handler(build: Builder) -> Handler:
    async def handle(request: Request) -> Response:
        if COOKIE not in request.cookies:
            return ask_to_sign_in(request)
        api, here = Api(request.app, request.cookies[COOKIE]), Address.of(request)
        frame: dict[str, Any] = {"here": here, "origin": str(request.base_url).rstrip("/")}
        if not (name := here.one("workspace")):
            if names := (await api.get("workspaces"))["workspaces"]:
                return redirect(here.but(workspace=names[0]))
            return render("welcome", **frame, workspaces=[], name="default")

        visit = Visit(api, here, name)
        listing, workspace, page = await asyncio.gather(
            api.get("workspaces"), visit.get(), build(visit), return_exceptions=True
        )
        frame |= {"name": name, "workspaces": _succeeded(listing)["workspaces"]}
        if isinstance(workspace, RefusedError) and workspace.status == HTTPStatus.NOT_FOUND:
            return render("welcome", 200 if name in frame["workspaces"] else 404, **frame)
        if table := here.one("csv"):
            return _download(_succeeded(page), table)
        return _show(_succeeded(page), _succeeded(workspace), frame)

    return errors_as_pages(handle)


def _succeeded(result: Any) -> Any:
    if isinstance(result, BaseException):
        raise result
    return result


def _show(page: Page, workspace: Row, frame: dict[str, Any]) -> Response:
    return render(
        page.template,
        **frame,
        **page.extra,
        page=page,
        answer=page.answer,
        tables={table.name: table for table in page.tables},
        workspace=workspace,
        procedure_names={each["procedure_id"]: each["procedure_name"] for each in workspace["procedures"]},
        windows=WINDOW_DAYS,
        default_window=DEFAULT_WINDOW,
        behind=BEHIND,
        page_rows=PAGE_ROWS,
    )


def _download(page: Page, name: str) -> Response:
    for table in page.tables:
        if table.name == name:
            file = re.sub(r"[^a-z0-9]+", "-", f"tallymark {page.template} {name}".lower())
            headers = HEADERS | {"Content-Disposition": f'attachment; filename="{file}.csv"'}
            return StreamingResponse(table.csv(), headers=headers, media_type="text/csv")
    raise NotFoundError("csv: this page has no such table")


def _error_page(request: Request, status: int, detail: str) -> Response:
    here = Address.of(request)
    # The window or a filter may be the very fault, so the way back keeps the workspace alone.
    kept = {"workspace": here.query["workspace"]} if "workspace" in here.query and status != 403 else {}
    response = render("error", status, status=status, detail=detail, back=replace(here, query=kept).to("/"))
    response.headers.update(FAILURE_HEADERS.get(status, {}))
    return response

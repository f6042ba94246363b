"""From a request to a page, one of its tables as CSV, or a page that says what went wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.exception_handlers import http_exception_handler
from starlette.exceptions import HTTPException

from tallymark.dashboard import formats, reviewing
from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Api, RefusedError, Row
from tallymark.dashboard.downloads import download
from tallymark.dashboard.forms import (
    PASS_COOKIE,
    REVIEWER_COOKIE,
    SAVED_COOKIE,
    Desk,
    Refusal,
    Reviewer,
    Saved,
    proof_of_origin,
)
from tallymark.dashboard.rendering import render
from tallymark.dashboard.signing_in import ask_to_sign_in, redirect
from tallymark.dashboard.visit import Builder, Page, Visit
from tallymark.errors import NotFoundError
from tallymark.service.api.failures import FAILURE_HEADERS, explain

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
        if PASS_COOKIE not in request.cookies:
            return ask_to_sign_in(request)
        api, here = Api(request.app, request.cookies[PASS_COOKIE]), Address.of(request.url.path, request.url.query)
        token, listing = await asyncio.gather(api.get("token"), api.get("workspaces"))
        name, names = here.one("workspace"), listing["workspaces"]
        if not name and names:
            return redirect(here.but(workspace=names[0]))
        if "test_was" in request.query_params:
            # The form of filters cannot drop one test's versions and split when another test is chosen in it.
            is_switched = request.query_params["test_was"] != (here.one("test") or "")
            return redirect(here.but(test_was=None, **({"test": here.one("test")} if is_switched else {})))

        refusal = None
        if request.method == "POST":
            outcome = await reviewing.save(request, api, name or "default", str(here))
            if isinstance(outcome, Response):
                return outcome
            refusal = outcome
        visit = Visit(api, here, name or "default", await _desk(request, api, name or "default", token, refusal))
        response = await _show(visit, build, {"workspaces": names, "origin": str(request.base_url).rstrip("/")})
        if SAVED_COOKIE in request.cookies:
            response.delete_cookie(SAVED_COOKIE, httponly=True)
        return response

    return errors_as_pages(handle)


async def _desk(request: Request, api: Api, workspace: str, token: Row, refusal: Refusal | None) -> Desk | None:
    if not token["can_review"]:
        return None
    reviewer, saved = Reviewer.unpack(request.cookies.get(REVIEWER_COOKIE)), request.cookies.get(SAVED_COOKIE)
    name = reviewer.name if reviewer else token["name"]
    # Read before the page's figures, so that no change falls between the two.
    revision = (await api.get("workspaces", workspace, "revision"))["revision"]
    return Desk(proof_of_origin(request), name, Saved.unpack(saved), refusal, revision, token["workspace"] is None)


async def _show(visit: Visit, build: Builder, frame: dict[str, Any]) -> Response:
    here = visit.here
    frame |= {"here": here, "name": visit.workspace, "desk": visit.desk, "problems": visit.problems}
    workspace, page = await asyncio.gather(visit.find(), _build_or_explain(visit, build), return_exceptions=True)
    if isinstance(workspace, BaseException):
        raise workspace
    if workspace is None:
        return render("welcome", 200 if visit.workspace in (frame["workspaces"] or ["default"]) else 404, **frame)
    if isinstance(page, BaseException):
        raise page

    formats.zone.set(page.answer.get("filters", {}).get("timezone") or workspace["timezone"])
    tables = {table.name: table for table in page.tables}
    await asyncio.gather(*(table.turn(here) for table in page.tables))
    if (asked := here.one("csv")) and page.template != "mistake":
        if asked not in tables:
            raise NotFoundError("csv: this page has no such table")
        return download(tables[asked], visit.workspace, page.title[:40])
    refusal = visit.desk and visit.desk.refusal
    return render(
        page.template,
        refusal.status if refusal else 422 if page.template == "mistake" else 200,
        **frame,
        **page.extra,
        page=page,
        answer=page.answer,
        tables=tables,
        workspace=workspace,
        zone=formats.zone.get(),
        procedure_names={each["procedure_id"]: each["procedure_name"] for each in workspace["procedures"]},
    )


async def _build_or_explain(visit: Visit, build: Builder) -> Page:
    """A window or filter that the API refuses comes back in its form, with the reason, and with no figures."""
    try:
        return await build(visit)
    except RefusedError as error:
        if error.status != HTTPStatus.UNPROCESSABLE_ENTITY or error.field not in visit.here.chosen:
            raise
        is_reversed = error.field == "start" and "after end" in error.reason
        visit.problems[error.field] = "this is after “To”, or in the future" if is_reversed else error.reason
        return Page("mistake", "Check the dates and filters", {}, [])


def _error_page(request: Request, status: int, detail: str) -> Response:
    here = Address.of(request.url.path, request.url.query)
    back = "/" if status == HTTPStatus.FORBIDDEN else here.back("/")[0]
    response = render("error", status, status=status, detail=detail, back=back, wanted=str(here))
    response.headers.update(FAILURE_HEADERS.get(status, {}))
    return response

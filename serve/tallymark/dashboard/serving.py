"""From a request to a page, one of its tables as CSV, or a page that says what went wrong."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tallymark.dashboard import formats, forms
from tallymark.dashboard.address import Address, Row, local_page, query_string
from tallymark.dashboard.downloads import download
from tallymark.dashboard.forms import NAME_COOKIE, PASS_COOKIE, SAVED_COOKIE, Desk
from tallymark.dashboard.pages import PAGES
from tallymark.dashboard.rendering import redirect, render
from tallymark.dashboard.visit import Builder, Page, Visit
from tallymark.errors import ForbiddenError, InvalidError, NotFoundError, UnauthenticatedError
from tallymark.service.api.endpoints import workspaces_of
from tallymark.service.api.failures import FAILURE_HEADERS, FAILURES, explain, respond
from tallymark.storage.records.settings import zone_name
from tallymark.storage.store.standing import REVISION
from tallymark.storage.store.writer import check_workspace

# Where the API refuses one of these, the page is drawn without it. With a bad window or filter, it has no figures.
_CHOICES = ("a", "b", "tolerance", "allow_missing", "v", "split", "by")


def add_dashboard(app: FastAPI) -> None:
    for path, build in PAGES.items():
        app.router.add_route(path, partial(_visit, build), ["GET", "POST"])
    app.router.add_route("/sign-in", _sign_in, ["GET", "POST"])
    app.router.add_route("/sign-out", _sign_out, ["POST"])
    # Chartkick's wheel is where Chart.js comes from; none of its Python is used.
    app.mount("/assets/chartjs", StaticFiles(packages=[("chartkick", "django/static/chartkick")]))
    app.mount("/assets", StaticFiles(packages=[("tallymark.dashboard", "static")]))
    app.exception_handlers |= dict.fromkeys((*FAILURES, 404), _failed)


async def _visit(build: Builder, request: Request) -> Response:
    backend, here = request.app.state.backend, Address.of(request.url.path, request.url.query)
    if PASS_COOKIE not in request.cookies:
        raise UnauthenticatedError
    caller = await request.app.state.access.identify(request.cookies[PASS_COOKIE])
    caller.require("read", workspace := here.one("workspace") or caller.workspace or "default")
    names = await workspaces_of(caller, backend)
    if names and not here.one("workspace"):
        return redirect(here.but(workspace=names[0]))
    if "test_was" in request.query_params:
        # The form of filters cannot drop one test's versions and split when another test is chosen in it.
        is_switched = request.query_params["test_was"] != (here.one("test") or "")
        return redirect(here.but(test_was=None, **({"test": here.one("test")} if is_switched else {})))

    check_workspace(workspace)
    refusal = await forms.save(request, caller, workspace, str(here)) if request.method == "POST" else None
    if isinstance(refusal, Response):
        return refusal
    # The revision is read before the page's figures, so that no change falls between the two.
    (revision,) = await backend.look_up(REVISION, workspace)
    desk = Desk(request, caller, revision, refusal) if caller.can_review else None
    frame = {"workspaces": names, "origin": str(request.base_url).rstrip("/")}
    response = await _show(Visit(backend, here, workspace, desk), build, frame)
    if refusal:
        response.status_code = 409 if refusal.standing else 422
    if SAVED_COOKIE in request.cookies:
        response.delete_cookie(SAVED_COOKIE, httponly=True)
    return response


async def _show(visit: Visit, build: Builder, frame: Row) -> Response:
    frame |= {"here": visit.here, "name": visit.workspace, "desk": visit.desk, "problems": visit.problems}
    workspace, page = await asyncio.gather(visit.find("get_workspace"), _built(visit, build), return_exceptions=True)
    if isinstance(workspace, BaseException):
        raise workspace
    if workspace is None:
        return render("welcome", 200 if visit.workspace in (frame["workspaces"] or ["default"]) else 404, **frame)
    if isinstance(page, BaseException):
        raise page

    is_mistaken = page.template == "mistake"
    formats.zone.set(page.answer.get("filters", {}).get("timezone") or _asked_zone(visit) or workspace["timezone"])
    formats.min_n.set(page.answer.get("thresholds", {}).get("min_n", 0))
    await asyncio.gather(*(table.turn() for table in visit.tables.values()))
    if (asked := visit.here.one("csv")) and not is_mistaken:
        if asked not in visit.tables:
            raise NotFoundError("csv: this page has no such table")
        return download(visit.tables[asked], visit.workspace, page.title[:40])
    frame |= {"page": page, "answer": page.answer, "tables": visit.tables, "workspace": workspace, **page.context}
    names = {each["procedure_id"]: each["procedure_name"] for each in workspace["procedures"]}
    return render(page.template, 422 if is_mistaken else 200, **frame, zone=formats.zone.get(), procedure_names=names)


def _asked_zone(visit: Visit) -> str | None:
    """For a page with no window, such as a session's, which has no form in which to mend a wrong one."""
    with suppress(ValueError):
        return (asked := visit.here.one("tz")) and zone_name(asked)
    return None


async def _built(visit: Visit, build: Builder) -> Page:
    """What the API refuses in the address comes back in its form, with the reason."""
    try:
        return await build(visit)
    except (InvalidError, NotFoundError) as error:
        here, (name, reason) = visit.here, forms.blamed(error)
        if name not in here.chosen and name not in here.pick(*_CHOICES):
            raise
    is_reversed = name == "start" and "after end" in reason
    visit.problems[name] = "this is after “To”, or in the future" if is_reversed else reason
    visit.tables.clear()
    if name in here.chosen:
        return Page("mistake", "Check the dates and filters", {})
    others = {key: values for key, values in here.query.items() if key != name}
    return await _built(replace(visit, here=replace(here, query=others)), build)


async def _failed(request: Request, error: Exception) -> Response:
    """A page's failure is a page, and so is a browser's straying. The API's own paths keep their JSON."""
    path, query = request.url.path, request.url.query
    if isinstance(error, HTTPException):
        if "text/html" not in request.headers.get("Accept", "") or path.startswith(("/v1", "/admin")):
            return await http_exception_handler(request, error)
        error = NotFoundError("there is no page at this address")
    elif path not in (*PAGES, "/sign-in", "/sign-out"):
        return await respond(request, error)
    status, detail = explain(error)
    if status == UnauthenticatedError.status:
        wanted = f"{path}?{query}" if query else path
        return redirect("/sign-in" if wanted == "/" else f"/sign-in?{query_string({'next': wanted})}")
    here = Address.of(path, query)
    back = "/" if status == ForbiddenError.status else here.back("/")[0]
    response = render("error", status, status=status, detail=detail, back=back, wanted=str(here))
    response.headers.update(FAILURE_HEADERS.get(status, {}))
    return response


async def _sign_in(request: Request) -> Response:
    """A token is traded for a pass, and only the pass is kept in the browser."""
    sent = await forms.read_form(request) if request.method == "POST" else dict(request.query_params)
    wanted = local_page(sent.get("next"))
    if "token" not in sent:
        return render("sign_in", next=wanted, problem=None)
    try:
        new_pass = await request.app.state.access.sign_in(sent["token"].strip())
    except (UnauthenticatedError, ForbiddenError) as error:
        return render("sign_in", error.status, next=wanted, problem=str(error))
    response = await _end_pass(request, wanted)
    forms.set_cookie(request, response, PASS_COOKIE, new_pass)
    return response


async def _sign_out(request: Request) -> Response:
    await forms.read_form(request)
    response = await _end_pass(request, "/sign-in")
    response.delete_cookie(PASS_COOKIE, httponly=True)
    return response


async def _end_pass(request: Request, then: str) -> Response:
    """Whoever used this browser before leaves neither a working pass nor their name behind."""
    await request.app.state.access.sign_out(request.cookies.get(PASS_COOKIE, ""))
    response = redirect(then)
    if NAME_COOKIE in request.cookies:
        response.delete_cookie(NAME_COOKIE, httponly=True)
    return response

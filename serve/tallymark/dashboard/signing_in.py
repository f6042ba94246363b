"""A token is traded for a pass, and only the pass is kept in the browser."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from tallymark.dashboard.address import local_page, query_string
from tallymark.dashboard.forms import PASS_COOKIE, REVIEWER_COOKIE, read_form, set_cookie
from tallymark.dashboard.rendering import HEADERS, render
from tallymark.errors import ForbiddenError, UnauthenticatedError
from tallymark.service.api.access import Access


def redirect(url: str) -> Response:
    return RedirectResponse(url, 303, HEADERS)


def ask_to_sign_in(request: Request) -> Response:
    wanted = f"{request.url.path}?{request.url.query}" if request.url.query else request.url.path
    return redirect("/sign-in" if wanted == "/" else f"/sign-in?{query_string({'next': wanted})}")


async def sign_in(request: Request) -> Response:
    sent = await read_form(request) if request.method == "POST" else dict(request.query_params)
    wanted = local_page(sent.get("next"))
    if "token" not in sent:
        return render("sign_in", next=wanted, problem=None)
    access: Access = request.app.state.access
    try:
        new_pass = await access.sign_in(sent["token"].strip())
    except (UnauthenticatedError, ForbiddenError) as error:
        return render("sign_in", error.status, next=wanted, problem=str(error))
    response = await _end_pass(request, wanted)
    set_cookie(request, response, PASS_COOKIE, new_pass)
    return response


async def sign_out(request: Request) -> Response:
    await read_form(request)
    response = await _end_pass(request, "/sign-in")
    response.delete_cookie(PASS_COOKIE, httponly=True)
    return response


async def _end_pass(request: Request, then: str) -> Response:
    """Whoever used this browser before leaves neither a working pass nor their name behind."""
    access: Access = request.app.state.access
    response = redirect(then)
    if old_pass := request.cookies.get(PASS_COOKIE):
        await access.sign_out(old_pass)
    if REVIEWER_COOKIE in request.cookies:
        response.delete_cookie(REVIEWER_COOKIE, httponly=True)
    return response

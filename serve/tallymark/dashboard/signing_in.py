"""A token is traded for a pass, and only the pass is kept in the browser."""

import re
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from tallymark.api.access import Access
from tallymark.dashboard.address import query_string
from tallymark.dashboard.rendering import HEADERS, render
from tallymark.errors import ForbiddenError, TooLargeError, UnauthenticatedError

COOKIE = "tallymark_pass"
_LARGEST_FORM = 64 * 1024
_LOCAL_PAGE = re.compile(r"/[a-z]*(\?[!-~]*)?")


def redirect(url: str) -> Response:
    return RedirectResponse(url, 303, HEADERS)


def ask_to_sign_in(request: Request) -> Response:
    wanted = f"{request.url.path}?{request.url.query}" if request.url.query else request.url.path
    return redirect("/sign-in" if wanted == "/" else f"/sign-in?{query_string({'next': wanted})}")


async def sign_in(request: Request) -> Response:
    sent = await _form(request) if request.method == "POST" else dict(request.query_params)
    wanted = sent["next"] if _LOCAL_PAGE.fullmatch(sent.get("next", "")) else "/"
    if "token" not in sent:
        return render("sign_in", next=wanted, problem=None)
    access: Access = request.app.state.access
    try:
        new_pass = await access.sign_in(sent["token"].strip())
    except (UnauthenticatedError, ForbiddenError) as error:
        return render("sign_in", error.status, next=wanted, problem=str(error))
    response = redirect(wanted)
    # Lax, since Strict would withhold the cookie after a link on another site. No page changes anything.
    response.set_cookie(COOKIE, new_pass, httponly=True, samesite="lax", secure=request.url.scheme == "https")
    return response


async def sign_out(request: Request) -> Response:
    await _form(request)
    access: Access = request.app.state.access
    await access.sign_out(request.cookies.get(COOKIE, ""))
    response = redirect("/sign-in")
    response.delete_cookie(COOKIE, httponly=True)
    return response


async def _form(request: Request) -> dict[str, str]:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise ForbiddenError("this form was sent from another site")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_FORM:
            raise TooLargeError("the form is too large to hold a token")
    return dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))

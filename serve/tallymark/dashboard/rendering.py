"""Templates, and the headers of every answer."""

import inspect
import shlex
from collections.abc import Callable
from typing import Any

from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tallymark.dashboard import address, formats, searches

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_templates = Environment(
    loader=PackageLoader("tallymark.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    extensions=["jinja2.ext.do"],
)
_templates.filters |= dict(inspect.getmembers(formats, inspect.isfunction)) | {"shell": shlex.quote, "tuple": tuple}
_templates.tests |= {"thin": formats.is_thin, "a_date": formats.is_date, "a_url": formats.is_url}
_templates.globals |= {"address": address, "searches": searches, "behind": searches.BEHIND}


def cell_macro(name: str) -> Callable[..., Markup]:
    macro: Callable[..., Markup] = getattr(_templates.get_template("cells.html").module, name)
    return macro


def render(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(f"{template}.html").render(context), status, HEADERS)


def redirect(url: str) -> RedirectResponse:
    return RedirectResponse(url, 303, HEADERS)

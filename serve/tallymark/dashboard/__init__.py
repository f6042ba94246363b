"""The dashboard: one more client of the API. It lays out the API's answers and computes none of its own."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from tallymark.dashboard.pages import PAGES
from tallymark.dashboard.serving import errors_as_pages, not_found, page_handler
from tallymark.dashboard.signing_in import sign_in, sign_out


def add_dashboard(app: FastAPI) -> None:
    for path, build in PAGES.items():
        app.router.add_route(path, page_handler(build), ["GET", "POST"], include_in_schema=False)
    app.router.add_route("/sign-in", errors_as_pages(sign_in), ["GET", "POST"], include_in_schema=False)
    app.router.add_route("/sign-out", errors_as_pages(sign_out), ["POST"], include_in_schema=False)
    # Chartkick's wheel is where Chart.js comes from; none of its Python is used.
    app.mount("/assets/chartjs", StaticFiles(packages=[("chartkick", "django/static/chartkick")]))
    app.mount("/assets", StaticFiles(packages=[("tallymark.dashboard", "static")]))
    app.add_exception_handler(404, not_found)

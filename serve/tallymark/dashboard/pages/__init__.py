"""A page asks the API, and defines the tables that its template lays out."""

from tallymark.dashboard.pages import explore, lists, quality, queues, releases, rule, spend, versions
from tallymark.dashboard.visit import Builder

PAGES: dict[str, Builder] = {
    "/": quality.overview,
    "/procedure": quality.procedure,
    "/report": quality.report,
    "/rule": rule.rule,
    "/explore": explore.explore,
    "/movers": explore.movers,
    "/releases": releases.releases,
    "/cases": releases.cases,
    "/tests": versions.versions,
    "/spend": spend.spend,
    "/costs": spend.costs,
    "/review": queues.review,
    "/audit": queues.audit,
    "/sessions": lists.sessions,
    "/session": lists.session,
    "/calls": lists.calls,
    "/call": lists.call,
    "/alerts": lists.alerts,
    "/workspace": lists.workspace,
}

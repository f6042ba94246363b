"""One module a subject. A page asks the API, and names the tables that its template lays out."""

from tallymark.dashboard.pages import (
    audits,
    calls,
    cases,
    explore,
    overview,
    procedure,
    releases,
    report,
    review,
    rule,
    sessions,
    spend,
    versions,
    workspace,
)
from tallymark.dashboard.visit import Builder

PAGES: dict[str, Builder] = {
    "/": overview.overview,
    "/procedure": procedure.procedure,
    "/rule": rule.rule,
    "/explore": explore.explore,
    "/releases": releases.releases,
    "/cases": cases.cases,
    "/tests": versions.versions,
    "/spend": spend.spend,
    "/calls": calls.calls,
    "/call": calls.call,
    "/review": review.queue,
    "/audit": audits.queue,
    "/alerts": workspace.alerts,
    "/workspace": workspace.workspace,
    "/report": report.report,
    "/sessions": sessions.sessions,
    "/session": sessions.session,
}

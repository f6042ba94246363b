"""One module a subject. A page asks the API, and names the tables that its template lays out."""

from tallymark.dashboard.pages import calls, overview, procedure, releases, report, rule, sessions, spend, versions
from tallymark.dashboard.visit import Builder

PAGES: dict[str, Builder] = {
    "/": overview.overview,
    "/procedure": procedure.procedure,
    "/rule": rule.rule,
    "/releases": releases.releases,
    "/tests": versions.versions,
    "/spend": spend.spend,
    "/calls": calls.calls,
    "/call": calls.call,
    "/report": report.report,
    "/sessions": sessions.sessions,
    "/session": sessions.session,
}

"""Every read endpoint and page, timed over HTTP."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from bench.service import TOKEN, Service
from bench.timing import Row, medians_ms, seconds
from bench.workspaces import END, Workspace, window

_FILTERS: dict[str, dict[str, str]] = {
    "Unfiltered": {},
    "An agent and a language": {"agent": "mobile-app", "attr.language": "es"},
    "The largest customer": {"attr.customer": "customer-00001"},
}


class Read(NamedTuple):
    path: str
    parameters: dict[str, Any]


def _reads(service: Service, workspace: Workspace, days: int) -> dict[str, Read]:
    """The procedure and rule are the workspace's worst."""
    failing = (pattern for pattern in _patterns(service, workspace, 7) if pattern["rule"]["kind"] != "warning")
    worst = max(failing, key=lambda pattern: pattern["findings"])
    procedure = f"insights/procedures/{quote(worst['procedure_id'], safe='')}"
    rule = f"{procedure}/rules/{quote(worst['rule']['rule_id'], safe='')}"
    search = {"procedure": worst["procedure_id"], "rule": worst["rule"]["rule_id"], "rule_status": "skipped"}
    within = window(days)
    insights = ("releases/compare", "releases/cases", "cases", "versions", "report", "review-queue", "audit-queue")
    return {
        "overview": Read("insights/overview", within),
        "procedure": Read(procedure, within),
        "rule": Read(rule, within),
        "verdict-effects": Read(f"{rule}/verdict-effects", within),
        **{name: Read(f"insights/{name}", within) for name in (*insights, "movers")},
        "breakdown by region": Read("insights/breakdown", within | {"by": "attr.region"}),
        "sessions": Read("sessions", within),
        "sessions that fail a rule": Read("sessions", within | search),
        "usage": Read("usage", within),
        "usage/breakdown by region": Read("usage/breakdown", within | {"by": "attr.region"}),
        "costs": Read("insights/costs", {"start": (END - timedelta(days)).isoformat(), "end": END.isoformat()}),
        "ai/estimate": Read("ai/estimate", within),
        "model-calls": Read("model-calls", within),
    }


def _patterns(service: Service, workspace: Workspace, days: int) -> list[dict[str, Any]]:
    report = service.answer(workspace.name, "insights/report", window(days))
    return [pattern for section in report["procedures"] for theme in section["themes"] for pattern in theme["patterns"]]


def _time(service: Service, workspace: Workspace, path: str, parameters: dict[str, Any]) -> float:
    works = {"read": partial(service.get, workspace.name, path, parameters)}
    return medians_ms(works, runs=5, budget_seconds=1, least_rounds=2)["read"]


def every_endpoint(service: Service, large: Workspace) -> Iterator[Row]:
    month, year = (_reads(service, large, days) for days in (30, 365))
    for name in month:
        yield {"Endpoint, ms at 30 / 365 days": name} | {
            label: " / ".join(
                f"{_time(service, large, read.path, read.parameters | chosen):,.0f}"
                for read in (month[name], year[name])
            )
            for label, chosen in _FILTERS.items()
        }


def every_page(service: Service, large: Workspace) -> list[Row]:
    worst = _patterns(service, large, 7)[0]
    pages: dict[str, dict[str, str]] = {
        **{path: {} for path in ("/", "/movers", "/explore", "/releases", "/tests", "/report", "/review", "/audit")},
        "/procedure": {"id": worst["procedure_id"]},
        "/rule": {"in": worst["procedure_id"], "id": worst["rule"]["rule_id"]},
        **{path: {} for path in ("/sessions", "/spend", "/costs", "/calls")},
    }
    with httpx.Client(base_url=f"http://127.0.0.1:{service.port}", timeout=600) as browser:
        browser.get("/sign-in", params={"token": TOKEN})

        def time(path: str, query: dict[str, str]) -> float:
            works = {"page": lambda: browser.get(path, params=query | {"workspace": large.name}).raise_for_status()}
            return medians_ms(works, runs=5, budget_seconds=1, least_rounds=2)["page"]

        return [
            {"Page, ms at 30 / 365 days": f"`{path}`"}
            | {
                label: " / ".join(f"{time(path, own | window(days) | chosen):,.0f}" for days in (30, 365))
                for label, chosen in _FILTERS.items()
            }
            for path, own in pages.items()
        ]


def hard_questions(service: Service, workspaces: dict[str, Workspace]) -> list[Row]:
    large, by_customer = workspaces["large"], window(30) | {"by": "attr.customer"}
    timed = {
        "Usage of the top 50 of 50,000 customers, 30 days": (large, "usage/breakdown", by_customer),
        "Their quality": (large, "insights/breakdown", by_customer),
        "The 50 of them with the most calls": (large, "usage/breakdown", by_customer | {"order": "-calls"}),
        "Their usage over 365 days": (large, "usage/breakdown", by_customer | window(365)),
        "The dearest calls of 30 days": (large, "model-calls", window(30) | {"order": "-cost_usd"}),
        "Those of 365 days": (large, "model-calls", window(365) | {"order": "-cost_usd"}),
        "Two releases compared on paired cases": (workspaces["paired"], "insights/releases/compare", window(7)),
        "Movers among 8,000 attribute names": (workspaces["names"], "insights/movers", window(7)),
    }
    rows = [{"Question": name, "Takes": f"{_time(service, *asked):,.0f} ms"} for name, asked in timed.items()]
    slower = {}
    for name, read in _reads(service, workspaces["plain"], 7).items():
        works = {label: partial(service.get, workspaces[label].name, *read) for label in ("plain", "releases")}
        took = medians_ms(works, runs=11, budget_seconds=2)
        slower[name] = took["releases"] / took["plain"]
    worst = max(slower, key=slower.__getitem__)
    figure = f"{slower[worst]:.1f}x as long as without them, at worst (`{worst}`)"
    return [*rows, {"Question": "A week after 3,000 releases", "Takes": figure}]


def verdict(service: Service, large: Workspace) -> list[Row]:
    """On the pattern of median size. It is then taken back."""
    found = sorted((each for each in _patterns(service, large, 365) if each["findings"]), key=lambda p: p["findings"])
    median = found[len(found) // 2]
    rule = {"procedure_id": median["procedure_id"], "rule_id": median["rule"]["rule_id"]}
    read = partial(service.get, large.name, "insights/overview", window(365))
    answers = [read()]
    writing = seconds(partial(service.send, large.name, "verdicts", [rule | {"verdict": "acceptable"}]))
    reading = seconds(lambda: answers.append(read()))
    service.send(large.name, "verdicts", [rule | {"verdict": median["verdict"]}])
    if answers[0] == answers[1] or answers[0] != read():
        raise SystemExit("the verdict did not change the overview, or did not change it back")
    question = f"A verdict on {median['findings']:,} findings, and then the year's overview"
    return [{"Question": question, "Takes": f"{1000 * writing:,.0f} and {1000 * reading:,.0f} ms"}]

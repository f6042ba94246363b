"""What a workspace holds: its sessions and calls, as lists and one by one, its alerts and its inputs."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from tallymark.dashboard.address import Row, finding_anchor, local_page
from tallymark.dashboard.pages.shared import RULE
from tallymark.dashboard.tables import Rest, Table
from tallymark.dashboard.visit import Page, Visit

_RULE_SEARCH = ("rule", "rule_status", "failure_mode", "suppressed")
_SESSION_SEARCH = ("status", "outcome", *_RULE_SEARCH, "version", "config_hash", "case_id")
_CALL_SEARCH = ("input_hash", "session_id", "is_shadow", "unpriced", "partly_priced", "scored", "suspect", "failed")


async def sessions(visit: Visit) -> Page:
    here = visit.here
    # A large search is slow to count, so that waits until the visitor pages or sorts.
    query, count = here.scope | here.pick(*_SESSION_SEARCH), "true" if here.one("page") else None
    answer, table = await visit.listing("list_sessions", query, "session", count=count)
    if here.pick(*_RULE_SEARCH):
        table.note = "A session is listed once, however many of its results were counted."
    table.add("Session", "code", "session_id", lambda row: here.detail("/session", row["session_id"]))
    table.add("Started", "instant", "started_at")
    table.add("Outcome", "badge", "result")
    table.add("Findings", "count", "findings")
    table.add("Status", "words", "status")
    table.add_named("text", "agent", "release", "channel", "test")
    titles = await _titles(visit, answer)
    return Page("list", "Sessions", answer, is_empty=not table.rows, search=_SESSION_SEARCH, titles=titles)


async def _titles(visit: Visit, answer: Row) -> dict[str, str]:
    """Words for what the search names by a hash."""
    here, titles = visit.here, {}
    rules, procedures = here.query.get("rule", ()), here.chosen.get("procedure")
    if len(rules) > 1:
        titles["rule"] = f"any of {len(rules)}"
    elif rules and procedures:
        no_time = {"start": here.at, "end": here.at}
        if rule := await visit.find("rule", no_time, procedure_id=procedures[0], rule_id=rules[0]):
            titles["rule"] = rule["text"]
    for first in answer["items"][:1]:
        named = [f"{name} {first[name]}" for name in ("agent", "release", "config_hash") if first[name] is not None]
        titles["version"] = ", ".join(named).replace("config_hash", "config") or "with no agent, release or config"
    return titles


async def session(visit: Visit) -> Page:
    here = visit.here
    answer = await visit.get("get_session", session_id=here.required("id"))
    for check in answer["checks"]:
        about = {"procedure_id": check["procedure_id"], "session_id": answer["session_id"]}
        rows = [rule | about for rule in check["rules"]]
        table = visit.table(f"check-{check['procedure_id']}", check["procedure_name"], rows, anchor=finding_anchor)
        table.if_empty = "This check has no rule results."
        table.add(*RULE, here.rule)
        table.add("Result", "rule_result", "status suppressed required")
        table.add("Evidence", "evidence", "evidence reason failure_mode")
        table.add("Reviews", "reviews", "overrides verdicts")
        if visit.desk:
            table.add("Was the checker right?", "mark", desk=visit.desk, here=here)

    table = visit.table("calls", "Model calls", answer["calls"], if_empty="No call names this session.")
    add_call_columns(table)
    if sum(row["requests"] or 1 for row in table.rows) < answer["model_calls"]:
        first = min(datetime.fromisoformat(row["called_at"]) for row in table.rows)
        year = {"start": first.isoformat(), "end": (first + timedelta(days=365)).isoformat()}
        query = year | {"session_id": answer["session_id"], "order": "called_at"}
        counted = await visit.get("list_calls", query | {"count": "true", "limit": 1})
        table.rest = Rest(partial(visit.get, "list_calls"), query, counted["total"])

    table = visit.table("config", "Config", [{"setting": key, "value": each} for key, each in answer["config"].items()])
    table.add("Setting", "text", "setting")
    table.add("Value", "setting", "value")
    return Page("session", answer["session_id"], answer)


async def calls(visit: Visit) -> Page:
    here = visit.here
    query = here.scope | here.pick(*_CALL_SEARCH)
    sorts = (await visit.backend.build(may_be_stale=True)).endpoint("list_calls").parameters["order"].values
    if (order := here.order("list")) in sorts:
        query["order"] = order
    answer, table = await visit.listing("list_calls", query, "call", count="true")
    table.rest = table.rest and replace(table.rest, sorts=sorts)
    if any((row["requests"] or 1) > 1 for row in table.rows):
        table.note = "A row of a provider's export stands for many requests, and counts as that many calls elsewhere."
    add_call_columns(table, are_suspect=bool(here.one("suspect")))
    return Page("list", "Model calls", answer, is_empty=not table.rows, search=_CALL_SEARCH)


def add_call_columns(table: Table, *, are_suspect: bool = False, is_brief: bool = False) -> None:
    table.add("Call", "code", "call_id", lambda row: table.here.detail("/call", row["call_id"]))
    table.add("Called", "instant", "called_at")
    table.add_named("text", "purpose", "model")
    table.add("Tokens in", "count", "input_tokens")
    table.add("Tokens out", "count", "output_tokens")
    if not is_brief:
        table.add("Cost", "call_cost", "cost_usd partly_priced input_tokens output_tokens")
        table.add("Cache reads", "count", "cache_read_tokens")
        table.add("Cache writes", "count", "cache_write_tokens")
        table.add("Latency", "metric", "latency_ms", name="latency_ms")
        table.add("Notes", "call_notes", "error partly_priced is_shadow requests")
    if are_suspect:
        table.add("As reported", "usd", "cost_usd")
        table.add("By the price list", "usd", "table_cost_usd")


async def call(visit: Visit) -> Page:
    answer = await visit.get("get_call", call_id=visit.here.required("id"))
    note = "A count leaves out its parts that have a rate of their own."
    if answer["reported_cost_usd"] is not None:
        note = f"The call reported its own cost, and that is the one that counts. {note}"
    table = visit.table("sum", "By the price list", answer["cost_lines"], note)
    table.if_empty = answer["price_note"] or "It used nothing."
    table.add("Usage", "words", "unit")
    table.add("Count", "number", "count")
    table.add("Rate", "price", "rate_usd")
    table.add("Per", "number", "per")
    table.add("Cost", "product", "cost_usd rate_usd")
    has_session = answer["session_id"] and await visit.find("get_session", session_id=answer["session_id"])
    return Page("call", answer["call_id"], answer, has_session=has_session)


async def alerts(visit: Visit) -> Page:
    answer, table = await visit.listing("list_alerts", {}, "alert")
    table.if_empty = "No alert has been raised."
    table.add("What happened", "sentence", "text", lambda row: local_page(row["link"], ""))
    table.add("Alert", "words", "alert")
    table.add("Raised", "instant", "raised_at")
    table.add("Delivery", "badge", "delivery")
    table.add("Cause", "prose", "failure")
    return Page("alerts", "Alerts", answer)


async def workspace(visit: Visit) -> Page:
    answer = await visit.get("get_workspace")
    note = "Selects over the team's own tables, which the service keeps this workspace in step with."
    table = visit.table("inputs", "Inputs", answer["inputs"], note, if_empty="No input feeds this workspace.")
    table.add("Input", "code", "input")
    table.add("Kind", "text", "kind")
    table.add_named("count", "rows", "refused")
    table.add("Kept without a row", "count", "kept")
    table.add("Last read", "instant", "last_read_at")
    table.add("Last read whole", "instant", "last_fully_read_at")
    return Page("workspace", visit.workspace, answer)

"""Where the spend goes, and what it would be on other models."""

import asyncio
import json
from collections.abc import Callable
from datetime import datetime
from difflib import get_close_matches
from functools import partial

from tallymark.dashboard import formats
from tallymark.dashboard.address import Query, Row
from tallymark.dashboard.pages.breakdowns import breakdown, time_chart
from tallymark.dashboard.pages.lists import add_call_columns
from tallymark.dashboard.tables import Rest, Table
from tallymark.dashboard.visit import Page, Visit

_METRICS = (
    *("cost_usd", "calls", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
    *("cache_hit_pct", "errors", "latency_p50_ms", "latency_p95_ms"),
)
# The what-if form has a field for each purpose.
_RUN_ON = "run."


async def spend(visit: Visit) -> Page:
    here = visit.here
    usage = await visit.get("usage", here.scope)
    end = min(usage["filters"]["end"], here.at, key=datetime.fromisoformat)
    budget = await visit.get("budget", here.pick("tz") | {"end": end})
    if not usage["by_purpose"]:
        return Page("spend", "Spend", usage, is_empty=True, budget=budget)

    rows = sorted(usage["by_model"], key=lambda row: not formats.left_out(row))
    note = "No cost here includes an unpriced call, or all of a partly priced one. A price sent now applies to them."
    table = visit.table("prices", "Prices used", rows, note)
    table.add("Model", "text", "model")
    table.add("Priced as", "name", "price_entry price_source", detailed=True)
    table.add("Unpriced calls", "count", "unpriced_calls", _by("model", "model", unpriced="true"))
    table.add("Partly priced", "count", "partly_priced_calls", _by("model", "model", partly_priced="true"))

    note = "The cost that they reported is far from what their tokens come to."
    table = visit.table("suspect", "Suspect calls", usage["suspect_calls"], note)
    table.if_empty, table.usual_order = "No reported cost looks wrong.", "The widest gaps come first."
    query = here.scope | {"suspect": "true", "order": "-cost_gap_usd"}
    table.rest = Rest(partial(visit.get, "list_calls"), query, usage["suspect_count"])
    add_call_columns(table, are_suspect=True, is_brief=True)

    breakdowns = asyncio.gather(*(breakdown(visit, by, (by,), _METRICS) for by in ("day", "model", "purpose")))
    (by_day, *_), estimate = await asyncio.gather(breakdowns, _what_if(visit))
    daily = time_chart(by_day["rows"], "day", "cost_usd")
    return Page("spend", "Spend", usage, budget=budget, total=by_day["total"], daily=daily, estimate=estimate)


def _by(name: str, field: str, **search: str) -> Callable[[Row], Query]:
    """The calls whose `name` is a row's `field`."""
    return lambda row: {name: row[field], **search}


async def costs(visit: Visit) -> Page:
    # They take no `window`, so they are given its two ends.
    window = (await visit.get("list_calls", visit.here.scope | {"limit": 1}))["filters"]
    ends = {"window": None, "start": window["start"], "end": window["end"]}
    insights = await visit.get("cost_insights", visit.here.scope | ends)
    call = partial(visit.here.detail, "/call")

    def insight(name: str, title: str, note: str) -> Table:
        return visit.table(name, title, insights[name], f"{note} Shadow calls are left out.")

    table = insight("top_cost_centers", "Top cost centers", "The dearest purposes only.")
    table.add("Purpose", "text", "task_type")
    table.add_cost("Cost", "total_cost")
    table.add("Calls", "count", "call_count", _by("purpose", "task_type", is_shadow="false"))
    table.add("Mean tokens in", "count", "avg_tokens_in")
    table.add("Mean tokens out", "count", "avg_tokens_out")

    table = insight("system_prompt_groups", "Repeated prompts", "The dearest only. They may be worth caching.")
    table.add("Prompt hash", "code", "hash")
    table.add_cost("Cost a week", "estimated_weekly_cost")
    table.add("Calls", "count", "call_count", _by("input_hash", "hash", is_shadow="false"))
    table.add("Mean tokens in", "count", "avg_tokens_in")
    table.add("Example", "code", "sample_invocation_id", lambda row: call(row["sample_invocation_id"]))

    table = insight("quality_cost_mismatches", "Costly, with low quality", "Dearer than most, and scoring low.")
    table.add("Purpose", "text", "task_type")
    table.add_cost("Mean cost", "avg_cost")
    table.add("Mean quality", "number", "avg_quality_score")
    table.add("Scored calls", "count", "call_count", _by("purpose", "task_type", scored="true", is_shadow="false"))

    table = insight("token_bloat_outliers", "Bloated calls", "The dearest only, far over their purpose's median input.")
    table.add("Call", "code", "invocation_id", lambda row: call(row["invocation_id"]))
    table.add("Purpose", "text", "task_type")
    table.add("Tokens in", "count", "tokens_in")
    table.add("Median", "count", "median_for_type")
    table.add("Times the median", "number", "ratio")
    table.add_cost("Cost", "cost_usd")
    return Page("costs", "Cost insights", insights)


async def _what_if(visit: Visit) -> Row:
    here = visit.here
    typed = {purpose: model for purpose, values in here.under(_RUN_ON).items() if (model := values[0].strip())}
    # Blank fields are not in the address. Only a form that was never sent starts from the workspace's roles.
    choices = json.dumps(typed) if typed or here.one("what_if") else None
    estimate = await visit.get("estimate", here.scope | {"model": None, "models": choices})

    rows, problems = estimate["by_purpose"], {}
    known = (await visit.get("model_prices"))["prices"] if estimate["unpriced"] else []
    for row in rows:
        if row["model"] in estimate["unpriced"]:
            near = " or ".join(get_close_matches(row["model"].lower(), sorted({entry["model"] for entry in known})))
            hint = f" Did you mean {near}?" if near else ""
            problems[row["purpose"]] = f"This model has no price, so the purpose keeps its actual cost.{hint}"
        elif row["not_repriced_calls"]:
            calls = formats.counted(row["not_repriced_calls"], "call")
            problems[row["purpose"]] = f"Not repriced: {calls} with no counts that this model prices."

    note = "The same tokens on other models, at today's prices. It says nothing of their quality."
    table = visit.table("estimate", "What if", rows, note)
    table.note += " The model filter does not apply here." if "model" in here.chosen else ""
    table.add("Purpose", "text", "purpose")
    table.add("Run on", "model_choice", "model purpose", prefix=_RUN_ON, problems=problems)
    table.add("Calls", "count", "calls")
    table.add("Not repriced", "count", "not_repriced_calls")
    table.add_cost("Actual", "actual_usd")
    table.add_cost("Estimated", "estimated_usd", "estimated_")
    table.add_cost_change("Change", "estimated_")
    return estimate

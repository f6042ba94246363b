import asyncio
from datetime import datetime

from tallymark.dashboard.address import Address
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.breakdowns import breakdown, time_chart
from tallymark.dashboard.pages.calls import brief_call_columns, call_column, suspect_columns
from tallymark.dashboard.pages.movers import movers_table
from tallymark.dashboard.pages.what_if import what_if
from tallymark.dashboard.searches import CALLS_BEHIND
from tallymark.dashboard.tables import Column, Table, cost_column
from tallymark.dashboard.visit import Page, Visit

_REAL = {"is_shadow": "false"}
_BY = ("day", "model", "purpose")
_METRICS = (
    *("cost_usd", "calls", "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
    *("cache_hit_pct", "errors", "latency_p50_ms", "latency_p95_ms"),
)


async def spend(visit: Visit) -> Page:
    here = visit.here
    usage = await visit.get("usage", query=here.scope)
    end = min(usage["filters"]["end"], here.at, key=datetime.fromisoformat)
    budget = await visit.get("usage", "budget", query=here.pick("tz") | {"end": end})
    if not usage["total"]["calls"]:
        return Page("spend", "Spend", usage, [], True, {"budget": budget})

    # The cost insights take no `window`, so they are given its two ends.
    ends = {"window": None, "start": usage["filters"]["start"], "end": usage["filters"]["end"]}
    insights, movers, (estimate, estimates), breakdowns = await asyncio.gather(
        visit.get("insights", "costs", query=here.scope | ends),
        visit.get("insights", "movers", query=here.scope),
        what_if(visit),
        asyncio.gather(*(breakdown(visit, by, (by,), _METRICS) for by in _BY)),
    )
    tables = [
        *(table for _, table in breakdowns),
        await movers_table(visit, movers),
        _prices(here, usage),
        _suspects(visit, usage),
        *_insights(here, insights),
        estimates,
    ]
    extra = {
        "budget": budget,
        "total": breakdowns[-1][0]["total"],
        "daily": time_chart(breakdowns[0][0]["rows"], "day", "cost_usd"),
        "change": movers["spend_change"],
        "estimate": estimate,
    }
    return Page("spend", "Spend", usage, tables, extra=extra)


def _prices(here: Address, usage: Row) -> Table:
    def counted(title: str, field: str) -> Column:
        return Column(title, "count", field, lambda row: here.calls(model=row["model"], **CALLS_BEHIND[field]))

    columns = [
        Column("Model", "text", "model"),
        Column("Priced as", "name", "price_entry price_source", detailed=True),
        counted("Unpriced calls", "unpriced_calls"),
        counted("Partly priced", "partly_priced_calls"),
    ]
    rows = sorted(usage["by_model"], key=lambda row: not (row["unpriced_calls"] or row["partly_priced_calls"]))
    note = "No cost here includes an unpriced call, or all of a partly priced one. A price sent now applies to them."
    return Table("prices", "Prices used", rows, columns, note)


def _suspects(visit: Visit, usage: Row) -> Table:
    query = visit.here.scope | {"suspect": "true", "order": "-cost_gap_usd"}
    return Table(
        "suspect",
        "Suspect calls",
        usage["suspect_calls"],
        [*brief_call_columns(visit.here), *suspect_columns()],
        "The cost that they reported is far from what their tokens come to.",
        "No reported cost looks wrong.",
        usual_order="The widest gaps come first.",
        rest=visit.rest("model-calls", query=query, total=usage["suspect_count"]),
    )


def _insights(here: Address, insights: Row) -> list[Table]:
    def calls(title: str, by: str, field: str, **search: str) -> Column:
        return Column(title, "count", "call_count", lambda row: here.calls(**{by: row[field]}, **search, **_REAL))

    purpose = Column("Purpose", "text", "task_type")
    tokens_in = Column("Mean tokens in", "count", "avg_tokens_in")
    centers = [
        purpose,
        cost_column("Cost", "total_cost"),
        calls("Calls", "purpose", "task_type"),
        tokens_in,
        Column("Mean tokens out", "count", "avg_tokens_out"),
    ]
    prompts = [
        Column("Prompt hash", "code", "hash"),
        cost_column("Cost a week", "estimated_weekly_cost"),
        calls("Calls", "input_hash", "hash"),
        tokens_in,
        call_column(here, "sample_invocation_id", "Example"),
    ]
    mismatches = [
        purpose,
        cost_column("Mean cost", "avg_cost"),
        Column("Mean quality", "number", "avg_quality_score"),
        calls("Scored calls", "purpose", "task_type", scored="true"),
    ]
    outliers = [
        call_column(here, "invocation_id"),
        purpose,
        Column("Tokens in", "count", "tokens_in"),
        Column("Median", "count", "median_for_type"),
        Column("Times the median", "number", "ratio"),
        cost_column("Cost", "cost_usd"),
    ]
    described = [
        ("top_cost_centers", "Top cost centers", centers, "The dearest purposes only."),
        ("system_prompt_groups", "Repeated prompts", prompts, "The dearest only. They may be worth caching."),
        ("quality_cost_mismatches", "Costly, with low quality", mismatches, "Dearer than most, and scoring low."),
        ("token_bloat_outliers", "Bloated calls", outliers, "The dearest only, far over their purpose's median input."),
    ]
    return [
        Table(name, title, insights[name], columns, f"{note} Shadow calls are left out.")
        for name, title, columns, note in described
    ]

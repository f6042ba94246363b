import asyncio

from tallymark.api.parameters import WINDOW_DAYS, Window
from tallymark.dashboard.address import Address, Value
from tallymark.dashboard.client import Row
from tallymark.dashboard.pages.calls import call_column, call_columns
from tallymark.dashboard.pages.shared import part_of_window
from tallymark.dashboard.tables import Column, Link, Table
from tallymark.dashboard.visit import Page, Visit
from tallymark.errors import InvalidError

# The what-if form has a field for each purpose, named with this prefix.
WHAT_IF = "run."


async def spend(visit: Visit) -> Page:
    here = visit.here
    choices = {name.removeprefix(WHAT_IF): here.one(name) for name in here.query if name.startswith(WHAT_IF)}
    models = tuple(f"{purpose}:{model}" for purpose, model in choices.items())
    usage, insights, estimate = await asyncio.gather(
        visit.get("usage", query=here.span),
        visit.get("insights", "costs", query=_start_and_end(here)),
        visit.get("ai", "estimate", query=here.span | {"model": models}),
    )
    tables = [*_usage(here, usage), *_insights(here, insights), _estimate(estimate)]
    extra = {"estimate": estimate, "what_if": WHAT_IF}
    return Page("spend", "Spend", usage, tables, not usage["total"]["calls"], "call", (), extra)


def _start_and_end(here: Address) -> dict[str, Value]:
    """The cost insights take no `window`, so they are given its two ends."""
    span = {name: value[0] if isinstance(value, tuple) else value for name, value in here.span.items()}
    if span["window"] not in WINDOW_DAYS:
        raise InvalidError(f"window: expected one of {', '.join(WINDOW_DAYS)}")
    ends = Window.model_validate(span).bound()
    return {name: ends[name].isoformat() for name in ("start", "end")}


def _usage(here: Address, usage: Row) -> list[Table]:
    def spend_columns(calls: Link) -> list[Column]:
        return [
            Column("Cost", "usd", "cost_usd"),
            Column("Calls", "count", "calls", calls),
            Column("Tokens in", "count", "input_tokens"),
            Column("Tokens out", "count", "output_tokens"),
            Column("Unpriced calls", "count", "unpriced_calls"),
        ]

    def of_model(row: Row) -> str:
        return here.calls(model=row["model"])

    model = Column("Model", "text", "model")
    by_day = spend_columns(lambda row: here.calls(**part_of_window(usage, row["day"], 1)))
    by_purpose = spend_columns(lambda row: here.calls(purpose=row["purpose"]))
    return [
        Table("daily", "Cost by day", usage["daily"], [Column("Day", "day", "day"), *by_day]),
        Table("purposes", "By purpose", usage["by_purpose"], [Column("Purpose", "text", "purpose"), *by_purpose]),
        Table(
            "models",
            "By model",
            usage["by_model"],
            [model, *spend_columns(of_model), Column("Priced as", "name", "price_entry price_source", detailed=True)],
        ),
        Table(
            "unpriced",
            "Unpriced calls",
            [row for row in usage["by_model"] if row["unpriced_calls"]],
            [
                model,
                Column("Unpriced calls", "count", "unpriced_calls"),
                Column("All its calls", "count", "calls", of_model),
            ],
            "They have no price or no token counts, so no cost above includes them. A price sent now applies to them.",
            "Every call has a cost.",
        ),
        Table(
            "suspect",
            "Suspect calls",
            usage["suspect_calls"],
            [*call_columns(here), Column("By the price list", "usd", "table_cost_usd")],
            "The cost that they reported is far from what their tokens come to.",
            "No reported cost looks wrong.",
        ),
    ]


def _insights(here: Address, insights: Row) -> list[Table]:
    purpose = Column("Purpose", "text", "task_type", lambda row: here.calls(purpose=row["task_type"]))
    calls = Column("Calls", "count", "call_count")
    tokens_in = Column("Mean tokens in", "count", "avg_tokens_in")
    centers = [
        purpose,
        Column("Cost", "usd", "total_cost"),
        calls,
        tokens_in,
        Column("Mean tokens out", "count", "avg_tokens_out"),
    ]
    prompts = [
        Column("Prompt hash", "code", "hash", lambda row: here.calls(input_hash=row["hash"])),
        Column("Cost a week", "usd", "estimated_weekly_cost"),
        calls,
        tokens_in,
        call_column(here, "sample_invocation_id", "Example"),
    ]
    mismatches = [
        purpose,
        Column("Mean cost", "usd", "avg_cost"),
        Column("Mean quality", "number", "avg_quality_score"),
        Column("Scored calls", "count", "call_count"),
    ]
    outliers = [
        call_column(here, "invocation_id"),
        purpose,
        Column("Tokens in", "count", "tokens_in"),
        Column("Median", "count", "median_for_type"),
        Column("Times the median", "number", "ratio"),
        Column("Cost", "usd", "cost_usd"),
    ]
    described = [
        ("top_cost_centers", "Top cost centers", centers, "The dearest purposes."),
        ("system_prompt_groups", "Repeated prompts", prompts, "Sent again and again, so worth caching."),
        (
            "quality_cost_mismatches",
            "Costly, with low quality",
            mismatches,
            "Purposes that cost more than most and score low.",
        ),
        ("token_bloat_outliers", "Bloated calls", outliers, "Over twice their purpose's median input."),
    ]
    return [
        Table(name, title, insights[name], columns, f"{note} Shadow calls are left out.")
        for name, title, columns, note in described
    ]


def _estimate(estimate: Row) -> Table:
    columns = [
        Column("Purpose", "text", "purpose"),
        Column("Run on", "model_choice", "model purpose", prefix=WHAT_IF),
        Column("Calls", "count", "calls"),
        Column("Unpriced calls", "count", "unpriced_calls"),
        Column("Actual", "usd", "actual_usd"),
        Column("Estimated", "usd", "estimated_usd"),
        Column("Change", "usd", "change_usd"),
    ]
    note = "The same tokens on other models, at today's prices. It says nothing of their quality."
    return Table("estimate", "What if", estimate["by_purpose"], columns, note)

"""The what-if form of the Spend page. It has a field for each purpose."""

import json
from difflib import get_close_matches

from tallymark.dashboard import formats
from tallymark.dashboard.client import Row
from tallymark.dashboard.tables import Column, Table, change_column, cost_column
from tallymark.dashboard.visit import Visit

FIELD = "run."


async def what_if(visit: Visit) -> tuple[Row, Table]:
    here = visit.here
    typed = {purpose: model for purpose, values in here.under(FIELD).items() if (model := values[0].strip())}
    # Blank fields are not in the address. Only a form that was never sent starts from the workspace's roles.
    choices = json.dumps(typed) if typed or here.one("what_if") else None
    estimate = await visit.get("ai", "estimate", query=here.scope | {"model": None, "models": choices})

    rows = estimate["by_purpose"]
    problems = {row["purpose"]: _no_usage(row["not_repriced_calls"]) for row in rows if row["not_repriced_calls"]}
    if unknown := [row for row in rows if row["model"] in estimate["unpriced"]]:
        prices = await visit.api.get("model-prices", query={"workspace": visit.workspace})
        names = sorted({entry["model"] for entry in prices["prices"]})
        problems |= {row["purpose"]: _no_price(row["model"], names) for row in unknown}

    columns = [
        Column("Purpose", "text", "purpose"),
        Column("Run on", "model_choice", "model purpose", prefix=FIELD, problems=problems),
        Column("Calls", "count", "calls"),
        Column("Not repriced", "count", "not_repriced_calls"),
        cost_column("Actual", "actual_usd"),
        cost_column("Estimated", "estimated_usd", "estimated_"),
        change_column("Change", "estimated_"),
    ]
    note = "The same tokens on other models, at today's prices. It says nothing of their quality."
    if "model" in here.chosen:
        note += " The model filter does not apply here."
    return estimate, Table("estimate", "What if", rows, columns, note)


def _no_usage(calls: int) -> str:
    return f"Not repriced: {formats.counted(calls, 'call')} with no counts that this model prices."


def _no_price(model: str, names: list[str]) -> str:
    near = get_close_matches(model.lower(), names)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    return f"This model has no price, so the purpose keeps its actual cost.{hint}"

"""The four cost insights, for a program that holds its own connection."""

import json
from pathlib import Path
from typing import Any

import psycopg
from pydantic import ValidationError

from tallymark.errors import InvalidError
from tallymark.service.answering.reading import Reader
from tallymark.service.api.parameters import CostWindow


async def compute_insights(
    conn: psycopg.AsyncConnection[Any], payload_dir: Path | str | None = None, days: int = 7, workspace: str = "default"
) -> dict[str, Any]:
    """What `insights/costs` answers for the last `days` days. `payload_dir` is reserved.

    The connection's settings, and any transaction that it has open, are left as they were.
    """
    try:
        window = CostWindow(days=days)
    except ValidationError as error:
        raise InvalidError(f"days: {error.errors()[0]['msg']}") from None
    body = await Reader(borrowed=True).answer(conn, "cost_insights", {**window.bound(), "workspace": workspace})
    return {name: rows for name, rows in json.loads(body).items() if name != "filters"}

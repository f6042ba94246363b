"""The four cost insights as plain queries on an indexed SQLite table."""

import csv
import math
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Any

from bench.reads import LONGEST_COST_WINDOW
from bench.service import median_ms
from bench.workspaces import END

_TABLE = """
    create table calls (
        call_id text, called_at text, model text, purpose text, session_id text, input_tokens int, output_tokens int,
        cost_usd real, input_hash text, quality_score real, is_shadow int
    )
"""
_IN_WINDOW = "called_at between :start and :end and not is_shadow"
# Each query, and the fields of our answer that its columns must equal.
_INSIGHTS = {
    "top_cost_centers": (
        ("task_type", "total_cost", "call_count", "avg_tokens_in", "avg_tokens_out"),
        f"""select purpose, sum(cost_usd), count(*), round(avg(input_tokens)), round(avg(output_tokens))
        from calls where {_IN_WINDOW} group by purpose order by total(cost_usd) desc, purpose limit 10""",
    ),
    "system_prompt_groups": (
        ("hash", "call_count", "estimated_weekly_cost", "sample_invocation_id"),
        f"""select input_hash, count(*), sum(cost_usd) * 7 / {LONGEST_COST_WINDOW}, min(call_id) from calls
        where {_IN_WINDOW} and input_hash is not null
        group by input_hash having count(*) >= 5 order by total(cost_usd) desc, input_hash limit 10""",
    ),
    "quality_cost_mismatches": (
        ("task_type", "avg_cost", "call_count"),
        f"""select purpose, avg(cost_usd), count(*) from calls where {_IN_WINDOW} and quality_score is not null
        group by purpose
        having avg(quality_score) < 0.5 and avg(cost_usd) > (select avg(cost_usd) from calls where {_IN_WINDOW})
        order by 2 desc""",
    ),
    "token_bloat_outliers": (
        ("invocation_id", "tokens_in", "median_for_type", "cost_usd"),
        f"""with ranked as (
            select purpose, input_tokens, row_number() over (partition by purpose order by input_tokens) as place,
                count(*) over (partition by purpose) as calls
            from calls where {_IN_WINDOW} and input_tokens is not null
        ),
        medians as materialized (select purpose, input_tokens as median from ranked where place = (calls + 1) / 2)
        select call_id, input_tokens, median, cost_usd from calls cross join medians using (purpose)
        where {_IN_WINDOW} and median > 0 and input_tokens > 2 * median
        order by cost_usd desc nulls last, call_id limit 10""",
    ),
}


def time_insights(calls: Path, ours: dict[str, Any]) -> float:
    bounds = {"start": END - timedelta(days=LONGEST_COST_WINDOW), "end": END}
    window = {name: instant.strftime("%Y-%m-%d %H:%M:%S") for name, instant in bounds.items()}
    with closing(sqlite3.connect(":memory:")) as database, calls.open(newline="") as file:
        database.execute(_TABLE)
        rows = csv.reader(file)
        marks = ", ".join("nullif(?, '')" for _ in next(rows))
        database.executemany(f"insert into calls values ({marks})", rows)
        database.executescript("create index by_time on calls (called_at); analyze")

        def insights() -> dict[str, list[Any]]:
            return {name: database.execute(query, window).fetchall() for name, (_, query) in _INSIGHTS.items()}

        for name, theirs in insights().items():
            expected = [row[field] for row in ours[name] for field in _INSIGHTS[name][0]]
            found = [value for row in theirs for value in row]
            if len(found) != len(expected) or not all(map(_same, found, expected)):
                raise SystemExit(f"SQLite's {name} differ: {theirs}")
        return median_ms(insights, runs=1)


def _same(theirs: Any, ours: Any) -> bool:
    """SQLite adds floats and does not round, so money agrees to its last place only."""
    return math.isclose(theirs, ours, abs_tol=1e-6) if isinstance(theirs, float) else bool(theirs == ours)

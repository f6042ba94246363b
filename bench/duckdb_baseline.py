"""DuckDB in memory, scanning the same rows for the overview's counts and for usage."""

from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from bench.service import median_ms
from bench.workspaces import END

_WINDOW = [(END - timedelta(days=365)).replace(tzinfo=None), END.replace(tzinfo=None)]

# Less than the endpoint answers: no prior window, trend, rule counts or patterns.
_OVERVIEW = """
    with tallies as (
        select session_id, procedure_id, any_value(goal_reached) as goal_reached, any_value(sent_result) as sent_result,
            count(*) filter (status = 'violated' and not is_suppressed) as violated,
            count(*) filter (status in ('done', 'skipped', 'out_of_order', 'not_reached')) as applicable_steps,
            count(*) filter (status = 'not_applicable') as not_applicable,
            count(*) filter (status in ('ok', 'violated')) as never_rules,
            bool_or(status = 'skipped' and not is_suppressed and (required or goal_reached is not true)) as grave_skip,
            bool_or(status in ('skipped', 'out_of_order', 'not_reached') and not is_suppressed) as slip,
            bool_or(is_suppressed and status <> 'unheeded') as has_suppressed
        from rule_results where started_at between $1 and $2 group by session_id, procedure_id
    ),
    severities as (
        select *, list_position(['not_measurable', 'followed', 'partial', 'deviated'], sent_result) as sent, case
            when violated > 0 then 4 when applicable_steps = 0 and (not_applicable > 0 or never_rules = 0) then 1
            when grave_skip then 4 when slip then 3 else 2 end as derived
        from tallies
    ),
    sessions as (
        select count(*) as checks, sum(violated) as violated,
            max(if(sent is null or (has_suppressed and sent > 2), least(sent, derived), sent)) as worst
        from severities group by session_id
    )
    select count(*), count(*) filter (worst = 2), count(*) filter (worst = 3), count(*) filter (worst = 4),
        sum(checks), sum(violated)
    from sessions
"""
_TILES = ("sessions_checked", "followed", "partial", "need_attention", "checks", "never_violations")

_USAGE = """
    select purpose, model, called_at::date as day, count(*), sum(input_tokens), sum(output_tokens),
        round(sum(cost_usd), 6), count(*) - count(cost_usd)
    from calls where called_at between $1 and $2 group by grouping sets ((), (purpose), (model), (day))
"""
_SESSIONS = "select count(distinct session_id) from calls where called_at between $1 and $2"
_SPEND = ("calls", "input_tokens", "output_tokens", "cost_usd", "unpriced_calls")


def time_overview(rule_results: Path, ours: dict[str, Any]) -> float:
    with duckdb.connect() as database:
        database.execute(
            "create table rule_results as from read_csv(?, types = {sent_result: text})", [str(rule_results)]
        )
        theirs = database.execute(_OVERVIEW, _WINDOW).fetchone()
        if theirs != tuple(ours["tiles"]["current"][tile] for tile in _TILES):
            raise SystemExit(f"DuckDB's overview differs: {theirs}")
        return median_ms(lambda: database.execute(_OVERVIEW, _WINDOW).fetchall(), runs=3)


def time_usage(calls: Path, ours: dict[str, Any]) -> float:
    with duckdb.connect() as database:
        database.execute("create table calls as from read_csv(?, types = {cost_usd: 'decimal(18, 12)'})", [str(calls)])

        def usage() -> tuple[list[Any], Any]:
            return database.execute(_USAGE, _WINDOW).fetchall(), database.execute(_SESSIONS, _WINDOW).fetchone()

        rows, sessions = usage()
        theirs = {(purpose, model, day and str(day)): tuple(spend) for purpose, model, day, *spend in rows}
        expected = {
            (row.get("purpose"), row.get("model"), row.get("day")): tuple(
                None if row[name] is None else Decimal(str(row[name])) for name in _SPEND
            )
            for row in (ours["total"], *ours["by_purpose"], *ours["by_model"], *ours["daily"])
            if row["calls"]
        }
        if theirs != expected or sessions != (ours["sessions"],):
            raise SystemExit("DuckDB's usage differs")
        return median_ms(usage)

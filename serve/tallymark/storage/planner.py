"""The settings under which the project's queries run.

They make a plan follow from how the SQL is written, not from statistics, which are missing or wrong just after a
load: a join is a hash join, and a lateral or scalar subquery is an index probe.
"""

from typing import Literal

from psycopg import sql

_SETTINGS = {
    # First, so that Citus passes the rest on to its workers. Plain PostgreSQL ignores it.
    "citus.propagate_set_commands": "local",
    "timezone": "UTC",
    "jit": "off",
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
    "enable_seqscan": "off",
    "max_parallel_workers_per_gather": "0",
    "work_mem": "64MB",
}


def set_planner(scope: Literal["local", "session"], **further: object) -> str:
    """Citus passes on the whole text that these statements came in, so send nothing but other settings with them."""
    return "; ".join(f"set {scope} {name} = '{value}'" for name, value in (_SETTINGS | further).items())


SET_LOCAL = set_planner("local")


def routing(workspace: str | None) -> sql.Composed:
    """On Citus, sends the transaction's queries to a workspace's worker, as the macro `route_to` does."""
    return sql.SQL(
        "select set_config('tallymark.route', {}, true), set_config('plan_cache_mode', 'force_custom_plan', true)"
    ).format("" if workspace is None else f"={workspace}")

"""The settings under which queries run. The var `planner_settings` in dbt_project.yml says why."""

from typing import Literal

from psycopg import sql

from tallymark.settings import BUNDLED_VARS

_PLANNER = BUNDLED_VARS["planner_settings"]
# The first makes Citus pass the rest on to its workers. Plain PostgreSQL ignores it.
_SETTINGS = {"citus.propagate_set_commands": "local", "timezone": "UTC", **_PLANNER, "work_mem": "64MB"}
# A write leaves its joins to the planner. With a high cost per row, the index that finds the fewest wins, however
# small the average workspace is.
_FOR_WRITES = _PLANNER | {"enable_nestloop": "on", "enable_mergejoin": "on", "cpu_tuple_cost": 100}
SET_FOR_WRITES = "; ".join(f"set local {name} = '{value}'" for name, value in _FOR_WRITES.items())


def set_planner(scope: Literal["local", "session"], **further: object) -> str:
    """Citus passes on the whole text that these statements came in, so send nothing but other settings with them."""
    return "; ".join(f"set {scope} {name} = '{value}'" for name, value in (_SETTINGS | further).items())


SET_LOCAL = set_planner("local")


def routing(workspace: str | None) -> sql.Composed:
    """On Citus, sends the transaction's queries to a workspace's worker, as the macro `route_to` does."""
    return sql.SQL(
        "select set_config('tallymark.route', {}, true), set_config('plan_cache_mode', 'force_custom_plan', true)"
    ).format("" if workspace is None else f"={workspace}")

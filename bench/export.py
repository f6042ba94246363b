"""A workspace's rows as CSV files, for the baselines to load.

They get the rows with suppression and prices already applied, which is work that Tallymark does at each request.
"""

from pathlib import Path

from tallymark.answering.planner import SET_LOCAL
from tallymark.store.connect import Connection

_SELECTS = {
    # A check that came with a result and no rules has one row, with no rule.
    "rule_results": """
        select checks.session_id, checks.procedure_id, checks.started_at at time zone 'utc' as started_at,
            checks.goal_reached, checks.result as sent_result,
            results.lineage_id, results.status, results.required, results.is_suppressed
        from (select * from tallymark_raw.checks where workspace = %(workspace)s) as checks
        left join tallymark.rule_results as results using (workspace, session_id, procedure_id)
        where checks.session_status in ('checked', 'incomplete') and checks.applicable
            and checks.excluded_reason is null and (checks.result is not null or checks.statuses <> '')
    """,
    "calls": """
        select call_id, called_at at time zone 'utc' as called_at, model, purpose, session_id, input_tokens,
            output_tokens, cost_usd, input_hash, quality_score, is_shadow::int
        from tallymark.model_calls where workspace = %(workspace)s order by day, called_at
    """,
}


def export(connection: Connection, workspace: str, table: str, folder: Path) -> Path:
    path = folder / f"{workspace}-{table}.csv"
    if not path.exists():
        draft = path.with_suffix(".part")
        with connection.transaction(), connection.cursor() as cursor, draft.open("wb") as file:
            cursor.execute(SET_LOCAL)
            with cursor.copy(
                f"copy ({_SELECTS[table]}) to stdout (format csv, header)", {"workspace": workspace}
            ) as rows:
                file.writelines(rows)
        draft.rename(path)
    return path

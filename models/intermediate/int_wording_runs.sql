with runs as (
    select
        workspace,
        wordings.procedure_id,
        wordings.rule_id,
        wording_key,
        wordings.lineage_id,
        runs.release,
        runs.runs as results,
        runs.first_at,
        runs.first_session_id,
        runs.last_at,
        runs.last_session_id,
        wordings.text as sent_text
    from {{ ref('stg_wording_runs') }} as runs
    inner join {{ ref('int_wordings') }} as wordings using (workspace, wording_key)
)

select
    *,
    {{ wording_text('runs', 'sent_text') }} as text
from runs

with runs as (
    select
        runs.*,
        wordings.procedure_id,
        wordings.rule_id,
        wordings.lineage_id,
        wordings.text as sent_text
    from {{ ref('stg_wording_runs') }} as runs
    inner join {{ ref('int_wordings') }} as wordings using (workspace, wording_key)
)

select
    *,
    {{ wording_text('runs', 'sent_text') }} as text
from runs

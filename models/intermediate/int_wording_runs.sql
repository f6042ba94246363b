select
    workspace,
    procedure_id,
    rule_id,
    wording_key,
    wordings.lineage_id,
    runs.release,
    runs.runs as results,
    runs.first_at,
    runs.first_session_id,
    runs.last_at,
    runs.last_session_id,
    coalesce(wordings.text, published.text_by_release ->> runs.release, published.last_text, rule_id) as text
from {{ ref('stg_wording_runs') }} as runs
inner join {{ ref('int_wordings') }} as wordings using (workspace, wording_key)
left join {{ ref('int_published_texts') }} as published using (workspace, procedure_id, rule_id)

select
    results.workspace,
    results.session_id,
    results.procedure_id,
    wordings.rule_id,
    wordings.lineage_id,
    wordings.text,
    results.kind,
    results.index,
    results.position,
    results.required,
    results.status,
    results.is_suppressed,
    results.is_rated,
    results.day,
    results.started_at,
    {{ dimensions('results') }},
    results.case_id,
    results.attributes
from {{ ref('int_rule_results') }} as results
left join {{ ref('int_wording_runs') }} as wordings
    on
        results.workspace = wordings.workspace
        and results.procedure_id = wordings.procedure_id
        and results.wording_key = wordings.wording_key
        and coalesce(results.release, '') = coalesce(wordings.release, '')

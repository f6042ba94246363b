with reviews as (
    select * from {{ ref('int_wordings') }}
    left join {{ ref('int_verdicts') }} using (workspace, procedure_id, lineage_id)
)

select {{ contract_columns(
    rule_id='findings.rule_id',
    evidence="coalesce(evidence, '[]')",
    verdict=verdict_in_force('lineage_verdict', 'mode_verdicts', 'failure_mode'),
) }}
from {{ ref('int_findings') }} as findings
left join reviews using (workspace, procedure_id, wording_key)
left join {{ ref('int_patterns') }} using (workspace, procedure_id, lineage_id)

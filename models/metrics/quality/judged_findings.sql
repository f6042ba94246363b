with findings as (
    select * from {{ ref('pattern_findings') }}
),

verdicts as (
    select * from {{ in_workspace('int_verdicts') }} as verdicts
)

select
    findings.*,
    verdicts.lineage_verdict,
    {{ verdict_in_force('verdicts.lineage_verdict', 'verdicts.mode_verdicts', 'findings.failure_mode') }} as verdict
from findings
left join verdicts using (procedure_id, lineage_id)

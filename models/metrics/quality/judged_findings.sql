select
    findings.*,
    verdicts.lineage_verdict,
    {{ verdict_in_force('verdicts.lineage_verdict', 'verdicts.mode_verdicts', 'findings.failure_mode') }} as verdict
from {{ ref('pattern_findings') }} as findings
left join {{ in_workspace('int_verdicts') }} as verdicts using (procedure_id, lineage_id)

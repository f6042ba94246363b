select
    workspace,
    findings.session_id,
    procedure_id,
    findings.rule_id,
    lineage_id,
    findings.status,
    findings.failure_mode,
    patterns.theme,
    findings.reason,
    coalesce(findings.evidence, '[]') as evidence,
    {{ verdict_in_force('reviews.lineage_verdict', 'reviews.mode_verdicts', 'findings.failure_mode') }} as verdict,
    findings.override_correct,
    findings.is_suppressed,
    findings.is_rated,
    findings.day,
    findings.started_at,
    {{ dimensions('findings') }},
    findings.case_id,
    findings.attributes
from {{ ref('int_findings') }} as findings
left join {{ ref('int_reviewed_wordings') }} as reviews using (workspace, procedure_id, wording_key)
left join {{ ref('int_patterns') }} as patterns using (workspace, procedure_id, lineage_id)

{% set verdict = verdict_in_force('reviews', 'findings.failure_mode') %}

select
    findings.*,
    reviews.lineage_id,
    {{ verdict }} as verdict,
    overrides.correct as override_correct,
    {{ is_ratable('findings') }} as is_rated,
    {{ is_suppressed(verdict, 'overrides.correct') }} as is_suppressed
from {{ ref('stg_findings') }} as findings
left join {{ ref('int_reviewed_wordings') }} as reviews using (workspace, wording_key)
left join {{ ref('stg_overrides') }} as overrides
    on
        findings.workspace = overrides.workspace
        and findings.day = overrides.day
        and findings.session_id = overrides.session_id
        and findings.procedure_id = overrides.procedure_id
        and findings.rule_id = overrides.rule_id

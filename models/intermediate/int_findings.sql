{% set verdict = verdict_in_force('reviews', 'findings.failure_mode') %}

select
    findings.*,
    reviews.lineage_id,
    {{ verdict }} as verdict,
    {{ is_ratable('findings') }} as is_rated,
    {{ is_suppressed(verdict, 'findings.override_correct') }} as is_suppressed
from {{ ref('stg_findings') }} as findings
left join {{ ref('int_reviewed_wordings') }} as reviews using (workspace, wording_key)

with findings as (
    select * from {{ ref('int_finding_results') }}
),

suppressions as (
    select * from {{ ref('int_suppressions') }}
)

select
    findings.*,
    review.suppressing_verdict,
    {{ is_ratable('findings') }} as is_rated,
    {{ is_suppressed('review.suppressing_verdict', 'findings.override_correct') }} as is_suppressed
from findings
left join suppressions using (workspace, procedure_id)
cross join {{ once(suppressing_verdict('suppressions', 'findings') ~ ' as suppressing_verdict') }} as review

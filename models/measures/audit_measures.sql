with checks as (
    select
        *,
        checked_result = 'followed' as is_checker_pass
    from {{ ref('int_checks') }}
    where has_audit and is_rated and {{ is_measurable('result') }}
)

select
    {{ session_dimensions() }},
    procedure_id,

    is_checker_pass::int as passed_n,
    (not is_checker_pass)::int as failed_n,
    (is_checker_pass and not latest.passed)::int as missed,
    (not is_checker_pass and latest.passed)::int as false_alarms,
    started_at as first_at,
    started_at as last_at
from checks
cross join lateral (
    select audits.passed from {{ ref('stg_audits') }} as audits
    where
        audits.workspace = checks.workspace
        and audits.session_id = checks.session_id
        and audits.procedure_id = checks.procedure_id
    order by audits.sequence desc
    limit 1
) as latest

with results as (
    select * from {{ ref('int_rule_results') }}
    where is_rated
),

wordings as (
    select * from {{ ref('stg_wordings') }}
)

select
    {{ session_dimensions() }},
    results.procedure_id,
    wording_key,
    wordings.rule_id,

    (not is_suppressed)::int as results,
    is_suppressed::int as suppressed,
    (not is_suppressed and {{ is_pass('status') }})::int as passes,
    (not is_suppressed and {{ is_fail('status') }})::int as fails,
    (not is_suppressed and status = 'skipped')::int as skipped,
    (not is_suppressed and {{ is_not_counted('status') }})::int as not_counted,
    (not is_suppressed and {{ is_present('status') }})::int as present,
    (not is_suppressed and status = 'absent')::int as absent,

    -- How the checks went in which a warning sign was present, and those in which it was absent.
    (not is_suppressed and {{ is_present('status') }} and {{ is_measurable('check_result') }})::int as present_measurable,
    (not is_suppressed and {{ is_present('status') }} and check_result = 'followed')::int as present_followed,
    (not is_suppressed and status = 'absent' and {{ is_measurable('check_result') }})::int as absent_measurable,
    (not is_suppressed and status = 'absent' and check_result = 'followed')::int as absent_followed,
    results.started_at as last_at
from results
left join wordings using (workspace, wording_key)

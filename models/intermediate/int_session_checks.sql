with checks as (
    select * from {{ ref('int_checks') }}
),

ranked as (
    select
        *,
        row_number() over worst_first as place,
        first_value(is_rated) over worst_first as is_eligible,
        sum(findings::int) filter (where is_rated) over worst_first as session_findings,
        count(*) filter (where is_rated and {{ is_measurable('result') }}) over worst_first as session_measurable,
        count(*) filter (where is_rated and result = 'followed') over worst_first as session_followed
    from checks
    window worst_first as (
        partition by {{ one_session() }}
        order by is_rated desc, {{ severity('result') }} desc, procedure_id asc
        rows between unbounded preceding and unbounded following
    )
)

select
    *,
    is_rated and place = 1 as is_worst,
    excluded_reason is not null as is_excluded,
    applicable and {{ is_in_progress('session_status') }} as is_in_progress,
    applicable and session_status = 'failed' as is_failed,
    not is_eligible and {{ is_ratable('ranked') }} as is_unrated
from ranked

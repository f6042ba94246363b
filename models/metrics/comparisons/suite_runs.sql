with by_repeats as (
    select
        candidate,
        count(*) filter (where a_sessions > 0) as a_cases,
        count(*) filter (where b_sessions > 0) as b_cases,
        count(*) filter (where a_sessions > 0 and b_sessions > 0) as shared_cases
    from {{ ref('case_runs') }}
    group by candidate, a_sessions
)

select candidate
from by_repeats
group by candidate
having
    coalesce(
        {{ param('same_suite') }},
        2 * sum(shared_cases) > sum(b_cases) and 10 * max(a_cases) >= 9 * sum(a_cases) and not {{ is_sequential() }}
    )

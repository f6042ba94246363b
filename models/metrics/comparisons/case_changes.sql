with outcomes as (
    select
        shapes,
        cases,
        candidate,
        sum(a_passes)::bigint as a_passes,
        sum(a_n)::bigint as a_n,
        sum(b_passes)::bigint as b_passes,
        sum(b_n)::bigint as b_n,
        bool_or(a_n > 0 and a_passes = 0) as a_always_fails,
        bool_or(b_n > 0 and b_passes = 0) as b_always_fails
    from {{ ref('case_procedures') }}
    group by shapes, cases, candidate
)

select
    *,
    case
        when b_always_fails then case when a_n > 0 and not a_always_fails then 'broke' end
        when b_passes < b_n then 'flaky'
        when b_n > 0 and a_passes < a_n then 'fixed'
    end as change
from outcomes

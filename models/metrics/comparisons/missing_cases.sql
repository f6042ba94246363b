with unexcused as (
    select
        *,
        -- B's new cases make up for the absent ones, and those that only A lost make up for the rest.
        sum(case side when 'b' then 1 else -1 end) over (partition by candidate, cause = 'absent') as net_missing
    from {{ ref('case_gaps') }}
    where
        (passed_on_other_side or (side = 'a' and cause = 'absent'))
        and (cause <> 'absent' or candidate in (select suites.candidate from {{ ref('suite_runs') }} as suites))
        and (cause in ('crashed', 'unrated') or {{ param('allow_missing') }} is not true)
)

select
    case_id,
    candidate,
    likeness,
    -- By hash, since neighbouring ids tend to share a procedure.
    row_number() over (partition by candidate, cause = 'absent' order by md5(case_id)) <= net_missing as is_counted
from unexcused
where side = 'b' and net_missing > 0

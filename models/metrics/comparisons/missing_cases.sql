with one_sided as (
    select
        case_id,
        candidate,
        changes.shapes,
        changes.b_passes,
        changes.b_n = 0 as is_missing,
        case when changes.b_n = 0 then runs.b_cause else runs.a_cause end as cause
    from {{ ref('case_changes') }} as changes
    inner join {{ ref('case_runs') }} as runs using (case_id, candidate)
    where changes.change = 'not_run' or (changes.a_n = 0 and changes.b_n > 0)
),

unexcused as (
    select * from one_sided
    where
        (is_missing or b_passes > 0 or cause = 'absent')
        and (cause <> 'absent' or candidate in (select suites.candidate from {{ ref('suite_runs') }} as suites))
        and (cause in ('crashed', 'unrated') or {{ param('allow_missing') }} is not true)
),

-- B's new cases make up for the absent ones, and those that only A lost make up for the rest.
balanced as (
    select
        *,
        sum(case when is_missing then 1 else -1 end) over (partition by candidate, cause = 'absent') as net_missing
    from unexcused
)

select
    case_id,
    candidate,
    shapes,
    -- By hash, since neighbouring ids tend to share a procedure.
    row_number() over (partition by candidate, cause = 'absent' order by md5(case_id)) <= net_missing as is_counted
from balanced
where is_missing and net_missing > 0

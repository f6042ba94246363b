with outcomes as (
    select
        shapes,
        candidate,
        sum(a_passes)::bigint as a_passes,
        sum(a_n)::bigint as a_n,
        sum(b_passes)::bigint as b_passes,
        sum(b_n)::bigint as b_n,
        bool_or(a_n > 0 and a_passes = 0) as a_fails,
        bool_or(b_n > 0 and b_passes = 0) as b_fails,
        bool_or(has_broken) as has_broken
    from {{ ref('case_procedures') }}
    group by shapes, candidate
)

select
    case_shapes.case_id,
    candidate,
    shapes,
    a_n,
    b_passes,
    b_n,
    case
        when b_n = 0 then case when a_passes > 0 then 'not_run' end
        when b_fails then case when has_broken or (a_n > 0 and not a_fails) then 'broke' end
        when b_passes < b_n then 'flaky'
        when a_passes < a_n then 'fixed'
    end as change
from {{ ref('case_shapes') }} as case_shapes
inner join outcomes using (shapes)

with outcomes as (
    select
        likeness,
        candidate,
        {{ side_sums() }},
        bool_or(a_n > 0 and a_passes = 0) as a_fails,
        bool_or(b_n > 0 and b_passes = 0) as b_fails,
        array_agg(procedure_id order by procedure_id) filter (where a_passes > 0 and b_n > 0 and b_passes = 0) as broken_procedures
    from {{ ref('case_procedures') }}
    group by likeness, candidate
),

cases as (
    select outcomes.*, unnest(case_ids) as case_id from outcomes
    inner join {{ ref('alike_cases') }} using (likeness)
    where a_passes < a_n or b_passes < b_n
),

gaps as (
    select * from {{ ref('case_gaps') }}
    where side = 'b'
)

select
    case_id,
    candidate,
    broken_procedures,
    cause,
    case
        when broken_procedures is not null or (b_fails and a_n > 0 and not a_fails) then 'broke'
        when passed_on_other_side then 'not_run'
        when b_fails then null
        when b_passes < b_n then 'flaky'
        when cause is null then 'fixed'
    end as change
from cases
full join gaps using (case_id, candidate)

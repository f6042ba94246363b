with sessions as (
    select
        case_id,
        arm_members.place,
        session_id,
        started_at,
        (array_agg(result order by {{ severity('result') }} desc))[1] as outcome
    from {{ ref('case_checks') }} as checks
    inner join {{ ref('arm_members') }} as arm_members using (member)
    where case_id in (select page.case_id from {{ ref('case_page') }} as page)
    group by case_id, arm_members.place, session_id, started_at
)

select
    *,
    count(*) filter (where {{ is_measurable('outcome') }}) over one_side as n,
    count(*) filter (where outcome = 'followed') over one_side as passes,
    row_number() over (one_side order by started_at desc, session_id desc) as recency
from sessions
window one_side as (partition by case_id, place)

with checks as (
    select
        case_id,
        procedure_id,
        result = 'followed' as is_followed,
        started_at >= {{ requested('first_at') }} as is_this_week
    from {{ in_workspace('int_checks') }} as checks
    where
        case_id is not null
        and day between {{ utc_day(requested('prior_first_at')) }} and {{ utc_day(requested('last_at')) }}
        and started_at between {{ requested('prior_first_at') }} and {{ requested('last_at') }}
        and is_rated
        and {{ is_measurable('result') }}
),

cases as (
    select
        coalesce(procedure_id, '') as row_key,
        count(*) filter (where not is_this_week and is_followed) as a_passes,
        count(*) filter (where not is_this_week) as a_n,
        count(*) filter (where is_this_week and is_followed) as b_passes,
        count(*) filter (where is_this_week) as b_n
    from checks
    group by case_id, rollup (procedure_id)
)

select
    *,
    count(*) as cases
from cases
group by row_key, a_passes, a_n, b_passes, b_n

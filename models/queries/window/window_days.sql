with bounds as (
    select
        {{ param('start') }} at time zone 'utc' as first_at,
        {{ param('end') }} at time zone 'utc' as last_at
),

periods as (
    select
        'current' as period,
        first_at,
        last_at
    from bounds
    union all
    select
        'prior' as period,
        first_at - (last_at - first_at) - interval '1 microsecond' as first_at,
        first_at - interval '1 microsecond' as last_at
    from bounds
)

select
    periods.period,
    days.*,
    greatest(periods.first_at, days.day) at time zone 'utc' as first_at,
    least(periods.last_at, days.day + 1 - interval '1 microsecond') at time zone 'utc' as last_at,
    periods.first_at <= days.day and periods.last_at >= days.day + 1 - interval '1 microsecond' as is_whole
from periods
cross join lateral (
    select * from {{ own('int_days') }} as all_days
    where all_days.day between periods.first_at::date and periods.last_at::date
    offset 0
) as days

with request as (
    select * from {{ ref('request') }}
),

zones as (
    select zone from request
    union
    select timezone from {{ ref('recent_alerts') }}
),

cuts as (
    select {{ day_start(local_date('request.first_at', 'zones.zone') ~ ' + days', 'zones.zone') }} as starts_at
    from request
    cross join zones
    cross join unnest(array[0, 1, 2]) as days
    union
    select first_at from request
)

select
    cuts.starts_at::text as period,
    {{ local_date('cuts.starts_at', 'request.zone') }} as bucket,
    tstzrange(
        cuts.starts_at,
        lead(cuts.starts_at, 1, request.last_at + interval '1 microsecond') over (order by cuts.starts_at)
    ) as during
from cuts
cross join request
where cuts.starts_at between {{ day_start(local_date('request.first_at', 'request.zone'), 'request.zone') }} and request.last_at

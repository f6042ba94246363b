{% set is_date = "~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}$'" %}
{% set tick = "interval '1 microsecond'" %}

with asked as materialized (
    select
        coalesce({{ param('tz') }}, settings.timezone, 'UTC') as zone,
        case when {{ param('start') }} {{ is_date }} then {{ param('start') }}::date end as first_date,
        case when {{ param('end') }} {{ is_date }} then {{ param('end') }}::date end as last_date,
        case when {{ param('start') }} is null then {{ param('window') }} end as window_name,
        case
            when {{ param('window') }} = '24h' then 1
            when {{ param('window') }} like '%d' then rtrim({{ param('window') }}, 'd')::int
            else 7
        end as days
    from (select) as one_row
    left join {{ in_workspace('stg_settings') }} as settings on true
),

ended as materialized (
    select
        *,
        coalesce(
            {{ day_start('last_date + 1', 'zone') }} - {{ tick }},
            {{ param('end') }}::timestamptz,
            {{ param('now') }},
            now()
        ) as asked_end
    from asked
),

months as (
    select
        *,
        (
            date_trunc('month', asked_end at time zone zone)
            - case window_name when 'this_month' then interval '0' when 'last_month' then '1 month' end
        )::date as month,
        -- Only alerts ask for this window. Its prior window is the whole week before.
        case when window_name = 'this_week' then date_trunc('week', asked_end at time zone zone)::date end as week
    from ended
),

bounds as materialized (
    select
        zone,
        month,
        week,
        window_name,
        coalesce(
            {{ day_start('first_date', 'zone') }},
            {{ param('start') }}::timestamptz,
            {{ day_start('coalesce(month, week, last_date + 1 - days)', 'zone') }},
            asked_end - days * interval '24 hours'
        ) as first_at,
        case
            when window_name = 'last_month' then {{ day_start("month + interval '1 month'", 'zone') }} - {{ tick }}
            else asked_end
        end as last_at
    from months
)

select
    zone,
    first_at,
    last_at,
    coalesce(
        {{ day_start("coalesce(month - interval '1 month', week - 7)", 'zone') }},
        (first_at at time zone 'utc' - (last_at - first_at) - {{ tick }}) at time zone 'utc'
    ) as prior_first_at,
    -- The same part of the month before, or all of it if it is shorter.
    least(first_at - {{ tick }}, case
        when window_name = 'this_month' then (month - interval '1 month' + (last_at at time zone zone - month::timestamp)) at time zone zone
    end) as prior_last_at
from bounds

{% set bucket -%}
    case when {{ param('end') }} - {{ param('start') }} <= interval '{{ var("daily_trend_days") }} days'
        then 'day' else 'week' end
{%- endset %}

with buckets as (
    select generate_series(
        date_trunc({{ bucket }}, {{ param('start') }} at time zone 'utc'),
        {{ param('end') }} at time zone 'utc',
        ('1 ' || {{ bucket }})::interval
    ) as first_day
),

outcomes as (
    select
        buckets.first_day,
        {{ outcome_columns() }}
    from buckets
    left join {{ ref('window_checks') }} as counts
        on buckets.first_day = date_trunc({{ bucket }}, counts.day::timestamp)
    group by buckets.first_day
)

select
    {{ bucket }} as bucket,
    {% call json_rows() %}
        select
            {{ json_instant(midnight('first_day')) }} as start,
            followed,
            partial,
            deviated,
            not_measurable,
            measurable_sessions,
            followed_pct,
            measurable_checks,
            pass_rate
        from outcomes
        order by first_day
    {% endcall %} as buckets,
    {% call json_rows() %}
        select
            {{ json_release('counts.release') }} as release,
            {{ json_instant('min(counts.first_at)') }} as first_session
        from {{ ref('window_sessions') }} as counts
        where counts.release is not null
        group by counts.release
        order by min(counts.first_at), counts.release
    {% endcall %} as releases

select
    {{ trend_bucket() }} as bucket,
    {% call json_rows() %}
        select
            {{ json_instant(day_start('bucket', requested('zone'))) }} as start,
            *
        from {{ ref('trend_buckets') }}
        order by bucket
    {% endcall %} as buckets,
    {% call json_rows() %}
        select {{ fields('releases', first_session='first_at') }}
        from {{ ref('window_sessions') }} as starts
        where starts.period = 'current' and starts.release is not null
        order by starts.first_at, starts.release
    {% endcall %} as releases

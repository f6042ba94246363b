with alerts as (
    select * from {{ ref('raised_alerts') }}
),

answer as (
    select
        total,
        {{ next_offset('total') }} as next_offset,
        (select count(*) from {{ in_workspace('stg_webhooks') }} as webhooks) as webhooks,
        {% call json_rows() %}
            select
                key,
                alert,
                text,
                link,
                {{ json_instant('raised_at') }} as raised_at,
                delivery,
                failure
            from alerts
            order by alerts.raised_at desc, alerts.alert asc, alerts.key desc
            limit {{ param('limit') }} offset {{ param('offset') }}
        {% endcall %} as items
    from (select count(*) as total from alerts) as counted
)

{{ respond('answer') }}

-- One that has not been tried yet waits for the same reason as the others of its webhook.
with explained as (
    select
        *,
        coalesce(last_failure, max(last_failure collate "C") filter (where due_at is not null) over (partition by webhook_id)) as failure
    from {{ in_workspace('stg_deliveries') }} as deliveries
),

deliveries as (
    select
        alert_id,
        case
            when bool_or(due_at is not null) then 'pending'
            when bool_or(delivered_at is null) then 'failed'
            else 'delivered'
        end as delivery,
        string_agg('webhook ' || webhook_id || ': ' || failure, '; ' order by webhook_id)
        filter (where delivered_at is null) as failure
    from explained
    group by alert_id
),

page as (
    select {{ fields('items') }}
    from {{ in_workspace('stg_alerts') }} as alerts
    left join deliveries using (alert_id)
    order by alerts.raised_at desc, alerts.alert asc, alerts.key desc
    limit {{ param('limit') }} offset {{ param('offset') }}
),

answer as (
    select
        count(*) as total,
        {{ next_offset('count(*)') }} as next_offset,
        (select count(*) from {{ in_workspace('stg_webhooks') }} as webhooks) as webhooks,
        {% call json_rows() %} select * from page {% endcall %} as items
    from {{ in_workspace('stg_alerts') }} as alerts
)

{{ respond('answer') }}

with alerts as (
    select * from {{ in_workspace('stg_alerts') }} as alerts
),

-- One that has not been tried yet waits for the same reason as the others of its webhook.
explained as (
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
)

select
    alerts.*,
    deliveries.delivery,
    deliveries.failure
from alerts
left join deliveries using (alert_id)

with alerts as (
    select * from {{ in_workspace('stg_alerts') }} as alerts
),

deliveries as (
    select
        alert_id,
        case
            when bool_or(due_at is not null) then 'pending'
            when bool_or(delivered_at is null) then 'failed'
            else 'delivered'
        end as delivery
    from {{ in_workspace('stg_deliveries') }} as deliveries
    group by alert_id
)

select
    alerts.*,
    deliveries.delivery
from alerts
left join deliveries using (alert_id)

select
    workspace,
    alert_id,
    webhook_id,
    due_at,
    delivered_at,
    last_failure
from {{ source('tallymark_raw', 'deliveries') }}

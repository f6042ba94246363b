select
    workspace,
    alert_id,
    alert,
    key,
    text,
    link,
    raised_at,
    timezone
from {{ source('tallymark_raw', 'alerts') }}

select
    workspace,
    alert_id,
    alert,
    key,
    text,
    link,
    raised_at
from {{ source('raw', 'alerts') }}

select
    workspace,
    alert_id,
    alert,
    key,
    text,
    link,
    raised_at
from {{ source('tallymark_raw', 'alerts') }}

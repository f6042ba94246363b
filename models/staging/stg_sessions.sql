select
    workspace,
    session_id,
    day,
    started_at,
    ended_at,
    config_key,
    status,
    {{ dimensions() }},
    case_id,
    attributes,
    config_hash
from {{ source('tallymark_raw', 'sessions') }}

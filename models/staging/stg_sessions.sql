select
    workspace,
    session_id,
    day,
    started_at,
    ended_at,
    config_key,
    status,
    agent,
    release,
    channel,
    test,
    version_id,
    case_id,
    attributes,
    config_hash
from {{ source('raw', 'sessions') }}

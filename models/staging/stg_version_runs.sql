select
    workspace,
    run_key,
    version_id,
    agent,
    release,
    config_hash,
    test,
    runs,
    first_at,
    first_session_id,
    last_at,
    last_session_id
from {{ source('tallymark_raw', 'version_runs') }}

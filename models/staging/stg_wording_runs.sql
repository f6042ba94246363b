select
    workspace,
    run_key,
    wording_key,
    release,
    runs,
    first_at,
    first_session_id,
    last_at,
    last_session_id
from {{ source('tallymark_raw', 'wording_runs') }}

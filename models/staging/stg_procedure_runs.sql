select
    workspace,
    run_key,
    procedure_id,
    procedure_name,
    runs,
    first_at,
    first_session_id,
    last_at,
    last_session_id
from {{ source('tallymark_raw', 'procedure_runs') }}

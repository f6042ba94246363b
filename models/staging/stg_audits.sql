select
    workspace,
    sequence,
    session_id,
    procedure_id,
    passed,
    note,
    reviewer,
    received_at
from {{ source('tallymark_raw', 'audits') }}

select
    workspace,
    sequence,
    session_id,
    rule_key,
    procedure_id,
    rule_id,
    correct,
    note,
    reviewer,
    received_at
from {{ source('tallymark_raw', 'overrides') }}

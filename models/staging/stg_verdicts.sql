select
    workspace,
    sequence,
    procedure_id,
    rule_id,
    failure_mode,
    verdict,
    note,
    reviewer,
    received_at
from {{ source('tallymark_raw', 'verdicts') }}
